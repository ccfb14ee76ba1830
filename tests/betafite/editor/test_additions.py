"""What format 2 adds, and pictures from images, worked by clicks and keys."""

import pytest
from PIL import Image, ImageDraw

from betafite.drafts.review import ProofStatus
from components.grid import indices, target_of
from components.level import Phase
from components.tables import Fitting, Goal, Mode
from plates.level_files import read_level
from plates.proofs import verify
from tests.support.made_up_language import faults_on_screen, in_made_up_language

SMALL = {"size": (1024, 600), "text_scale": 2.0}


@pytest.fixture
def image(tmp_path):
    """Two black cells and a grey one."""
    drawn = Image.new("L", (70, 100), 255)
    for box, tone in (((10, 10, 19, 19), 0), ((50, 70, 59, 79), 0), ((30, 40, 39, 49), 200)):
        ImageDraw.Draw(drawn).rectangle(box, tone)
    drawn.save(path := tmp_path / "луна.png")
    return path


def test_a_salt_level_is_made_by_mouse(author, layout_only):
    me = author().edit(mode="darkroom")
    me.click("old brush")
    me.drag("b2", "d2")
    assert me.review.status is ProofStatus.REFUSED
    me.click("solve")
    assert "still the old one" in me.message and me.screen is me.editor
    me.click("flaw", "a9", "salt", "a9")
    assert "flaw" in me.message and not me.draft.phases
    me.click("d2", "prism", "f5", "needle", "needle", "c8", "save", "ok")
    level = read_level(me.editor.controller.document.path)
    assert level.plate.solution == (Phase(3.0, prisms=("f5",), needles=(("c8", "c9"),), salts=("d2",)),)
    assert level.plate.target == target_of(indices(["b2", "c2", "f5", "c8", "c9"])) and verify(level)
    assert (level.format, level.plate.flaws, level.plate.old) == (2, ("a9",), target_of(indices(["b2", "c2", "d2"])))


def test_a_flaw_under_a_piece_breaks_the_proof_and_says_so(author):
    me = author().edit(mode="darkroom")
    me.click("d5", "flaw", "d5")
    assert me.review.status is ProofStatus.BROKEN and "No piece may lie on a flaw: d5" in me.words()


def test_a_fight_to_clear_is_made_by_mouse(author):
    me = author().edit(mode="escapement")
    me.click("goal")
    assert "stand some on the machine" in me.words()
    me.click("nest", (2, 3), "grinder", (2, 3), (2, 7), (2, 7))
    assert "a nest on a grinder" in me.words()
    me.click("move", (1, 4), "fittings", *list(Fitting)[:4], Fitting.BEARINGS, Fitting.TONGS, "done")
    machine = me.review.level.machine
    assert (machine.goal, machine.grinders) == (Goal.CLEAR, ((2, 3),))
    assert machine.automata[0].fittings == ("ratchet", "flywheel", "tongs")


def test_open_glass_is_made_with_the_keyboard_alone(author, layout_only):
    me = author(**SMALL).edit()
    me.tab_to(Mode.VIGIL)
    me.press("ENTER", "X")
    for key in ("fittings", Fitting.TONGS, "done"):
        me.tab_to(key)
        me.press("ENTER")
    me.press("ESCAPE", "V", "V", "V", "RIGHT", "X", "B", "V", "X", *["V"] * 9, "UP", "X", "V", "UP", "X")
    me.tab_to("open glass")
    me.press("ENTER")
    level = me.review.level
    assert (level.machine.automata[0].fittings, level.machine.grinders) == (("tongs",), ((1, 5),))
    assert (level.plate.open, level.plate.prisms, level.plate.flaws) == (True, 1, ("d3",))
    assert level.plate.old == target_of(indices(["d4"]))


def test_an_image_is_fitted_solved_and_never_saved_over(author, image):
    me, before = author().edit(image), image.read_bytes()
    assert me.screen.cells == set(indices(["b2", "f8"]))
    me.click("threshold")
    me.type("10")
    me.click("use and solve")
    me.await_search()
    assert me.review.status is ProofStatus.PROVEN and me.draft.picture == set(indices(["b2", "d5", "f8"]))
    me.click("save")
    me.type(str(image))
    assert "is a picture" in me.words() and image.read_bytes() == before
    me.press("CTRL+A")
    me.type("moon")
    assert read_level(me.app.saves.levels_folder / "moon.toml").title == "moon"


def test_open_takes_an_image_whose_crop_can_be_changed_later(author, image, layout_only):
    me = author(**SMALL).edit(mode="darkroom")
    me.click("d5")
    me.press("CTRL+O")
    me.click("path")
    me.type(str(image))
    me.press("ESCAPE")
    assert me.draft.picture == {31}
    me.press("CTRL+O")
    me.click("path")
    me.type(str(image))
    me.tab_to("use")
    me.press("ENTER")
    assert me.editor.controller.autosaves.entries[0].draft.picture == {31}
    me.tab_to("refit")
    me.press("ENTER")
    me.tab_to("down")
    me.press(*["RIGHT"] * 10)
    me.tab_to("use")
    me.press("ENTER")
    assert me.draft.picture == set(indices(["b1", "f7"]))


def test_the_nearest_picture_is_offered_and_no_dialog_shows_english(author, image, tmp_path):
    with in_made_up_language(tmp_path):
        me = author().edit(image)
        faults = faults_on_screen(me)
        me.click("use", "lays limit")
        me.type("1")
        me.click("solve")
        me.wait_for(lambda: me.control("use"))
        faults += faults_on_screen(me)
        me.click("use")
        assert len(me.draft.picture) == 1 and me.review.status is ProofStatus.PROVEN
        me.click("new", "escapement", (1, 4), "fittings")
        assert faults + faults_on_screen(me) == []
