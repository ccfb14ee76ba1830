"""The plate's page of the editor: laying out the phases of a solution, or painting the glass."""

from functools import lru_cache, reduce

import numpy as np
from msgspec import structs

from betafite.app.editor.brushes import BRUSHES, OLD, PICTURE
from betafite.app.editor.controller import EditorController
from betafite.app.editor.plate_selection import PlateSelection
from betafite.app.hud.badges import cell_names
from betafite.app.hud.descriptions import sentences
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.phase_strip import phase_strip
from betafite.app.input.control_router import ARROWS
from betafite.app.play.plate_input import PlateInput, how_to_lay
from betafite.audio.event_sounds import lay_effect
from betafite.drafts.draft import exposure_after, plate_of
from betafite.drafts.machine_edits import spliced
from betafite.text import _, words
from components.commands import Command, Lay
from components.grid import CELL_NAMES, indices, target_of
from components.level import Level, Phase, new_level
from components.plate import Piece
from components.position import Position
from components.refusals import Refused
from components.tables import CELLS, CLEAR, DARK, ROWS, TICK_S, PieceKind
from ecs.forecast import Forecaster
from plates.authoring import phase_of, position_with
from plates.level_files import ROOMY
from render.rect import Rect
from render.stage.marks import PlateMarks
from render.stage.plate import PlateStage
from render.ui import Control, Pointer, Ui, theme

BOARD = "plate"
STROKE_SAMPLES = 2 * ROWS
EMPTY_PHASE = Phase(TICK_S)
ENDLESS_TRAY = plate_of(target_of(range(CELLS)), ROOMY | dict.fromkeys(PieceKind, CELLS))
SELECT = "select"
TOOLS = (*PieceKind, *BRUSHES, SELECT)


@lru_cache(maxsize=4)
def _sandbox(flaws: tuple[str, ...]) -> Level:
    """A phase's pieces are laid by the real rules, on a plate that never runs short."""
    return new_level(plate=structs.replace(ENDLESS_TRAY, flaws=flaws))


@lru_cache(maxsize=4)
def _sandbox_with(flaws: tuple[str, ...], pieces: tuple[Piece, ...], exposure: tuple[int, ...] = ()) -> Position:
    return position_with(_sandbox(flaws), pieces, exposure)


