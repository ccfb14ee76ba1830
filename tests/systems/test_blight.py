import pytest

from components.events import Bit, Climbed
from components.level import Ring
from components.machine import Clock
from systems.blight import BlightSystem, blight_turn
from systems.lookup import put
from tests.support.tiny import OPEN, SHUT, at, automaton, blight, machine, run_alone, winding


class Recorder:
    def __init__(self):
        self.calls = []

    def spend(self, unit, amount):
        self.calls.append((unit, amount))

    def finish(self, outcome, reason):
        self.calls.append((outcome, reason))


def turn(*rings):
    put(machine(*rings))
    recorder = Recorder()
    blight_turn(recorder, [])
    return recorder.calls


def test_a_bite_goes_through_the_director_alone():
    hammer, creep = automaton("hammer", 1, 5), blight("creep", 1, 4)
    assert turn() == [(hammer, 2)]
    assert (winding(hammer), at(creep)) == (4, (1, 4))


def test_a_second_turn_in_one_tick_does_nothing():
    spore = blight("spore", 1, 5)
    turn(), turn()
    assert at(spore) == (1, 2)
    put(Clock(1))
    turn()
    assert at(spore) == (1, 12)


@pytest.mark.parametrize(
    ("first", "second", "victim"),
    [
        (("pawl", 2), ("hammer", 2), 1),
        (("hammer", 5), ("hammer", 4), 1),
        (("hammer", 2), ("hammer", 1), 1),
        (("hammer", 4), ("lancer", 4), 0),
        (("hammer", 0), ("hammer", 6), 1),
    ],
)
def test_it_bites_one_it_would_seize_then_the_least_wound_then_the_lowest_id(first, second, victim):
    prey = automaton(first[0], 1, 3, first[1]), automaton(second[0], 1, 5, second[1])
    blight("creep", 1, 4)
    assert turn() == [(prey[victim], 2)]


def test_a_pawl_holds_a_spore_for_nothing():
    pawl, spore = automaton("pawl", 1, 5), blight("spore", 1, 4)
    assert turn() == [(pawl, 0)]
    assert at(spore) == (1, 4)


@pytest.mark.parametrize(
    ("kind", "start", "end"),
    [("canker", 5, 3), ("creep", 5, 2), ("creep", 7, 10), ("creep", 6, 3), ("spore", 1, 12), ("spore", 12, 12)],
)
def test_it_climbs_to_the_best_rank_and_clockwise_of_the_aim_in_a_tie(kind, start, end):
    climber = blight(kind, 1, start)
    turn()
    assert at(climber) == (1, end)


def test_it_aims_where_the_gate_next_opens():
    put(Clock(1))
    spore = blight("spore", 1, 2)
    turn(Ring((12,), bridge_step=4, bridge_every=2), SHUT)
    assert at(spore) == (1, 4)


def test_a_path_ends_beside_a_running_automaton_with_no_bite():
    automaton("hammer", 2, 4)
    spore = blight("spore", 1, 5)
    assert turn(SHUT, Ring((4,))) == []
    assert at(spore) == (1, 4)


def test_a_seized_automaton_is_a_wall_and_it_never_goes_outward():
    automaton("hammer", 1, 1, winding=0)
    spore = blight("spore", 1, 2)
    assert turn(SHUT, Ring((2, 12))) == []
    assert at(spore) == (1, 2)


def test_it_goes_away_from_the_aim_to_reach_a_bridge():
    creep = blight("creep", 2, 1)
    turn(SHUT, Ring((3,)))
    assert at(creep) == (1, 3)


def test_the_best_ranked_acts_first_and_the_rest_see_what_it_did():
    put(machine())
    automaton("hammer", 1, 4, winding=1), blight("spore", 1, 5), blight("canker", 1, 3)
    events = run_alone(BlightSystem, ends_tick=True).events
    round_the_back = Climbed(2, ((1, 5), (1, 6), (1, 7), (1, 8)))
    assert [event for event in events if isinstance(event, Bit | Climbed)] == [Bit(3, 1, 1), round_the_back]


def test_passing_the_gate_ends_the_turn():
    first, second = blight("spore", 1, 2), blight("spore", 1, 7)
    assert turn(OPEN, SHUT) == [("lost", "gate")]
    assert (at(first), at(second)) == ((0, 12), (1, 7))


def test_the_system_reports_each_climb():
    put(machine())
    blight("spore", 1, 2)
    assert run_alone(BlightSystem, ends_tick=True).events == [Climbed(1, ((1, 2), (1, 1), (1, 12)))]
