"""The tips on what is on the boards, and on what is about to happen."""

from collections.abc import Iterable
from math import ceil

from betafite.text import N_, _, listed, ngettext
from betafite.text.abilities import about_act, about_traits
from components.commands import Command, Slew, Step
from components.events import Arrived, Bit, Climbed, WindingChanged
from components.grid import CELL_NAMES
from components.level import Level, Machine, Ring
from components.machine import Place
from components.position import Automaton, Blight, Position
from components.tables import ACTS, CLEAR, DARK, NUMERALS, STEP_COST, STEP_MS, TICK_MS, Outcome, Reason
from ecs.forecast import Forecast
from ecs.intents import Intent, intents, played_out
from systems.geometry import next_line_up, topology
from systems.plate_countdowns import waits
from systems.units import describe

WHY_LOST = {
    Reason.DOSE: N_("The dose is past its limit."),
    Reason.NIGHT: N_("The night ends before the picture."),
    Reason.GATE: N_("The rust passes the gate."),
    Reason.SEIZED: N_("Every automaton is seized."),
    Reason.HOUR: N_("The hour strikes with rust still on the machine."),
}
BRIDGE_STATES = {
    "gate": (N_("The gate is open."), N_("The gate is open for this tick only.")),
    "inward": (N_("The bridge inward is open."), N_("The bridge inward is open for this tick only.")),
    "outward": (N_("The bridge outward is open."), N_("The bridge outward is open for this tick only.")),
}


def sentences(*parts: str | None) -> str:
    """Joins whole sentences, leaving out any that is missing."""
    return " ".join(filter(None, parts))


def cells_listed(cells: Iterable[int]) -> str:
    return listed([CELL_NAMES[cell] for cell in sorted(cells)])


def why_lost(reason: Reason) -> str:
    return _(WHY_LOST[reason])


def ticks_in(steps: int) -> int:
    return ceil(steps * STEP_MS / TICK_MS)


def goal(level: Level) -> str:
    if level.machine is None:
        return _("Darken the marked cells only")
    if level.plate:
        return _("Hold the gate, print the picture")
    return _("Hold the gate until tick {hour}", hour=level.machine.hour)


def danger(forecast: Forecast) -> str | None:
    """What the player should be asked about before this tick is played."""
    if forecast.events and forecast.after.outcome is Outcome.LOST and forecast.after.reason:
        return sentences(_("This tick loses."), why_lost(forecast.after.reason))
    return _("This tick spoils {cells}.", cells=cells_listed(forecast.spoils)) if forecast.spoils else None


