"""The plate in play: the mouse and the cursor over its stage, and its marks, countdowns and tips."""

from collections.abc import Callable

from betafite.app.hud import descriptions
from betafite.app.hud.badges import plate_badges
from betafite.app.hud.cell_tips import of_beam, of_cell
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.play.command_sender import CommandSender, CommandSink
from betafite.app.play.pencil import Pencil
from betafite.app.play.pencil_marks import pencil_marks
from betafite.app.play.plate_input import PlateInput
from betafite.text import _
from components.commands import Command, Lay
from components.grid import indices
from components.plate import Piece
from components.position import Automaton, Position
from ecs.intents import shaded_sectors
from render.rect import Rect
from render.stage.marks import PlateMarks
from render.ui import Control, Pointer, Ui

CONTROL_ID = "plate"


class PlateView:
    def __init__(
        self, sender: CommandSender, stages: StageGroup, sink: Callable[[], CommandSink], pencil: Pencil | None
    ) -> None:
        assert stages.plate and sender.level.plate
        self._sender, self._stages, self.stage, self.sink = sender, stages, stages.plate, sink
        self._pencil = pencil
        self._sketched: Position | None = None
        """The position that the stage shows in place of the game's."""
        self.input = PlateInput(sender.level.plate)
        self._pointed: int | None = None
        self._just_laid: int | None = None
        self._held: Piece | None = None
        self._legal_orders: tuple[Command, ...] = ()

    @property
    def position(self) -> Position:
        """The one that is drawn."""
        return self._sketched or self.sink().position

    @property
    def _rules(self) -> CommandSender | Pencil:
        return self._pencil if self._pencil and self._sketched else self._sender

    def update(self, ui: Ui, has_cursor: bool, payer: Automaton | None) -> tuple[Command, ...]:
        """Notes what the mouse or the cursor is on, and returns what a click would give, if it is legal."""
        self._show_sketch()
        self.input.paying, position = payer.id if payer and not self._sketched else None, self.position
        under_mouse = None if self._stages.orbiting else ui.picked(CONTROL_ID, self.stage.pick)
        self._pointed = self.input.cursor if has_cursor and not ui.focus else under_mouse
        self._pointed = None if self._pencil and self._pencil.previewed else self._pointed
        # The pointer rests on a piece that was just laid, and to forecast its lift would hide what the lay did.
        self._just_laid = self._just_laid if self._just_laid == self._pointed else None
        orders = () if position.ended or self._just_laid is not None else self.input.orders_at(position, self._pointed)
        # With none of its kind left to lay, a ghost under the pointer would only be in the way.
        lay = _lay_among(orders) if len(orders) > 1 or self.input.has_stock(position) else None
        self._held = Piece(lay.piece, indices(lay.cells)) if lay else None
        self._legal_orders = () if self._rules.refusal(*orders, position=position) else orders
        return () if self._sketched else self._legal_orders

    def mark(self, darkens: frozenset[int], spoils: frozenset[int], shaded: frozenset[int] | None = None) -> None:
        if self._sketched:
            coming = self._rules.forecast(*self._legal_orders, position=self._sketched)
            darkens, spoils, shaded = coming.darkens, coming.spoils, shaded_sectors(coming)
        fits = bool(self._legal_orders) or not self._held
        self.stage.mark(PlateMarks(self._held, fits, self._pointed, darkens, spoils, shaded))

    def build(self, ui: Ui, rect: Rect) -> None:
        level, position, lay = self._sender.level, self.position, _lay_among(self._legal_orders)
        drag, zoom = (None, None) if level.machine else (self._stages.drag, self._stages.camera.zoom)
        ui.add(Control(CONTROL_ID, rect, press=self._press, drag=drag, release=self._release, wheel=zoom))
        previewed = self._legal_orders if lay or level.machine else ()
        forecast = self._rules.forecast(*previewed, position=position)
        with ui.clipped(rect):
            plate_badges(ui, self.stage, level, forecast)
            if self._pencil:
                pencil_marks(ui, self.stage, rect, self._pencil, self._sender.position.tick)
        if self._pointed is not None:
            payer = position.unit(lay.unit) if lay else None
            payment = _("The {unit} would pay for the lay.", unit=payer.kind) if payer else None
            beam = of_beam(forecast, self._held) if lay and self._held and level.plate and level.plate.open else None
            about = of_cell(level, self._rules.forecast(position=position), self._pointed, ui.buttons)
            ui.tip = descriptions.sentences(about, payment, beam)

    def click_at_cursor(self) -> None:
        self.press_at_cursor()
        self.release_at_cursor()

    def press_at_cursor(self) -> None:
        self.input.press(self.sink(), self.input.cursor)

    def release_at_cursor(self) -> None:
        self.input.release(self.sink(), self.input.cursor)
        self._note_lay(self.input.cursor)

    def cursor_point(self) -> tuple[float, float]:
        rect = self.stage.locate(self.input.cursor)
        return rect.centre[0], rect.y

    def _show_sketch(self) -> None:
        pencil = self._pencil
        sketched = pencil.shown if pencil and pencil.shown_tick is not None else None
        if sketched is not self._sketched:
            self._sketched = sketched
            self.stage.show(self.position)

    def _press(self, pointer: Pointer) -> None:
        cell = self.stage.pick(pointer.x, pointer.y)
        if pointer.primary and cell is not None:
            self.input.press(self.sink(), cell)
        else:
            self._stages.grab(pointer)

    def _release(self, pointer: Pointer) -> None:
        if self._stages.let_go() and not pointer.primary:
            self.input.turn()
        cell = self.stage.pick(pointer.x, pointer.y)
        self.input.release(self.sink(), cell)
        self._note_lay(cell)

    def _note_lay(self, cell: int | None) -> None:
        self._just_laid = cell if self.sink().position.piece_at(cell) else None


def _lay_among(orders: tuple[Command, ...]) -> Lay | None:
    return next((order for order in orders if isinstance(order, Lay)), None)
