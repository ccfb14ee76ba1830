"""Solving, ruling out and hinting with prisms, needles, salt, flaws and old pictures."""

import re
from functools import cache
from random import Random

import pytest
from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.hints import find_hint, known_hint
from betafite.solver.pars import better_wins
from betafite.solver.plate import impossible, schedules
from betafite.solver.solve import solve
from components.commands import Lay, Run
from components.grid import CELL_INDEX, indices, target_of
from components.level import Phase, Plate
from components.tables import CLEAR, DARK, TICK_MS
from ecs.game import Game
from ecs.world import World
from plates.authoring import commands_of, lay_count, simulate
from plates.position_report import measures
from plates.proofs import play_to_win
from tests.support import tiny
from tests.support.planted_minerals import FAMILIES, planted_minerals

PLUS = ("d4", "c5", "d5", "e5", "d6")
CROSS = ("c4", "e4", "d5", "c6", "e6")


def plate_of(*cells, old=(), **keys):
    keys = {"crystals": 0, "night": 60.0, "dose": 120.0, "lays": 9} | keys
    return Plate(target=target_of(indices(cells)), old=target_of(indices(old)) if old else "", **keys)


@cache
def planted(family, phases):
    return planted_minerals(Random(f"{family} {phases}"), family, phases)


def along(level, commands):
    game = Game(level)
    for command in commands:
        if game.position.ended:
            return
        yield game
        game.apply(command)


def halves(commands):
    """The same commands, with a stop in the middle of each run."""
    for command in commands:
        yield from [Run(command.seconds / 2)] * 2 if isinstance(command, Run) else [command]


each_planted = pytest.mark.parametrize(("family", "phases"), [(each, count) for each in FAMILIES for count in (2, 3)])


@each_planted
def test_it_wins_from_every_position_of_another_win_and_stops_at_the_win(family, phases):
    plate = planted(family, phases)
    level = tiny.level(plate)
    for position in [game.position for game in along(level, halves(commands_of(plate.solution)))][::2]:
        found = next(schedules(plate, position, Effort(20_000)))
        end = World(level).play_from(position, commands_of(found, position.pieces))[1]
        assert end.won and end.ledger.ms - position.ledger.ms == round(1000 * sum(phase.seconds for phase in found))


@each_planted
def test_no_position_of_a_win_is_ruled_out_even_with_nothing_to_spare(family, phases):
    plate = planted(family, phases)
    used = play_to_win(tiny.level(plate), commands_of(plate.solution)).position.ledger
    tight = structs.replace(plate, night=used.ms / 1000, dose=max(used.dose, 1) / 1000, lays=used.lays)
    for game in along(tiny.level(tight), halves(commands_of(plate.solution))):
        assert impossible(tight, game.position) is None


@pytest.mark.parametrize("family", FAMILIES)
def test_it_wins_in_whole_ticks(family):
    plate = planted_minerals(Random(family), family, 2, seconds=(3.0, 6.0, 12.0))
    found = next(schedules(plate, None, Effort(20_000), TICK_MS))
    used = simulate(found, plate.target, plate.old)
    assert used.match and used.crystal_seconds <= plate.dose and lay_count(found) <= plate.lays
    assert all(phase.seconds % 3 == 0 for phase in found) and used.seconds < plate.night + 3


def test_it_spoils_a_cell_on_purpose_and_bleaches_it_afterwards():
    """The flaw can only be lit from a clear cell, and salt that came first would be wasted."""
    plate = plate_of("a1", prisms=1, salts=1, flaws=("a1", "a2", "b1"), friskets={"pip": 3}, lays=5)
    found = next(schedules(plate, None, Effort(20_000)))
    assert play_to_win(tiny.level(plate), commands_of(found)).position.won
    assert found[0].prisms == ("b2",) and found[-1].salts


def test_a_cell_spoiled_in_play_is_mended():
    game = Game(tiny.level(plate_of("d5", crystals=1, salts=1)))
    for command in (Lay("crystal", ["a1"]), Run(3)):
        game.apply(command)
    assert impossible(game.level.plate, game.position) is None
    assert any(
        isinstance(each, Lay) and each.piece == "salt" for each in solve(game.level, game.position, Effort(2000))
    )
    assert solve(game.level, game.position, Effort(2000), without="salt") is None


