"""No win is ruled out that brute force finds."""

from itertools import combinations, product
from random import Random

from betafite.solver.effort import Effort, NoWin
from betafite.solver.plate import impossible
from betafite.solver.solve import search
from components.commands import Lay
from components.grid import CELL_INDEX
from components.level import Phase, Plate, StartingAutomaton, StartingBlight
from components.tables import AutomatonKind, BlightKind
from ecs.world import World
from plates.authoring import commands_of, lay_count, simulate
from tests.support import tiny


def test_no_bound_rules_out_any_pair_of_phases_in_a_corner_with_nothing_to_spare():
    boards = [board for size in (1, 2) for board in combinations(("a1", "b1", "b2"), size)]
    phases, tried = [Phase(*each) for each in product((0.1, 0.3, 2.1, 2.6, 11.8), boards)], 0
    for solution in product(phases, repeat=2):
        used = simulate(solution)
        if not used.match or "#" not in used.target:
            continue
        budgets = {"night": used.seconds, "dose": used.crystal_seconds, "lays": lay_count(solution)}
        plate = Plate(target=used.target, crystals=used.peak_crystals, **budgets)
        world = World(tiny.level(plate))
        for command in commands_of(solution):
            if not (position := world.snapshot()).ended:
                assert impossible(plate, position) is None, solution
                world.apply(command)
        assert world.snapshot().won
        tried += 1
    assert tried > 100


def besieged_vigil(dice):
    dots = ("b2", "f2", "d8")[: dice.randint(1, 3)]
    plate = tiny.plate(*dots, crystals=dice.randint(1, 2), night=dice.choice((6.0, 9.0)), lays=len(dots))
    sectors = dice.sample((10, 11, 12, 1, 2), 3)
    guard = StartingAutomaton(dice.choice(list(AutomatonKind)), (1, sectors[0]), dice.randint(1, 4))
    blight = tuple(StartingBlight(dice.choice(list(BlightKind)), (1, each)) for each in sectors[dice.randint(1, 2) :])
    return tiny.level(plate, tiny.machine(tiny.OPEN, tiny.SHUT, automata=(guard,), blight=blight))


def can_be_won(level):
    """Every command is tried, except a lay on a `.`, which would spoil it in a tick."""
    world = World(level)
    seen, pending = set(), [world.snapshot()]
    with world:
        while pending:
            position = pending.pop()
            if position.won:
                return True
            world.restore(position)
            for command in world.legal_commands():
                if isinstance(command, Lay) and not level.plate.wanted[CELL_INDEX[command.cells[0]]]:
                    continue
                _, after = world.play_from(position, [command])
                if after not in seen:
                    seen.add(after)
                    pending.append(after)
    return False


def test_a_vigil_is_said_to_have_no_win_only_where_brute_force_finds_none():
    verdicts = set()
    for seed in range(40):
        level = besieged_vigil(Random(seed))
        try:
            verdict = "won" if search(level, None, Effort(300)) else "unknown"
        except NoWin as proof:
            verdict = str(proof)
        assert can_be_won(level) == (verdict == "won"), seed
        verdicts.add(verdict)
    assert {"won", "Every line of play loses."} <= verdicts
