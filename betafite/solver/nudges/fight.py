"""The kind of answer that a plan gives to the rust. It never says which cell to step to."""

from collections.abc import Sequence

from betafite.solver.nudges import open_glass, own_rules
from betafite.solver.nudges.own_rules import Answer
from betafite.solver.nudges.threats import GATE, MIND, main_threat
from betafite.solver.nudges.trace import TracedMove, trace
from betafite.solver.rust_names import rust_fields
from betafite.text import _
from components.commands import Act, Lay, Slew, Step, Tick
from components.events import Arrived, Bit, Climbed, Stepped, Thrown, Turned
from components.level import Level, Machine
from components.position import Automaton, Blight
from components.tables import ActKind, Goal
from components.traits import Barges, PaysFromAfar, Seeps
from ecs.world import World
from systems.geometry import topology

Moves = Sequence[TracedMove]


def sentences(world: World, level: Level, moves: Moves) -> list[str]:
    assert level.machine
    now, command = moves[0].before, moves[0].command
    if isinstance(command, Tick) and moves[0].after.won:
        return [_("Nothing that the rust can do now matters: with no more orders, this tick ends in a win.")]
    answer = _answer(world, level.machine, moves)
    threat = main_threat(world, now, answer.rust, getattr(command, "unit", None))
    said = list(threat.sentences) if threat else []
    if (rust := now.unit(answer.rust)) and not threat:
        said.append(_(MIND, **rust_fields(now, rust.id)))
    elif rust and threat and threat.rust != rust.id:
        said.append(_("Yet {letter}, the {rust} at {place}, comes first.", **rust_fields(now, rust.id)))
    said.append(answer.sentence)
    if level.plate and isinstance(command, Tick):
        return [*said, *open_glass.about_wait(level.plate, moves[0])]
    if level.machine.goal is Goal.CLEAR and not (threat and threat.kind == GATE):
        return [_("Holding out is not enough: all rust must be gone by tick {hour}.", hour=level.machine.hour), *said]
    return [*said, *own_rules.about_free_step(moves[0])]


def _answer(world: World, machine: Machine, moves: Moves) -> Answer:
    now, command = moves[0].before, moves[0].command
    if not isinstance(command, Step | Act | Slew):
        return next(own_rules.about_wait(moves[0]), Answer(_why_wait(moves[0])))
    this_tick = [move for move in moves if move.before.tick == now.tick]
    orders = (move.command for move in this_tick)
    act = next((order for order in orders if isinstance(order, Act | Slew) and order.unit == command.unit), None)
    if isinstance(act, Slew):
        return Answer(_("A ring can be turned, with every piece on it. That changes who is by a bridge, and by whom."))
    match act and now.unit(act.target):
        case Blight() as rust:
            return Answer(_how_to_hit(rust, this_tick), rust.id)
        case Automaton(winding=0, kind=kind):
            return Answer(_("The seized {unit} is needed, and a neighbour can wake it.", unit=kind))
        case Automaton(kind=kind):
            return Answer(_("The {unit} will need more winding, and winding can be passed on.", unit=kind))
    return _step_against_rust(world, machine, this_tick, moves) or _step_for_later(moves, this_tick[-1])


def _why_wait(tick: TracedMove) -> str:
    if any(old.winding < new.winding for old, new in zip(tick.before.automata, tick.after.automata, strict=True)):
        return _("There is time to rest: an automaton that pays nothing and is not bitten gains winding.")
    if tick.all(Bit):
        return _("This tick's bites can be borne, and rust that bites does not climb.")
    return _("There is time. Let the rust come, and keep your winding for when it is in reach.")


def _how_to_hit(rust: Blight, this_tick: Moves) -> str:
    hits = [move for move in this_tick if isinstance(move.command, Act) and move.command.target == rust.id]
    if own_rule := next(own_rules.about_blow(rust, hits, this_tick[-1]), None):
        return own_rule
    steps_first, gone = isinstance(this_tick[0].command, Step), hits[-1].after.unit(rust.id) is None
    if gone and hits[1:]:
        return _("Blows add up: together, automata can clear its {crust} crust in this tick.", crust=rust.crust)
    if gone and steps_first:
        return _("It can be cleared in this tick, since an automaton may step and then act. Mind where that leaves it.")
    if gone and isinstance(act := hits[0].command, Act) and act.verb == ActKind.THRUST:
        return _("It can be cleared in this tick, by an act that reaches farther than a neighbour.")
    if gone:
        return _("It is in reach, with {crust} crust. Which act clears that, and leaves you winding?", crust=rust.crust)
    if any(throw.unit == rust.id for move in hits for throw in move.all(Thrown)):
        if Seeps() in rust.components:
            return _("It need not be cleared. It needs no bridge, but a throw outward still sets it back.")
        return _("It need not be cleared. Rust that is thrown outward must find an open bridge again.")
    if steps_first:
        return _("Meet it and wear it down. Crust never grows back, and rust beside a running automaton stays to bite.")
    return _("It need not be cleared in one tick. Crust never grows back, so a blow now leaves less for the next.")


