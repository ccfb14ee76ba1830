"""The small labels on the boards: the forecast's numbers, countdowns, and the names of rows and columns."""

from functools import partial

from betafite.app.hud.descriptions import ticks_in
from betafite.app.hud.tick_strip import hovered_tick
from betafite.app.hud.tick_summary import shaded_cells
from betafite.text import _
from betafite.text.numbers import with_marks
from components.events import Burst, Chipped, WindingChanged
from components.grid import CELL_NAMES
from components.level import Level
from components.position import Position
from components.tables import CELLS, COLUMNS, STEP_MS
from ecs.forecast import Forecast
from ecs.intents import intents
from render.rect import Rect
from render.stage.machine import MachineStage
from render.stage.marks import MachineMarks
from render.stage.plate import PlateStage
from render.ui import Ui, theme
from render.ui.theme import Colour, TextStyle
from render.ui.widgets import chip
from systems.cells import reads_right
from systems.plate_countdowns import steps_of_night, waits

ON_BODY = 0.45
SMALLEST_LABEL = 9
FRAME_OFFSET = 0.72


def later_tick(ui: Ui, position: Position) -> int | None:
    """The tick that is pointed at in the strip, if it is still to come."""
    tick = hovered_tick(ui)
    return tick if tick is not None and tick > position.tick else None


def machine_badges(ui: Ui, stage: MachineStage, view: Rect, position: Position, marks: MachineMarks) -> None:
    """Only what is asked for: a blight's place in the order, what an order pointed at would do, or a later tick."""
    if stage.moving or not marks.forecast:
        return
    pin, forecast = partial(_pinned, ui, view), marks.forecast
    if marks.previewed_tick is not None:
        pin(_("At tick {tick}", tick=marks.previewed_tick), *stage.centre, theme.INK, theme.COOL, "clock")
        return
    notes, planned = dict[int, tuple[str, Colour]](), intents(forecast)
    for unit in marks.detailed():
        if planned[unit].order:
            notes[unit] = str(planned[unit].order), theme.RUST
    for event in forecast.order_events:
        if isinstance(event, Chipped):
            notes[event.unit] = _("{crust} left", crust=event.after) if event.after else _("gone"), theme.GLOW
        elif isinstance(event, Burst):
            notes |= dict.fromkeys(event.targets, (_("hurt"), theme.DANGER))
        elif isinstance(event, WindingChanged) and not event.after:
            notes[event.unit] = _("seizes"), theme.DANGER
        elif isinstance(event, WindingChanged) and not event.before and event.unit in notes:
            notes[event.unit] = _("seizes, then runs"), theme.SPRING_GOLD
    for each in position.units:
        if each.id in notes:
            text, ink = notes[each.id]
            pin(text, *stage.locate(each.at, ON_BODY), ink)


def _pinned(
    ui: Ui, view: Rect, text: str, x: float, y: float, ink: Colour, ground: Colour = theme.NIGHT, icon: str = ""
) -> None:
    """A chip near the stage's top or bottom edge is brought into view. Further off, it would label another piece."""
    if not view.inset(-ui.em(16)).holds(x, y):
        return
    with ui.clipped(view):
        chip(ui, text, x, min(max(y, view.y + ui.em(11)), view.bottom - ui.em(11)), ink, ground, icon)


def cell_names(ui: Ui, stage: PlateStage) -> None:
    """Letters along the top of the frame and numbers down its side, since tips and hints name cells."""
    letters = {CELL_NAMES[cell][0]: (cell, cell + COLUMNS) for cell in range(COLUMNS)}
    numbers = {CELL_NAMES[cell][1:]: (cell, cell + 1) for cell in range(0, CELLS, COLUMNS)}
    for name, pair in (letters | numbers).items():
        edge, inner = map(stage.locate, pair)
        x, y = (out + (out - within) * FRAME_OFFSET for out, within in zip(edge.centre, inner.centre, strict=True))
        pixels = min(ui.em(12), max(SMALLEST_LABEL, edge.height * 0.27))
        disc = Rect.around(x, y, pixels * 1.3, pixels * 1.3)
        ui.fill(disc, theme.faded(theme.NIGHT, 0.8), pixels)
        ui.text(name, disc.inset(-pixels, 0), _sized(ui, pixels), theme.BRASS_LIGHT, "centre")


def _sized(ui: Ui, pixels: float) -> TextStyle:
    """Type that must fit a cell, whatever the size of other text."""
    return TextStyle(pixels / ui.scale / ui.text_scale, bold=True)


def plate_badges(ui: Ui, stage: PlateStage, level: Level, forecast: Forecast) -> None:
    """On each cell that will change before the night ends, the seconds left, or in Vigil the ticks.

    A cell in shade has none, as there is no telling how long the rust will stay.
    """
    assert level.plate
    position, shaded = forecast.before, shaded_cells(forecast)
    cell_names(ui, stage)
    wanted, night = level.plate.wanted, steps_of_night(position.ledger, level.plate.budget, level.step_ms)
    for cell, wait in waits(level.plate, position).items():
        if cell in shaded or wait * STEP_MS > night * level.step_ms:
            continue
        rect = stage.locate(cell)
        pixels = min(ui.em(theme.TINY.size), max(SMALLEST_LABEL, rect.height * 0.36))
        style = _sized(ui, pixels)
        seconds = wait * STEP_MS / 1000
        # Tenths are left off where they would not fit a cell.
        time = str(ticks_in(wait)) if level.machine else with_marks(f"{seconds:.{int(seconds < 100)}f}")
        gain = not reads_right(wanted[cell], position.exposure[cell])
        sign = 0 if gain else pixels * 0.95
        width = ui.width_of(time, style) + sign + pixels * 0.6
        pill = Rect.around(rect.centre[0], rect.bottom - pixels * 0.72, width, pixels * 1.15)
        ui.fill(pill, theme.faded(theme.NIGHT if gain else theme.DANGER_DARK, 0.88), pixels)
        if sign:
            ui.icon("alert", pill.x + pixels * 0.7, pill.centre[1], pixels * 0.9, theme.DANGER)
        ui.text(time, pill.cut_left(sign)[1], style, theme.GLOW if gain else theme.TEXT, "centre")
