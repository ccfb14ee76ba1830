"""Beams, grinders, bursts and shade, each system alone."""

import esper
import pytest

from components.events import Beamed, Burst, Ground, Shaded
from components.grid import names_of
from components.machine import Grinder, MedalCounts, OrdersUsed, Place
from components.plate import OpenGlass
from components.update import Update
from systems.bursts import BurstSystem
from systems.hazards import HazardSystem
from systems.lookup import put, the
from systems.open_glass import ShadeSystem
from systems.referee import Referee
from tests.support.tiny import SHUT, automaton, blight, crust, machine, piece, run_alone, winding


@pytest.fixture(autouse=True)
def three_shut_rings(tiny_world):
    put(machine(SHUT, SHUT, SHUT))


def of_type(kind, update):
    return [event for event in update.events if type(event) is kind]


def test_a_beam_burns_each_blight_in_its_sector_once_for_each_piece_and_spares_automata():
    put(OpenGlass())
    hammer, scale = automaton("hammer", 1, 12), blight("scale", 2, 12)
    canker, aside = blight("canker", 3, 12), blight("canker", 3, 1)
    for kind, cell in (("crystal", "d1"), ("prism", "d3"), ("salt", "d2"), ("pip", "d4")):
        piece(kind, cell)
    beams = of_type(Beamed, run_alone(HazardSystem))
    assert [(beam.piece.kind, beam.sector, beam.targets) for beam in beams] == [
        ("crystal", 12, (2, 3)),
        ("prism", 12, (2, 3)),
    ]
    assert (winding(hammer), crust(scale), crust(canker), crust(aside)) == (4, 0, 2, 4)


@pytest.mark.parametrize(("cells", "left"), [(("d2", "e2"), [3, 3]), (("d1", "d2"), [3, 4])])
def test_a_needle_throws_one_beam_for_each_wedge_that_it_lies_in(cells, left):
    put(OpenGlass())
    cankers = [blight("canker", 2, 12), blight("canker", 2, 1)]
    piece("needle", *cells)
    run_alone(HazardSystem)
    assert list(map(crust, cankers)) == left


def test_closed_glass_has_no_beams_and_no_shade():
    blight("canker", 1, 12)
    piece("crystal", "d1")
    assert run_alone(HazardSystem).events == run_alone(ShadeSystem).events == []


def test_only_rust_on_ring_1_shades_its_wedge():
    put(OpenGlass())
    blight("spore", 1, 2), blight("spore", 2, 5), automaton("hammer", 1, 7)
    update = run_alone(ShadeSystem)
    assert (names_of(sorted(update.shaded)), update.events) == (("g3", "f4", "g4", "e5"), [Shaded(1, 2)])


def test_a_grinder_wears_anyone_through_armour_and_shell_and_that_is_a_seizure_but_not_paid():
    pawl, scale = automaton("pawl", 1, 1, winding=1, fittings=["plating"]), blight("scale", 2, 2)
    for place in ((1, 1), (2, 2), (3, 3)):
        esper.create_entity(Grinder(Place(*place), 2))
    assert of_type(Ground, run_alone(HazardSystem)) == [Ground(1, (1, 1)), Ground(2, (2, 2))]
    assert (winding(pawl), crust(scale), the(MedalCounts)) == (0, 0, MedalCounts(paid=0, seizures=1))


def test_a_grinder_breaks_the_rest_of_one_that_is_already_seized():
    hammer = automaton("hammer", 1, 1, winding=0)
    esper.create_entity(Grinder(Place(1, 1), 2))
    run_alone(HazardSystem)
    assert esper.component_for_entity(hammer, OrdersUsed).rest_broken
    assert the(MedalCounts).seizures == 0


def test_a_burst_sets_off_others_and_crosses_no_shut_bridge():
    first, _, pawl = blight("blister", 2, 4), blight("blister", 2, 5), automaton("pawl", 2, 6)
    scale, inward = blight("scale", 2, 3), blight("spore", 1, 4)
    update = Update()
    Referee(update).chip(first, 1)
    BurstSystem().process(update)
    assert of_type(Burst, update) == [Burst(1, (2, 4), (2, 4)), Burst(2, (2, 5), (3,))]
    assert (winding(pawl), crust(scale), crust(inward), update.bursting) == (2, 0, 1, [])
