import re
import subprocess
import sys

import pytest

import betafite
from tests.support.command import ROOT


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) == 6
    for example in examples:
        exec(example, {})
    assert re.search(r"won at tick \d+", capsys.readouterr().out)


def test_every_public_name_can_be_imported_and_no_other():
    assert all(getattr(betafite, name) for name in betafite.__all__)
    with pytest.raises(AttributeError):
        betafite.nothing  # noqa: B018


TYPED_PROGRAM = """
import betafite
from betafite import Bit, Effort, Game, Lay, Phase, Step, Strike, generate, parse_level, simulate, solve

game = Game(generate("escapement", seed="a", difficulty=1))
game.apply(Lay("crystal", ["b3"]))
for event in game.apply(Step(1, game.position.automata[0].at)) + game.apply(Strike(1, 2)):
    if isinstance(event, Bit):
        reveal_type(event.taken)
reveal_type(solve(parse_level(""), effort=Effort(seconds=1)))
reveal_type(simulate([Phase(3, crystals=("b3",))]).match)
reveal_type(betafite.__version__)
Game("two-lamps")
betafite.slove
"""


def test_mypy_knows_every_name(tmp_path):
    (tmp_path / "program.py").write_text(TYPED_PROGRAM + "".join(f"betafite.{name}\n" for name in betafite.__all__))
    words = [sys.executable, "-m", "mypy", "--disallow-any-expr", "--follow-imports=silent", tmp_path / "program.py"]
    said = subprocess.run(words, cwd=ROOT, capture_output=True, text=True).stdout
    assert re.findall(r"py:(\d+): error", said) == ["13", "14"], said
    assert [kind[:4] for kind in re.findall(r'type is "(?:builtins.)?(.*)"', said)] == ["int", "list", "bool", "str"]


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda level: betafite.Game("two-lamps"), "level"),
        (lambda level: betafite.Game(level, betafite.Game(level)), "position"),
        (lambda level: betafite.Game(level).apply("tick"), "command"),
        (lambda level: betafite.Game(level).apply(betafite.Tick), "command"),
        (lambda level: betafite.Forecaster(level)(None), "position"),
        (lambda level: betafite.Forecaster(None), "level"),
    ],
)
def test_a_wrong_argument_is_named(call, named):
    with pytest.raises(TypeError, match=f"^{named} must be"):
        call(betafite.load_level("two-lamps"))


def test_the_rules_are_imported_without_numpy_or_pyglet():
    code = "import sys, betafite; betafite.Game; print(*{'numpy', 'pyglet', 'tomlkit', 'babel'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "\n"