@pytest.mark.parametrize(
    ("plate", "words"),
    [
        (plate_of("d5", old=("a1",), crystals=1), "a1 is spoiled, and exposure never fades"),
        (plate_of("d5", old=("a1", "d5"), salts=1, flaws=("a1", "a2", "b1", "b2")), "flaws keep salt"),
        (plate_of("d5", old=("a1", "d5"), salts=1, night=2.9), "night is left to bleach"),
        (plate_of("d5", old=("a1", "g9", "d5"), salts=1, lays=1), "lays are left to bleach"),
        (plate_of("d5", old=("a1",), salts=1, prisms=1, lays=1), "Too few lays"),
        (plate_of("d5", salts=1), "Nothing in the tray shines"),
        (plate_of("a1", prisms=1, flaws=("a1", "a2", "b1", "b2")), "reaching a1"),
        (plate_of("a1", "b1", needles=1, dose=2.9), "Too little dose"),
    ],
)
def test_it_says_why_there_is_no_win(plate, words):
    assert words in impossible(plate)
    assert next(schedules(plate, None, effort := Effort(100)), None) is None and not effort.spent


def test_it_does_without_each_mineral_that_is_named():
    level = tiny.level(plate_of("c5", "d5", crystals=1, prisms=1, needles=1))
    for kept in ("crystal", "prism", "needle"):
        commands = solve(level, None, Effort(2000), without={"crystal", "prism", "needle"} - {kept})
        assert {each.piece for each in commands if isinstance(each, Lay)} == {kept}
    assert solve(level, None, Effort(2000), without=["crystal", "prism", "needle"]) is None


def test_without_lays_it_wins_with_what_lies():
    game = Game(tiny.level(plate_of(*CROSS, crystals=2, prisms=1)))
    game.apply(Lay("prism", ["d5"]))
    assert solve(game.level, game.position, Effort(2000), without="lay") == [Run(11.8)]


def test_pars_are_bettered_with_salt_alone():
    plate = plate_of("g9", old=("g9", *PLUS), salts=2, solution=(Phase(20, salts=("d5",)),))
    level = tiny.level(plate)
    reached = [measures(level, play_to_win(level, win).position) for win in better_wins(level, Effort(3000))]
    assert min(each["seconds"] for each in reached) < 8 and {each["dose"] for each in reached} == {0}


@pytest.mark.parametrize(
    ("plate", "before", "idea"),
    [
        (plate_of(*CROSS, prisms=1, lays=1), [], "prints an X"),
        (plate_of("b5", "c5", "d5", "e5", needles=1, lays=1), [], "a line of four"),
        (plate_of(*PLUS, crystals=1, lays=1, flaws=("d4",)), [], "the flaw at d4"),
        (plate_of("g9", old=("g9", "b2"), salts=1, night=3.0), [], "The old picture shows in row 2"),
        (plate_of("g9", old=("g9", *PLUS), salts=1, lays=1), [], "one salt, left long enough"),
        (plate_of("c2", old=("c2", "b2"), salts=1, night=3.0), [], "is a reserve"),
        (plate_of("g9", old=("g9", "b2"), salts=1, lays=1), [Lay("salt", ["b2"])], "time alone will bleach b2"),
        (plate_of("c2", old=("c2", "b2"), salts=1), [Lay("salt", ["c2"])], "c2 would soon be bleached too far"),
    ],
)
def test_a_nudge_names_the_new_idea(plate, before, idea):
    assert idea in find_hint(tiny.level(plate), before, Effort(5000)).nudge


CLAIMS = {
    "^CELL[^.:]* (is|are) spoiled": lambda wanted, now, after: not wanted and now > CLEAR,
    "^CELL[^.]* soon spoil": lambda wanted, now, after: not wanted and now <= CLEAR,
    "^CELL[^.]* soon be bleached": lambda wanted, now, after: wanted and now >= DARK,
    "will bleach CELL": lambda wanted, now, after: not wanted and after <= CLEAR < now,
    "will darken CELL": lambda wanted, now, after: wanted and now < DARK <= after,
}


@each_planted
def test_what_a_nudge_says_of_cells_is_true_all_along_a_win(family, phases):
    plate, checked = planted(family, phases), 0
    for game in along(tiny.level(plate), commands_of(plate.solution)):
        hint, now = known_hint(game), game.position
        after = World(game.level).play_from(now, hint.move)[1]
        for pattern, holds in CLAIMS.items():
            if found := re.search(pattern.replace("CELL", r"([a-g]\d+)"), hint.nudge):
                cell = CELL_INDEX[found[1]]
                assert holds(plate.wanted[cell], now.exposure[cell], after.exposure[cell]), hint.nudge
                checked += 1
        if isinstance(move := hint.move[0], Lay):
            assert not set(move.cells) & set(re.findall(r"[a-g]\d+", hint.nudge))
    assert checked
