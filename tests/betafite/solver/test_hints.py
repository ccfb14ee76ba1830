import pickle

import pytest

from betafite.solver.effort import Effort
from betafite.solver.hints import find_hint
from components.commands import Lay, Lift, Run, Tick, Undo
from components.grid import indices
from components.level import Phase
from components.tables import PieceKind
from ecs.game import Game
from plates.level_files import read_level
from plates.proofs import play_to_win
from tests.support.cases import CASES, cases
from tests.support.made_up_language import english_in, in_made_up_language
from tests.support.tiny import level, plate

TWO_LAMPS = read_level(CASES / "format-1" / "darkroom.toml")
LEVELS = [*cases("levels/*.toml"), CASES / "unsolved" / "plate-01.toml"]


def crystal(cell):
    return Lay(PieceKind.CRYSTAL, (cell,))


def ample():
    return Effort(work=100_000)


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.stem)
def test_following_hints_wins_and_only_the_first_needs_a_search(path):
    game = Game(read_level(path).without_solutions())
    hint = find_hint(game.level, [], ample())
    for _ in range(len(hint.plan)):
        assert hint.trouble is None and hint.nudge != hint.move_text
        assert hint.plan[: len(hint.move)] == hint.move
        for command in hint.move:
            game.apply(command)
        hint = pickle.loads(pickle.dumps(find_hint(game.level, game.commands, effort := ample(), hint.line)))
        assert effort.spent == 0
    assert game.position.won
    assert hint.move == ()


def test_the_way_back_leaves_out_commands_that_were_undone():
    spoiling = [crystal("b3"), crystal("a10"), Run(3.0), Run(0.1), Undo()]
    hint = find_hint(TWO_LAMPS, spoiling, ample())
    assert hint.undo and play_to_win(TWO_LAMPS, hint.line).commands == list(hint.line)


def test_a_stored_solution_is_joined_from_nearby_with_no_search():
    begun = [Lay(PieceKind.PIP, ("g3",)), crystal("f3"), crystal("b3"), Run(5.0)]
    hint = find_hint(TWO_LAMPS, begun, effort := ample())
    assert (hint.plan, hint.move_text, effort.spent) == ((Run(6.8),), "Run the clock for 6.8 s.", 0)


def test_orders_given_in_another_order_still_join_the_proof():
    vigil = read_level(CASES / "format-1" / "vigil.toml")
    first, second, *rest = vigil.machine.proof
    hint = find_hint(vigil, [second], effort := ample())
    assert (hint.plan, effort.spent) == ((first, *rest), 0)
    assert hint.places == tuple(Game(vigil).position.unit(unit).at for unit in (first.unit, first.target))


def test_a_lift_and_a_lay_are_one_move():
    phases = Phase(3.0, ("a1", "g1")), Phase(3.0, ("a10", "g10"))
    hint = find_hint(level(plate("a1", "g1", "a10", "g10", solution=phases)), [crystal("a1"), crystal("g1"), Run(3.0)])
    assert (hint.move, hint.cells) == ((Lift("a1"), crystal("a10")), indices(["a1", "a10"]))
    assert hint.move_text == "Move the crystal from a1 to a10."
    assert "a1" not in hint.nudge


def test_a_spoiled_plate_says_so_and_how_far_to_undo():
    commands = [crystal("d9"), Run(0.5), Run(0.5), Run(0.1), crystal("a1"), Run(1.0)]
    hint = find_hint(level(plate("a1")), commands, ample())
    assert (hint.undo, hint.move) == (3, ())
    assert "d9 is spoiled" in hint.trouble


def test_a_lost_fight_leads_back_to_a_position_that_can_be_won():
    game = Game(read_level(CASES / "levels" / "give-ground.toml"))
    while not game.position.ended:
        game.apply(Tick())
    hint = find_hint(game.level, game.commands, ample())
    assert hint.trouble == "The game is lost."
    for _ in range(hint.undo):
        game.apply(Undo())
    for command in find_hint(game.level, game.commands, Effort(work=0), hint.line).plan:
        game.apply(command)
    assert game.position.won


def test_finding_nothing_claims_nothing():
    hint = find_hint(read_level(CASES / "unsolved" / "tight-key.toml"), [], Effort(work=1))
    assert (hint.undo, hint.plan) == (0, ())
    assert "there may be one" in hint.trouble


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.stem)
def test_no_hint_has_english_in_another_language(path, tmp_path):
    level = read_level(path)
    line = find_hint(level, [], ample()).line
    with in_made_up_language(tmp_path):
        for played in range(len(line) + 1):
            hint = find_hint(level, line[:played], known_plan=line)
            assert hint.nudge and not english_in(f"{hint.nudge} {hint.move_text}")


def test_trouble_has_no_english_in_another_language(tmp_path):
    with in_made_up_language(tmp_path):
        hint = find_hint(level(plate("a1")), [crystal("d9"), Run(1.1)], ample())
    assert hint.undo and not english_in(f"{hint.trouble} {hint.nudge}")
