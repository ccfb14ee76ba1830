"""A nudge names the idea or the threat, and what it says is true of the position."""

import re

import pytest

from betafite.solver.effort import Effort
from betafite.solver.hints import find_hint, known_hint
from components.commands import Lay, Run, Tick
from components.grid import CELL_INDEX
from components.tables import CLEAR, DARK, NUMERALS, Reason
from ecs.game import Game
from plates.campaign import load_level
from plates.proofs import stored_solutions

SAMPLE = ("good-neighbours", "bowler", "key", "free-ride", "all-hands", "short-measure")


def along_the_line(name):
    game = Game(load_level(name))
    for command in next(iter(stored_solutions(game.level).values())):
        yield game, known_hint(game)
        game.apply(command)


def after(game, commands):
    copy = Game(game.level)
    for command in [*game.commands, *commands]:
        if not copy.position.ended:
            copy.apply(command)
    return copy.position


@pytest.mark.parametrize(
    ("name", "idea"),
    [
        ("first-light", "wants only a dot"),
        ("patience", "Only 1 lay is left, for 5 hatched cells."),
        ("good-neighbours", "Light adds up"),
        ("diamond", "where skirts overlap"),
        ("bowler", "that one frisket can shield"),
        ("key", "would soon spoil"),
        ("use-it-or-lose-it", "The dose is short"),
        ("a-light-in-the-window", "That takes 16 ticks, of the 18 before dawn."),
        ("free-ride", "carries its pieces for free"),
        ("give-ground", "thrown outward"),
        ("sleeping-partner", "can wake it"),
        ("lazy-susan", "A ring can be turned"),
        ("short-measure", "a vent that something stands on"),
    ],
)
def test_a_levels_nudges_name_its_idea(name, idea):
    assert any(idea in hint.nudge for _game, hint in along_the_line(name))


@pytest.mark.parametrize("name", SAMPLE)
def test_what_a_nudge_says_comes_true_and_it_keeps_the_move_back(name):
    checked = 0
    for game, hint in along_the_line(name):
        position, said = game.position, hint.nudge
        if isinstance(move := hint.move[-1], Lay):
            assert not set(move.cells) & set(re.findall(r"[a-g]\d+", said.split("spoil:")[-1]))
        if found := re.search(r"passes the gate at (\w+) as tick (\d+)", said):
            ticks = int(found[2]) - position.tick
            assert not after(game, [Tick()] * ticks).ended
            end = after(game, [Tick()] * (ticks + 1))
            assert end.reason is Reason.GATE and (0, NUMERALS.index(found[1]) + 1) in [rust.at for rust in end.blight]
        elif found := re.search(r"bites the (\w+), which seizes as tick (\d+)", said):
            end = after(game, [Tick()] * (int(found[2]) - position.tick + 1))
            assert (found[1].lower(), 0) in [(automaton.kind, automaton.winding) for automaton in end.automata]
        elif found := re.search(r"time alone will darken ([a-g]\d+)", said):
            assert (
                position.exposure[CELL_INDEX[found[1]]] < DARK <= after(game, hint.move).exposure[CELL_INDEX[found[1]]]
            )
        elif found := re.search(r"^([a-g]\d+)[^.]* would soon spoil", said):
            assert (
                not game.level.plate.wanted[CELL_INDEX[found[1]]] and position.exposure[CELL_INDEX[found[1]]] <= CLEAR
            )
        checked += bool(found)
    assert checked


def test_off_the_stored_line_a_nudge_speaks_of_the_position_as_it_is():
    wrong = find_hint(load_level("first-light"), [Lay("crystal", ["a10"])], Effort(work=0))
    assert wrong.nudge.startswith("a10 would soon spoil")
    game, hint = next(along_the_line("patience"))
    assert "time alone will darken" in find_hint(game.level, [*hint.move, Run(1.3)], Effort(work=0)).nudge
