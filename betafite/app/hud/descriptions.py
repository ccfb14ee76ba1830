"""The one-line descriptions of what is on the boards, and of what is about to happen."""

from collections.abc import Iterable
from math import ceil

from betafite import text
from betafite.text import N_, _
from betafite.text.abilities import about_act, about_traits
from betafite.text.english import counted, way_round, whereabouts
from components.commands import Act, Command, Slew, Step
from components.events import Arrived, Bit, Climbed
from components.grid import CELL_NAMES
from components.level import Level, Machine, Ring
from components.machine import Place
from components.position import Automaton, Blight, Position
from components.tables import ACTS, CLEAR, DARK, STEP_COST, STEP_MS, TICK_MS, Outcome, Reason
from ecs.forecast import Forecast
from systems.geometry import next_line_up
from systems.units import describe

LOSSES = {
    Reason.DOSE: "the dose is past its limit",
    Reason.NIGHT: "the night ends before the picture",
    Reason.GATE: "the rust passes the gate",
    Reason.SEIZED: "every automaton is seized",
}
WHY_LOST = {
    Reason.DOSE: N_("The dose is past its limit."),
    Reason.NIGHT: N_("The night ends before the picture."),
    Reason.GATE: N_("The rust passes the gate."),
    Reason.SEIZED: N_("Every automaton is seized."),
}
MEASURES = {"seconds": "Seconds", "dose": "Dose", "lays": "Lays", "winding": "Winding paid", "seizures": "Seizures"}
MOST_NAMED = 3


def number(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def listed(cells: Iterable[int]) -> str:
    names = [CELL_NAMES[cell] for cell in sorted(cells)]
    if len(names) > MOST_NAMED:
        return f"{', '.join(names[: MOST_NAMED - 1])} and {len(names) - MOST_NAMED + 1} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def cells_listed(cells: Iterable[int]) -> str:
    return text.listed([CELL_NAMES[cell] for cell in sorted(cells)])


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
        return f"This tick loses: {LOSSES[forecast.after.reason]}."
    return f"This tick spoils {listed(forecast.spoils)}." if forecast.spoils else None


def of_cell(level: Level, position: Position, cell: int, wait: int | None) -> str:
    assert level.plate
    dark, units, piece = level.plate.wanted[cell], position.exposure[cell], position.piece_at(cell)
    if dark:
        state = "is dark, as it should be" if units >= DARK else f"must go dark, and is {units * 100 // DARK}% there"
    else:
        state = "is spoiled" if units > CLEAR else f"must stay clear, and is {units * 100 // (CLEAR + 1)}% fogged"
    line = f"{CELL_NAMES[cell]} {state}"
    if wait:
        span = counted(ticks_in(wait), "tick") if level.machine else f"{number(wait * STEP_MS / 1000)} s"
        line += f": {'dark' if dark else 'spoiled'} in {span}"
    return f"{line}. {text.words(describe(piece))}: click to lift, drag to move" if piece else line


def of_unit(unit: Automaton | Blight, forecast: Forecast) -> str:
    if isinstance(unit, Automaton):
        if not unit.winding:
            return f"{text.words(describe(unit))}. It blocks its cell until a neighbour winds it"
        return f"{text.words(describe(unit))}. {about_traits(unit.components)}"
    for event in forecast.events:
        if isinstance(event, Bit) and event.unit == unit.id and (victim := forecast.before.unit(event.target)):
            return f"{text.words(describe(unit))}. It will bite the {victim.kind.capitalize()} for {event.taken}"
        if isinstance(event, Climbed) and event.unit == unit.id:
            end = event.path[-1]
            move = f"reach {whereabouts(end)}" if end.ring else "pass the gate"
            return f"{text.words(describe(unit))}. It will {move}"
    return f"{text.words(describe(unit))}. It will stay" if forecast.events else text.words(describe(unit))


def of_place(machine: Machine, place: Place, forecast: Forecast) -> str:
    position = forecast.before
    if unit := position.unit_at(place):
        return of_unit(unit, forecast)
    if place.ring == 0:
        return "The escapement. The game is lost if any rust gets in"
    ring, facts = machine.rings[place.ring - 1], []
    names = "the gate" if place.ring == 1 else "the bridge inward", "the bridge outward"
    for name, wheel in zip(names, machine.rings[place.ring - 1 : place.ring + 1], strict=False):
        if state := _of_bridge(wheel, place.sector, position.tick):
            facts.append(f"{name} {state}")
    if place.ring == len(machine.rings) and place.sector in machine.vents:
        coming = [event.kind for event in forecast.events if isinstance(event, Arrived) and event.at == place]
        facts.append(f"a {coming[0]} comes out of this vent next" if coming else "a vent")
    if ring.turn:
        period = "tick" if ring.turn_every == 1 else f"{ring.turn_every} ticks"
        facts.append(f"turns {abs(ring.turn)} {way_round(ring.turn)} every {period}")
    return whereabouts(place).capitalize() + (f": {'; '.join(facts)}" if facts else "")


def _of_bridge(wheel: Ring, sector: int, tick: int) -> str | None:
    (when, sectors), (later, then) = next_line_up(wheel, tick), next_line_up(wheel, tick + 1)
    if when == tick and sector in sectors:
        return "is open" if later == tick + 1 and sector in then else "is open for this tick only"
    return f"opens in {counted(later - tick, 'tick')}" if sector in then else None


def of_order(order: Command, position: Position) -> str:
    match order:
        case Step():
            return f"Step to {whereabouts(order.to)}, for {STEP_COST} winding"
        case Slew():
            return f"Slew this ring one sector {way_round(order.by)}, for {ACTS[order.verb].cost} winding"
        case Act():
            return about_act(order.verb)
    return order.verb.capitalize()
