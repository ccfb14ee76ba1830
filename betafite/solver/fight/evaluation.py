"""The score of a position between two ticks: winding held, against blight and how soon it could reach the gate.

Scores are whole numbers, so that a search ranks positions alike on every machine.
"""

from functools import cache
from itertools import repeat
from random import Random

from msgspec import structs

from betafite.solver.fight.simulator import Simulator
from components.data import Data
from components.machine import Place
from components.position import Position
from components.tables import Reason
from components.traits import Drain, maybe_among
from systems.geometry import angle, topology

WINDING_SCORE = 100
LOST = 1_000 * WINDING_SCORE
URGENCY = (10, 7, 5, 4, 3, 2, 1, 0)
"""By a blight's `ticks_to_gate`. Up to `SOON`, it also counts how far off the nearest automaton is."""
SOON = 3


class Weights(Data):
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
    model_picture: int = 120


def random_weights(seed: int) -> Weights:
    """The usual weights, each made smaller or larger by chance."""
    rng = Random(seed)
    return Weights(*(weight * rng.choice((0, 1, 2, 2, 3, 5)) // 2 + 1 for weight in structs.astuple(Weights())))


def evaluate(simulator: Simulator, position: Position, weights: Weights) -> int:
    score = -LOST if position.reason in (Reason.GATE, Reason.SEIZED) else 0
    neighbours = topology(simulator.machine, position.tick).neighbours
    aim = topology(simulator.machine, position.tick + 1).aim
    guards = [automaton.at for automaton in position.automata if automaton.winding]
    guarded = {cell for guard in guards for cell in neighbours[guard]}
    for automaton in position.automata:
        ring, sector = automaton.at
        score += WINDING_SCORE * automaton.winding + weights.running * (0, 3, 4)[min(automaton.winding, 2)]
        score -= weights.outer_ring * ring + weights.far_from_gate * angle(sector, aim)
        score -= weights.adjacent * (automaton.at in guarded)
    for blight in position.blight:
        ticks = simulator.ticks_to_gate(blight, position.tick)
        urgency = URGENCY[ticks]
        score -= weights.crust * blight.crust + weights.threat * urgency * (blight.crust + 2)
        if blight.at in guarded:
            drain = maybe_among(blight.components, Drain)
            score -= weights.bite * (drain.winding + 1 if drain else 0)
        elif ticks <= SOON:
            nearest = min(map(_distance, repeat(blight.at), guards), default=0)
            score -= weights.gate_open_to * (ticks == 0) + weights.unguarded * urgency * nearest
    return score


@cache
def _distance(one: Place, other: Place) -> int:
    return angle(one.sector, other.sector) + 2 * abs(one.ring - other.ring)
