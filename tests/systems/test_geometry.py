from components.level import Ring
from systems.geometry import angle, topology
from tests.support.tiny import OPEN, machine


def test_an_angle_is_the_shorter_way_round():
    assert [angle(1, sector) for sector in range(1, 13)] == [0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


def test_a_wheel_moves_on_at_each_line_up_and_is_shut_between():
    wheels = machine(OPEN, Ring((1, 5), bridge_step=-2, bridge_every=2, bridge_first=1))
    assert [topology(wheels, tick).bridges[1] for tick in range(5)] == [set(), {1, 5}, set(), {11, 3}, set()]


def test_an_open_bridge_makes_neighbours_but_only_blight_may_use_the_gate():
    shape = topology(machine(OPEN, OPEN), 0)
    assert set(shape.neighbours[1, 12]) == {(1, 11), (1, 1), (2, 12)}
    assert set(shape.climbs[1, 12]) == {(1, 11), (1, 1), (0, 12)}
