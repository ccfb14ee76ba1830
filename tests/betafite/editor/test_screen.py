"""The editor, worked by clicks and keys."""

import random
import shutil
from pathlib import Path

import pytest

from betafite.drafts.machine_edits import units_of, with_ring_count
from betafite.drafts.review import ProofStatus
from components.commands import Lay, Run
from components.grid import indices
from components.level import Phase, Ring
from components.tables import AutomatonKind, BlightKind, Mode, PieceKind
from plates.campaign import shipped
from plates.level_files import read_level
from plates.proofs import verify
from tests.support.cases import CASES
from tests.support.command import betafite


@pytest.fixture
def ground(tmp_path):
    return shutil.copy(CASES / "levels" / "give-ground.toml", tmp_path / "ground.toml")


def test_a_solution_laid_out_by_mouse_becomes_a_level_in_the_gallery(author):
    me = author().edit(mode="darkroom")
    me.click("b3", "e3")
    me.drag("e3", "f3")
    me.click(("preset", 12), "pip", "g3")
    assert me.draft.phases == (Phase(12.0, ("b3", "f3"), (("g3",),)),)
    assert all(said in me.words() for said in ("Proven", "9 cells dark", "crystal ×2, pip ×1", "friskets save g3"))
    me.click("details", "title", "keys", ("key", "capital"), ("key", "o"), ("key", "?"), ("key", "k"), "ok", "done")
    me.click("save", "ok")
    level = read_level(me.app.saves.levels_folder / "o-k.toml")
    assert level.title == "O?k" and verify(level)["lays"] == 3
    assert me.app.saves.draft() is None
    me.click("menu", "levels")
    assert "O?k" in me.words()


def test_a_painted_picture_is_solved_and_a_stroke_is_one_undo(author):
    me = author().edit(mode="darkroom")
    me.click("brush", "d8")
    me.drag("b3", "f3")
    assert me.draft.picture == set(indices(["b3", "c3", "d3", "e3", "f3", "d8"]))
    me.click("undo")
    assert me.draft.picture == set(indices(["d8"]))
    me.click("redo", "solve")
    me.await_search()
    assert me.review.status is ProofStatus.PROVEN and me.review.level.plate.crystals <= 2
    me.click("a10")
    assert "Proof broken" in me.words() and "Missed: a10" in me.words()


def test_a_win_in_test_play_proves_a_picture(author):
    me = author().edit(mode="darkroom")
    me.click("brush", "c4", "play")
    me.give(Lay(PieceKind.CRYSTAL, ("c4",)))
    me.give(Run(3.0))
    me.wait(1)
    assert me.screen is me.editor and me.draft.phases == (Phase(3.0, ("c4",)),)
    assert me.app.saves.resume() is None


def test_a_machine_is_set_by_mouse(author):
    me = author().edit(mode="escapement")
    me.click(("rings", 1), "lancer", (2, 7), ("winding", 1), "canker", (3, 3), "spore", (3, 5), (3, 5))
    me.click("vent", (3, 9), (3, 7), "bridge", (1, 6), (3, 10), ("turn", -1), ("bridge_every", 1))
    me.drag((3, 3), (3, 2))
    me.click((1, 4), primary=False)
    me.click("add wave", ("canker count", 1), ("cap", 1), ("spawn_every", 1), "hour", ("key", "7"), "ok")
    machine = me.draft.machine
    assert [ring.bridges for ring in machine.rings[:2]] == [(6,), (2, 6, 10)]
    assert machine.rings[2] == Ring((4, 8, 12, 10), bridge_step=1, bridge_every=2, turn=-1)
    assert [(each.kind, each.at, each.winding) for each in machine.automata] == [("lancer", (2, 7), 5)]
    assert [(each.kind, each.at) for each in machine.blight] == [("canker", (3, 2))]
    assert machine.waves == (("spore",), ("spore", "canker"), ("creep",))
    assert (machine.vents, machine.cap, machine.spawn_every, machine.hour) == ((1, 5, 7), 5, 3, 7)
    me.click((2, 7), primary=False)
    assert me.draft.machine == machine and "at least one running" in me.message


def test_an_edit_breaks_a_proof_and_playing_mends_it(author, ground):
    me = author().edit(ground)
    proof = me.draft.proof
    me.click(("hour", 1))
    assert "Proof broken" in me.words() and "short of a win" in me.words()
    me.click(("hour", -1), ("hour", -1))
    me.editor.controller.set(proof=())
    me.click("play")
    for command in proof[:-1]:
        me.give(command)
    me.click("back")
    assert me.draft.proof == proof[:-1] and me.review.status is ProofStatus.PROVEN


