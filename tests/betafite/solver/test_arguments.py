import pytest

from betafite import Effort, Game, Tick, find_hint, generate, solve
from tests.support.fights import case
from tests.support.tiny import level, plate

DOT = level(plate("a1"))


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: solve("cat"), "level"),
        (lambda: solve(DOT, Game(DOT)), "position"),
        (lambda: solve(DOT, 0), "position"),
        (lambda: solve(DOT, Game(case("give-ground")).position), "position"),
        (lambda: solve(DOT, effort=30), "effort"),
        (lambda: solve(DOT, without=None), "without"),
        (lambda: find_hint(Game(DOT), []), "level"),
        (lambda: find_hint(DOT, Tick()), "commands"),
        (lambda: find_hint(DOT, ["tick"]), "commands"),
        (lambda: find_hint(DOT, [], 4.5), "effort"),
        (lambda: find_hint(DOT, [], known_plan=[Tick]), "known_plan"),
        (lambda: generate("vigl", "a", 1), "mode"),
        (lambda: generate(["vigil"], "a", 1), "mode"),
        (lambda: generate("vigil", None, 1), "seed"),
        (lambda: generate("vigil", "a", "hard"), "difficulty"),
        (lambda: Effort("lots"), "work"),
        (lambda: Effort(seconds=None), "seconds"),
        (lambda: Effort(on_progress=1), "on_progress"),
    ],
)
def test_a_wrong_argument_is_named(call, name):
    with pytest.raises((TypeError, ValueError), match=name):
        call()
