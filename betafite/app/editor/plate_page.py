"""The plate in the editor: laying out the phases of a solution, or painting the picture."""

from functools import lru_cache, partial

import numpy as np
from msgspec import structs

from betafite.app.editor.desk import Desk
from betafite.app.hud.badges import cell_names
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.phases import phase_strip
from betafite.app.input.control_router import ARROWS
from betafite.app.play.plate_input import HOW_TO_LAY, PlateInput
from betafite.drafts.draft import ROOMY, exposure_after, plate_of
from betafite.drafts.machine_edits import spliced
from components.commands import Command, Lay
from components.grid import CELL_NAMES, indices, target_of
from components.level import FORMAT, Level, Phase
from components.plate import Piece
from components.position import Position
from components.refusals import Refused
from components.tables import CELLS, CLEAR, DARK, ROWS, TICK_MS, PieceKind
from ecs.forecast import Forecaster
from plates.authoring import phase_of, position_with
from render.rect import Rect
from render.stage.marks import PlateMarks
from render.stage.plate import PlateStage
from render.ui.builder import Ui
from render.ui.controls import Control, Pointer

AREA = "plate"
STROKE_SAMPLES = 2 * ROWS
FIRST_PHASE = Phase(TICK_MS / 1000)
ENDLESS_TRAY = plate_of(target_of(range(CELLS)), ROOMY | dict.fromkeys(PieceKind, CELLS))
SANDBOX = Level(format=FORMAT, title="", plate=ENDLESS_TRAY)
"""A phase's pieces are laid by the real rules, on a plate that never runs short."""
_sandbox_with = lru_cache(maxsize=4)(partial(position_with, SANDBOX))


