"""The shape of the machine at a tick: bridges, neighbours, the aim and paths. Nothing here reads a world."""

from collections.abc import Container, Iterable, Mapping
from functools import cache, lru_cache

from components.data import Data
from components.level import Machine, Ring
from components.machine import Place
from components.tables import MOST_RINGS, SECTORS

Mask = int
"""A set of cells, with a bit for each. It is far quicker than a frozenset to cut down, and to look up in a cache."""


class Ways(dict[Place, tuple[Place, ...]]):
    """The cells that each cell leads to. It never changes once it is built, so it may be the key of a cache."""

    __hash__ = object.__hash__  # type: ignore[assignment]


class Topology(Data, eq=False):
    """How the machine's cells are joined at one tick. Equal ones are one object."""

    bridges: tuple[frozenset[int], ...]
    """The open sectors on each ring's inner edge, ring 1 first."""
    aim: int
    neighbours: Ways
    """Ring 0 is nobody's neighbour here, since no automaton enters it."""
    beside: Mapping[Place, Mask]
    """Each cell's neighbours again, as a mask."""
    climbs: Ways
    """Where a blight may go next: never outward, and through the gate if it is open."""
    seeps: Ways
    """The same for a blight that needs no bridge."""
    ranks: Mapping[Place, int]
    """Each cell's rank, the pair (ring, angle to the aim), as one number. Lower is better."""
    preference: Mapping[Place, int]
    """The same order with no ties: of two of equal rank, the one clockwise of the aim comes first."""

    def best(self, places: Iterable[Place]) -> Place:
        return min(places, key=self.preference.__getitem__)


@cache
def place_at(ring: int, sector: int) -> Place:
    """One object for each cell, since dicts, sets and caches find the same object sooner than an equal one."""
    return Place(ring, sector)


BIT = {
    place_at(ring, sector): 1 << (ring * SECTORS + sector - 1)
    for ring in range(MOST_RINGS + 2)  # An act may be aimed past the last ring.
    for sector in range(1, SECTORS + 1)
}


def mask_of(places: Iterable[Place]) -> Mask:
    mask = 0
    for place in places:
        mask |= BIT[place]
    return mask


def shifted(sector: int, by: int) -> int:
    return (sector + by - 1) % SECTORS + 1


@lru_cache(maxsize=1024)
def carried(place: Place, by: int) -> Place:
    """The cell `by` sectors clockwise on the same ring."""
    return place_at(place.ring, shifted(place.sector, by))


def angle(first: int, second: int) -> int:
    """The shorter way round between two sectors, 0 to 6."""
    clockwise = (second - first) % SECTORS
    return min(clockwise, SECTORS - clockwise)


def next_line_up(ring: Ring, tick: int) -> tuple[int, tuple[int, ...]]:
    """The first tick from `tick` on at which a ring's wheel is lined up, and the sectors that open then."""
    count = max(0, -((ring.bridge_first - tick) // ring.bridge_every))
    sectors = tuple(shifted(sector, count * ring.bridge_step) for sector in ring.bridges)
    return ring.bridge_first + count * ring.bridge_every, sectors


@lru_cache(maxsize=4096)
def topology(machine: Machine, tick: int) -> Topology:
    line_ups = [next_line_up(ring, tick) for ring in machine.rings]
    bridges = tuple(frozenset(sectors if when == tick else ()) for when, sectors in line_ups)
    return _joined(bridges, aim=line_ups[0][1][0])


@lru_cache(maxsize=1024)
def _joined(bridges: tuple[frozenset[int], ...], aim: int) -> Topology:
    neighbours, climbs, seeps = Ways(), Ways({place_at(0, aim): ()}), Ways({place_at(0, aim): ()})
    for ring, opened in enumerate(bridges, 1):
        for sector in range(1, SECTORS + 1):
            beside = (place_at(ring, shifted(sector, 1)), place_at(ring, shifted(sector, -1)))
            inward = (place_at(ring - 1, sector),) if sector in opened else ()
            outward = (place_at(ring + 1, sector),) if ring < len(bridges) and sector in bridges[ring] else ()
            neighbours[place_at(ring, sector)] = (inward if ring > 1 else ()) + beside + outward
            climbs[place_at(ring, sector)] = inward + beside
            seeps[place_at(ring, sector)] = ((place_at(ring - 1, sector),) if ring > 1 else inward) + beside
    ranks = {place: place.ring * SECTORS + angle(place.sector, aim) for place in climbs}
    preference = {place: rank * SECTORS + (place.sector - aim) % SECTORS for place, rank in ranks.items()}
    around = {place: mask_of(cells) for place, cells in neighbours.items()}
    return Topology(bridges, aim, neighbours, around, climbs, seeps, ranks, preference)


def paths(
    start: Place, stride: int, ways: Ways, filled: Container[Place], halts: Container[Place] = ()
) -> dict[Place, tuple[Place, ...]]:
    """A shortest path through empty cells to each cell in reach, `start` included. A path ends at any of `halts`."""
    found: dict[Place, tuple[Place, ...]] = {start: (start,)}
    frontier = [start] if stride else []
    for place in frontier:
        path = found[place]
        for onward in ways[place]:
            if onward not in found and onward not in filled:
                found[onward] = (*path, onward)
                if len(path) < stride and onward not in halts:
                    frontier.append(onward)
    return found
