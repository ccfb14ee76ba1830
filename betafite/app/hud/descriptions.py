"""Sentences on a level's goal, on how it is lost, and on what is about to go wrong."""

from collections.abc import Iterable
from math import ceil

from betafite.text import N_, _, listed
from components.grid import CELL_NAMES
from components.level import Level, Plate
from components.position import Position
from components.tables import NUMERALS, STEP_MS, TICK_MS, Goal, Outcome, PieceKind, Reason
from ecs.forecast import Forecast
from systems.cells import dark_cells

WHY_LOST = {
    Reason.DOSE: N_("The dose is past its limit."),
    Reason.NIGHT: N_("The night ends before the picture."),
    Reason.GATE: N_("The rust passes the gate."),
    Reason.SEIZED: N_("Every automaton is seized."),
    Reason.HOUR: N_("The hour strikes with rust still on the machine."),
}


def sentences(*parts: str | None) -> str:
    """Joins whole sentences, leaving out any that is missing."""
    return " ".join(filter(None, parts))


def cells_listed(cells: Iterable[int]) -> str:
    return listed([CELL_NAMES[cell] for cell in sorted(cells)])


def sectors_listed(sectors: Iterable[int]) -> str:
    return listed([NUMERALS[sector - 1] for sector in sorted(sectors)])


def of_losses(cells: Iterable[int], before: Position, spoil: str, fade: str, **facts: object) -> str:
    """Tells of cells that cease to read right, by one message for clear ones and another for dark ones."""
    lost = set(cells)
    dark = lost & dark_cells(before.exposure)
    groups = (spoil, lost - dark), (fade, dark)
    return sentences(*(_(text, cells=cells_listed(group), **facts) for text, group in groups if group))


def why_lost(reason: Reason) -> str:
    return _(WHY_LOST[reason])


def ticks_in(steps: int) -> int:
    return ceil(steps * STEP_MS / TICK_MS)


def goal(level: Level) -> str:
    if level.machine is None:
        old = level.plate and level.plate.old
        return _("Leave only the marked cells dark") if old else _("Darken the marked cells only")
    if level.plate:
        return _("Hold the gate, print the picture")
    if level.machine.goal is Goal.CLEAR:
        return _("Destroy all rust by tick {hour}", hour=level.machine.hour)
    return _("Hold the gate until tick {hour}", hour=level.machine.hour)


def briefing(level: Level) -> str | None:
    """What to say as a level opens, where it is not won or played in the usual way."""
    if level.machine and level.machine.goal is Goal.CLEAR:
        return _("End a tick with no rust left to win. At tick {hour}, you lose.", hour=level.machine.hour)
    if level.plate and level.plate.open:
        return _("Open glass: light burns rust, and rust on ring 1 shades the plate.")
    if level.plate and level.plate.old and level.plate.tray.get(PieceKind.SALT):
        return _("Salt clears the old picture.")
    return None


def salt_note(plate: Plate | None, cells: Iterable[int]) -> str | None:
    """For cells that cease to read right: that salt could mend those which spoil."""
    if plate and plate.tray.get(PieceKind.SALT) and not all(plate.wanted[cell] for cell in cells):
        return _("Salt can mend a spoiled cell.")
    return None


def danger(level: Level, forecast: Forecast) -> str | None:
    """What the player should be asked about before this tick is played."""
    if forecast.events and forecast.after.outcome is Outcome.LOST and forecast.after.reason:
        return sentences(_("This tick loses."), why_lost(forecast.after.reason))
    lost = of_losses(forecast.spoils, forecast.before, N_("This tick spoils {cells}."), N_("This tick fades {cells}."))
    return sentences(lost, salt_note(level.plate, forecast.spoils)) or None
