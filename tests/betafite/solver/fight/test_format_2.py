"""The fight search with the rust, fittings and goals of format 2, and on open glass."""

from itertools import islice
from math import inf
from random import Random

import pytest

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.boards import Boards, packed
from betafite.solver.fight.search import improved_fights
from betafite.solver.fight.simulator import Simulator
from betafite.solver.pars import better_wins
from betafite.solver.solve import search, solve
from components.commands import Lay, Strike, Tick
from components.events import Beamed
from components.grid import CELL_INDEX
from components.level import Ring, StartingAutomaton, StartingBlight, new_level
from components.plate import Piece
from components.tables import BlightKind, Fitting, Goal, PieceKind, Reason
from ecs.world import World
from plates.aids import position_without_aids, without_aids
from plates.level_files import read_level
from plates.position_report import measures
from tests.betafite.solver.fight.test_solve import every_win
from tests.support.cases import CASES
from tests.support.fights import after, with_machine, with_plate
from tests.support.fixed_plans import wins_with
from tests.support.random_play import random_level
from tests.support.small_fights import LONE, SHOT, machine, picture, vigil


def won(level, work=20_000):
    commands = search(level, None, Effort(work))
    assert after(level, commands).won
    return commands


def beamed(level, commands):
    world = World(level)
    return [event for each in commands for event in world.apply(each) if isinstance(event, Beamed) and event.targets]


@pytest.mark.parametrize("name", [f"{kind}-{number}" for kind in ("battle", "open-vigil") for number in (1, 2, 3)])
def test_it_wins_the_unsolved_levels(name):
    won(read_level(CASES / "unsolved" / f"{name}.toml"))


def test_the_same_work_gives_the_same_win_on_open_glass():
    level, first, second = read_level(CASES / "unsolved" / "open-vigil-3.toml"), Effort(20_000), Effort(20_000)
    assert search(level, None, first) == search(level, None, second)
    assert first.spent == second.spent


def test_clearing_wins_early_and_the_hour_then_loses():
    level = new_level(machine=machine(LONE, [("nest", (1, 4))], hour=9, goal=Goal.CLEAR))
    end = after(level, won(level))
    assert (end.reason, end.tick) == (Reason.CLEARED, 2)
    with pytest.raises(NoWin):
        won(with_machine(level, hour=1))


def test_it_agrees_with_brute_force_on_every_kind_and_fitting():
    leasts = set()
    for seed in range(33):
        dice = Random(seed)
        places = dice.sample([(1, 2), (1, 4), (1, 5), (2, 3), (2, 4)], 3)
        fittings = {list(Fitting)[seed % len(Fitting)], dice.choice(list(Fitting))}
        crew = [(dice.choice(["hammer", "lancer", "pawl"]), (1, 3), dice.randint(2, 5), tuple(sorted(fittings)))]
        rust = [(dice.choice(list(BlightKind)), place) for place in places[:2]]
        keys = {"hour": 3, "goal": dice.choice(list(Goal)), "grinders": (places[dice.randint(1, 2)],)}
        level = new_level(machine=machine(crew, rust, Ring((6,)), Ring((3,)), **keys))
        least = min((win["winding"] for win in every_win(level)), default=inf)
        found = [
            measures(level, after(level, win))["winding"] for win in improved_fights(level, "winding", inf, Effort())
        ]
        assert min(found, default=inf) == least
        if least == inf:
            with pytest.raises(NoWin):
                won(level)
        leasts.add(least)
    assert {0, 1, 2, inf} <= leasts


@pytest.mark.parametrize("seed", range(12))
def test_packed_boards_print_as_the_systems_do(seed):
    dice = Random(seed)
    level = random_level(dice, "vigil", 2)
    world = World(level)
    for _ in range(6):
        before, boards = world.snapshot(), Boards(level.plate, world.snapshot())
        for _ in range(2):
            if lays := [each for each in world.legal_commands() if isinstance(each, Lay)]:
                world.apply(dice.choice(lays))
        if before.ended:
            break
        simulator, board = Simulator(level.machine), boards.board(world.snapshot().pieces)
        with simulator.world:
            end, _, shade = simulator.end_tick(simulator.without_plate(world.snapshot()), boards.beams(board))
        world.apply(Tick())
        assert end.units == world.snapshot().units
        light = boards.light(board).under(shade & boards.lit(board))
        assert light.after(boards.start.exposure) == packed(world.snapshot().exposure)


def test_the_rust_decides_the_order_of_the_marks():
    assert won(SHOT)[0] == Lay(PieceKind.CRYSTAL, ("a1",), 1)


def test_fixed_lays_win_only_in_the_right_order():
    boards = [[Piece(PieceKind.CRYSTAL, (CELL_INDEX[cell],))] for cell in ("a1", "g10")]
    assert wins_with(SHOT, boards) and not wins_with(SHOT, boards[::-1], 1_000_000)


def test_fixed_lays_that_are_shaded_wait_for_the_light():
    level = vigil("a1 g10", machine([("hammer", (1, 5), 6)], [("creep", (1, 11))], gate=Ring((11,), bridge_first=99)))
    boards = [[Piece(PieceKind.CRYSTAL, (CELL_INDEX[cell],))] for cell in ("a1", "g10")]
    assert wins_with(level, boards, 20_000)


