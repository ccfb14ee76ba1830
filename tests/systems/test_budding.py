import pytest

from components.events import Budded
from components.level import Ring
from components.machine import Clock, SpawnState
from systems.budding import BuddingSystem
from systems.lookup import put, the
from tests.support.tiny import OPEN, SHUT, automaton, blight, machine, run_alone


def buds(tick=2):
    put(Clock(tick))
    return run_alone(BuddingSystem).events


@pytest.mark.parametrize(("sector", "bud"), [(3, 2), (9, 10), (12, 1), (6, 5)])
def test_a_bud_takes_the_best_ranked_neighbour_and_of_two_the_one_clockwise_of_the_aim(sector, bud):
    put(machine())
    blight("nest", 2, sector)
    assert buds() == [Budded(2, "spore", (2, bud), nest=1)]


def test_buds_come_only_when_a_wave_is_due():
    put(machine(spawn_every=2))
    blight("nest", 2, 3)
    assert (len(buds(tick=3)), len(buds(tick=4))) == (0, 1)


def test_a_bud_may_go_outward_but_never_through_the_gate():
    put(machine(OPEN, Ring((12,))))
    blight("nest", 1, 12), automaton("hammer", 1, 1), automaton("pawl", 1, 11)
    assert [bud.at for bud in buds()] == [(2, 12)]


def test_a_nest_with_no_room_uses_no_id_and_the_cap_stops_the_later_nest():
    put(machine(SHUT, SHUT, cap=4))
    blight("nest", 1, 6), automaton("hammer", 1, 5), automaton("pawl", 1, 7), blight("nest", 2, 3), blight("nest", 2, 9)
    assert [(bud.nest, bud.unit) for bud in buds()] == [(4, 6)]
    assert the(SpawnState).next_id == 7