def test_a_vigil_is_edited_in_ticks_and_keeps_seconds(author):
    me = author().edit(mode="vigil")
    me.press("B", "X")
    me.click(("preset", 12))
    assert "4 ticks, and a dose of 4" in me.words() and "12 s" not in me.words()
    for key in ("night limit", "dose limit"):
        me.click(key)
        me.type("7")
    assert me.draft.fixed == {"night": 21, "dose": 21}


def test_a_vigil_is_made_with_the_keyboard_alone(author):
    me = author(size=(1024, 600), text_scale=2.0).edit()
    me.tab_to(Mode.VIGIL)
    me.press("ENTER", "X", "RIGHT", "X", "B", "X")
    me.tab_to("seconds")
    me.press("RIGHT", "ENTER")
    me.type("nan")
    assert "Give a number from 1" in me.words()
    me.press("CTRL+A")
    me.type("4")
    me.tab_to("details")
    me.press("ENTER")
    me.tab_to("lesson")
    me.press("SPACE")
    me.app.text(" ")
    me.wait(0.1)
    me.app.text("Жди и жи")
    me.press("LEFT", "Z", "SPACE")
    me.type("д")
    me.press("ESCAPE", "ESCAPE", "H")
    me.await_search()
    me.press("CTRL+S")
    me.type("night")
    level = read_level(me.app.saves.levels_folder / "night.toml")
    assert level.notes == {"lesson": "Жди и жди"} and level.machine.automata[0].at == (1, 5)
    assert level.plate.target.count("#") == 5 and verify(level)


def test_unsaved_work_outlasts_a_crash_and_the_opening_of_other_files(author, ground):
    first = author().edit(mode="darkroom")
    first.click("d5", "open", next(iter(shipped().values())).path, "new", "escapement", ("cap", 1))
    second = author().edit(ground)
    second.click("not now", ("hour", 1), "save")
    third = author().edit()
    third.click(("unsaved", 0))
    assert third.draft == first.draft and third.draft.machine.cap == 5
    third.click("open", ("unsaved", 0))
    assert third.draft.picture == {31}
    third.click("open", ("discard", 0), "cancel")
    assert len(third.editor.controller.autosaves.entries) == 1
    third.click(("discard", 0), "confirm")
    assert [document.draft for document in author().edit().editor.controller.autosaves.entries] == [third.draft]


def test_a_file_that_changed_on_disk_is_not_replaced_unasked(author, ground):
    author().edit(ground).click(("hour", -1))
    ground.write_text(theirs := ground.read_text() + "# Theirs.\n")
    me = author().edit()
    me.click(("unsaved", 0), "save")
    assert "has changed on disk" in me.words()
    me.press("ENTER")
    assert ground.read_text() == theirs
    me.click("save", "confirm")
    assert read_level(ground).machine.hour == 9 and ground.read_text().startswith("# Shoving")


def test_save_as_asks_before_it_replaces_a_file(author, ground):
    me, before = author().edit(mode="escapement"), ground.read_text()
    me.click("save")
    me.type(str(ground))
    assert "is there already" in me.words()
    me.press("ESCAPE")
    assert ground.read_text() == before


def test_a_copy_of_a_shipped_level_is_saved_among_the_players_own(author):
    me, original = author().edit(), next(iter(shipped().values())).path
    me.click("open", original, "save", "ok")
    assert me.editor.controller.document.path.parent == me.app.saves.levels_folder
    assert read_level(me.editor.controller.document.path) == read_level(original)


def test_a_file_that_is_not_there_yet_is_where_the_new_level_goes(author, tmp_path):
    author().edit(tmp_path / "later.toml", "escapement").press("CTRL+S")
    assert read_level(tmp_path / "later.toml").mode is Mode.ESCAPEMENT


def test_a_bad_file_is_refused_and_never_saved_over(author, ground, tmp_path):
    (bad := tmp_path / "bad.toml").write_text("title = ")
    me = author()
    refused = betafite("edit", bad)
    assert refused.status == 2 and "line 1" in refused.err
    me.edit(bad)
    assert "bad.toml: line 1" in me.app.notices[0] and me.editor.controller.document.path is None
    me.click("open", "path")
    me.type(str(bad))
    assert "not TOML" in me.words()
    me.press("CTRL+A")
    me.type(str(ground))
    assert me.screen is me.editor and me.draft.title == "Give ground"


