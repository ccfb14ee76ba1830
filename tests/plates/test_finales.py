"""No chapter ends on a level that one stock plan wins, and no level is lost to nothing."""

import pytest
from msgspec import structs

from betafite.generator.gate_bot import gate_bot_wins
from components.level import Ring, StartingAutomaton
from components.tables import Goal
from plates.level_files import read_level
from tests.support import ladder
from tests.support.campaign import machine_finales, machine_levels
from tests.support.cases import CASES
from tests.support.rustless_losses import can_be_lost_with_no_rust

LEVELS = machine_levels()
FINALES = machine_finales()


def with_machine(name, **keys):
    return structs.replace(LEVELS[name], format=2, machine=structs.replace(LEVELS[name].machine, **keys))


@pytest.mark.parametrize("name", sorted({*FINALES, "last-night"}))
def test_the_gate_bot_loses_each_finale(name):
    assert not gate_bot_wins(LEVELS[name])


def test_the_gate_bot_loses_the_lesson_on_fittings():
    assert not gate_bot_wins(LEVELS["made-to-measure"])


def test_the_gate_bot_wins_the_last_night_as_it_first_shipped():
    level = read_level(CASES / "levels" / "last-night.toml")
    assert gate_bot_wins(level)
    assert not ladder.wins("stand and strike", level)


def test_the_gate_bot_follows_a_moving_gate():
    rings = (Ring((12,), bridge_step=2), Ring((6,), bridge_first=9))
    level = with_machine(
        "give-ground", rings=rings, automata=(StartingAutomaton("pawl", (1, 8), 6),), hour=4, waves=((),)
    )
    assert gate_bot_wins(level)
    assert not ladder.wins("stand and strike", level)


@pytest.mark.parametrize("name", LEVELS)
def test_no_level_can_be_lost_with_no_rust_and_none_to_come(name):
    assert not can_be_lost_with_no_rust(LEVELS[name])


def test_a_loss_with_no_rust_is_found():
    waves = (("spore",), ())
    assert can_be_lost_with_no_rust(with_machine("catch-your-breath", waves=waves))
    assert not can_be_lost_with_no_rust(with_machine("catch-your-breath", waves=waves, goal=Goal.CLEAR))
    assert can_be_lost_with_no_rust(with_machine("lamplighter", waves=waves))


def test_a_wave_at_the_hour_is_no_help_if_its_vent_can_be_blocked():
    assert can_be_lost_with_no_rust(with_machine("cork", waves=(("spore",),), goal=Goal.HOUR))


def test_a_wave_at_the_hour_is_not_rust_to_come():
    assert can_be_lost_with_no_rust(with_machine("first-blow", waves=((), ("spore",)), vents=(5, 6)))
