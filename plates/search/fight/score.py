"""How good a position looks between two ticks: winding held, against blight and how soon it could reach the gate.

Scores are whole numbers, so that a search ranks positions alike on every machine.
"""

from msgspec import structs

from components.data import Data
from components.level import Machine
from components.machine import Place
from components.position import Blight, Position
from components.tables import BLIGHT, BlightKind, Reason
from plates.search.fight.arena import TICK, machine_world
from systems.geometry import angle

LOST = 10_000
# By winding: the first coil is worth most, and the last little, since a full spring gains nothing by resting.
SPRING = (0, 26, 38, 49, 59, 68, 74)
# By the ticks that a blight needs to pass the gate if nothing hinders it. The last stands for "more, or never".
URGENCY = (0, 10, 7, 5, 4, 3, 2, 1, 0)


class Taste(Data):
    """The weights of a score. No one set suits every level, so a long search tries several."""

    crust: int = 10
    body: int = 10
    threat: int = 2
    distance: int = 1
    outer_ring: int = 4
    lay: int = 14
    tick: int = 24
    crowding: int = 6


TASTES = (
    Taste(),
    Taste(crust=16, body=16, threat=1, tick=40),
    Taste(crust=4, body=4, threat=3, lay=22, tick=12, outer_ring=1),
)


class Judge:
    def __init__(self, machine: Machine) -> None:
        self._hour = machine.hour
        self._world = machine_world(structs.replace(machine, cap=0))
        self._empty = structs.replace(self._world.snapshot(), automata=())
        self._climbs: dict[tuple[BlightKind, Place, int], Place] = {}
        self._urgencies: dict[tuple[BlightKind, Place, int], int] = {}

    def score(self, position: Position, taste: Taste) -> int:
        score = -LOST if position.reason in (Reason.GATE, Reason.SEIZED) else 0
        guards = []
        for automaton in position.automata:
            score += SPRING[automaton.winding] - taste.outer_ring * automaton.at.ring
            if automaton.winding:
                guards.append(automaton.at)
        for blight in position.blight:
            key = (blight.kind, blight.at, position.tick)
            urgency = self._urgencies.get(key)
            if urgency is None:
                urgency = self._urgencies[key] = self._urgency(*key)
            score -= taste.body + taste.crust * blight.crust + taste.threat * urgency * (blight.crust + 1)
            if urgency > 3 and guards:
                ring, sector = blight.at
                nearest = min([angle(sector, at.sector) + 2 * abs(ring - at.ring) for at in guards])
                score -= taste.distance * urgency * nearest // 2
        return score

    def _urgency(self, kind: BlightKind, place: Place, tick: int) -> int:
        for needed in range(1, len(URGENCY)):
            if self._hour is not None and tick + needed > self._hour:
                break
            place = self._climbed(kind, place, tick + needed - 1) if place.ring else place
            if not place.ring:
                return URGENCY[needed]
        return 0

    def _climbed(self, kind: BlightKind, place: Place, tick: int) -> Place:
        """Where one tick takes a blight that has the machine to itself."""
        if (kind, place, tick) not in self._climbs:
            alone = Blight(1, kind, place, BLIGHT[kind].crust)
            with self._world:
                self._world.restore(structs.replace(self._empty, tick=tick, blight=(alone,)))
                self._world.apply(TICK)
                self._climbs[kind, place, tick] = self._world.snapshot().blight[0].at
        return self._climbs[kind, place, tick]
