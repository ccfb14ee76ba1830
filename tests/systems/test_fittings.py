"""Fittings and shells, in the orders and the winding alone."""

import pytest

from components.commands import Lay, Shove, Slew, Smash, Step, Strike, Thrust
from components.machine import MedalCounts
from components.plate import Budget, Tray
from components.refusals import Refused, Rule
from systems.cells import new_cells
from systems.legal_commands import legal_commands
from systems.lookup import put, the
from systems.orders import OrdersSystem
from systems.winding import WindingSystem
from tests.support.tiny import SHUT, at, automaton, blight, crust, machine, run_alone, winding


@pytest.fixture(autouse=True)
def three_shut_rings(tiny_world):
    put(machine(SHUT, SHUT, SHUT))


def give(*commands):
    for command in commands:
        assert command in legal_commands()
        run_alone(OrdersSystem, command=command)


def refusal(command):
    assert command not in legal_commands()
    with pytest.raises(Refused) as refused:
        run_alone(OrdersSystem, command=command)
    return refused.value.rule


def test_bearings_make_a_step_free_but_it_still_breaks_the_rest():
    hammer, _ = automaton("hammer", 1, 3, 1, ["bearings"]), automaton("pawl", 1, 8, 0, ["bearings"])
    give(Step(1, (1, 5)))
    run_alone(WindingSystem)
    assert (winding(hammer), the(MedalCounts).paid) == (1, 0)
    assert refusal(Step(2, (1, 9))) is Rule.SEIZED


def test_a_ratchet_wakes_one_that_its_own_blow_seized_and_only_for_a_kill():
    hammer = automaton("hammer", 1, 3, 2, ["ratchet", "pendulum"])
    blight("canker", 1, 2), blight("spore", 1, 4)
    give(Strike(1, 2), Strike(1, 3))
    assert (winding(hammer), the(MedalCounts)) == (1, MedalCounts(paid=2, seizures=1))


def test_a_flywheel_makes_each_act_cost_1():
    governor = automaton("governor", 1, 3, 1, ["flywheel"])
    give(Slew(1, 1))
    assert (at(governor), winding(governor)) == ((1, 4), 0)


@pytest.mark.parametrize(
    ("kind", "fittings", "blow", "left"),
    [
        ("scale", [], Strike, 2),
        ("scale", ["weight"], Strike, 1),
        ("scale", [], Smash, 0),
        ("nest", ["weight"], Smash, 1),
    ],
)
def test_a_weight_adds_to_a_blow_and_a_shell_takes_from_it(kind, fittings, blow, left):
    automaton("hammer", 1, 3, fittings=fittings)
    rust = blight(kind, 1, 4)
    give(blow(1, 2))
    assert crust(rust) == left


def test_a_hook_throws_a_scale_unhurt_and_a_spike_reaches_it_there():
    automaton("winder", 1, 3, fittings=["hook"]), automaton("governor", 3, 4, fittings=["spike"])
    scale = blight("scale", 1, 4)
    assert refusal(Thrust(1, 3)) is Rule.NOT_ITS_ACT
    give(Shove(1, 3))
    assert (at(scale), crust(scale)) == ((2, 4), 2)
    give(Thrust(2, 3))
    assert crust(scale) == 1


def test_a_pendulum_gives_two_acts_in_each_tick_with_the_step_between():
    automaton("hammer", 1, 3, 6, ["pendulum", "bearings"]), blight("nest", 1, 2), blight("nest", 1, 5)
    give(Strike(1, 2), Step(1, (1, 4)), Strike(1, 3))
    assert refusal(Strike(1, 3)) is Rule.ACTED
    run_alone(WindingSystem)
    give(Strike(1, 3), Strike(1, 3))
    assert refusal(Strike(1, 3)) is Rule.ACTED


def test_a_mainspring_rests_for_2_up_to_6():
    slack, nearly_full = automaton("hammer", 1, 3, 1, ["mainspring"]), automaton("pawl", 1, 5, 5, ["mainspring"])
    run_alone(WindingSystem)
    assert (winding(slack), winding(nearly_full)) == (3, 6)


def test_tongs_pay_for_a_lay_from_any_ring():
    new_cells(), put(Tray((("crystal", 1),))), put(Budget(1, 1, 1))
    hammer, _ = automaton("hammer", 3, 3, fittings=["tongs"]), automaton("pawl", 2, 3)
    assert refusal(Lay("crystal", ("a1",), 2)) is Rule.PAYER_OFF_RING
    give(Lay("crystal", ("a1",), 1))
    assert winding(hammer) == 3
