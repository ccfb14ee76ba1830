"""The score of a position between two ticks: winding held, against blight and how soon it could reach the gate.

Scores are whole numbers, so that a search ranks positions alike on every machine.
"""

from functools import cache
from random import Random

from msgspec import structs

from betafite.solver.fight.move_graph import TICK, machine_world
from components.data import Data
from components.level import Machine
from components.machine import Clock, Place, Unit
from components.position import Blight, Position
from components.tables import Reason
from components.traits import Components, Drain, among, maybe_among
from systems.geometry import angle, topology
from systems.lookup import put

WINDING_SCORE = 100
LOST = 1_000 * WINDING_SCORE
URGENCY = (10, 7, 5, 4, 3, 2, 1)
"""By the ticks that a blight needs to pass the gate if nothing hinders it. Later than these is no threat yet."""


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


class Evaluator:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._world = machine_world(structs.replace(machine, cap=0))
        self._empty = structs.replace(self._world.snapshot(), automata=(), blight=())
        self._urgency, self._after_tick = cache(self._find_urgency), cache(self._play_alone)

    def score(self, position: Position, weights: Weights) -> int:
        score = -LOST if position.reason in (Reason.GATE, Reason.SEIZED) else 0
        neighbours = topology(self._machine, position.tick).neighbours
        aim = topology(self._machine, position.tick + 1).aim
        guards = [automaton.at for automaton in position.automata if automaton.winding]
        guarded = {cell for guard in guards for cell in neighbours[guard]}
        for automaton in position.automata:
            ring, sector = automaton.at
            score += WINDING_SCORE * automaton.winding + weights.running * (0, 3, 4)[min(automaton.winding, 2)]
            score -= weights.outer_ring * ring + weights.far_from_gate * angle(sector, aim)
            score -= weights.adjacent * (automaton.at in guarded)
        for blight in position.blight:
            urgency = self._urgency(blight, position.tick)
            score -= weights.crust * blight.crust + weights.threat * urgency * (blight.crust + 2)
            if blight.at in guarded:
                drain = maybe_among(blight.components, Drain)
                score -= weights.bite * (drain.winding + 1 if drain else 0)
                continue
            if urgency == URGENCY[0]:
                score -= weights.gate_open_to
            if urgency >= URGENCY[3] and guards:
                ring, sector = blight.at
                nearest = min([angle(sector, at.sector) + 2 * abs(ring - at.ring) for at in guards])
                score -= weights.unguarded * urgency * nearest
        return score

    def _find_urgency(self, blight: Blight, tick: int) -> int:
        # With one id for all, blight that is alike shares its cached climbs.
        alone = tuple([Unit(1, blight.kind) if type(each) is Unit else each for each in blight.components])
        for urgency, when in zip(URGENCY, range(tick, self._machine.hour or tick + len(URGENCY)), strict=False):
            alone = self._after_tick(alone, when) if among(alone, Place).ring else alone
            if not among(alone, Place).ring:
                return urgency
        return 0

    def _play_alone(self, components: Components, tick: int) -> Components:
        """A blight after one tick in which it has the machine to itself."""
        with self._world:
            self._world.restore(structs.replace(self._empty, others=(components,)))
            put(Clock(tick))
            self._world.apply(TICK)
            return next((each.components for each in self._world.snapshot().blight), components)
