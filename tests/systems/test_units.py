import esper

from components.machine import Crust, Place, Unit
from components.plate import Piece
from components.position import Automaton, Blight
from components.tables import AutomatonKind, BlightKind, PieceKind
from systems.units import describe, heading, muster
from tests.support.tiny import at, winding


def test_muster_gives_ids_in_turn_and_each_kind_its_strength():
    pawl, canker = muster(AutomatonKind.PAWL, Place(1, 2), 3), muster(BlightKind.CANKER, Place(2, 7))
    assert [esper.component_for_entity(each, Unit) for each in (pawl, canker)] == [Unit(1, "pawl"), Unit(2, "canker")]
    assert (at(pawl), winding(pawl), esper.component_for_entity(canker, Crust).left) == ((1, 2), 3, 4)


def test_automata_face_outward_and_blight_inward():
    assert [heading(AutomatonKind.HAMMER, sector) for sector in (12, 3, 7.5)] == [0, 90, 225]
    assert [heading(BlightKind.SPORE, sector) for sector in (12, 3, 6)] == [180, 270, 0]


def test_describe_names_any_piece():
    pawl, place = AutomatonKind.PAWL, Place(1, 2)
    assert describe(Automaton(1, pawl, place, 3)) == "Pawl at ring 1, sector 2: winding 3 of 6"
    assert describe(Automaton(1, pawl, place, 0)) == "Pawl at ring 1, sector 2: seized"
    assert describe(Blight(2, BlightKind.CREEP, place, 1)).startswith("Creep at ring 1, sector 2: crust 1 of 2")
    assert describe(Piece(PieceKind.BAR, (0, 7))) == "Bar on a1, a2"
