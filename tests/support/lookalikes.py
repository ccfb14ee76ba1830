"""Random fights of the same make as those in tests/cases/unsolved. Unlike those, not all can be won."""

from random import Random

from components.grid import CELL_NAMES, names_of, placements, target_of
from components.level import Level, Machine, Phase, Plate, Ring, StartingAutomaton, StartingBlight, new_level, tray_keys
from components.plate import Piece
from components.tables import CELLS, MINERALS, TICK_S, AutomatonKind, BlightKind, Fitting, Goal, PieceKind, full_crust
from plates.authoring import lay_count, phase_of, simulate, tray_demand

CREW = (AutomatonKind.HAMMER, AutomatonKind.LANCER, AutomatonKind.PAWL)
OLD_RUST = (BlightKind.SPORE, BlightKind.SPORE, BlightKind.CREEP, BlightKind.CREEP, BlightKind.CANKER)
NEW_RUST = (BlightKind.SCALE, BlightKind.BLISTER, BlightKind.SEEP, BlightKind.GALL)
SECTORS = range(1, 13)


def battle(seed: int) -> Level:
    """Every third is a nest to clear."""
    dice = Random(f"battle {seed}")
    keys = {"hour": 10, "grinders": tuple((2, sector) for sector in dice.sample(SECTORS, 2))}
    if seed % 3:
        return new_level(machine=_machine(dice, (*OLD_RUST[1:3], *dice.sample(NEW_RUST, 2)), 5, True, **keys))
    nest = StartingBlight(BlightKind.NEST, (3, dice.choice(SECTORS)))
    keys |= {"blight": (nest,), "waves": ((BlightKind.SPORE,), ()), "goal": Goal.CLEAR}
    return new_level(machine=_machine(dice, OLD_RUST, 1, True, **keys))


def open_vigil(seed: int) -> Level:
    """Three pluses and six dots, with two crystals and one lay to spare."""
    dice = Random(f"vigil {seed}")
    while True:
        marks = zip(dice.sample(range(CELLS), 9), [4] * 3 + [1] * 6, strict=True)
        printed = simulate([Phase(float(ticks * TICK_S), (CELL_NAMES[cell],)) for cell, ticks in marks])
        if not printed.audit.faults:
            plate = Plate(target=printed.target, crystals=2, night=39.0, dose=90.0, lays=10, open=True)
            return new_level(plate=plate, machine=_machine(dice, OLD_RUST, 7, False))


def mineral_vigil(seed: int) -> Level:
    """Four phases of two minerals and perhaps a pip, over an old picture, with little to spare. Odd seeds are open."""
    dice = Random(f"minerals {seed}")
    while True:
        old, phases = target_of(frozenset(dice.sample(range(CELLS), 3))), []
        for ticks in dice.sample((1, 1, 2, 4, 4), 4):
            kinds = [*dice.sample(MINERALS, 2), *[PieceKind.PIP] * dice.randint(0, 1)]
            phases.append(phase_of([Piece(kind, dice.choice(sorted(placements(kind)))) for kind in kinds], 3.0 * ticks))
        covered = [[cell for piece in phase.pieces for cell in piece.cells] for phase in phases]
        if all(len(set(cells)) == len(cells) for cells in covered) and (printed := simulate(phases, old=old)).match:
            break
    plate = Plate(
        target=printed.target,
        night=printed.seconds + 2 * TICK_S,
        dose=printed.crystal_seconds + 2 * TICK_S,
        lays=lay_count(phases) + 1,
        old=old,
        flaws=names_of(dice.sample(sorted(set(range(CELLS)).difference(*covered)), 3)),
        open=bool(seed % 2),
        **tray_keys(tray_demand(phases)),
    )
    return new_level(plate=plate, machine=_machine(dice, (*OLD_RUST[1:3], *NEW_RUST), 7, True, crust=4))


def _machine(dice: Random, kinds, count: int, fitted: bool, crust: int = 7, **keys) -> Machine:
    def ring() -> Ring:
        gap = dice.choice((3, 4))
        bridges = tuple(range(dice.randint(1, gap), 13, gap))
        return Ring(bridges, dice.choice((1, -1)), turn=dice.choice((0, 0, 1, -1)))

    def wave(crust: int, kinds=kinds) -> tuple[BlightKind, ...]:
        found = []
        while len(found) < 6 and (fit := [kind for kind in kinds if full_crust(kind) <= crust]):
            found.append(dice.choice(fit))
            crust -= full_crust(found[-1])
        return tuple(found)

    places = dice.sample([(ring, sector) for ring in (2, 3) for sector in SECTORS], 6)
    crew = zip(CREW, dice.sample(SECTORS, 3), dice.sample(list(Fitting)[:-1], 3), strict=True)
    usual = {
        "rings": (Ring((dice.choice(SECTORS),), dice.choice((1, -1))), ring(), ring()),
        "vents": tuple(range(dice.randint(1, 2), 13, 2)),
        "automata": tuple(StartingAutomaton(kind, (1, at), 5, (fitting,) * fitted) for kind, at, fitting in crew),
        "blight": tuple(map(StartingBlight, wave(crust, [kind for kind in kinds if full_crust(kind) < 4]), places)),
        "waves": tuple(wave(crust) for _ in range(count)),
    }
    return Machine(spawn_every=2, cap=10, **usual | keys)
