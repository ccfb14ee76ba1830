import esper

from components.grid import CELL_NAMES
from components.plate import Glass, Masked
from systems.cells import new_cells
from systems.lookup import the
from systems.masking import MaskingSystem, apply_masks
from tests.support.tiny import piece, run_alone


def masked():
    return {CELL_NAMES[the(Glass).cells.index(cell)] for cell, _ in esper.get_component(Masked)}


def test_apply_masks_works_afresh():
    new_cells()
    bar = piece("bar", "a1", "b1")
    piece("crystal", "c3")
    apply_masks()
    assert masked() == {"a1", "b1"}
    esper.delete_entity(bar, immediate=True)
    piece("bar", "b1", "b2")
    apply_masks()
    assert masked() == {"b1", "b2"}


def test_the_system_masks_what_was_just_laid():
    new_cells()
    piece("pip", "g10")
    run_alone(MaskingSystem)
    assert masked() == {"g10"}
