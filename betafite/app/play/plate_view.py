"""The plate as the player works it: the mouse and keys over its stage, and its marks."""

from collections.abc import Callable

from betafite.app.hud import descriptions
from betafite.app.hud.badges import plate_badges
from betafite.app.hud.stage_group import StageGroup
from betafite.app.hud.tray import tray
from betafite.app.input.control_router import ARROWS
from betafite.app.play.plate_input import PlateInput
from betafite.app.play.player import CommandSink, Player
from components.commands import Command, Lay
from components.grid import indices
from components.plate import Piece
from components.position import Position
from render.rect import Rect
from render.stage.marks import PlateMarks
from render.ui.builder import Column, Ui
from render.ui.controls import Control, Pointer
from systems.timing import waits

AREA = "plate"


class PlateView:
    def __init__(self, play: Player, stages: StageGroup, sink: Callable[[], CommandSink]) -> None:
        assert stages.plate and play.level.plate
        self._play, self._stages, self.stage, self._plate = play, stages, stages.plate, play.level.plate
        self._sink = sink
        self.hand = PlateInput(self._plate)
        self._pointed: int | None = None
        self._just_laid: int | None = None
        self._orders: tuple[Command, ...] = ()

    def point(self, ui: Ui, has_cursor: bool) -> tuple[Command, ...]:
        """Notes what the mouse or the cursor is on, and returns what a click would give, if it is legal."""
        under_mouse = None if self._stages.orbiting else ui.picked(AREA, self.stage.pick)
        self._pointed = self.hand.cursor if has_cursor else under_mouse
        position = self._sink().position
        # The pointer rests on a piece that was just laid, and to forecast its lift would hide what the lay did.
        self._just_laid = self._just_laid if self._just_laid == self._pointed else None
        self._orders = (
            () if position.ended or self._just_laid is not None else self.hand.orders_at(position, self._pointed)
        )
        return () if self._play.refusal(*self._orders, position=position) else self._orders

    def build(self, ui: Ui, rect: Rect, darkens: frozenset[int], spoils: frozenset[int]) -> None:
        level, position = self._play.level, self._sink().position
        why = self._play.refusal(*self._orders, position=position)
        lay = next((order for order in self._orders if isinstance(order, Lay)), None)
        # With none of its kind left to lay, a ghost under the pointer would only be in the way.
        in_stock = len(self._orders) > 1 or self.hand.has_stock(position)
        held = Piece(lay.piece, indices(lay.cells)) if lay and in_stock else None
        self.stage.mark(PlateMarks(held, not why, self._pointed, darkens, spoils))
        drag, zoom = (None, None) if level.machine else (self._stages.drag, self._stages.camera.zoom)
        ui.add(Control(AREA, rect, press=self._press, drag=drag, release=self._release, wheel=zoom))
        previewed = (
            self._play.forecast(*self._orders, position=position).before
            if (lay or level.machine) and not why
            else position
        )
        with ui.clipped(rect):
            plate_badges(ui, self.stage, level, previewed)
        if self._pointed is not None:
            wait = waits(self._plate, position).get(self._pointed)
            ui.tip = descriptions.of_cell(level, position, self._pointed, wait) + self._payment(
                position, None if why else lay
            )

    def build_tray(self, column: Column, compact: bool) -> None:
        tray(column, self._plate, self._sink().position, self.hand.kind, self.hand.take, compact)

    def on_action(self, action: str) -> None:
        if action in ARROWS:
            self.hand.move_cursor(*ARROWS[action])
        elif action == "choose":
            self.hand.click(self._sink(), self.hand.cursor)
            self._note_lay(self.hand.cursor)

    def cursor_point(self) -> tuple[float, float]:
        rect = self.stage.locate(self.hand.cursor)
        return rect.centre[0], rect.y

    def _payment(self, position: Position, lay: Lay | None) -> str:
        payer = position.unit(lay.unit) if lay else None
        return f". The {payer.kind.capitalize()} would pay for the lay" if payer else ""

    def _press(self, pointer: Pointer) -> None:
        cell = self.stage.pick(pointer.x, pointer.y)
        if pointer.primary and cell is not None:
            self.hand.press(self._sink(), cell)
        else:
            self._stages.grab(pointer)

    def _release(self, pointer: Pointer) -> None:
        if self._stages.let_go() and not pointer.primary:
            self.hand.turn()
        cell = self.stage.pick(pointer.x, pointer.y)
        self.hand.release(self._sink(), cell)
        self._note_lay(cell)

    def _note_lay(self, cell: int | None) -> None:
        self._just_laid = cell if self._sink().position.piece_at(cell) else None
