import esper
import pytest

from components.events import Chipped, WindingChanged
from components.machine import Clock, MedalCounts
from components.plate import Budget, BudgetUsed, Exposure
from components.position import Verdict
from components.tables import DARK
from components.update import Update
from systems.cells import apply_target, new_cells
from systems.lookup import put, the
from systems.referee import Referee, RefereeSystem
from tests.support.tiny import automaton, blight, machine, run_alone


def put_plate(right, ms, dose):
    first = new_cells()[0]
    apply_target([True] + [False] * 69)
    esper.add_component(first, Exposure(DARK if right else DARK - 1))
    put(Budget(ms=1000, dose=1000, lays=1))
    put(BudgetUsed(ms, dose))


@pytest.mark.parametrize(
    ("right", "ms", "dose", "reason"),
    [(True, 1000, 1001, "dose"), (True, 1000, 1000, "picture"), (False, 1000, 1000, "night"), (False, 999, 1000, None)],
)
def test_the_plates_verdict_is_dose_then_picture_then_night(right, ms, dose, reason):
    put_plate(right, ms, dose)
    run_alone(RefereeSystem, ms=100)
    assert the(Verdict).reason == reason


@pytest.mark.parametrize(("winding", "tick", "reason"), [(0, 5, "seized"), (1, 5, "hour"), (1, 4, None)])
def test_the_machines_verdict_is_seized_then_hour_and_only_at_the_end_of_a_tick(winding, tick, reason):
    put(machine(hour=5)), put(Clock(tick))
    automaton("hammer", 1, 1, winding)
    assert run_alone(RefereeSystem).events == []
    run_alone(RefereeSystem, ends_tick=True)
    assert the(Verdict).reason == reason


def test_in_vigil_the_picture_wins_though_all_have_seized():
    put_plate(right=True, ms=0, dose=0), put(machine())
    automaton("hammer", 1, 1, winding=0)
    run_alone(RefereeSystem, ms=3000, ends_tick=True)
    assert the(Verdict) == Verdict("won", "picture")


def test_winding_stays_within_the_spring_and_only_orders_count_as_paid():
    hammer, update = automaton("hammer", 1, 1), Update()
    referee = Referee(update)
    referee.give(hammer, 4), referee.pay(hammer, 2), referee.spend(hammer, 9), referee.spend(hammer, 1)
    assert update.events == [WindingChanged(1, 4, 6), WindingChanged(1, 6, 4), WindingChanged(1, 4, 0)]
    assert the(MedalCounts) == MedalCounts(paid=2, seizures=1)


def test_a_blight_with_no_crust_is_gone_at_once():
    canker, update = blight("canker", 1, 1), Update()
    Referee(update).chip(canker, 3), Referee(update).chip(canker, 3)
    assert update.events == [Chipped(1, 4, 1), Chipped(1, 1, 0)]
    assert not esper.entity_exists(canker)