def test_a_spare_lay_is_a_shot():
    # The one `#` in wedge XI is dark already.
    rust = [("creep", (1, 11))]
    level = vigil(
        "a1 g7 g10", machine([("hammer", (1, 5), 6)], rust, gate=Ring((11,), bridge_first=1)), lays=3, old=picture("a1")
    )
    assert {beam.sector for beam in beamed(level, won(level))} == {11}


def test_it_waits_out_shade():
    level = vigil("a1", machine([("winder", (1, 5), 1)], [("nest", (1, 11))]), lays=1)
    level = with_machine(level, automata=(*level.machine.automata, StartingAutomaton("pawl", (2, 5), 1)))
    assert won(level).count(Tick()) >= 5, "the beam takes five ticks to burn the nest away"


@pytest.mark.parametrize(
    "level",
    [
        vigil("a8", machine(LONE, [("nest", (1, 7))]), flaws=("a8",)),
        vigil("a7 a8", machine([("pawl", (1, 4), 6)], [("spore", (2, 5))], outer=Ring((7,))), flaws=("a7",), lays=1),
        vigil(
            "a7 a8 f2 g10",
            machine([("pawl", (1, 2), 6), *LONE], [("scale", (2, 8))], outer=Ring((7,))),
            flaws=("a7",),
            lays=3,
        ),
        vigil(
            "a7 a8 g3 g4",
            machine(
                [("pawl", (1, 5), 6), ("hammer", (1, 2), 6)], [("spore", (2, 7)), ("spore", (2, 3))], outer=Ring((7, 3))
            ),
            lays=2,
            crystals=2,
        ),
    ],
)
def test_it_uses_shade_as_a_mask(level):
    won(level)
    assert solve(level, effort=Effort(1_000), without="beam") is None


@pytest.mark.parametrize("is_open", [False, True])
def test_it_prints_with_every_mineral_over_an_old_picture(is_open):
    keys = {"crystals": 0, "prisms": 1, "needles": 1, "salts": 1, "old": picture("f2 f9"), "flaws": ("b1",), "lays": 4}
    level = vigil("a1 c1 b2 a3 c3 c7 d7", machine(LONE, [("creep", (2, 9))], outer=Ring((7,))), open=is_open, **keys)
    laid = {each.piece for each in won(with_plate(level, night=15.0)) if isinstance(each, Lay)}
    assert laid == {"prism", "needle", "salt"}


def test_a_loss_on_open_glass_is_claimed_only_where_no_beam_could_help():
    with pytest.raises(NoWin):
        won(with_machine(SHOT, blight=(StartingBlight("canker", (1, 11)),)))
    # No mark or shot is in wedge XI, but the proof does not know that.
    assert search(with_plate(SHOT, target=picture("g7 g10")), None, Effort(2_000)) is None


@pytest.mark.parametrize(
    ("word", "level"),
    [
        ("beam", SHOT),
        ("grinder", new_level(machine=machine(LONE, [("creep", (2, 9))], hour=1, goal=Goal.CLEAR, grinders=((2, 9),)))),
        (
            "pendulum",
            new_level(
                machine=machine([("hammer", (1, 3), 6, ("pendulum",))], [("nest", (1, 4))], hour=1, goal=Goal.CLEAR)
            ),
        ),
    ],
)
def test_a_level_is_lost_without_what_it_features(word, level):
    won(level)
    for position in (None, World(level).snapshot()):
        with pytest.raises(NoWin):
            search(level, position, Effort(20_000), frozenset([word]))
    assert solve(level, effort=Effort(20_000), without="ratchet")


@pytest.mark.parametrize("word", [*Fitting, "grinder"])
def test_an_aid_is_taken_out_of_a_position_as_it_is_out_of_a_level(word):
    fittings = tuple(dict.fromkeys([Fitting.PENDULUM, Fitting.PLATING, *([word] if word != "grinder" else [])]))
    level = new_level(machine=machine([("pawl", (1, 3), 6, fittings)], [("nest", (1, 4))], hour=5, grinders=((2, 2),)))
    assert (
        position_without_aids(level, World(level).snapshot(), [word]) == World(without_aids(level, [word])).snapshot()
    )
    struck = position_without_aids(level, after(level, [Strike(1, 2)]), [word])
    assert struck.automata[0].acted == (word == Fitting.PENDULUM)


def test_a_vigils_winding_is_improved_and_shown_to_be_the_least():
    unbeatable = set()
    wins = list(better_wins(SHOT, Effort(20_000), unbeatable=unbeatable))
    assert min(measures(SHOT, after(SHOT, win))["winding"] for win in wins) == 2
    assert unbeatable == {"seconds", "dose", "lays", "winding"}
    level = read_level(CASES / "unsolved" / "open-vigil-3.toml")
    wins = islice(improved_fights(level, "winding", inf, Effort(20_000)), 2)
    first, second = (measures(level, after(level, win))["winding"] for win in wins)
    assert second < first
