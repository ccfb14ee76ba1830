import pytest

from betafite.solver.effort import Effort, NoWin
from betafite.solver.solve import search, solve
from components.commands import Lay, Run
from components.tables import PieceKind
from ecs.game import Game
from plates.level_files import read_level
from plates.proofs import play_to_win
from tests.support.cases import CASES, cases

TWO_LAMPS = read_level(CASES / "format-1" / "darkroom.toml")


def after(level, *commands):
    game = Game(level)
    for command in commands:
        game.apply(command)
    return game.position


@pytest.mark.parametrize("path", cases("format-1/*.toml"), ids=lambda path: path.stem)
def test_it_wins_every_mode_from_the_level_alone(path):
    level = read_level(path).without_solutions()
    commands = solve(level)
    assert play_to_win(level, commands).commands == commands
    assert solve(level, after(level, *commands)) == []


def test_it_goes_on_from_the_pieces_that_lie():
    begun = Lay(PieceKind.CRYSTAL, ("b3",)), Run(1.0), Lay(PieceKind.PIP, ("a10",))
    assert after(TWO_LAMPS, *begun, *solve(TWO_LAMPS, after(TWO_LAMPS, *begun))).won


def test_it_uses_nothing_that_it_must_do_without():
    assert solve(TWO_LAMPS, effort=Effort(work=300), without=frozenset({"pip"})) is None
    level = read_level(CASES / "format-1" / "escapement.toml")
    assert solve(level, effort=Effort(work=300), without=frozenset({"slew"})) is None


def test_only_a_proof_is_called_no_win():
    spoiled = after(TWO_LAMPS, Lay(PieceKind.CRYSTAL, ("d9",)), Run(1.1))
    with pytest.raises(NoWin, match="d9 is spoiled"):
        search(TWO_LAMPS, spoiled, Effort())
    assert solve(TWO_LAMPS, spoiled) is None
    assert search(read_level(CASES / "unsolved" / "tight-key.toml"), None, Effort(work=1)) is None


def test_a_portion_is_a_share_of_what_is_left_and_is_spent_of_the_whole():
    whole = Effort(work=100, seconds=1000, spent=20)
    part = whole.portion(0.25)
    assert (part.work, part.seconds) == (20, pytest.approx(250, abs=50))
    assert (part.spend(20), whole.spent) == (False, 40)


@pytest.mark.parametrize("without", ["pip", "PIP", ["Pip"], iter({"pip", "shove"}), (PieceKind.PIP,), "crystal", "run"])
def test_the_names_may_come_in_any_form(without):
    assert solve(TWO_LAMPS, effort=Effort(work=300), without=without) is None
    assert solve(TWO_LAMPS, effort=Effort(work=300), without="bar")


@pytest.mark.parametrize(
    ("without", "message"),
    [({"shvoe"}, "mean 'shove'"), ("Pips", "mean 'pip'"), (["bar", "xyz"], "'xyz'.*elbow"), ([7], "'7'")],
)
def test_an_unknown_name_is_an_error_that_gives_the_right_word(without, message):
    with pytest.raises(ValueError, match=message):
        solve(TWO_LAMPS, without=without)


@pytest.mark.parametrize("word", ["tick", "crystal"])
def test_a_fight_too_does_without_what_every_win_needs(word):
    assert solve(read_level(CASES / "format-1" / "vigil.toml"), without=word) is None
