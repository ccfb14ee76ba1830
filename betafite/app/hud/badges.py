"""The small labels on the boards: the forecast's numbers, countdowns, and the names of rows and columns."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import dist

from betafite.app.hud.descriptions import ticks_in
from betafite.app.hud.tick_strip import hovered_tick
from betafite.text import _
from components.events import Bit, Chipped, Climbed, WindingChanged
from components.grid import CELL_NAMES
from components.level import Level, Machine
from components.machine import Place
from components.position import Position
from components.tables import CELLS, COLUMNS, STEP_MS
from ecs.forecast import Forecast
from render.rect import Rect
from render.stage.machine import MachineStage
from render.stage.plate import PlateStage
from render.ui import Ui, theme
from render.ui.theme import Colour, TextStyle
from render.ui.widgets import chip
from systems.geometry import next_line_up
from systems.timing import steps_of_night, waits

OVERHEAD = 0.9
# Under a unit's gauge, and to either side of it, in cells.
SPOTS = ((0, 0.62), (1.0, 0.34), (-1.0, 0.34))
SMALLEST_LABEL = 9
FRAME_OFFSET = 0.72


def machine_badges(
    ui: Ui, stage: MachineStage, view: Rect, machine: Machine, position: Position, forecast: Forecast
) -> None:
    """The order in which the blight moves, the winding that bites will take, and what a hovered order would do."""
    if stage.moving:
        return
    pin = partial(_pinned, ui, view)
    _bridge_badges(ui, pin, stage, machine, position.tick)
    bitten: Counter[int] = Counter()
    acting = [event for event in forecast.events if isinstance(event, Bit | Climbed)]
    for turn, event in enumerate(acting, 1):
        if isinstance(event, Bit):
            bitten[event.target] += event.taken
        if len(acting) > 1 and (blight := forecast.before.unit(event.unit)):
            x, y = stage.locate(blight.at)
            pin(str(turn), x - stage.cell_pixels * 0.36, y - stage.cell_pixels * 0.3, theme.RUST)
    changes = [event for event in forecast.order_events + forecast.events if isinstance(event, WindingChanged)]
    seizing = {event.unit for event in changes if event.after == 0}
    for automaton in forecast.before.automata:
        loss = f"−{bitten[automaton.id]}" if automaton.id in bitten else ""
        spot = partial(_least_crowded_spot, stage, automaton.at, forecast.before)
        if automaton.id in seizing:
            text = _("{loss} seizes", loss=loss) if loss else _("seizes")
            pin(text, *spot(), theme.TEXT, theme.DANGER_DARK, "warning")
        elif loss:
            pin(loss, *spot(), theme.DANGER, icon="spring")
    for struck in forecast.order_events:
        if isinstance(struck, Chipped) and (blight := position.unit(struck.unit)):
            outcome = _("{crust} left", crust=struck.after) if struck.after else _("gone")
            pin(outcome, *stage.locate(blight.at, OVERHEAD), theme.GLOW)


def _least_crowded_spot(stage: MachineStage, place: Place, position: Position) -> tuple[float, float]:
    """The spot by a unit's feet that hides least of any other unit."""
    (x, y), cell = stage.locate(place), stage.cell_pixels
    others = [stage.locate(unit.at, 0.3) for unit in position.units if unit.at != place]
    spots = [(x + across * cell, y + down * cell) for across, down in SPOTS]
    return max(spots, key=lambda spot: min([cell, *(dist(spot, other) for other in others)]))


def _bridge_badges(ui: Ui, pin: Callable[..., None], stage: MachineStage, machine: Machine, tick: int) -> None:
    """What is open at the tick hovered over in the strip, or else a countdown on each way that is shut."""
    hovered = hovered_tick(ui)
    for number, ring in enumerate(machine.rings, 1):
        when, sectors = next_line_up(ring, tick if hovered is None else hovered)
        icon = "gate" if number == 1 else "bridge"
        for x, y in (stage.locate((number - 0.5, sector)) for sector in sectors):
            if when == hovered:
                pin(str(when), x, y, theme.INK, theme.COOL, icon)
            elif hovered is None and when > tick:
                pin(_("in {ticks}", ticks=when - tick), x, y, theme.MUTED)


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


def plate_badges(ui: Ui, stage: PlateStage, level: Level, position: Position) -> None:
    """On each cell that will change before the night ends, the seconds left, or in Vigil the ticks."""
    assert level.plate
    cell_names(ui, stage)
    wanted, night = level.plate.wanted, steps_of_night(position.ledger, level.plate.budget, level.step_ms)
    for cell, wait in waits(level.plate, position).items():
        if wait * STEP_MS > night * level.step_ms:
            continue
        rect = stage.locate(cell)
        pixels = min(ui.em(theme.TINY.size), max(SMALLEST_LABEL, rect.height * 0.36))
        style = _sized(ui, pixels)
        seconds = wait * STEP_MS / 1000
        # Tenths are left off where they would not fit a cell.
        time = str(ticks_in(wait)) if level.machine else f"{seconds:.1f}" if seconds < 100 else f"{seconds:.0f}"
        sign = 0 if wanted[cell] else pixels * 0.95
        width = ui.width_of(time, style) + sign + pixels * 0.6
        pill = Rect.around(rect.centre[0], rect.bottom - pixels * 0.72, width, pixels * 1.15)
        ui.fill(pill, theme.faded(theme.NIGHT if wanted[cell] else theme.DANGER_DARK, 0.88), pixels)
        if sign:
            ui.icon("alert", pill.x + pixels * 0.7, pill.centre[1], pixels * 0.9, theme.DANGER)
        ui.text(time, pill.cut_left(sign)[1], style, theme.GLOW if wanted[cell] else theme.TEXT, "centre")
