"""What the systems of format 2 do together, and what the hash makes of it."""

import pytest
from msgspec.structs import replace

from components.commands import Lay, Run, Strike, Tick
from components.level import StartingAutomaton, StartingBlight
from components.refusals import Refused
from ecs.game import Game
from plates.position_report import report
from tests.support.tiny import level, machine, plate, target


def played(played_level, *commands):
    game = Game(played_level)
    for command in commands:
        game.apply(command)
    return game.position


def clear(*blight, **keys):
    return level(machine=machine(blight=[StartingBlight(*each) for each in blight], hour=2, goal="clear", **keys))


def test_clear_is_won_at_the_end_of_the_tick_and_before_seizure_loses():
    one_coil = clear(("spore", (1, 7)), automata=[StartingAutomaton("hammer", (1, 6), 1)])
    assert not played(one_coil, Strike(1, 2)).ended
    end = played(one_coil, Strike(1, 2), Tick())
    assert (end.outcome, end.reason) == ("won", "cleared")


def test_clear_is_not_won_in_a_tick_that_brings_a_wave_and_is_lost_at_the_hour():
    end = played(clear(("spore", (1, 7)), waves=[["spore"]]), Strike(1, 2), Tick(), Tick())
    assert (end.outcome, end.reason) == ("lost", "hour")


@pytest.mark.parametrize(("kind", "won"), [("spore", True), ("creep", False)])
def test_only_the_rust_that_outlives_the_beam_shades_the_plate(kind, won):
    vigil = level(plate("d3", open=True), machine(blight=[StartingBlight(kind, (1, 12))]))
    end = played(vigil, Lay("crystal", ("d3",), 1), Tick())
    assert (end.won, end.ledger.dose) == (won, 3000)
    assert end.exposure[16] == 64 * 3000
    assert "-" not in "".join(report(vigil, end)["plate"]["rows"])


def test_a_run_stops_at_the_moment_when_salt_has_made_the_picture_right():
    darkroom = level(plate("d4", salts=1, old=target("d4", "d5")))
    end = played(darkroom, Lay("salt", ("d5",)), Run(30.0))
    assert (end.won, end.ledger.ms, end.ledger.dose) == (True, 3000, 0)


def test_no_piece_lies_on_a_flaw_and_it_takes_light():
    darkroom = level(plate("d4", friskets={"bar": 1}, flaws=["d4"]))
    with pytest.raises(Refused, match="flaw at d4"):
        played(darkroom, Lay("bar", ("d3", "d4")))
    assert played(darkroom, Lay("crystal", ("d3",)), Run(1.0)).exposure[24] == 64_000


def test_a_grinder_is_not_carried_and_the_hash_tells_it_from_none():
    plain = level(machine=machine(hour=3))
    ground = level(machine=replace(plain.machine, grinders=[(1, 6)]))
    end = played(ground, Tick())
    assert (end.grinders, end.automata[0].winding) == (((1, 6),), 2)
    assert Game(plain).hash != Game(ground).hash
    assert Game(plain).hash == Game(replace(plain, format=2)).hash


def test_the_hash_tells_whether_a_pendulum_has_swung():
    hammer = StartingAutomaton("hammer", (1, 6), fittings=["pendulum"])
    game = Game(level(machine=machine(automata=[hammer], blight=[StartingBlight("nest", (1, 7))], hour=3)))
    before = game.position.automata[0]
    game.apply(Strike(1, 2))
    after = game.position.automata[0]
    unswung = tuple(
        old if type(old).__name__ == "SpareAct" else new
        for old, new in zip(before.components, after.components, strict=True)
    )
    assert Game(game.level, replace(game.position, automata=(replace(after, components=unswung),))).hash != game.hash
