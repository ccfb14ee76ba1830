from random import Random

import pytest
from msgspec import structs

from betafite.generator.aiming import Aim
from betafite.generator.machines import PLAIN_BLIGHT, Member, draw_site
from betafite.generator.mark_orders import MarkOrders
from betafite.generator.vigil_pictures import PlateTerms, draw_print
from betafite.solver.effort import Effort
from betafite.solver.fight.simulator import Simulator
from components.level import new_level
from components.tables import AutomatonKind, PieceKind
from ecs.world import World
from systems.open_glass import beam_sectors

CREW = (Member(AutomatonKind.HAMMER), Member(AutomatonKind.LANCER))
TRAY = {PieceKind.CRYSTAL: 1, PieceKind.NEEDLE: 1}


def aimed(seed):
    rng = Random(seed)
    picture, schedule = draw_print(rng, TRAY, PlateTerms(titles=("The flag", "The mushroom")), Effort())
    plate, site = structs.replace(picture.plate, open=True), draw_site(rng, CREW, 3, 21, grinders=0, nest=False)
    orders = MarkOrders(plate, World(new_level(plate=plate, machine=site.machine)).snapshot(), schedule)
    aim = Aim(rng, site, orders, PLAIN_BLIGHT)
    return orders, aim.boards, aim.machine(rng, opening=6, pressure=0)


def crust_left(machine, boards):
    """Of the blight at the start, after five ticks of beams in which the automata do nothing."""
    simulator = Simulator(structs.replace(machine, waves=((),)))
    position = simulator.world.snapshot()
    with simulator.world:
        for board in boards[:5]:
            if not position.ended:
                beams = tuple(sorted(sector for piece in board for sector in beam_sectors(piece)))
                position = simulator.end_tick(position, beams)[0]
    return sum(each.crust for each in position.blight)


@pytest.mark.parametrize("seed", range(4))
def test_the_rust_walks_into_the_beams_of_its_own_order_and_not_of_the_obvious_ones(seed):
    orders, boards, machine = aimed(seed)
    assert len(boards) <= orders.ticks
    assert len(machine.blight) >= 4
    assert crust_left(machine, boards) < min(crust_left(machine, orders.boards(each)) for each in orders.obvious)


def test_an_order_that_leaves_a_mark_out_does_not_fit():
    orders = aimed(0)[0]
    order = orders.shuffled(Random(0))
    assert orders.beams(order)
    assert not orders.beams(order[1:])
