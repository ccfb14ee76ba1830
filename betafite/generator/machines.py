"""Drawing a machine at random, and giving it more or less blight. Nothing here depends on how strong the crew is."""

from collections.abc import Sequence
from itertools import product
from random import Random

from msgspec import structs

from components.data import Data
from components.level import Machine, Ring, StartingAutomaton, StartingBlight
from components.tables import FULL_WINDING, MOST_AUTOMATA, SECTORS, AutomatonKind, BlightKind, Fitting, Goal, full_crust
from systems.geometry import shifted

ALL_SECTORS = range(1, SECTORS + 1)
PLAIN_BLIGHT = (BlightKind.SPORE, BlightKind.CREEP, BlightKind.CANKER)
NEW_BLIGHT = (BlightKind.SCALE, BlightKind.BLISTER, BlightKind.SEEP, BlightKind.GALL)
EXTRA_TROUBLE = {BlightKind.SCALE: 2, BlightKind.BLISTER: 1, BlightKind.SEEP: 1, BlightKind.GALL: 1}
"""How much more than its crust a kind costs to fight."""
NEEDLESS_FITTING = {AutomatonKind.PAWL: Fitting.HOOK, AutomatonKind.LANCER: Fitting.SPIKE}
"""It would give its bearer an act that it has already."""
NEST_RING = 2
CLEARING_WAVE_EVERY = 4


class Member(Data):
    """One of a crew."""

    kind: AutomatonKind
    fittings: tuple[Fitting, ...] = ()


class Site(Data):
    """A machine with no waves yet, and the cells on which its first blight may stand."""

    machine: Machine
    free: tuple[tuple[int, int], ...]


def draw_site(rng: Random, crew: Sequence[Member], rings: int, pressure: int, grinders: int, nest: bool) -> Site:
    """The same seed gives the same site for any crew. More `pressure` gives it more vents and a higher cap."""
    sectors = rng.sample(ALL_SECTORS, MOST_AUTOMATA)
    places = [(1 if index < 3 or rng.random() < 0.6 else 2, sector) for index, sector in enumerate(sectors)]
    windings = [rng.randint(4, FULL_WINDING) for _ in places]
    vents = _spread(rng, min(max(2, pressure // 7) + rng.randint(1, 2), SECTORS // 2))
    free = [place for place in product(range(2, rings + 1), ALL_SECTORS) if place not in places]
    rng.shuffle(free)
    inside = [place for place in free if place[0] < rings or place[1] not in vents]
    # A ring may carry its nest to any sector, so the grinders keep to another ring.
    lair = next(place for place in inside if place[0] == (rings if grinders else NEST_RING))
    grinding = [place for place in inside if place[0] == 2 and not (nest and lair[0] == 2)]
    machine = Machine(
        rings=(_gate_ring(rng), *(_outer_ring(rng, rings) for _ in range(rings - 1))),
        vents=vents,
        spawn_every=rng.choice((2, 3) if len(vents) < 5 else (2, 2, 3)),
        cap=2 * len(vents) + rng.randint(0, 2),
        waves=((),),
        automata=tuple(
            StartingAutomaton(member.kind, place, winding, member.fittings)
            for member, place, winding in zip(crew, places, windings, strict=False)
        ),
        blight=(StartingBlight(BlightKind.NEST, lair),) if nest else (),
        grinders=tuple(sorted(grinding[:grinders])),
    )
    return Site(machine, tuple(place for place in free if place != lair and place not in machine.grinders))


def with_blight(site: Site, rng: Random, kinds: Sequence[BlightKind], ticks: int, pressure: int, goal: Goal) -> Machine:
    """The machine with blight of these kinds, at a `pressure` of plain crust for each ten ticks.

    Some stands on the rings at the start. The waves grow in crust from the first to the last.
    """
    machine, clearing = site.machine, goal is Goal.CLEAR
    plain = crust_of(kinds)
    crust = pressure * ticks * plain // (10 * (plain + sum(EXTRA_TROUBLE.get(kind, 0) for kind in kinds)))
    every = CLEARING_WAVE_EVERY if clearing else machine.spawn_every
    count, vents = max(2, (ticks - 1) // every), len(machine.vents)
    opening = max(1, crust // (2 if clearing else count))
    last = max(2, min(3 * (crust - opening) // (2 * count), vents * max(map(full_crust, kinds))))
    # The sizes climb evenly from a third of the last one.
    sizes = [max(1, last * (count - 1 + 2 * wave) // (3 * (count - 1))) for wave in range(count)]
    blight = zip(_wave(rng, kinds, opening, vents), site.free, strict=False)
    return structs.replace(
        machine,
        blight=(*machine.blight, *(StartingBlight(kind, at) for kind, at in blight)),
        spawn_every=every,
        waves=tuple(sorted((_wave(rng, kinds, size, vents) for size in sizes), key=crust_of)),
        goal=goal,
    )


def crust_of(wave: Sequence[BlightKind]) -> int:
    return sum(full_crust(kind) for kind in wave)


def _wave(rng: Random, kinds: Sequence[BlightKind], crust: int, most: int) -> tuple[BlightKind, ...]:
    """Blight with this much crust in all, or as near as `most` of them come to it."""
    wave: list[BlightKind] = []
    while crust and len(wave) < most:
        small_enough = [kind for kind in kinds if full_crust(kind) <= crust] or [BlightKind.SPORE]
        big_enough = [kind for kind in small_enough if full_crust(kind) * (most - len(wave)) >= crust]
        wave.append(rng.choice(big_enough or [max(small_enough, key=full_crust)]))
        crust -= full_crust(wave[-1])
    return tuple(wave)


def _gate_ring(rng: Random) -> Ring:
    """The gate always moves against ring 1, or one body parked on it would win."""
    step = rng.choice((1, -1, 1, -1, 2, -2))
    turn = -step // abs(step) if rng.random() < 0.25 else 0
    return Ring((rng.choice(ALL_SECTORS),), bridge_step=step, turn=turn, turn_every=rng.randint(2, 3) if turn else 1)


def _outer_ring(rng: Random, rings: int) -> Ring:
    """The bridges always step, and a deeper machine has more bridges, so that stranded blight does not fill the cap."""
    every, turn = 1 + (rng.randrange(rings * rings) == 0), rng.choice((0, 0, 1, -1))
    return Ring(
        _spread(rng, rings + rng.randint(0, 2)),
        bridge_step=-turn or rng.choice((1, -1)),
        bridge_every=every,
        bridge_first=rng.randrange(every),
        turn=turn,
        turn_every=rng.randint(1, 3) if turn else 1,
    )


def _spread(rng: Random, count: int) -> tuple[int, ...]:
    """Sectors that lie evenly round the dial."""
    first = rng.choice(ALL_SECTORS)
    return tuple(sorted(shifted(first, index * SECTORS // count) for index in range(count)))
