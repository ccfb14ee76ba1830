import esper

from components.machine import Clock
from systems.lookup import put
from systems.spawning import SpawningSystem, wave_at
from tests.support.tiny import automaton, blight, machine, run_alone


def arrivals(tick):
    put(Clock(tick))
    return [(event.unit, event.kind, event.at) for event in run_alone(SpawningSystem, ends_tick=True).events]


def test_waves_come_in_turn_and_the_last_repeats():
    waves = machine(spawn_every=2, waves=(("spore",), ("creep",)))
    assert [wave_at(waves, tick) for tick in range(7)] == [(), (), ("spore",), (), ("creep",), (), ("creep",)]


def test_the_search_goes_round_from_after_the_vent_last_used():
    put(machine(vents=(9, 1, 5), waves=(("spore",), ("creep", "canker", "spore"))))
    assert arrivals(1) == [(1, "spore", (2, 9))]
    automaton("hammer", 2, 1)
    assert arrivals(2) == [(3, "creep", (2, 5))]


def test_one_dropped_at_the_cap_takes_no_id():
    put(machine(vents=(1, 2, 3), cap=2, waves=(("spore", "creep"),)))
    old = blight("canker", 1, 1)
    assert arrivals(1) == [(2, "spore", (2, 1))]
    esper.delete_entity(old, immediate=True)
    assert arrivals(2) == [(3, "spore", (2, 2))]
