"""The tip on a cell of the machine: what stands there, or else its bridges, vent, grinder and beams."""

from betafite.app.hud.descriptions import cells_listed, sentences
from betafite.app.hud.unit_tips import of_automaton, of_blight
from betafite.text import N_, _, ngettext
from components.events import Arrived, Beamed, Budded
from components.level import Machine, Plate, Ring
from components.machine import Place
from components.position import Blight
from components.tables import BEAM_HARM, GRINDER_HARM, NUMERALS
from ecs.forecast import Forecast
from ecs.intents import played_out
from systems.geometry import next_line_up

BRIDGE_STATES = {
    "gate": (N_("The gate is open."), N_("The gate is open for this tick only.")),
    "inward": (N_("The bridge inward is open."), N_("The bridge inward is open for this tick only.")),
    "outward": (N_("The bridge outward is open."), N_("The bridge outward is open for this tick only.")),
}


def of_place(machine: Machine, place: Place, forecast: Forecast, plate: Plate | None = None) -> str:
    before, whole = forecast.before, played_out(forecast)
    if unit := before.unit_at(place):
        return of_blight(machine, unit, forecast) if isinstance(unit, Blight) else of_automaton(unit, forecast)
    if place.ring == 0:
        return _("The escapement. The game is lost if any rust gets in.")
    facts = [_("Ring {ring}, sector {sector}.", ring=place.ring, sector=NUMERALS[place.sector - 1])]
    facts += _of_hazards(place, forecast, plate)
    if isinstance(coming := whole.after.unit_at(place), Blight) and (start := before.unit(coming.id)):
        facts.append(_("The {unit} from {place} will stand here.", unit=start.kind, place=start.at))
    arrival = next((event for event in whole.events if isinstance(event, Arrived) and event.at == place), None)
    if isinstance(arrival, Budded):
        facts.append(_("A nest will bud a {unit} here, its free neighbour nearest the gate.", unit=arrival.kind))
    ways = "gate" if place.ring == 1 else "inward", "outward"
    for way, wheel in zip(ways, machine.rings[place.ring - 1 : place.ring + 1], strict=False):
        facts.append(_of_bridge(way, wheel, place.sector, before.tick))
    if arrival and not isinstance(arrival, Budded):
        facts.append(_("Next out of this vent: {unit}.", unit=arrival.kind))
    elif place.ring == len(machine.rings) and place.sector in machine.vents:
        facts.append(_("It is a vent."))
    return sentences(*facts, _of_turning(machine.rings[place.ring - 1]))


def _of_hazards(place: Place, forecast: Forecast, plate: Plate | None) -> list[str]:
    facts = []
    if place in forecast.before.grinders:
        facts.append(_("A grinder: whatever is on it when you end a tick loses {harm}.", harm=GRINDER_HARM))
    beams = [
        each.piece.cells[0] for each in forecast.events if isinstance(each, Beamed) and each.sector == place.sector
    ]
    if beams:
        cells, harm = cells_listed(beams), len(beams) * BEAM_HARM
        facts.append(_("Light from {cells} burns {harm} crust off all rust in this sector.", cells=cells, harm=harm))
    if place.ring == 1 and plate and plate.open:
        facts.append(_("Rust here would shade wedge {sector}.", sector=NUMERALS[place.sector - 1]))
    return facts


def _of_bridge(way: str, wheel: Ring, sector: int, tick: int) -> str:
    (when, sectors), (later, then) = next_line_up(wheel, tick), next_line_up(wheel, tick + 1)
    if when == tick and sector in sectors:
        stays_open, shuts = BRIDGE_STATES[way]
        return _(stays_open if later == tick + 1 and sector in then else shuts)
    if sector not in then:
        return ""
    wait = later - tick
    if way == "gate":
        return ngettext("The gate opens in {count} tick.", "The gate opens in {count} ticks.", wait)
    if way == "inward":
        return ngettext("The bridge inward opens in {count} tick.", "The bridge inward opens in {count} ticks.", wait)
    return ngettext("The bridge outward opens in {count} tick.", "The bridge outward opens in {count} ticks.", wait)


def _of_turning(ring: Ring) -> str:
    by, every = abs(ring.turn), ring.turn_every
    if ring.turn > 0:
        return ngettext("Turns {by} clockwise every tick.", "Turns {by} clockwise every {count} ticks.", every, by=by)
    if ring.turn < 0:
        return ngettext(
            "Turns {by} anticlockwise every tick.", "Turns {by} anticlockwise every {count} ticks.", every, by=by
        )
    return ""
