from components.events import Ticked, Turned
from components.level import Ring
from systems.clockwork import ClockworkSystem
from systems.lookup import put
from tests.support.tiny import at, automaton, blight, machine, run_alone


def test_a_ring_carries_its_pieces_when_the_new_tick_is_due():
    put(machine(Ring((12,), turn=-2), Ring((12,), turn=1, turn_every=2)))
    hammer, spore = automaton("hammer", 1, 1, winding=0), blight("spore", 2, 12)
    assert run_alone(ClockworkSystem, ends_tick=True).events == [Ticked(1), Turned(1, -2)]
    assert (at(hammer), at(spore)) == ((1, 11), (2, 12))
    run_alone(ClockworkSystem, ends_tick=True)
    assert (at(hammer), at(spore)) == ((1, 9), (2, 1))