def _step_against_rust(world: World, machine: Machine, this_tick: Moves, moves: Moves) -> Answer | None:
    """Plays the tick without the step that begins it, to see what the step changes."""
    now, step, tick = this_tick[0].before, this_tick[0].all(Stepped)[0], this_tick[-1]
    without, to = trace(world, now, [move.command for move in this_tick[1:]]), step.path[-1]
    if not without or len(without) < len(this_tick) - 1:
        if any(isinstance(move.command, Lay) and move.command.unit == step.unit for move in this_tick):
            return None
        return Answer(_("One automaton must move before another can have its order. Who is in the way, or too far?"))
    unstepped, beside = without[-1], topology(machine, now.tick).neighbours[to]
    if own_rule := next(own_rules.about_step(step, this_tick, unstepped), None):
        return own_rule
    climbs = {climb.unit: climb.path for climb in tick.all(Climbed)}
    changed = [climb for climb in unstepped.all(Climbed) if climbs.get(climb.unit) != climb.path]
    bites, old_bites = ([bite for bite in each.all(Bit) if bite.target == step.unit] for each in (tick, unstepped))
    stands_at = next(automaton.at for automaton in tick.after.automata if automaton.id == step.unit)
    if kept_out := [new for new in unstepped.all(Arrived) if new.at == stands_at]:
        return Answer(_("Nothing comes out of a vent that something stands on."), kept_out[0].unit)
    if blocked := [climb for climb in changed if to in climb.path]:
        return _holding(
            _("It takes no blow to stop rust: it can't climb through an automaton."), blocked[0].unit, moves
        )
    if held := [climb for climb in changed if climbs.get(climb.unit, climb.path[:1])[-1] in beside]:
        text = _("It takes no blow to hold rust: beside a running automaton, it stops to bite.")
        return _holding(text, held[0].unit, moves)
    if len(bites) < len(old_bites):
        return Answer(_("Rust bites only what is beside it, and a step may cost less than a bite."), old_bites[0].unit)
    if len(bites) > len(old_bites):
        return Answer(
            _("Rust bites one that it would seize, or else the weakest. Its bite can be drawn."), bites[0].unit
        )
    return None


def _holding(sentence: str, rust: int, moves: Moves) -> Answer:
    return Answer(" ".join([sentence, *own_rules.about_holding(rust, moves)]), rust)


def _step_for_later(moves: Moves, tick: TracedMove) -> Answer:
    """By the first thing that the automaton does, or has done to it, after its step."""
    step = moves[0].all(Stepped)[0]
    comes_in = step.path[-1].ring < step.path[0].ring
    rides = any(turn.ring == step.path[-1].ring for turn in tick.all(Turned))
    for move in moves[1:]:
        order, when = move.command, move.before.tick
        if isinstance(order, Lay) and order.unit == step.unit and comes_in:
            if any(PaysFromAfar() in each.components for each in move.before.automata):
                return Answer(_("The plate needs a lay too, which takes an automaton on ring 1, or one with tongs."))
            return Answer(_("The plate needs a lay too, and only an automaton on ring 1 can pay for one."))
        if isinstance(order, Slew) and order.unit == step.unit:
            return Answer(
                _("A ring can be turned, but only by one that stands on it. That counts at tick {tick}.", tick=when)
            )
        if isinstance(order, Act) and step.unit in (order.unit, order.target):
            if isinstance(move.before.unit(order.target), Automaton):
                return Answer(_("Winding must be passed on at tick {tick}, which takes two neighbours.", tick=when))
            if rides:
                text = _("A turning ring carries its pieces for free. Ride it to a blow at tick {tick}.", tick=when)
            else:
                text = _("The blow that counts comes at tick {tick}. Set off now, to be in reach by then.", tick=when)
            return Answer(text, order.target)
        if bites := [bite for bite in move.all(Bit) if bite.target == step.unit]:
            return Answer(_("Get into its way early: beside a running automaton, rust stops to bite."), bites[0].unit)
    if rides:
        return Answer(
            _("A ring turns as this tick ends, and carries its pieces for free. See where it will leave them.")
        )
    if any(Barges() in rust.components for rust in tick.before.blight):
        return Answer(
            _("No blow is needed yet. See where the gate will be, who is near, and who could be barged aside.")
        )
    return Answer(
        _("No blow is needed yet. Rust can't pass an automaton, so see where the gate will be, and who is near.")
    )