class PlatePage:
    """It is the `CommandSink` of its own `PlateInput`: a lay or a lift changes the chosen phase."""

    def __init__(self, editor: EditorController) -> None:
        self.editor = editor
        self.input = PlateInput(ENDLESS_TRAY)
        self.brush = PICTURE if editor.draft.painted is not None and not editor.draft.phases else None
        """One of `BRUSHES`, or `SELECT`. None while a piece is in hand."""
        self.selection = PlateSelection(editor)
        self.index = len(self.phases) - 1
        """Which phase is chosen."""
        self.stage = PlateStage(_sandbox(()), flat=True)
        self._flaws, self._fitted = editor.draft.flaws, editor.document.fitted
        self._forecast = Forecaster(_sandbox(self._flaws))
        self._hovered: int | None = None
        self._stroke: tuple[bool, Pointer] | None = None
        """While the brush is down: whether it adds, and where it was last."""

    @property
    def phases(self) -> tuple[Phase, ...]:
        return self.editor.draft.phases or (EMPTY_PHASE,)

    @property
    def phase(self) -> Phase:
        return self.phases[self.index]

    @property
    def position(self) -> Position:
        """The chosen phase's pieces, on unexposed glass. A file may list one twice, but a position can't."""
        return _sandbox_with(self._flaws, tuple(dict.fromkeys(self.phase.pieces)))

    @property
    def prompt(self) -> str:
        if self.brush == SELECT:
            return self.selection.prompt
        return _(BRUSHES[self.brush].prompt) if self.brush else how_to_lay()

    def give(self, *commands: Command) -> bool:
        try:
            pieces = self._forecast(self.position, commands).before.pieces
        except Refused as refusal:
            self.editor.complain(words(refusal.message))
            return False
        self.editor.app.sounds.play(lay_effect(commands[-1].piece) if isinstance(commands[-1], Lay) else "lift")
        self.replace_phase(phase_of(pieces, self.phase.seconds))
        return True

    def choose_phase(self, index: int) -> None:
        self.index, self.brush = index, None

    def choose_tool(self, tool: str) -> None:
        """Choosing the piece that is in hand turns it."""
        if isinstance(tool, PieceKind) and not (self.brush and tool == self.input.kind):
            self.input.take(tool)
        self.brush = None if isinstance(tool, PieceKind) else tool

    def select_all(self) -> None:
        self.choose_tool(SELECT)
        self.selection.select_all()

    def set_seconds(self, seconds: float) -> None:
        self.replace_phase(structs.replace(self.phase, seconds=float(seconds)))

    def add_phase(self) -> None:
        """The new phase starts with the same pieces as the chosen one."""
        self.replace_phase(self.phase, structs.replace(self.phase, seconds=EMPTY_PHASE.seconds))
        self.choose_phase(self.index + 1)

    def replace_phase(self, *phases: Phase) -> None:
        """Puts any number of phases in place of the chosen one."""
        changed = spliced(self.phases, self.index, *phases)
        self.editor.set(phases=() if changed == (EMPTY_PHASE,) else changed)

    def update(self, ui: Ui, layout: ScreenLayout, by_keys: bool) -> None:
        """A brush shows the finished print or the old one, and a piece the glass as the chosen phase leaves it."""
        draft = self.editor.draft
        self.index, picture = min(self.index, len(self.phases) - 1), draft.picture
        if self._fitted is not self.editor.document.fitted:
            self._fitted, self.brush = self.editor.document.fitted, PICTURE
        if self._flaws != draft.flaws:
            self._flaws, self._forecast = draft.flaws, Forecaster(_sandbox(draft.flaws))
        (self.selection.update if self.brush == SELECT else self.selection.drop)()
        if self.brush:
            dark = draft.old_picture if self.brush == OLD else picture
            pieces = self.position.pieces if self.brush == SELECT else ()
            self.shown = _sandbox_with(self._flaws, pieces, tuple(DARK * (cell in dark) for cell in range(CELLS)))
        else:
            exposure = exposure_after(self.phases[: self.index + 1], draft.old)
            self.shown = _sandbox_with(self._flaws, self.position.pieces, exposure)
        self.stage.open, self.stage.has_salt = draft.is_open, bool(draft.limits[PieceKind.SALT])
        self.stage.aim_at(picture)
        self.stage.show(self.shown)
        self.stage.frame(layout.stage, ui.size)
        self._hovered = cell = self.input.cursor if by_keys else ui.picked(BOARD, self.stage.pick)
        self.stage.mark(PlateMarks(hover=cell) if self.brush else self._marks(cell))

    def build_board(self, ui: Ui, rect: Rect) -> None:
        ui.scene(self.stage.draw)
        cell_names(ui, self.stage)
        ui.add(Control(BOARD, rect, press=self._press, drag=self._drag, release=self._release))
        if cells := self.selection.cells:
            area = reduce(Rect.union, map(self.stage.locate, cells)).whole()
            ui.fill(area, theme.faded(theme.COOL, 0.25))
            ui.outline(area.inset(-ui.px(2)), theme.NIGHT, ui.px(3), 6)
            ui.outline(area, theme.COOL, ui.px(2), 3)
        if self._hovered is not None and self.brush != SELECT:
            ui.tip = self._cell_tip(self._hovered)

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        chosen = None if self.brush else self.index
        phase_strip(ui, rect, self.phases, chosen, self.choose_phase, mode=self.editor.draft.mode)

    def on_action(self, action: str) -> bool:
        cursor = self.input.cursor
        if self.brush == SELECT and self._steer_selection(action):
            return True
        if action in ARROWS:
            self.input.move_cursor(*ARROWS[action])
        elif action == "choose" and self.brush:
            self._paint(cursor, cursor not in self._painted())
        elif action == "choose":
            self.input.click(self, cursor)
        elif action == "turn":
            self.input.turn()
        elif action == "onward":
            self.choose_phase((self.index + 1) % len(self.phases))
        elif action == "next_piece":
            self.choose_tool(TOOLS[(TOOLS.index(self.brush or self.input.kind) + 1) % len(TOOLS)])
        else:
            return False
        return True

    def let_go(self) -> None:
        self._stroke = None
        self.input.let_go()
        self.selection.release()

    def delete(self) -> None:
        self.stage.delete()

    def _steer_selection(self, action: str) -> bool:
        selection = self.selection
        if action in ARROWS and selection.is_made:
            selection.nudge(*ARROWS[action])
        elif action in ARROWS:
            self.input.move_cursor(*ARROWS[action])
            selection.drag(self.input.cursor)
        elif action == "choose":
            selection.choose(self.input.cursor)
        elif action == "cancel" and selection.cells:
            selection.drop()
        else:
            return False
        return True

    def _painted(self) -> frozenset[int]:
        return BRUSHES[self.brush or PICTURE].cells(self.editor.draft)

    def _paint(self, cell: int, add: bool, same_stroke: bool = False) -> None:
        if self.brush and (cell in self._painted()) != add:
            self.editor.app.sounds.play("click")
            self.editor.change(BRUSHES[self.brush].toggled(self.editor.draft, cell), same_stroke)

    def _marks(self, cell: int | None) -> PlateMarks:
        orders = self.input.orders_at(self.position, cell)
        held = next((Piece(each.piece, indices(each.cells)) for each in orders if isinstance(each, Lay)), None)
        try:
            self._forecast(self.position, orders)
        except Refused:
            return PlateMarks(held, held_fits=False, hover=cell)
        return PlateMarks(held, hover=cell)

    def _cell_tip(self, cell: int) -> str:
        units, piece = self.shown.exposure[cell], self.position.piece_at(cell)
        facts = {"cell": CELL_NAMES[cell], "phase": self.index + 1, "percent": units * 100 // DARK}
        if self.brush:
            brush = BRUSHES[self.brush]
            return _(brush.to_remove if cell in self._painted() else brush.to_add, **facts)
        if units >= DARK:
            state = _("After phase {phase}, {cell} is dark.", **facts)
        elif units > CLEAR:
            state = _("After phase {phase}, {cell} is fogged, {percent}% of the way to dark.", **facts)
        else:
            state = _("After phase {phase}, {cell} is clear, {percent}% of the way to dark.", **facts)
        if piece:
            return sentences(state, _("Click to lift the {piece}, or drag it.", piece=piece.kind))
        if cell in self.shown.flaws:
            return sentences(state, _("No piece may lie on this flaw."))
        return sentences(state, _("Click to lay the {piece}.", piece=self.input.kind))

    def _press(self, pointer: Pointer) -> None:
        cell = self.stage.pick(pointer.x, pointer.y)
        if not pointer.primary:
            self.input.turn()
        elif self.brush == SELECT:
            self.selection.drop() if cell is None else self.selection.press(cell)
        elif cell is not None and self.brush:
            add = cell not in self._painted()
            self._stroke = add, pointer
            self._paint(cell, add)
        elif cell is not None:
            self.input.press(self, cell)

    def _drag(self, pointer: Pointer) -> None:
        """Paints all along the way from the last point, so that a quick stroke leaves no gaps."""
        if self.brush == SELECT and (cell := self.stage.pick(pointer.x, pointer.y)) is not None:
            self.selection.drag(cell)
        if self._stroke is None:
            return
        add, last = self._stroke
        self._stroke = add, pointer
        for x, y in np.linspace(last[:2], pointer[:2], STROKE_SAMPLES).tolist():
            if (cell := self.stage.pick(x, y)) is not None:
                self._paint(cell, add, same_stroke=True)

    def _release(self, pointer: Pointer) -> None:
        self._stroke = None
        self.selection.release()
        self.input.release(self, self.stage.pick(pointer.x, pointer.y))
