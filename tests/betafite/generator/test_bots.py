import pytest

from components.level import Ring, StartingAutomaton, StartingBlight
from components.tables import AutomatonKind, BlightKind
from plates.level_files import parse_level, read_level
from tests.support.cases import CASES
from tests.support.fights import case, with_machine
from tests.support.ladder import LADDER, falls_to_lazy_defence, weakest_winner, wins

HAMMER = AutomatonKind.HAMMER


def lone_hammer(at, winding, *blight, **changes):
    automata = (StartingAutomaton(HAMMER, at, winding),)
    return with_machine(case("give-ground"), automata=automata, blight=blight, **changes)


def winners(level):
    return [bot for bot in LADDER if bot != "random" and wins(bot, level)]


def darkroom(*phases):
    return parse_level('format = 1\ntitle = "Plate"\n' + "".join(f"[[plate.solution]]\n{each}\n" for each in phases))


def test_the_ladder_runs_from_idle_to_the_solver():
    assert LADDER == ("idle", "random", "stand and strike", "walk and wait", "greedy", "solver")
    with pytest.raises(ValueError, match="No bot is called"):
        wins("clever", case("give-ground"))


def test_every_bot_wins_an_empty_machine():
    level = lone_hammer((1, 2), 6, hour=2)
    assert all(wins(bot, level) for bot in LADDER)
    assert weakest_winner(level) == "idle"


def test_standing_and_striking_uses_the_heavy_blow():
    level = lone_hammer((1, 2), 4, StartingBlight(BlightKind.CREEP, (1, 3)))
    assert winners(level) == ["stand and strike", "greedy", "solver"]


def test_walking_and_waiting_finds_the_only_vent_from_across_the_ring():
    level = lone_hammer((2, 6), 6, vents=(12,), spawn_every=4, hour=12, waves=((BlightKind.CANKER,) * 2,))
    level = with_machine(level, rings=(level.machine.rings[0], Ring((3, 6, 9, 12))))
    assert winners(level)[0] == "walk and wait"
    assert falls_to_lazy_defence(level)


@pytest.mark.parametrize("name", ["give-ground", "jack-in-the-box", "masks-can-wait"])
def test_a_puzzle_takes_the_solver(name):
    level = read_level(CASES / "levels" / f"{name}.toml")
    assert weakest_winner(level) == "solver"
    assert not falls_to_lazy_defence(level)


def test_nobody_wins_a_hopeless_level():
    assert weakest_winner(lone_hammer((1, 6), 1, StartingBlight(BlightKind.SPORE, (1, 12)))) is None


def test_the_plate_work_is_done_for_a_bot_but_must_be_paid_for():
    quiet = with_machine(case("masks-can-wait"), blight=(), waves=((),))
    assert wins("idle", quiet)
    stranded = with_machine(quiet, automata=(StartingAutomaton(HAMMER, (2, 6), 6),))
    assert not wins("idle", stranded)


def test_the_plate_work_keeps_the_timing_of_the_stored_proof():
    assert weakest_winner(read_level(CASES / "levels" / "long-exposure.toml")) == "stand and strike"


def test_the_greedy_printer_trims_a_plus():
    level = darkroom('seconds = 12.0\ncrystals = ["d5"]\nfriskets = [["d4"]]')
    assert winners(level) == ["greedy", "solver"]
    assert not falls_to_lazy_defence(level)


def test_a_tight_plate_takes_the_solver():
    assert weakest_winner(read_level(CASES / "unsolved" / "plate-01.toml")) == "solver"
