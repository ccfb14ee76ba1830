"""What the coming tick does besides bites and climbs, in a short sentence for each kind of thing."""

from collections.abc import Iterable

from betafite.app.hud.descriptions import sectors_listed
from betafite.text import _, listed, ngettext
from components.events import Arrived, Barged, Beamed, Budded, Burst, Ground
from components.level import Level
from components.machine import Place
from components.tables import NUMERALS, Goal, Reason
from ecs.forecast import Forecast
from ecs.intents import played_out, shaded_sectors
from render.ui import Column, theme
from systems.open_glass import WEDGE_CELLS

LINE = theme.TextStyle(14)


def places_listed(places: Iterable[Place]) -> str:
    """By the names that are engraved on the machine."""
    return listed([f"{ring}·{NUMERALS[sector - 1]}" for ring, sector in sorted(set(places))])


def shaded_cells(forecast: Forecast) -> frozenset[int]:
    return frozenset().union(*(WEDGE_CELLS[sector] for sector in shaded_sectors(forecast)))


def tick_summary(level: Level, forecast: Forecast) -> list[str]:
    # The hazards come before any rust can pass the gate. What follows is told as the marks show it, with that gone.
    first, later, lines = forecast.events, played_out(forecast).events, []
    burnt = {target for event in first if isinstance(event, Beamed) for target in event.targets}
    if places := [unit.at for unit in forecast.before.blight if unit.id in burnt]:
        lines.append(_("Light burns rust at {places}.", places=places_listed(places)))
    if sectors := shaded_sectors(forecast):
        named = sectors_listed(sectors)
        lines.append(
            ngettext("Rust shades wedge {sectors}.", "Rust shades wedges {sectors}.", len(sectors), sectors=named)
        )
    if places := [event.at for event in first if isinstance(event, Ground)]:
        named = places_listed(places)
        lines.append(ngettext("A grinder grinds at {at}.", "Grinders grind at {at}.", len(places), at=named))
    if places := list({event.at for event in (*first, *later) if isinstance(event, Burst)}):
        named = places_listed(places)
        lines.append(ngettext("A blister bursts at {at}.", "Blisters burst at {at}.", len(places), at=named))
    if places := [event.path[1] for event in later if isinstance(event, Barged)]:
        named = places_listed(places)
        lines.append(ngettext("A gall barges to {at}.", "Galls barge to {at}.", len(places), at=named))
    if places := [event.at for event in later if isinstance(event, Budded)]:
        named = places_listed(places)
        lines.append(ngettext("A bud comes at {at}.", "Buds come at {at}.", len(places), at=named))
    if level.machine and level.machine.goal is Goal.CLEAR and first:
        arrived = {event.unit for event in first if isinstance(event, Arrived)}
        if forecast.after.reason is Reason.CLEARED:
            lines.append(_("No rust is left, so you win."))
        elif arrived and arrived == {unit.id for unit in forecast.after.blight}:
            lines.append(_("A wave arrives before the machine counts as clear."))
    return lines


def summary_block(column: Column, level: Level, forecast: Forecast) -> None:
    if lines := tick_summary(level, forecast):
        column.caption(_("As this tick ends"))
        for line in lines:
            column.text(line, LINE)
        column.gap(8)
