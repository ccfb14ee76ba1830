"""The plate's page of the editor: laying out the phases of a solution, or painting the picture."""

from functools import lru_cache, partial

import numpy as np
from msgspec import structs

from betafite.app.editor.controller import EditorController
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
from components.level import Phase, new_level
from components.plate import Piece
from components.position import Position
from components.refusals import Refused
from components.tables import CELLS, CLEAR, DARK, ROWS, TICK_MS, PieceKind
from ecs.forecast import Forecaster
from plates.authoring import phase_of, position_with
from plates.level_files import ROOMY
from render.rect import Rect
from render.stage.marks import PlateMarks
from render.stage.plate import PlateStage
from render.ui import Control, Pointer, Ui

BOARD = "plate"
STROKE_SAMPLES = 2 * ROWS
EMPTY_PHASE = Phase(TICK_MS / 1000)
ENDLESS_TRAY = plate_of(target_of(range(CELLS)), ROOMY | dict.fromkeys(PieceKind, CELLS))
SANDBOX = new_level(plate=ENDLESS_TRAY)
"""A phase's pieces are laid by the real rules, on a plate that never runs short."""
_sandbox_with = lru_cache(maxsize=4)(partial(position_with, SANDBOX))


class PlatePage:
    """It is the `CommandSink` of its own `PlateInput`: a lay or a lift changes the chosen phase."""

    def __init__(self, editor: EditorController) -> None:
        self.editor = editor
        self.input = PlateInput(ENDLESS_TRAY)
        self.painting = editor.draft.painted is not None and not editor.draft.phases
        self.index = len(self.phases) - 1
        """Which phase is chosen."""
        self.stage = PlateStage(SANDBOX, flat=True)
        self._forecast = Forecaster(SANDBOX)
        self._hovered: int | None = None
        self._stroke: tuple[bool, Pointer] | None = None
        """While the brush is down: whether it darkens, and where it was last."""

    @property
    def phases(self) -> tuple[Phase, ...]:
        return self.editor.draft.phases or (EMPTY_PHASE,)

    @property
    def phase(self) -> Phase:
        return self.phases[self.index]

    @property
    def position(self) -> Position:
        """The chosen phase's pieces, on unexposed glass. A file may list one twice, but a position can't."""
        return _sandbox_with(tuple(dict.fromkeys(self.phase.pieces)))

    @property
    def prompt(self) -> str:
        return _("Click or drag over cells to paint the picture, then press Solve") if self.painting else how_to_lay()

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
        self.index, self.painting = index, False

    def choose_piece(self, kind: PieceKind) -> None:
        if not self.painting or kind != self.input.kind:
            self.input.take(kind)
        self.painting = False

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
        """The brush shows the finished print, and a piece the glass as the chosen phase leaves it."""
        self.index, picture = min(self.index, len(self.phases) - 1), self.editor.draft.picture
        if self.painting:
            self.shown = _sandbox_with((), tuple(DARK if cell in picture else 0 for cell in range(CELLS)))
        else:
            self.shown = _sandbox_with(self.position.pieces, exposure_after(self.phases[: self.index + 1]))
        self.stage.aim_at(picture)
        self.stage.show(self.shown)
        self.stage.frame(layout.stage, ui.size)
        self._hovered = cell = self.input.cursor if by_keys else ui.picked(BOARD, self.stage.pick)
        self.stage.mark(PlateMarks(hover=cell) if self.painting else self._marks(cell))

    def build_board(self, ui: Ui, rect: Rect) -> None:
        ui.scene(self.stage.draw)
        cell_names(ui, self.stage)
        ui.add(Control(BOARD, rect, press=self._press, drag=self._drag, release=self._release))
        if self._hovered is not None:
            ui.tip = self._cell_tip(self._hovered)

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        chosen = None if self.painting else self.index
        phase_strip(ui, rect, self.phases, chosen, self.choose_phase, mode=self.editor.draft.mode)

    def on_action(self, action: str) -> bool:
        cursor = self.input.cursor
        if action in ARROWS:
            self.input.move_cursor(*ARROWS[action])
        elif action == "choose" and self.painting:
            self._paint(cursor, cursor not in self.editor.draft.picture)
        elif action == "choose":
            self.input.click(self, cursor)
        elif action == "turn":
            self.input.turn()
        elif action == "onward":
            self.choose_phase((self.index + 1) % len(self.phases))
        elif action == "next_piece" and not self.painting:
            self.input.take_next()
            self.painting = self.input.kind is PieceKind.CRYSTAL
        elif action == "next_piece":
            self.painting = False
        else:
            return False
        return True

    def let_go(self) -> None:
        self._stroke = None
        self.input.let_go()

    def delete(self) -> None:
        self.stage.delete()

    def _paint(self, cell: int, dark: bool, same_stroke: bool = False) -> None:
        draft = self.editor.draft
        if (cell in draft.picture) != dark:
            self.editor.app.sounds.play("click")
            self.editor.change(structs.replace(draft, painted=draft.picture ^ {cell}), same_stroke)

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
        if self.painting and units:
            return _("{cell}: click to clear it, or drag over several cells", **facts)
        if self.painting:
            return _("{cell}: click to darken it, or drag over several cells", **facts)
        if units >= DARK:
            state = _("After phase {phase}, {cell} is dark.", **facts)
        elif units > CLEAR:
            state = _("After phase {phase}, {cell} is fogged, {percent}% of the way to dark.", **facts)
        else:
            state = _("After phase {phase}, {cell} is clear, {percent}% of the way to dark.", **facts)
        if piece:
            return sentences(state, _("Click to lift the {piece}, or drag it.", piece=piece.kind))
        return sentences(state, _("Click to lay the {piece}.", piece=self.input.kind))

    def _press(self, pointer: Pointer) -> None:
        cell = self.stage.pick(pointer.x, pointer.y)
        if not pointer.primary:
            self.input.turn()
        elif cell is not None and self.painting:
            dark = cell not in self.editor.draft.picture
            self._stroke = dark, pointer
            self._paint(cell, dark)
        elif cell is not None:
            self.input.press(self, cell)

    def _drag(self, pointer: Pointer) -> None:
        """Paints all along the way from the last point, so that a quick stroke leaves no gaps."""
        if self._stroke is None:
            return
        dark, last = self._stroke
        self._stroke = dark, pointer
        for x, y in np.linspace(last[:2], pointer[:2], STROKE_SAMPLES).tolist():
            if (cell := self.stage.pick(x, y)) is not None:
                self._paint(cell, dark, same_stroke=True)

    def _release(self, pointer: Pointer) -> None:
        self._stroke = None
        self.input.release(self, self.stage.pick(pointer.x, pointer.y))
