"""The kinds of blight that have a rule of their own, and barbs, in the blight's turn alone."""

import pytest

from components.events import Barged, Bit, Burst
from systems.blight import BlightSystem
from systems.lookup import put
from tests.support.tiny import SHUT, at, automaton, blight, crust, machine, run_alone, winding


@pytest.fixture(autouse=True)
def three_shut_rings(tiny_world):
    put(machine(SHUT, SHUT, SHUT))


def test_a_seep_needs_no_bridge_but_needs_the_gate():
    seep, at_the_gate = blight("seep", 3, 4), blight("seep", 1, 12)
    run_alone(BlightSystem)
    assert (at(seep), at(at_the_gate)) == ((1, 4), (1, 12))


def test_a_seep_does_not_bite_through_the_floor():
    seep, hammer = blight("seep", 2, 4), automaton("hammer", 1, 4)
    run_alone(BlightSystem)
    assert (at(seep), winding(hammer)) == ((1, 3), 4)


def test_a_nest_bites_but_never_climbs():
    nest, _, hammer = blight("nest", 2, 4), blight("nest", 1, 7), automaton("hammer", 1, 8)
    run_alone(BlightSystem)
    assert (at(nest), winding(hammer)) == ((2, 4), 3)


@pytest.mark.parametrize(("victim", "places"), [(3, [(1, 3), (1, 4)]), (5, [(1, 4), (1, 5)])])
def test_a_gall_barges_only_to_a_better_cell(victim, places):
    gall, hammer = blight("gall", 1, 4), automaton("hammer", 1, victim)
    run_alone(BlightSystem)
    assert [at(gall), at(hammer)] == places


@pytest.mark.parametrize(("kind", "coils", "fittings"), [("hammer", 2, []), ("pawl", 4, ["plating"])])
def test_a_gall_barges_one_that_it_seized_or_took_nothing_from(kind, coils, fittings):
    blight("gall", 1, 4), automaton(kind, 1, 3, coils, fittings)
    assert Barged(1, 2, ((1, 4), (1, 3))) in run_alone(BlightSystem).events


def test_later_blight_sees_where_a_barge_left_its_victim():
    blight("gall", 1, 4), blight("spore", 1, 5), automaton("hammer", 1, 3)
    assert Bit(2, 3, 1) in run_alone(BlightSystem).events


def test_a_blight_counts_plating_in_choosing_whom_to_bite():
    automaton("hammer", 1, 3, 2, ["plating"]), automaton("lancer", 1, 5, 2), blight("creep", 1, 4)
    assert Bit(3, 2, 2) in run_alone(BlightSystem).events


def test_barbs_hurt_a_biter_even_when_its_bite_takes_nothing():
    automaton("pawl", 1, 3, fittings=["barbs"])
    spore = blight("spore", 1, 4)
    run_alone(BlightSystem)
    assert crust(spore) == 0


def test_a_blister_that_barbs_pop_bursts_at_once_and_its_victim_never_acts():
    hammer = automaton("hammer", 1, 3, 6, ["barbs"])
    blight("blister", 1, 4), blight("creep", 1, 5)
    lancer = automaton("lancer", 1, 6)
    assert Burst(2, (1, 4), (1, 3)) in run_alone(BlightSystem).events
    assert (winding(hammer), winding(lancer)) == (3, 4)
