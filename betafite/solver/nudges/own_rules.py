"""Nudges for a move that turns on a rule of a blight's own, a fitting, a grinder or a beam. Each is read off events."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from betafite.solver.nudges.trace import TracedMove
from betafite.text import _
from components.commands import Act, Step
from components.events import Barged, Beamed, Burst, Chipped, Ground, Pricked, Stepped, Thrown
from components.position import Automaton, Blight
from components.tables import AUTOMATA, ActKind, Fitting, act_cost
from components.traits import Acts, Buds, Shell, among, maybe_among

Moves = Sequence[TracedMove]


class Answer(NamedTuple):
    sentence: str
    rust: int | None = None
    """The rust that it deals with."""


def about_blow(rust: Blight, blows: Moves, tick: TracedMove) -> Iterator[str]:
    """Best first. `blows` are those that this rust takes before the tick."""
    last, survives = blows[-1], blows[-1].after.unit(rust.id) is not None
    for burst in (burst for burst in last.all(Burst) if burst.unit == rust.id):
        reached = {type(last.before.unit(target)) for target in burst.targets}
        if Blight in reached:
            yield _("It bursts when it is gone, and its neighbours lose crust too. One blow can hurt several.")
        elif reached:
            yield _("It bursts when it is gone, and whoever is beside it loses winding. Here that can be borne.")
        else:
            yield _("It bursts when it is gone, so it is best cleared from afar, with nobody beside it.")
    if survives and _names(tick, Ground, rust.id) and any(move.all(Thrown) for move in blows):
        yield _("Rust can be thrown onto a grinder, which wears it down as the tick ends.")
    if survives and tick.after.unit(rust.id) is None:
        if _names(tick, Beamed, rust.id):
            yield _("A blow and a beam add up: weaken it, and the light finishes it as the tick ends.")
        if _names(tick, Ground, rust.id):
            yield _("A blow and a grinder add up: weaken it, and the grinder finishes it as the tick ends.")
        if _names(tick, Pricked, rust.id):
            yield _("Weaken it, and the barbs finish it when it bites.")
    if maybe_among(rust.components, Buds):
        yield _("It buds whenever a wave is due, for as long as it stands. Crust never grows back, so wear it down.")
    if maybe_among(rust.components, Shell):
        yield _("Its shell takes 1 off each blow. Which act gets through it, or moves it?")
    hitters = [move.command.unit for move in blows if isinstance(move.command, Act)]
    if len(set(hitters)) < len(hitters):
        yield _("An automaton with a pendulum may act twice in a tick, and its blows add up.")
    if isinstance(act := last.command, Act) and isinstance(hitter := last.before.unit(act.unit), Automaton):
        yield from _about_fittings(hitter, act.verb, survives)


def _about_fittings(hitter: Automaton, verb: str, survives: bool) -> Iterator[str]:
    fittings, unit = hitter.fittings, hitter.kind
    borrowed = verb not in among(AUTOMATA[unit], Acts).verbs
    if Fitting.RATCHET in fittings and not survives:
        yield _("Who deals the last blow matters: the ratchet gives the {unit} 1 winding back for it.", unit=unit)
    if borrowed and verb == ActKind.SHOVE:
        yield _(
            "With its hook the {unit} can shove, and rust that survives is thrown outward if there is room.", unit=unit
        )
    if borrowed and verb == ActKind.THRUST:
        yield _("With its spike the {unit} can thrust, which reaches farther than a neighbour.", unit=unit)
    if Fitting.WEIGHT in fittings:
        yield _("With its weight, each blow of the {unit} takes off 1 more.", unit=unit)
    if act_cost(hitter.components, verb) < act_cost((), verb):
        yield _("With its flywheel, the {unit} pays only 1 for its strongest act.", unit=unit)


def about_step(step: Stepped, this_tick: Moves, unstepped: TracedMove) -> Iterator[Answer]:
    """By what differs in the tick when the step is left out."""
    tick, now = this_tick[-1], this_tick[0].before

    def spared(kind: type[Ground | Burst | Barged]) -> bool:
        return _names(unstepped, kind, step.unit) and not _names(tick, kind, step.unit)

    if spared(Ground):
        yield Answer(_("A grinder takes winding from an automaton too, in every tick that it stands there."))
    if spared(Burst):
        yield Answer(_("Rust is about to burst, and whatever is beside it then loses winding."))
    if spared(Barged):
        gall = next(each.unit for each in unstepped.all(Barged) if each.target == step.unit)
        yield Answer(_("It barges: it takes the place of one that it bites, if that is nearer the gate."), gall)
    for prick in tick.all(Pricked):
        if prick.unit == step.unit and prick not in unstepped.all(Pricked) and now.unit(prick.target):
            yield Answer(_("Rust that bites barbs loses crust. Let it bite the one that has them."), prick.target)


def about_holding(rust: int, moves: Moves) -> Iterator[str]:
    """Why rust that a step holds or blocks is well placed, by what befalls it in the next tick."""
    for tick in [move for move in moves if move.after.tick > move.before.tick][1:2]:
        if _names(tick, Ground, rust):
            yield _("Where it stops, a grinder wears it down.")
        elif _names(tick, Beamed, rust):
            yield _("Where it stops, a beam can burn it.")


def about_wait(tick: TracedMove) -> Iterator[Answer]:
    for rust in (chip.unit for chip in tick.all(Chipped) if not chip.after):
        if _names(tick, Ground, rust):
            yield Answer(_("Save your winding: a grinder finishes it as this tick ends."), rust)
        elif _names(tick, Beamed, rust):
            yield Answer(_("Save your winding: a beam finishes it as this tick ends."), rust)
        elif _names(tick, Pricked, rust):
            yield Answer(_("Let it bite: the barbs finish it."), rust)
    for old, new in zip(tick.before.automata, tick.after.automata, strict=True):
        if Fitting.MAINSPRING in old.fittings and old.winding + 1 < new.winding:
            yield Answer(_("There is time to rest, and with its mainspring the {unit} gains 2 by it.", unit=old.kind))


def about_free_step(move: TracedMove) -> Iterator[str]:
    unit = move.before.unit(move.command.unit) if isinstance(move.command, Step) else None
    if isinstance(unit, Automaton) and Fitting.BEARINGS in unit.fittings:
        yield _("On its bearings the {unit} steps for nothing, though a step still breaks its rest.", unit=unit.kind)


def _names(move: TracedMove, kind: type[Ground | Beamed | Burst | Barged | Pricked], unit: int) -> bool:
    """Whether an event of this kind befell a unit."""
    for event in move.all(kind):
        match event:
            case Ground(unit=victim) | Barged(target=victim) | Pricked(target=victim) if victim == unit:
                return True
            case Beamed(targets=victims) | Burst(targets=victims) if unit in victims:
                return True
    return False
