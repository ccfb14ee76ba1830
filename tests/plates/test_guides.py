"""A guide follows the position, or falls silent."""

from random import Random

import pytest
from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.known_wins import KnownWins
from betafite.solver.solve import solve
from components.commands import ACT_COMMANDS, Lay, Lift, Run, Step, Tick, Undo, run_of
from components.grid import CELL_INDEX, CELL_NAMES
from components.refusals import Refused
from components.tables import AutomatonKind, BlightKind, PieceKind
from ecs.game import Game
from plates.campaign import load_level, shipped
from plates.guides.guide import Guide
from plates.guides.solution import guided_solution
from plates.guides.steps import guide_of
from plates.proofs import stored_solutions
from systems.plate_countdowns import waits
from tests.support.cases import cases

Strike = ACT_COMMANDS["strike"]
LEVELS = {name: level for name in shipped() if "guide" in (level := load_level(name)).notes}
LEVELS |= {f"led-{path.stem}": load_level(path) for path in cases("guided/*.toml")}
"""With two whose guides mark every move, as an author's may."""
WALKS = 25
WORK = 20_000


def crystal(cell):
    return Lay(PieceKind.CRYSTAL, (cell,))


def pip(cell):
    return Lay(PieceKind.PIP, (cell,))


def shown(level, *commands):
    """The number, from 1, and the point of the step that shows after some commands."""
    game = Game(level := LEVELS.get(level) if isinstance(level, str) else level)
    for command in commands:
        game.apply(command)
    step = Guide(game).step
    return step and ([each.say for each in guide_of(level)].index(step.say) + 1, step.point)


def guided(name, *steps, solved=True):
    level = structs.replace(LEVELS[name], notes={"guide": [{"say": str(at)} | each for at, each in enumerate(steps)]})
    return level if solved else level.without_solutions()


SQUARE = [crystal(cell) for cell in ("f7", "e6", "e7", "f6")]


@pytest.mark.parametrize(
    ("name", "commands", "expected"),
    [
        ("first-blow", [Strike(1, 2), Step(1, (1, 12)), Tick()], (4, None)),
        ("first-blow", [Strike(1, 2), Step(1, (1, 12)), Tick(), Step(1, (1, 2))], None),
        ("first-blow", [Strike(1, 2), Tick(), Step(1, (1, 4))], None),
        ("first-blow", [Strike(1, 2), Tick(), Step(1, (1, 4)), Undo()], (3, (1, 1))),
        ("led-two-lamps", [crystal("f3")], (1, "b3")),
        ("led-two-lamps", [crystal("f3"), crystal("b3")], (3, "pip")),
        ("led-two-lamps", [pip("g3"), crystal("b3"), crystal("f3")], (4, "run")),
        ("led-two-lamps", [crystal("b3"), crystal("f3"), pip("g4")], None),
        ("led-two-lamps", [crystal("b3"), crystal("f3"), pip("g4"), Lift("g4")], (3, "pip")),
        ("led-two-lamps", [crystal("b3"), Run(0.3)], (2, "f3")),
        ("first-light", [crystal("a1")], None),
        ("first-light", [crystal("a1"), Lift("a1")], (1, "d5")),
        ("first-light", [crystal("a1"), Lift("a1"), crystal("d5"), Run(1.3)], (2, "run")),
        ("slow-glass", [crystal("d5"), Run(3.0)], (3, "onward")),
        ("led-knights-move", [crystal("c3"), Run(2.7)], (2, "onward")),
        ("led-knights-move", [crystal("c3"), Run(2.7), Run(0.6)], (3, "d5")),
        ("led-knights-move", [crystal("c3"), Run(3.3), Lift("c3"), crystal("d5"), Run(2.0)], (4, "budgets")),
        ("good-neighbours", [*SQUARE, Run(2.1), Lift("e6")], (2, "f6")),
        ("good-neighbours", [*SQUARE, Run(1.9), *(Lift(lay.cells[0]) for lay in SQUARE)], (3, "b3")),
        ("half-time", [crystal("a1"), Lift("a1")], (1, "pip")),
        ("diamond", [crystal("d5"), Run(0.5)], (2, "phases")),
        ("all-hands", [Tick()], (2, "timeline")),
        ("thick-skin", [Step(1, (1, 10))], (1, (1, 10))),
        ("give-ground", [Step(1, (1, 1))], None),
    ],
)
def test_the_step_follows_the_position(name, commands, expected):
    assert shown(name, *commands) == expected


def test_a_guide_may_order_the_lays_otherwise_than_the_file_does():
    lays = [{"point": point, "until": "lay"} for point in ("g3", "f3", "b3")]
    level, given = guided("led-two-lamps", *lays, {"point": "run"}), [pip("g3"), crystal("f3"), crystal("b3")]
    assert [shown(level, *given[:count]) for count in range(4)] == [(1, "g3"), (2, "f3"), (3, "b3"), (4, "run")]


