import esper

from components.machine import Place, Unit
from components.plate import Piece
from components.tables import AutomatonKind, BlightKind, PieceKind
from components.traits import Crust
from ecs.snapshots import snapshot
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
    def told(*made):
        muster(*made)
        return str(describe(max(snapshot().units, key=lambda unit: unit.id)))

    assert told(AutomatonKind.PAWL, Place(1, 2), 3) == "The pawl at ring 1, sector II: winding 3 of 6"
    assert told(AutomatonKind.PAWL, Place(1, 3), 0) == "The pawl at ring 1, sector III: seized"
    assert told(BlightKind.CREEP, Place(1, 4)) == "The creep at ring 1, sector IV: crust 2 of 2, climbs 3, bites for 2"
    assert str(describe(Piece(PieceKind.BAR, (0, 7)))) == "The bar on a1 a2"
