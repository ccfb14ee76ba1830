import esper
import pytest

from components.machine import OrdersUsed
from components.update import Update
from systems.referee import Referee
from systems.winding import WindingSystem
from tests.support.tiny import automaton, run_alone, winding


@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 2), (5, 6), (6, 6)])
def test_a_running_automaton_left_alone_gains_one(before, after):
    hammer = automaton("hammer", 1, 1, before)
    run_alone(WindingSystem, ends_tick=True)
    assert winding(hammer) == after


def test_a_bite_of_nothing_breaks_rest_and_being_wound_does_not():
    bitten, wound = automaton("pawl", 1, 1), automaton("hammer", 1, 2, winding=0)
    Referee(Update()).spend(bitten, 0)
    Referee(Update()).give(wound, 2)
    run_alone(WindingSystem, ends_tick=True)
    assert (winding(bitten), winding(wound)) == (4, 3)


def test_each_gets_its_step_and_act_back():
    hammer = automaton("hammer", 1, 1)
    esper.add_component(hammer, OrdersUsed(stepped=True, acted=True, rest_broken=True))
    run_alone(WindingSystem, ends_tick=True)
    assert esper.component_for_entity(hammer, OrdersUsed) == OrdersUsed()
