import numpy as np
import pytest
from msgspec.structs import replace

from components.events import Ended, Exposed, Laid, Lifted
from components.plate import Piece
from components.tables import CELLS, CLEAR, DARK, Outcome, PieceKind, Reason
from plates.authoring import position_with
from render.rect import Rect
from render.stage.marks import PlateMarks
from render.stage.plate import PlateStage
from systems.exposure import kernel
from tests.render.stage.staging import changed, framed, moves, pixels
from tests.support.tiny import level, plate

PANEL = (300, 400)
LEVEL, START, *_ = next(moves("darkroom-3"))
WANTED, UNWANTED = LEVEL.plate.wanted.index(True), 31


def cell_of(stage, picture, cell):
    x, y, width, height = map(int, stage.locate(cell).inset(3).whole())
    return picture[y : y + height, x : x + width]


def look(cell, units, pieces=()):
    exposure = tuple(units * (each == cell) for each in range(CELLS))
    stage = framed(PlateStage(LEVEL, flat=True), replace(START, exposure=exposure, pieces=pieces), PANEL)
    picture = cell_of(stage, pixels(stage), cell)
    stage.delete()
    return picture


@pytest.mark.parametrize(("flat", "angle"), [(True, (0, 0)), (False, (0, 0)), (False, (130, -40))])
def test_each_cell_is_picked_where_it_is_located(flat, angle):
    stage = PlateStage(LEVEL, flat)
    stage.frame(Rect(900, 60, *PANEL), (1280, 720))
    stage.camera.orbit(*angle)
    stage.advance(10)
    assert [stage.pick(*stage.locate(cell).centre) for cell in range(CELLS)] == list(range(CELLS))
    assert stage.pick(901, 61) is None


def test_the_target_can_be_read_in_grey():
    stage = framed(PlateStage(LEVEL, flat=True), START, PANEL)
    picture = pixels(stage)
    assert tuple(cell_of(stage, picture, cell).mean() < 150 for cell in range(CELLS)) == LEVEL.plate.wanted


def test_one_unit_past_each_line_shows_plainly():
    assert look(WANTED, DARK).mean() < 35 < look(WANTED, DARK - 1).mean()
    assert changed(look(UNWANTED, CLEAR), look(UNWANTED, CLEAR + 1)).mean() > 0.3


@pytest.mark.parametrize("kind", [PieceKind.CRYSTAL, PieceKind.PIP])
def test_a_piece_hides_neither_progress_nor_spoiling(kind):
    for cell, less, more in ((WANTED, DARK // 4, DARK // 2), (UNWANTED, CLEAR, CLEAR + 1)):
        pieces = (Piece(kind, (cell,)),)
        assert (np.abs(look(cell, less, pieces) - look(cell, more, pieces)).max(-1) > 100).sum() > 12


def marked_cells(marks, position=START):
    stage = framed(PlateStage(LEVEL, flat=True), position, PANEL)
    plain = pixels(stage)
    stage.mark(marks)
    difference = changed(pixels(stage), plain)
    stage.delete()
    return {cell for cell in range(CELLS) if cell_of(stage, difference, cell).any()}


def test_a_held_crystal_shows_its_skirt_but_not_on_masked_cells():
    position = position_with(level(plate("a1")), [Piece(PieceKind.PIP, (17,))])
    assert marked_cells(PlateMarks(Piece(PieceKind.CRYSTAL, (31,))), position) == kernel(31).keys() - {17}


def test_cells_about_to_change_are_marked():
    assert marked_cells(PlateMarks(darkens=frozenset({WANTED}), spoils=frozenset({UNWANTED}))) == {WANTED, UNWANTED}


ELBOW = Piece(PieceKind.ELBOW, (8, 9, 16))
LAID = replace(START, pieces=(ELBOW,))


@pytest.mark.parametrize(
    ("before", "event", "after"),
    [
        (START, Laid(ELBOW, None), LAID),
        (LAID, Lifted(ELBOW), START),
        (START, Exposed(3000), replace(START, exposure=(DARK,) * CELLS)),
        (START, Ended(Outcome.WON, Reason.PICTURE), START),
    ],
)
def test_each_event_is_eased_and_ends_in_the_true_picture(before, event, after):
    stage = framed(PlateStage(LEVEL, flat=True), after)
    true = pixels(stage)
    stage.show(before)
    stage.show(after, [event])
    stage.advance(0.08)
    assert changed(pixels(stage), true).any()
    stage.advance(1)
    assert np.array_equal(pixels(stage), true)