def test_an_act_may_be_told_of_before_it_can_be_used():
    assert shown(guided("second-wind", {"point": "crank", "until": "crank"})) == (1, "crank")


def test_with_no_solution_a_step_shows_where_its_move_is_legal():
    blow = LEVELS["first-blow"].without_solutions()
    assert shown(blow, Strike(1, 2), Tick()) == (3, (1, 1))
    assert shown(blow, Strike(1, 2), Step(1, (1, 12)), Tick(), Step(1, (1, 1))) is None
    lamps = LEVELS["led-two-lamps"].without_solutions()
    assert shown(lamps, crystal("f3")) == (1, "b3")
    assert shown(lamps, crystal("f3"), crystal("b3")) == (3, "pip")


def test_a_guide_that_leads_away_from_the_stored_solution_still_shows():
    level = guided("one-good-blow", {"point": [2, 10], "until": "step"}, {"point": "tick", "until": "tick"})
    assert [shown(level), shown(level, Step(1, (2, 10)))] == [(1, (2, 10)), (2, "tick")]


def test_a_step_is_worked_out_once_for_a_position(monkeypatch):
    game = Game(LEVELS["first-blow"])
    guide = Guide(game)
    first = guide.step
    monkeypatch.setattr("ecs.world.World.apply", lambda *_: pytest.fail("it was played again"))
    assert guide.step is first


@pytest.mark.parametrize("name", LEVELS)
def test_whoever_follows_the_words_sees_each_step_in_turn(name):
    level, steps = LEVELS[name], guide_of(LEVELS[name])
    game = Game(level)
    guide, seen = Guide(game), []
    for command in guided_solution(level, steps).commands:
        for part in [Run(0.1), Run(round(command.seconds - 0.1, 1))] if isinstance(command, Run) else [command]:
            seen += [guide.step.say] if guide.step else []
            game.apply(part)
    assert game.position.won
    assert list(dict.fromkeys(seen)) == [step.say for step in steps]


@pytest.mark.parametrize("name", LEVELS)
def test_a_step_that_shows_is_legal_and_true_and_can_still_win(name):
    level, random = LEVELS[name], Random(name)
    line, lines = guided_solution(level, guide_of(level)).commands, KnownWins(level, stored_solutions(level).values())
    checked = set()
    for _ in range(WALKS):
        game = Game(level)
        guide = Guide(game)
        for _ in wander(game, line[:12], random):
            if guide.step and game.position not in checked:
                checked.add(game.position)
                check(game, guide.step, lines)
    assert checked


def wander(game, line, random):
    """Plays a solution with commands swapped, left out and put in, and with runs that stop early or late."""
    line = list(line)
    if random.random() < 0.5:
        at = random.randrange(len(line) - 1)
        line[at], line[at + 1] = line[at + 1], line[at]
    for command in line:
        yield
        if game.position.ended:
            return
        if random.random() < 0.2:
            legal = game.legal_commands()
            verb = random.choice(sorted({each.verb for each in legal}))
            game.apply(random.choice([each for each in legal if each.verb == verb]))
            yield
        if isinstance(command, Run):
            command = run_of(max(1, round(command.seconds * 10) + random.randint(-4, 4)))
        try:
            if random.random() < 0.95:
                game.apply(command)
        except Refused:
            continue


def check(game, step, lines):
    position, where = game.position, (step.say, game.commands)
    named = {kind for kind in (*AutomatonKind, *BlightKind) if kind in step.say.lower()}
    if isinstance(step.point, tuple) and named and step.until != Step.verb:
        assert getattr(position.unit_at(step.point), "kind", None) in named, where
    if step.until == Lift.verb and step.point in CELL_INDEX:
        assert position.piece_at(CELL_INDEX[step.point]), where
    if step.until in ACT_COMMANDS:
        assert step.until in {command.verb for command in game.legal_commands()}, where
    if not step.is_remark:
        ways = [after.position for after in ways_to_follow(game, step)]
        known = any(way.won or lines.plan_from(way) for way in ways)
        assert known or any(solve(game.level, way, Effort(WORK)) for way in ways), where


def ways_to_follow(game, step):
    """The games that obeying a step can lead to. There are none if it can't be obeyed."""
    verb = step.until or {"run": "run", "onward": "run", "tick": "tick"}.get(step.point)
    if verb is None or (verb == Run.verb and step.point in CELL_INDEX):
        yield game  # It asks for a whole board.
        return
    if "drag" in step.say and game.position.shining:
        game = game.copy()
        game.apply(Lift(CELL_NAMES[min(piece.cells[0] for piece in game.position.shining)]))
    for command in game.legal_commands():
        if structs.replace(step, until=verb).ends_with(command, game.position):
            after, plate = game.copy(), game.level.plate
            if isinstance(command, Run):
                command = run_of(min(wait for cell, wait in waits(plate, game.position).items() if plate.wanted[cell]))
            after.apply(command)
            yield after
