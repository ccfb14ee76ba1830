"""Finishing a level, by clicks and keys."""

import pytest
from msgspec import structs

from betafite.drafts.document import LevelDocument
from betafite.drafts.machine_edits import units_of
from betafite.drafts.review import ProofStatus
from components.grid import indices
from components.level import Phase, StartingBlight
from components.machine import Place
from plates.campaign import level_path
from plates.level_files import read_level
from tests.support.made_up_language import faults_on_screen, in_made_up_language


def test_one_button_tightens_the_budgets(author, layout_only):
    me = author().edit(mode="darkroom")
    me.click("tighten")
    assert "Prove the level first" in me.message
    me.click("d5", ("preset", 12), "tighten")
    plate = me.review.level.plate
    assert (plate.night, plate.dose, plate.lays) == (11.8, 11.8, 1) and me.review.status is ProofStatus.PROVEN


def test_the_dialog_answers_in_a_worker_and_shows_any_win(author):
    me = author().edit(mode="darkroom")
    me.click("d5", ("pip limit", 1), "finish")
    dialog, history = me.screen, list(me.editor.controller.document.past)
    assert "trying…" in me.words()
    me.wait_for(lambda: not dialog.unanswered)
    for words in ("Doing nothing loses", "Greedy play wins", "Crystal needed", "Pip not needed"):
        assert words in me.words()
    for button in (("watch", 0), ("without", "pip")):
        me.click(button)
        me.wait(5)
        me.press("ENTER")
        assert me.screen.stages.shown.won
        me.press("ESCAPE")
    me.click("close")
    assert me.screen is me.editor and me.editor.controller.document.past == history


def test_the_dialog_fits_in_a_longer_language_with_large_text(author, tmp_path):
    with in_made_up_language(tmp_path):
        me = author(size=(1024, 600), text_scale=2.0).edit(mode="darkroom")
        me.click("d5")
        me.press("F")
        me.wait_for(lambda: not me.screen.unanswered)
        assert faults_on_screen(me) == []


def test_a_selection_is_dragged_over_a_piece_as_one_step(author, layout_only):
    me = author().edit(mode="darkroom")
    me.click("b2", "b5", "select")
    before = me.draft
    me.drag("a1", "c3")
    me.button("b2", True)
    for cell in ("b4", "b5", "b8"):
        me.hover(cell)
    me.button("b8", False)
    assert me.draft.phases == (Phase(3.0, ("b5", "b8")),) and me.review.status is ProofStatus.PROVEN
    me.press("Z")
    me.rebuilt()
    assert me.draft == before and not me.editor.page.selection.cells


def test_a_selection_by_keys(author, layout_only):
    me = author().edit(mode="darkroom")
    me.click("brush", "d5", "e5", "a1")
    me.press("V", "V", "V", "X", "RIGHT", "X", "RIGHT", "RIGHT", "UP")
    assert me.draft.picture == set(indices(["a1", "f4", "g4"]))
    me.press("RIGHT")
    assert "no room" in me.message
    me.press("ESCAPE", "CTRL+A", "DOWN")
    assert me.draft.picture == set(indices(["a2", "f5", "g5"]))


def test_several_pieces_of_a_machine_move_together(author, layout_only):
    me = author().edit(mode="escapement")
    me.editor.controller.set(machine=structs.replace(me.draft.machine, blight=(StartingBlight("spore", (2, 12)),)))
    me.press("CTRL+A")
    me.drag(Place(1, 4), Place(1, 6))
    assert list(units_of(me.draft.machine)) == [(1, 6), (2, 2)]
    me.click(Place(2, 7))
    assert "no room" in me.message
    me.click(Place(1, 6), Place(1, 9))
    assert list(units_of(me.draft.machine)) == [(1, 6), (1, 9)]


@pytest.fixture
def following(author, tmp_path, layout_only):
    me = author().edit(path := tmp_path / "My fight.toml", mode="escapement")
    me.click("save")
    assert read_level(path).title == "My fight"

    def rewrite(old, new):
        path.write_text(path.read_text().replace(old, new))
        me.wait(1)

    return me, rewrite


def test_the_file_is_followed_through_a_mistake(following):
    me, rewrite = following
    rewrite("hour = 10", "hour = oops")
    assert "can’t be read" in me.message and me.draft.machine.hour == 10
    rewrite("oops", "7")
    assert me.draft.machine.hour == 7 and not me.editor.controller.document.unsaved
    me.editor.controller.document.path.unlink()
    me.wait(1)
    assert "is gone" in me.message and me.editor.controller.document.unsaved


def test_a_clash_is_asked_about_and_either_answer_can_be_undone(following):
    me, rewrite = following
    me.click(("hour", 1))
    rewrite("hour = 10", "hour = 7")
    me.click("take theirs")
    assert me.draft.machine.hour == 7
    me.press("Z")
    assert me.draft.machine.hour == 11


def test_the_machine_tab_shows_the_wedges_of_open_glass(author):
    me = author().edit(mode="vigil")
    editor = me.editor.controller
    editor.switch_to(LevelDocument.opened(level_path("lamplighter"), as_copy=True))
    me.rebuilt()
    closed = me.editor.page.stage.image()
    editor.set(open=True)
    me.rebuilt()
    assert me.editor.page.stage.image() != closed
    me.hover(Place(1, 7))
    assert "shade wedge VII" in me.words()