def test_the_glass_shows_the_target_that_it_was_last_given(author):
    me = author(size=(640, 400)).edit(mode="darkroom")
    me.click("d5", "add phase", "d5", "b2", ("phase", 0))
    me.screenshot()
    fresh = type(me.editor.page.stage)(me.review.level, flat=True)
    stage = me.editor.page.stage
    fresh.frame(me.control("plate").rect, me.app.size)
    fresh.show(me.editor.page.shown)
    assert fresh.image().tobytes() == stage.image().tobytes()


@pytest.mark.parametrize("mode", [Mode.DARKROOM, Mode.VIGIL])
def test_whatever_is_pressed_undo_leads_back_and_the_level_can_be_saved(mode, author, tmp_path, layout_only):
    me, dice = author().edit(mode=mode), random.Random(mode)
    start = me.draft
    for _ in range(120):
        shown = [each for each in me.app.build().controls if each.visible.height and each.id not in ("solve", "play")]
        if dice.random() < 0.4:
            me.press(dice.choice(["X", "X", "V", "T", "N", "B", "Z", "Y", "LEFT", "UP", "DOWN"]))
        else:
            me.click(dice.choice(shown).id)
        while me.screen is not me.editor:
            me.press("ESCAPE")
    if me.draft.picture in (set(), me.draft.old_picture):  # Such a plate is no level.
        me.editor.controller.set(painted=me.draft.old_picture ^ {0})
    document = me.editor.controller.document
    document.save(tmp_path / "any.toml")
    assert read_level(document.path) == document.level_with_notes() and len(document.past) > 10
    me.press(*["Z"] * len(document.past))
    assert me.draft == start


def test_a_crystal_that_a_file_lists_twice_does_not_multiply(author, tmp_path):
    phases = "".join(f"[[plate.solution]]\nseconds = 3\ncrystals = {cells}\n" for cells in (["f8"], ["b2", "b2"]))
    (path := tmp_path / "twice.toml").write_text(f'format = 1\ntitle = "Twice"\n{phases}')
    me = author().edit(path)
    for cell in ("c5", "d5", "e5"):
        me.hover(cell)
    me.click("d5")
    assert [phase.crystals for phase in me.draft.phases] == [("f8",), ("b2", "d5")]


def test_an_undo_ends_the_stroke_that_it_takes_back(author):
    me = author().edit(mode="darkroom")
    me.click("brush")
    me.button("a1", down=True)
    me.press("Z")
    me.button("c1", down=False)
    assert not me.draft.picture


@pytest.mark.parametrize("mode", Mode)
def test_building_changes_nothing_even_when_the_draft_has_moved_on(author, mode):
    me = author().edit(mode="darkroom")
    me.editor.controller.set(mode=mode, phases=(Phase(3.0, ("d5",)),))
    me.forget_pictures()  # The atlas that other tests have left may be nearly full.
    ui, page = me.rebuilt(), me.editor.page
    me.editor.controller.set(mode=Mode.VIGIL, machine=with_ring_count(me.draft.machine, 4), painted=frozenset({0}))
    parts = me.editor, me.editor.controller, page, page.stage
    before = [dict(vars(each)) for each in parts]
    me.editor.build(ui)
    for part, attributes in zip(parts, before, strict=True):
        assert [name for name, value in vars(part).items() if value is not attributes.get(name)] == []


def test_solve_and_save_in_the_editor_prove_both_files(author, tmp_path):
    hurried, dots = (
        Path(shutil.copy(CASES / "faults" / f"{name}.toml", tmp_path))
        for name in ("editor-says-unwinnable", "only-the-alternative-wins")
    )
    me = author().edit(hurried)
    me.click("solve")
    me.await_search()
    me.click("save")
    assert verify(read_level(hurried)) == {"seconds": 3, "dose": 9, "lays": 3, "winding": 3}
    me.edit(dots)
    assert "Proven" in me.words() and "alternative" in me.words() and "leaves out" not in me.words()
    me.click("save")
    assert verify(read_level(dots))["seconds"] == 3


def test_every_kind_in_the_tables_has_a_tool_and_every_rust_a_place_in_the_waves(author, layout_only):
    me = author().edit(mode="escapement")
    for kind in (*AutomatonKind, *BlightKind):
        me.click(kind, (2, 7))
        assert units_of(me.draft.machine)[2, 7].kind is kind
    me.click(*[(f"{kind} count", 1) for kind in BlightKind])
    assert me.draft.machine.waves[0] == (BlightKind.SPORE, *BlightKind)
