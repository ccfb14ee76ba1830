"""The tips on automata, rust and orders: what each is, and what it will do or suffer in this tick, and why."""

from collections.abc import Iterator

from betafite.app.hud.descriptions import cells_listed, sentences
from betafite.app.hud.tick_summary import places_listed
from betafite.text import _, listed, ngettext, noun
from betafite.text.abilities import about_act, about_traits
from components.commands import Act, Command, Slew, Step
from components.events import (
    Barged,
    Beamed,
    Bit,
    Budded,
    Burst,
    Chipped,
    Climbed,
    Ground,
    Pricked,
    Shaded,
    WindingChanged,
)
from components.level import Machine
from components.machine import Place
from components.position import Automaton, Blight, Position
from components.tables import BEAM_HARM, GRINDER_HARM, NUMERALS, act_cost, step_cost
from components.traits import Buds, Bursts, Crust, Drain, Heft, Shell, Stride, maybe_among
from ecs.forecast import Forecast
from ecs.intents import played_out
from systems.acts import ACT_RULES
from systems.geometry import topology
from systems.units import describe


def of_automaton(automaton: Automaton, forecast: Forecast) -> str:
    seized = _("It blocks its cell until a neighbour winds it.")
    fitted = _("Fitted with {fittings}.", fittings=listed([noun(each) for each in automaton.fittings]))
    return sentences(
        _("{description}.", description=describe(automaton)),
        *_harms(automaton, played_out(forecast)),
        fitted if automaton.fittings else None,
        about_traits(automaton.components) if automaton.winding else seized,
    )


def of_blight(machine: Machine, blight: Blight, forecast: Forecast) -> str:
    """If other rust would pass the gate and cut the tick short, this tells of the tick with that gone."""
    while forecast.if_stopped and forecast.if_stopped.before.unit(blight.id):
        forecast = forecast.if_stopped
    own_rule = about_traits(tuple(each for each in blight.components if not isinstance(each, Crust | Stride | Drain)))
    doings = _doings(machine, blight, forecast) if forecast.events else ()
    return sentences(_("{description}.", description=describe(blight)), own_rule, *doings)


def of_act(verb: str, automaton: Automaton) -> str:
    heft = maybe_among(automaton.components, Heft) if verb in ACT_RULES and ACT_RULES[verb].hostile else None
    return sentences(about_act(verb, automaton.components), about_traits((heft,)) if heft else None)


def of_order(order: Command, position: Position) -> str:
    assert isinstance(order, Step | Act | Slew)
    actor = next(each for each in position.automata if each.id == order.unit)
    if isinstance(order, Step):
        facts = {"place": Place(*order.to), "cost": step_cost(actor.components), "harm": GRINDER_HARM}
        if Place(*order.to) in position.grinders:
            return _("Step to {place}, for {cost} winding. The grinder there takes {harm} each tick", **facts)
        return _("Step to {place}, for {cost} winding", **facts)
    if isinstance(order, Slew):
        cost = act_cost(actor.components, order.verb)
        if order.by > 0:
            return _("Slew this ring one sector clockwise, for {cost} winding", cost=cost)
        return _("Slew this ring one sector anticlockwise, for {cost} winding", cost=cost)
    target = position.unit(order.target) if isinstance(order, Act) else None
    defences = tuple(each for each in target.components if isinstance(each, Shell | Bursts)) if target else ()
    return sentences(of_act(order.verb, actor), about_traits(defences))


def _harms(unit: Automaton | Blight, forecast: Forecast) -> Iterator[str]:
    """What beams, grinders, bursts and barges do to a unit."""
    beams = [each.piece.cells[0] for each in forecast.events if isinstance(each, Beamed) and unit.id in each.targets]
    if beams:
        yield _("Light from {cells} burns off {harm} crust.", cells=cells_listed(beams), harm=len(beams) * BEAM_HARM)
    for event in forecast.events:
        if isinstance(event, Ground) and event.unit == unit.id:
            yield _("The grinder under it takes {harm}.", harm=GRINDER_HARM)
        elif isinstance(event, Burst) and unit.id in event.targets:
            yield _("The burst at {place} will hurt it.", place=event.at)
        elif isinstance(event, Barged) and event.target == unit.id:
            yield _("Rust will barge it to {place}.", place=event.path[0])


