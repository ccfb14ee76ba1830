"""The score of a position between two ticks: winding held, against blight and how soon it could reach the gate.

Scores are whole numbers, so that a search ranks positions alike on every machine.
"""

from functools import cache, lru_cache
from itertools import repeat
from random import Random

from msgspec import structs

from betafite.solver.fight.plate_states import Sectors
from betafite.solver.fight.simulator import Simulator
from components.data import Data
from components.machine import Place
from components.position import Blight, Position
from components.tables import BEAM_HARM, GRINDER_HARM, SECTORS, Goal, Outcome
from components.traits import Buds, Drain, Shell, maybe_among
from systems.geometry import angle, topology

WINDING_SCORE = 100
LOST = 1_000 * WINDING_SCORE
URGENCY = (10, 7, 5, 4, 3, 2, 1, 0)
"""By a blight's `ticks_to_gate`. Up to `SOON`, it also counts how far off the nearest automaton is."""
SOON = 3
ENDGAME_TICKS = 4
ASTRAY = WINDING_SCORE


class Weights(Data, cache_hash=True):
    """The weights of a score, beside `WINDING_SCORE` for each winding. No one set suits every level."""

    running: int = 100
    """Counts three times for the first winding, and once for the second."""
    outer_ring: int = 90
    far_from_gate: int = 20
    adjacent: int = 55
    """Neighbours guard the same cells, and stand in each other's way."""
    crust: int = 70
    threat: int = 8
    bite: int = 47
    unguarded: int = 3
    gate_open_to: int = 120
    lay: int = 250
    tick: int = 300
    likeness: int = 120
    """What a candidate loses for being like a better one."""
    mark: int = 60
    relief: int = 80
    """The percentage that is forgiven of blight that will come too late to matter."""
    nest: int = 60
    """For each crust of a blight that buds."""
    hunt: int = 25
    """With the goal `clear`, for each step between a blight that will not come and the nearest automaton."""
    shell: int = 70
    shade: int = 150
    """Where the picture needs shade, for each step between that wedge and the nearest blight."""


ON_OPEN_GLASS = Weights(running=150, threat=6, bite=35)
"""Beams do some of the fighting there, and each lay takes an automaton that still runs."""


def random_weights(seed: int) -> Weights:
    """The usual weights, each made smaller or larger by chance."""
    rng = Random(seed)
    return Weights(*(weight * rng.choice((0, 1, 2, 2, 3, 5)) // 2 + 1 for weight in structs.astuple(Weights())))


def evaluate(simulator: Simulator, position: Position, weights: Weights) -> int:
    score = -LOST if position.outcome is Outcome.LOST else 0
    clearing = simulator.machine.goal is Goal.CLEAR
    neighbours = topology(simulator.machine, position.tick).neighbours
    aim = topology(simulator.machine, position.tick + 1).aim
    guards = [automaton.at for automaton in position.automata if automaton.winding]
    guarded = {cell for guard in guards for cell in neighbours[guard]}
    for automaton in position.automata:
        ring, sector = automaton.at
        score += WINDING_SCORE * automaton.winding + weights.running * (0, 3, 4)[min(automaton.winding, 2)]
        score -= weights.outer_ring * ring + weights.far_from_gate * angle(sector, aim)
        score -= weights.adjacent * (automaton.at in guarded)
        score -= WINDING_SCORE * GRINDER_HARM * (automaton.at in simulator.machine.grinders)
    for blight in position.blight:
        ticks = simulator.ticks_to_gate(blight, position.tick)
        per_crust, bite = _traits(blight, weights)
        urgency = URGENCY[ticks]
        score -= per_crust * blight.crust + weights.threat * urgency * (blight.crust + 2)
        if blight.at in guarded:
            score -= bite
        elif ticks <= SOON:
            nearest = min(map(_distance, repeat(blight.at), guards), default=0)
            score -= weights.gate_open_to * (ticks == 0) + weights.unguarded * urgency * nearest
        if clearing:
            score -= weights.crust * blight.crust
            if ticks > SOON:
                distances = sorted(map(_distance, repeat(blight.at), guards))
                score -= weights.hunt * sum(distances[:1] + distances[:2])
    return score


def endgame_relief(simulator: Simulator, position: Position, ticks_left: int, weights: Weights) -> int:
    """What `evaluate` took off for blight that can't reach the gate in the ticks that the game has left."""
    relief = 0
    for blight in position.blight:
        if (ticks := simulator.ticks_to_gate(blight, position.tick)) >= ticks_left:
            relief += _traits(blight, weights)[0] * blight.crust + weights.threat * URGENCY[ticks] * (blight.crust + 2)
    return relief * weights.relief // 100


def beam_effects(
    simulator: Simulator, position: Position, beams: tuple[int, ...], weights: Weights
) -> tuple[int, Sectors]:
    """A guess at what beams are worth, and at the shade that they leave. It says only which to try first."""
    worth = shade = 0
    for blight in position.blight:
        ring, sector = blight.at
        if harm := min(BEAM_HARM * beams.count(sector), blight.crust):
            per_crust, bite = _traits(blight, weights)
            threat = weights.threat * URGENCY[simulator.ticks_to_gate(blight, position.tick)]
            worth += (per_crust + threat) * harm + (2 * threat + bite) * (harm == blight.crust)
        if ring == 1 and harm < blight.crust:
            shade |= 1 << sector
    return worth, shade


def shade_score(position: Position, needed: Sectors, weights: Weights) -> int:
    """How near rust is to each of the wedges that it must mask, and an automaton to holding it there."""
    steps = []
    for wedge in (Place(1, sector) for sector in range(1, SECTORS + 1) if needed >> sector & 1):
        rust = min((_distance(blight.at, wedge) for blight in position.blight), default=SECTORS)
        holder = min((abs(_distance(each.at, wedge) - 1) for each in position.automata if each.winding), default=0)
        steps.append(min(rust, SECTORS // 2) + 2 * (rust > 0) + holder)
    return -weights.shade * sum(steps)


def closeness(position: Position, guide: Position) -> int:
    """Takes off for each automaton that stands elsewhere than in a known win, and for rust that the win had not."""
    crusts = {blight.at: blight.crust for blight in guide.blight}
    astray = sum(ours.at != theirs.at for ours, theirs in zip(position.automata, guide.automata, strict=True))
    return -ASTRAY * (astray + sum(blight.crust > crusts.get(blight.at, 0) for blight in position.blight))


@lru_cache(maxsize=1 << 14)
def _traits(blight: Blight, weights: Weights) -> tuple[int, int]:
    """What each of its crust takes off a score, and what its bite does."""
    drain, shell, buds = (maybe_among(blight.components, kind) for kind in (Drain, Shell, Buds))
    per_crust = weights.crust + weights.shell * bool(shell) + weights.nest * bool(buds)
    return per_crust, weights.bite * (drain.winding + 1 if isinstance(drain, Drain) else 0)


@cache
def _distance(one: Place, other: Place) -> int:
    return angle(one.sector, other.sector) + 2 * abs(one.ring - other.ring)
