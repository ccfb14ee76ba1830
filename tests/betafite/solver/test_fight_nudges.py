"""Nudges on the rust, fittings and open glass of format 2: each is said where the win turns on it."""

import pytest

from betafite.solver.effort import Effort
from betafite.solver.hints import find_hint
from components.commands import Lay, Shove, Smash, Step, Strike, Thrust, Tick
from components.level import Ring, new_level
from components.tables import Goal
from tests.support.fights import after
from tests.support.small_fights import LONE, SHOT, machine, picture, vigil

TICK = Tick()


def battle(crew, rust, hour=2, **keys):
    return new_level(machine=machine(crew, rust, hour=hour, **keys))


def fitted(*fittings, kind="hammer"):
    return [(kind, (1, 3), 6, fittings)]


def nudge(level, plan, played=0):
    assert after(level, plan).won
    return find_hint(level, plan[:played], Effort(work=0), plan).nudge


CREEP, FAR = [("creep", (1, 4))], [("spore", (2, 9))]


@pytest.mark.parametrize(
    ("level", "orders", "idea"),
    [
        (battle(LONE, [("scale", (1, 4))]), [Smash(1, 2)], "Its shell takes 1 off"),
        (battle(LONE, [("blister", (1, 4))]), [Strike(1, 2)], "whoever is beside it loses winding"),
        (battle(LONE, [("blister", (1, 4)), ("creep", (1, 5))]), [Strike(1, 2)], "One blow can hurt several"),
        (battle(fitted(kind="lancer"), [("blister", (1, 5))]), [Thrust(1, 2)], "from afar"),
        (battle(LONE, [("nest", (1, 4))]), [Smash(1, 2)], "It buds"),
        (battle(LONE, [("seep", (2, 12))]), [], "needing no bridge"),
        (battle(LONE, [("gall", (1, 4))]), [], "barges into its place"),
        (battle(LONE, [("gall", (1, 4))]), [Step(1, (1, 1))], "It barges"),
        (battle(LONE, FAR, grinders=((1, 3),)), [Step(1, (1, 4))], "from an automaton too"),
        (battle(LONE, FAR, grinders=((2, 9),)), [], "a grinder finishes it"),
        (battle(fitted("hook"), [("canker", (1, 4))], grinders=((2, 4),)), [Shove(1, 2)], "thrown onto a grinder"),
        (battle(fitted("hook"), CREEP), [Shove(1, 2)], "With its hook"),
        (battle(fitted("spike"), CREEP), [Thrust(1, 2)], "With its spike"),
        (battle(fitted("ratchet"), CREEP), [Smash(1, 2)], "the ratchet gives"),
        (battle(fitted("flywheel"), CREEP), [Smash(1, 2)], "With its flywheel"),
        (battle(fitted("weight"), CREEP), [Strike(1, 2)], "With its weight"),
        (battle(fitted("pendulum"), CREEP), [Strike(1, 2), Strike(1, 2)], "may act twice"),
        (battle(fitted("barbs"), CREEP), [Strike(1, 2)], "the barbs finish it"),
        (battle(fitted("bearings"), FAR), [Step(1, (1, 4))], "steps for nothing"),
        (battle([("hammer", (1, 3), 2, ("mainspring",))], FAR), [], "with its mainspring"),
    ],
)
def test_a_nudge_names_the_rule_that_the_move_turns_on(level, orders, idea):
    assert idea in nudge(level, [*orders, TICK, TICK])


def test_it_says_when_rust_must_be_cleared():
    assert "gone by tick 2" in nudge(battle(LONE, CREEP, goal=Goal.CLEAR), [Smash(1, 2), TICK])
    assert "gone by" not in nudge(battle(LONE, CREEP), [Smash(1, 2), TICK, TICK])


def test_rust_is_named_by_its_letter_on_the_board():
    level = battle(LONE, [*FAR, *CREEP])
    hint = find_hint(level, [], Effort(work=0), [Smash(1, 3), TICK, TICK])
    assert hint.nudge.startswith("Mind B, the creep at") and "on B, the creep at" in hint.move_text


def test_a_lay_that_burns_rust_says_so():
    assert "a beam can finish A, the spore" in find_hint(SHOT, [], Effort(2_000)).nudge


def test_a_shot_is_not_said_to_be_for_the_picture():
    level = vigil("a1 g10", SHOT.machine, crystals=2, old=picture("a1"))
    said = nudge(level, [Lay("crystal", ["a1"], 1), Lay("crystal", ["g10"], 1), TICK])
    assert said.endswith("each lay is also a shot.")


def test_shade_is_a_mask_or_a_delay_as_the_case_may_be():
    mask = vigil("a8", machine(LONE, [("nest", (1, 7))]), flaws=("a8",))
    plan = [Lay("crystal", ["a9"], 1), *[TICK] * 4]
    assert "shade acts as a frisket. At VII" in nudge(mask, plan) and "shade acts as a frisket" in nudge(mask, plan, 1)
    delay = vigil("a1", machine(LONE, [("creep", (1, 11))], gate=Ring((11,), bridge_first=99)))
    assert "Rust shades the wedge at XI" in nudge(delay, [Lay("crystal", ["a1"], 1), TICK, TICK], 1)