def _doings(machine: Machine, blight: Blight, forecast: Forecast) -> Iterator[str]:
    """What a blight will do, in order, and where a turning ring then takes it."""
    yield from _harms(blight, forecast)
    at, acts = blight.at, False
    for index, event in enumerate(forecast.events):
        match event:
            case Shaded(blight.id, sector):
                yield _("From ring 1 it shades wedge {sector}.", sector=NUMERALS[sector - 1])
            case Bit(blight.id):
                acts = True
                yield _of_bite(machine, event, at, forecast, index)
            case Climbed(blight.id, path):
                at, acts = path[-1], True
                yield _of_climb(machine, at, forecast, index)
            case Barged(blight.id, _victim, (_start, at)):
                yield _("It then barges to {place}, which is nearer the gate.", place=at)
            case Pricked(_bearer, blight.id):
                yield _("Barbs then prick it.")
            case Chipped(blight.id, _before, 0):
                yield _("That destroys it.")
            case Burst(blight.id, _at, targets):
                yield _of_burst(targets, forecast, index)
    if after := forecast.after.unit(blight.id):
        if not acts and Stride(0) not in blight.components:
            yield _("It can get no nearer the gate.")
        if after.at != at:
            yield _("The ring then carries it to {place}.", place=after.at)
        if maybe_among(blight.components, Buds):
            yield _of_bud(machine, blight, forecast)


def _of_bite(machine: Machine, bite: Bit, start: Place, forecast: Forecast, index: int) -> str:
    prey = _running_beside(machine, start, forecast, index)
    victim = next(each for each in prey if each.id == bite.target)
    facts = {"unit": victim.kind, "winding": bite.taken}
    if not bite.taken:
        return _("It will bite the {unit}, whose armour stops all of the bite.", **facts)
    if len(prey) == 1:
        return _("It will bite the {unit} beside it for {winding}.", **facts)
    if WindingChanged(victim.id, bite.taken, 0) == forecast.events[index + 1]:
        return _("It will bite the {unit} for {winding}, since that seizes it.", **facts)
    return _("It will bite the {unit} for {winding}, since no neighbour has less winding.", **facts)


def _of_climb(machine: Machine, end: Place, forecast: Forecast, index: int) -> str:
    if not end.ring:
        return _("It will pass the gate.")
    if beside := _running_beside(machine, end, forecast, index):
        return _("It will climb to {place}, and stop beside the {unit}.", place=end, unit=beside[0].kind)
    return _("It will climb to {place}, the nearest to the gate that it can reach.", place=end)


def _of_burst(targets: tuple[int, ...], forecast: Forecast, index: int) -> str:
    if not targets:
        return _("Its burst will reach nobody.")
    places = _places(forecast, index)
    return _("Its burst will reach {places}.", places=places_listed(places[target] for target in targets))


def _of_bud(machine: Machine, nest: Blight, forecast: Forecast) -> str:
    if bud := next((each for each in forecast.events if isinstance(each, Budded) and each.nest == nest.id), None):
        return _("A wave is due, so it will bud at {place}.", place=bud.at)
    if (wait := machine.spawn_every - forecast.before.tick % machine.spawn_every) > 1:
        return ngettext("It buds in {count} tick.", "It buds in {count} ticks.", wait)
    return _("It has no room to bud: its neighbours are taken, or the rust is at its cap.")


def _places(forecast: Forecast, events: int) -> dict[int, Place]:
    """Where each unit stands after so many of the tick's events, before any ring turns."""
    places = {unit.id: unit.at for unit in forecast.before.units}
    for event in forecast.events[:events]:
        if isinstance(event, Climbed | Barged):
            places[event.unit] = event.path[-1]
        if isinstance(event, Barged):
            places[event.target] = event.path[0]
    return places


def _running_beside(machine: Machine, place: Place, forecast: Forecast, events: int) -> list[Automaton]:
    """The automata beside a cell that still run after so many of the tick's events."""
    before, changes = forecast.before, (each for each in forecast.events[:events] if isinstance(each, WindingChanged))
    seized, places = {change.unit for change in changes if not change.after}, _places(forecast, events)
    near = topology(machine, before.tick).neighbours[place]
    return [each for each in before.automata if places[each.id] in near and each.winding and each.id not in seized]
