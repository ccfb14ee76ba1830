from components.commands import Tick
from components.plate import Budget
from tests.support.tiny import level, machine, plate


def test_budgets_are_read_as_the_decimals_that_were_written():
    assert plate("a1", night=8.05, dose=32.3).budget == Budget(ms=8050, dose=32_300, lays=9)


def test_the_mode_follows_from_the_parts():
    levels = level(plate("a1")), level(machine=machine(hour=3)), level(plate("a1"), machine())
    assert [each.mode for each in levels] == ["darkroom", "escapement", "vigil"]


def test_a_level_can_shed_its_solutions():
    proven = level(machine=machine(hour=1, proof=(Tick(),)), alternatives=((Tick(),),))
    assert proven.without_solutions() == level(machine=machine(hour=1))
