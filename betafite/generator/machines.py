"""Drawing a machine at random, and giving it more or less blight."""

from itertools import product
from random import Random

from msgspec import structs

from components.level import Machine, Ring, StartingAutomaton, StartingBlight
from components.tables import FULL_WINDING, SECTORS, AutomatonKind, BlightKind, full_crust
from systems.geometry import shifted

ALL_SECTORS = range(1, SECTORS + 1)
WAVE_KINDS = (BlightKind.SPORE, BlightKind.CREEP, BlightKind.CANKER)
"""Listed, so that a new kind of blight does not change what a seed gives."""
FIGHTERS = (AutomatonKind.HAMMER, AutomatonKind.LANCER, AutomatonKind.PAWL)


def draw_machine(rng: Random, rings: int, count: int) -> Machine:
    """Rings, vents and `count` automata, with no blight yet."""
    first = rng.choice(FIGHTERS)
    others = [kind for kind in AutomatonKind if kind is not first]
    # The Winder and the Governor only help others, so a pair has a second fighter more often than not.
    if count == 2 and rng.random() < 0.5:
        others = [kind for kind in others if kind in FIGHTERS]
    kinds = [first, *rng.sample(others, count - 1)]
    automata = (
        StartingAutomaton(kind, (1 if index < 2 or rng.random() < 0.6 else 2, sector), rng.randint(3, FULL_WINDING))
        for index, (kind, sector) in enumerate(zip(kinds, rng.sample(ALL_SECTORS, count), strict=True))
    )
    return Machine(
        rings=(_gate_ring(rng), *(_outer_ring(rng, rings) for _ in range(rings - 1))),
        vents=_spread(rng, count + rng.randint(1, 2)),
        spawn_every=rng.choice((2, 3) if count < 3 else (2, 2, 3)),
        cap=2 * count + rng.randint(1, 3),
        waves=((),),
        automata=tuple(automata),
    )


def with_blight(machine: Machine, seed: int, ticks: int, pressure: int) -> Machine:
    """The machine with blight, at a `pressure` of crust for each ten ticks and automaton.

    Some stands on the rings at the start. The waves grow in crust from the first to the last.
    """
    rng = Random(seed)
    crust = pressure * len(machine.automata) * ticks // 10
    count = max(2, (ticks - 1) // machine.spawn_every)
    opening = max(1, crust // (count + 1))
    most = len(machine.vents) * max(map(full_crust, WAVE_KINDS))
    last = max(2, min(3 * (crust - opening) // (2 * count), most))
    # The sizes climb evenly from a third of the last one.
    sizes = [max(1, last * (count - 1 + 2 * wave) // (3 * (count - 1))) for wave in range(count)]
    taken = {automaton.at for automaton in machine.automata}
    free = [place for place in product(range(2, len(machine.rings) + 1), ALL_SECTORS) if place not in taken]
    rng.shuffle(free)
    blight = zip(_wave(rng, opening, len(machine.vents)), free, strict=False)
    return structs.replace(
        machine,
        blight=tuple(StartingBlight(kind, at) for kind, at in blight),
        waves=tuple(sorted((_wave(rng, size, len(machine.vents)) for size in sizes), key=crust_of)),
    )


def crust_of(wave: tuple[BlightKind, ...]) -> int:
    return sum(full_crust(kind) for kind in wave)


def _wave(rng: Random, crust: int, most: int) -> tuple[BlightKind, ...]:
    """Blight with this much crust in all, or as near as `most` of them come to it."""
    wave: list[BlightKind] = []
    while crust and len(wave) < most:
        kinds = [kind for kind in WAVE_KINDS if full_crust(kind) <= crust]
        big_enough = [kind for kind in kinds if full_crust(kind) * (most - len(wave)) >= crust]
        wave.append(rng.choice(big_enough or kinds[-1:]))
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