class PlatePage:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.hand = PlateInput(ENDLESS_TRAY)
        self.painting = desk.draft.painted is not None and not desk.draft.phases
        self._index = max(0, len(desk.draft.phases) - 1)
        self._try = Forecaster(SANDBOX)
        self._stroke: tuple[bool, Pointer] | None = None
        """While the brush is down: whether it darkens, and where it was last."""
        self.stage = PlateStage(SANDBOX, flat=True)

    @property
    def phases(self) -> tuple[Phase, ...]:
        return self.desk.draft.phases or (FIRST_PHASE,)

    @property
    def index(self) -> int:
        return min(self._index, len(self.phases) - 1)

    @property
    def position(self) -> Position:
        """The chosen phase's pieces, on unexposed glass. A file may list one twice, but a position can't."""
        return _sandbox_with(tuple(dict.fromkeys(self.phases[self.index].pieces)))

    @property
    def prompt(self) -> str:
        if self.painting:
            return "Click or drag over cells to paint the picture, then press Solve"
        return HOW_TO_LAY

    def give(self, *commands: Command) -> bool:
        try:
            pieces = self._try(self.position, commands).before.pieces
        except Refused as refusal:
            self.desk.complain(str(refusal))
            return False
        self.desk.app.sounds.play("crystal" if isinstance(commands[-1], Lay) else "lift")
        self._put(phase_of(pieces, self.phases[self.index].seconds))
        return True

    def choose(self, index: int) -> None:
        self._index, self.painting = index, False

    def take(self, kind: PieceKind) -> None:
        if not self.painting or kind != self.hand.kind:
            self.hand.take(kind)
        self.painting = False

    def take_brush(self) -> None:
        self.painting = True

    def set_seconds(self, seconds: float) -> None:
        self._put(structs.replace(self.phases[self.index], seconds=float(seconds)))

    def add_phase(self) -> None:
        """It starts with the board as it lies."""
        index, phase = self.index, self.phases[self.index]
        self._put(phase, structs.replace(phase, seconds=FIRST_PHASE.seconds))
        self.choose(index + 1)

    def remove_phase(self) -> None:
        self._put()

    def build_board(self, ui: Ui, layout: ScreenLayout, has_cursor: bool) -> None:
        rect = layout.stage
        self.stage.aim_at(self.desk.draft.picture)
        self.stage.show(self._shown)
        self.stage.frame(rect, ui.size)
        ui.scene(self.stage.draw)
        cell_names(ui, self.stage)
        ui.add(Control(AREA, rect, press=self._press, drag=self._drag, release=self._release))
        cell = self.hand.cursor if has_cursor else ui.picked(AREA, self.stage.pick)
        self.stage.mark(PlateMarks(hover=cell) if self.painting else self._marks(cell))
        if cell is not None:
            ui.tip = self._describe(cell)

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        phase_strip(ui, rect, self.phases, None if self.painting else self.index, self.choose)

    def on_action(self, action: str) -> bool:
        hand = self.hand
        if action in ARROWS:
            hand.move_cursor(*ARROWS[action])
        elif action == "choose" and self.painting:
            self._paint(hand.cursor, hand.cursor not in self.desk.draft.picture)
        elif action == "choose":
            hand.click(self, hand.cursor)
        elif action == "turn":
            hand.turn()
        elif action == "onward":
            self.choose((self.index + 1) % len(self.phases))
        elif action == "next_piece" and not self.painting:
            hand.take_next()
            self.painting = hand.kind is PieceKind.CRYSTAL
        elif action == "next_piece":
            self.painting = False
        else:
            return False
        return True

    def advance(self, dt: float, idle: bool) -> bool:
        return False

    def let_go(self) -> None:
        self._stroke = None
        self.hand.let_go()

    def delete(self) -> None:
        self.stage.delete()

    def _put(self, *phases: Phase) -> None:
        """In place of the chosen phase."""
        changed = spliced(self.phases, self.index, *phases)
        self.desk.set(phases=() if changed == (FIRST_PHASE,) else changed)

    def _paint(self, cell: int, dark: bool, same_stroke: bool = False) -> None:
        draft = self.desk.draft
        if (cell in draft.picture) != dark:
            self.desk.app.sounds.play("click")
            self.desk.change(structs.replace(draft, painted=draft.picture ^ {cell}), same_stroke)

    @property
    def _shown(self) -> Position:
        """The brush shows the finished print, and a piece in hand the glass as the chosen phase leaves it."""
        if self.painting:
            picture = self.desk.draft.picture
            exposure = tuple(DARK if cell in picture else 0 for cell in range(CELLS))
            return _sandbox_with((), exposure)
        return _sandbox_with(self.position.pieces, exposure_after(self.phases[: self.index + 1]))

    def _marks(self, cell: int | None) -> PlateMarks:
        orders = self.hand.orders_at(self.position, cell)
        held = next((Piece(each.piece, indices(each.cells)) for each in orders if isinstance(each, Lay)), None)
        try:
            self._try(self.position, orders)
        except Refused:
            return PlateMarks(held, held_fits=False, hover=cell)
        return PlateMarks(held, hover=cell)

    def _describe(self, cell: int) -> str:
        name = CELL_NAMES[cell]
        if self.painting:
            verb = "clear" if cell in self.desk.draft.picture else "darken"
            return f"{name}: click to {verb} it, or drag over several cells"
        units, piece = self._shown.exposure[cell], self.position.piece_at(cell)
        on_its_way = f"{'fogged' if units > CLEAR else 'clear'}, {units * 100 // DARK}% of the way to dark"
        state = "dark" if units >= DARK else on_its_way
        does = f"lift the {piece.kind}, or drag it" if piece else f"lay the {self.hand.kind}"
        return f"After phase {self.index + 1}, {name} is {state}. Click to {does}"

    def _press(self, pointer: Pointer) -> None:
        cell = self.stage.pick(pointer.x, pointer.y)
        if not pointer.primary:
            self.hand.turn()
        elif cell is not None and self.painting:
            dark = cell not in self.desk.draft.picture
            self._stroke = dark, pointer
            self._paint(cell, dark)
        elif cell is not None:
            self.hand.press(self, cell)

    def _drag(self, pointer: Pointer) -> None:
        """A quick stroke leaves no gaps."""
        if self._stroke is None:
            return
        dark, last = self._stroke
        self._stroke = dark, pointer
        for x, y in np.linspace(last[:2], pointer[:2], STROKE_SAMPLES).tolist():
            if (cell := self.stage.pick(x, y)) is not None:
                self._paint(cell, dark, same_stroke=True)

    def _release(self, pointer: Pointer) -> None:
        self._stroke = None
        self.hand.release(self, self.stage.pick(pointer.x, pointer.y))
