"""How good a position looks between two ticks: winding held, against blight and how soon it could reach the gate.

Scores are whole numbers, so that a search ranks positions alike on every machine.
"""

from random import Random

from msgspec import structs

from betafite.solver.fight.arena import TICK, machine_world
from components.data import Data
from components.level import Machine
from components.machine import Clock, Place
from components.position import Blight, Position
from components.tables import BlightKind, Reason
from components.traits import Drain, among
from systems.geometry import angle, topology
from systems.lookup import put
from systems.units import muster

COIL = 100
LOST = 1_000 * COIL
# By the ticks that a blight needs to pass the gate if nothing hinders it. Later than these is no threat yet.
URGENCY = (10, 7, 5, 4, 3, 2, 1)


class Weights(Data):
    """The weights of a score, beside the `COIL` that each winding is worth. No one set suits every level."""

    running: int = 100
    """Counts three times for the first winding, and once for the second."""
    outer_ring: int = 90
    far_from_gate: int = 20
    huddle: int = 55
    """Neighbours guard the same cells, and stand in each other's way."""
    crust: int = 70
    threat: int = 8
    bite: int = 47
    unguarded: int = 3
    gate_open_to: int = 120
    lay: int = 250
    tick: int = 300
    crowding: int = 120


def random_weights(seed: int) -> Weights:
    """The usual weights, each made smaller or larger by chance."""
    dice = Random(seed)
    return Weights(*(weight * dice.choice((0, 1, 2, 2, 3, 5)) // 2 + 1 for weight in structs.astuple(Weights())))


class Judge:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._world = machine_world(structs.replace(machine, cap=0))
        self._empty = structs.replace(self._world.snapshot(), automata=(), blight=())
        self._climbs: dict[tuple[BlightKind, Place, int], Place] = {}
        self._urgencies: dict[tuple[BlightKind, Place, int], int] = {}

    def score(self, position: Position, weights: Weights) -> int:
        score = -LOST if position.reason in (Reason.GATE, Reason.SEIZED) else 0
        neighbours, aim = (
            topology(self._machine, position.tick).neighbours,
            topology(self._machine, position.tick + 1).aim,
        )
        guards = [automaton.at for automaton in position.automata if automaton.winding]
        guarded = {cell for guard in guards for cell in neighbours[guard]}
        for automaton in position.automata:
            ring, sector = automaton.at
            score += COIL * automaton.winding + weights.running * (0, 3, 4)[min(automaton.winding, 2)]
            score -= weights.outer_ring * ring + weights.far_from_gate * angle(sector, aim)
            score -= weights.huddle * (automaton.at in guarded)
        for blight in position.blight:
            urgency = self._urgency(blight, position.tick)
            score -= weights.crust * blight.crust + weights.threat * urgency * (blight.crust + 2)
            if blight.at in guarded:
                score -= weights.bite * (among(blight.components, Drain).winding + 1)
                continue
            if urgency == URGENCY[0]:
                score -= weights.gate_open_to
            if urgency >= URGENCY[3] and guards:
                ring, sector = blight.at
                nearest = min([angle(sector, at.sector) + 2 * abs(ring - at.ring) for at in guards])
                score -= weights.unguarded * urgency * nearest
        return score

    def _urgency(self, blight: Blight, tick: int) -> int:
        key = (blight.kind, blight.at, tick)
        if key not in self._urgencies:
            place, found = blight.at, 0
            for urgency, when in zip(URGENCY, range(tick, self._machine.hour or tick + len(URGENCY)), strict=False):
                place = self._climbed(blight.kind, place, when) if place.ring else place
                if not place.ring:
                    found = urgency
                    break
            self._urgencies[key] = found
        return self._urgencies[key]

    def _climbed(self, kind: BlightKind, place: Place, tick: int) -> Place:
        """Where one tick takes a blight that has the machine to itself."""
        if (kind, place, tick) not in self._climbs:
            with self._world:
                self._world.restore(self._empty)
                put(Clock(tick))
                muster(kind, place)
                self._world.apply(TICK)
                self._climbs[kind, place, tick] = self._world.snapshot().blight[0].at
        return self._climbs[kind, place, tick]
