"""The tip on a cell of the plate: how it reads, when that changes, and what lies on it or shades it."""

from collections.abc import Mapping

from betafite.app.hud.descriptions import sectors_listed, sentences, ticks_in
from betafite.app.hud.tick_summary import places_listed, shaded_cells
from betafite.app.pad.wording import said
from betafite.text import N_, _, ngettext
from components.events import Beamed, Shaded
from components.grid import CELL_NAMES
from components.level import Level, Plate, starting_exposure
from components.plate import Piece
from components.tables import CLEAR, DARK, NUMERALS, STEP_MS, WEDGES, PieceKind
from ecs.forecast import Forecast
from systems.cells import reads_right
from systems.open_glass import beam_sectors
from systems.plate_countdowns import waits
from systems.units import describe

IN_SECONDS = {
    (True, False): N_("Dark in {seconds} s."),
    (True, True): N_("Fades in {seconds} s."),
    (False, True): N_("Spoiled in {seconds} s."),
    (False, False): N_("Clear in {seconds} s."),
}
"""By whether the cell must be dark, and whether it reads right now."""


def of_cell(level: Level, forecast: Forecast, cell: int, buttons: Mapping[str, str] = {}) -> str:
    assert level.plate
    plate, position = level.plate, forecast.before
    dark, units, piece = plate.wanted[cell], position.exposure[cell], position.piece_at(cell)
    steps = None if cell in shaded_cells(forecast) else waits(plate, position).get(cell)
    return sentences(
        _("A flaw: no piece may lie here, but it takes light.") if cell in position.flaws else None,
        _state(plate, cell, units),
        _countdown(level, dark, reads_right(dark, units), steps) if steps else None,
        _of_wedge(forecast, cell) if plate.open else None,
        said(buttons, N_("{piece}: click to lift, drag to move."), piece=describe(piece)) if piece else None,
        of_beam(forecast, piece) if piece and plate.open else None,
    )


def of_beam(forecast: Forecast, piece: Piece) -> str:
    """For a piece that lies on open glass in the forecast."""
    if not (sectors := beam_sectors(piece)):
        return ""
    runs = ngettext(
        "The beam runs down sector {sectors}.",
        "The beams run down sectors {sectors}.",
        len(sectors),
        sectors=sectors_listed(sectors),
    )
    beams = [event for event in forecast.events if isinstance(event, Beamed) and event.piece == piece]
    burnt = [unit.at for unit in forecast.before.blight if any(unit.id in beam.targets for beam in beams)]
    return sentences(runs, _("It will burn the rust at {places}.", places=places_listed(burnt)) if burnt else None)


def _state(plate: Plate, cell: int, units: int) -> str:
    name, has_salt = CELL_NAMES[cell], bool(plate.tray.get(PieceKind.SALT))
    if plate.wanted[cell] and units < DARK:
        return _("{cell} must go dark, and is {percent}% there.", cell=name, percent=units * 100 // DARK)
    if plate.wanted[cell]:
        reserve = _("It has {percent}% to spare against salt.", percent=units * 100 // DARK - 100)
        return sentences(_("{cell} is dark, as it should be.", cell=name), reserve if has_salt else None)
    if units <= CLEAR:
        return _("{cell} must stay clear, and is {percent}% fogged.", cell=name, percent=units * 100 // (CLEAR + 1))
    is_old = plate.old and starting_exposure(plate.old)[cell]
    wrong = _("{cell} holds the old picture, and must be clear.", cell=name) if is_old else None
    return sentences(wrong or _("{cell} is spoiled.", cell=name), _("Salt can mend it.") if has_salt else None)


def _countdown(level: Level, dark: bool, right: bool, steps: int) -> str:
    if level.machine is None:
        return _(IN_SECONDS[dark, right], seconds=steps * STEP_MS / 1000)
    ticks = ticks_in(steps)
    return {
        (True, False): ngettext("Dark in {count} tick.", "Dark in {count} ticks.", ticks),
        (True, True): ngettext("Fades in {count} tick.", "Fades in {count} ticks.", ticks),
        (False, True): ngettext("Spoiled in {count} tick.", "Spoiled in {count} ticks.", ticks),
        (False, False): ngettext("Clear in {count} tick.", "Clear in {count} ticks.", ticks),
    }[dark, right]


def _of_wedge(forecast: Forecast, cell: int) -> str:
    shading = {event.unit for event in forecast.events if isinstance(event, Shaded) and event.sector == WEDGES[cell]}
    sector = NUMERALS[WEDGES[cell] - 1]
    if rust := next((unit for unit in forecast.before.blight if unit.id in shading), None):
        return _("The {unit} on ring 1 shades wedge {sector}: no change this tick.", unit=rust.kind, sector=sector)
    return _("Wedge {sector}, which rust at 1·{sector} would shade.", sector=sector)