def of_cell(level: Level, position: Position, cell: int) -> str:
    assert level.plate
    name, dark, units = CELL_NAMES[cell], level.plate.wanted[cell], position.exposure[cell]
    if dark and units < DARK:
        state = _("{cell} must go dark, and is {percent}% there.", cell=name, percent=units * 100 // DARK)
    elif not dark and units <= CLEAR:
        state = _("{cell} must stay clear, and is {percent}% fogged.", cell=name, percent=units * 100 // (CLEAR + 1))
    else:
        state = _("{cell} is dark, as it should be.", cell=name) if dark else _("{cell} is spoiled.", cell=name)
    steps, piece = waits(level.plate, position).get(cell), position.piece_at(cell)
    handling = _("{piece}: click to lift, drag to move.", piece=describe(piece)) if piece else None
    return sentences(state, _countdown(level, dark, steps) if steps else None, handling)


def _countdown(level: Level, dark: bool, steps: int) -> str:
    if level.machine and dark:
        return ngettext("Dark in {count} tick.", "Dark in {count} ticks.", ticks_in(steps))
    if level.machine:
        return ngettext("Spoiled in {count} tick.", "Spoiled in {count} ticks.", ticks_in(steps))
    seconds = steps * STEP_MS / 1000
    return _("Dark in {seconds} s.", seconds=seconds) if dark else _("Spoiled in {seconds} s.", seconds=seconds)


def of_automaton(automaton: Automaton) -> str:
    seized = _("It blocks its cell until a neighbour winds it.")
    more = about_traits(automaton.components) if automaton.winding else seized
    return sentences(_("{description}.", description=describe(automaton)), more)


def _of_blight(machine: Machine, blight: Blight, forecast: Forecast) -> str:
    more = _of_intent(machine, intents(forecast)[blight.id], played_out(forecast)) if forecast.events else None
    return sentences(_("{description}.", description=describe(blight)), more)


def _of_intent(machine: Machine, intent: Intent, forecast: Forecast) -> str:
    """What a blight will do, why, and where a turning ring then takes it."""
    if not intent.end.ring:
        return _("It will pass the gate.")
    ride = _("The ring then carries it to {place}.", place=intent.end) if intent.carried else None
    if intent.bite:
        return sentences(_of_bite(machine, intent.bite, intent.start, forecast), ride)
    return sentences(_of_climb(machine, intent, forecast), ride)


def _of_bite(machine: Machine, bite: Bit, start: Place, forecast: Forecast) -> str:
    prey = _running_beside(machine, start, forecast, forecast.events.index(bite))
    victim = next(each for each in prey if each.id == bite.target)
    facts = {"unit": victim.kind, "winding": bite.taken}
    if len(prey) == 1:
        return _("It will bite the {unit} beside it for {winding}.", **facts)
    if WindingChanged(victim.id, bite.taken, 0) == forecast.events[forecast.events.index(bite) + 1]:
        return _("It will bite the {unit} for {winding}, since that seizes it.", **facts)
    return _("It will bite the {unit} for {winding}, since no neighbour has less winding.", **facts)


def _of_climb(machine: Machine, intent: Intent, forecast: Forecast) -> str:
    if not intent.path:
        return _("It can get no nearer the gate.")
    index, end = forecast.events.index(Climbed(intent.unit, intent.path)), intent.path[-1]
    if beside := _running_beside(machine, end, forecast, index):
        return _("It will climb to {place}, and stop beside the {unit}.", place=end, unit=beside[0].kind)
    return _("It will climb to {place}, the nearest to the gate that it can reach.", place=end)


def _running_beside(machine: Machine, place: Place, forecast: Forecast, events: int) -> list[Automaton]:
    """The automata beside a cell that still run after so many of the tick's events."""
    before, changes = forecast.before, (each for each in forecast.events[:events] if isinstance(each, WindingChanged))
    seized = {change.unit for change in changes if not change.after}
    near = topology(machine, before.tick).neighbours[place]
    return [each for each in before.automata if each.at in near and each.winding and each.id not in seized]


def of_place(machine: Machine, place: Place, forecast: Forecast) -> str:
    if unit := forecast.before.unit_at(place):
        return _of_blight(machine, unit, forecast) if isinstance(unit, Blight) else of_automaton(unit)
    if place.ring == 0:
        return _("The escapement. The game is lost if any rust gets in.")
    facts = [_("Ring {ring}, sector {sector}.", ring=place.ring, sector=NUMERALS[place.sector - 1])]
    coming = {each.unit for each in intents(forecast).values() if each.end == place}
    for blight in (each for each in forecast.before.blight if each.id in coming):
        facts.append(_("The {unit} from {place} will stand here.", unit=blight.kind, place=blight.at))
    ways = "gate" if place.ring == 1 else "inward", "outward"
    for way, wheel in zip(ways, machine.rings[place.ring - 1 : place.ring + 1], strict=False):
        facts.append(_of_bridge(way, wheel, place.sector, forecast.before.tick))
    if place.ring == len(machine.rings) and place.sector in machine.vents:
        due = [event.kind for event in played_out(forecast).events if isinstance(event, Arrived) and event.at == place]
        facts.append(_("Next out of this vent: {unit}.", unit=due[0]) if due else _("It is a vent."))
    return sentences(*facts, _of_turning(machine.rings[place.ring - 1]))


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


def of_order(order: Command) -> str:
    if isinstance(order, Step):
        return _("Step to {place}, for {cost} winding", place=Place(*order.to), cost=STEP_COST)
    if not isinstance(order, Slew):
        return about_act(order.verb)
    if order.by > 0:
        return _("Slew this ring one sector clockwise, for {cost} winding", cost=ACTS[order.verb].cost)
    return _("Slew this ring one sector anticlockwise, for {cost} winding", cost=ACTS[order.verb].cost)
