"""The editor in a made-up language: no English, and nothing clipped."""

import pytest
from msgspec import structs

from betafite.drafts.document import LevelDocument
from betafite.drafts.draft import FIRST_MACHINE, Draft
from components.commands import Lay, Run, Step, Tick
from components.grid import target_of
from components.level import Phase
from components.machine import Place
from components.tables import MINERALS, AutomatonKind, BlightKind, Goal, Mode, PieceKind
from plates.campaign import level_path
from tests.support.made_up_language import faults_on_screen, in_made_up_language

LAMPS = Phase(12.0, ("b3", "f3"), (("g3",),))
DOT = Phase(3.0, ("d5",))
QUIET = structs.replace(FIRST_MACHINE, waves=((),) * 7, hour=2)
STATES = [
    Draft(Mode.VIGIL),
    Draft(Mode.DARKROOM, painted=frozenset({3})),
    Draft(Mode.DARKROOM, phases=(LAMPS,)),
    Draft(Mode.DARKROOM, phases=(Phase(5.0, ("d5",), (("a1",),)),)),
    Draft(Mode.DARKROOM, phases=(Phase(1.0),), painted=frozenset({3})),
    Draft(Mode.DARKROOM, phases=(DOT, Phase(9.0, ("d5",))), painted=frozenset({31})),
    Draft(Mode.DARKROOM, phases=(DOT,), fixed={"night": 2}),
    Draft(Mode.DARKROOM, phases=(DOT,), fixed={"crystal": 0}),
    Draft(Mode.DARKROOM, phases=(DOT,), flaws=("d5",)),
    Draft(Mode.DARKROOM, phases=(DOT,), flaws=("a1",), fixed={"crystal": 0}),
    Draft(Mode.DARKROOM, old=target_of({3})),
    Draft(Mode.ESCAPEMENT, machine=structs.replace(FIRST_MACHINE, goal=Goal.CLEAR, spawn_every=1, grinders=((2, 1),))),
    Draft(Mode.ESCAPEMENT, proof=(Tick(),) * 10),
    Draft(Mode.ESCAPEMENT, proof=(Step(1, (2, 12)),)),
    Draft(Mode.ESCAPEMENT, machine=QUIET, proof=(Tick(),), alternatives=((Tick(),), (Tick(),) * 2)),
]


@pytest.fixture
def me(author, tmp_path):
    with in_made_up_language(tmp_path):
        yield author()


def seen_after(me, *clicks):
    """The faults that show after each click."""
    faults = set()
    for what in clicks:
        me.click(what)
        faults.update(faults_on_screen(me))
    return sorted(faults)


@pytest.mark.parametrize(("name", "keys"), [("two-lamps", []), ("all-hands", []), ("lamplighter", ["B"])])
def test_each_page_with_its_tips(me, name, keys):
    me.edit(mode="darkroom").editor.controller.switch_to(LevelDocument.opened(level_path(name), as_copy=True))
    me.press(*keys)
    faults = set(faults_on_screen(me))
    for control in {each.tip: each for each in me.app.build().controls if each.tip and each.visible.height}.values():
        me.app.mouse_move(*control.visible.centre)
        faults.update(faults_on_screen(me))
    assert sorted(faults) == []


def test_each_thing_that_the_status_card_and_the_results_can_say(me):
    me.edit(mode="darkroom")
    faults = set()
    for draft in STATES:
        me.editor.controller.change(structs.replace(draft, title="Луна"))
        faults.update(faults_on_screen(me))
    assert sorted(faults) == []


def test_each_machine_tool_over_each_sort_of_cell(me):
    me.edit(mode="escapement").click((1, 4))
    faults = set(faults_on_screen(me))
    for tool in ("move", "bridge", "vent", "grinder", AutomatonKind.HAMMER, BlightKind.SPORE):
        for place in ((1, 4), (1, 12), (2, 2), (2, 5), (2, 7)):
            me.editor.page.tool = tool
            me.hover(Place(*place))
            faults.update(faults_on_screen(me))
    assert sorted(faults) == []


def test_the_plate_under_a_piece_the_brush_and_the_keyboard(me):
    me.edit(mode="darkroom").editor.controller.set(phases=(Phase(5.0, ("d5",)),))
    faults = set()
    for tool in ("pip", "old brush", "flaw", "brush"):
        faults.update(seen_after(me, tool))
        for cell in ("d5", "d4", "a1"):
            me.hover(cell)
            faults.update(faults_on_screen(me))
    me.press("LEFT")
    assert sorted(faults) + faults_on_screen(me) == []


def test_complaints(me):
    me.edit(mode="darkroom")
    assert seen_after(me, "undo", "redo", "save", "play", "solve") == []
    me.click("new", "escapement")
    assert seen_after(me, "bridge", (2, 2), (2, 6), (2, 10), "vent", (2, 1), (2, 5), (2, 9)) == []
    assert seen_after(me, "drop wave", "drop wave", "move", (1, 4), "remove", "hour") == []
    me.type("0")
    assert me.screen is not me.editor and faults_on_screen(me) == []


def test_the_dialogs_for_details_and_saving(me):
    assert faults_on_screen(me.edit()) == []
    assert seen_after(me, "escapement", "menu", "details", "lesson", "cancel", "title") == []
    me.press("DELETE", "ENTER")
    assert faults_on_screen(me) + seen_after(me, "cancel", "done", ("cap", 1), "menu", "save as") == []
    me.type("луна")
    assert me.message and faults_on_screen(me) == []
    me.editor.controller.document.path.write_text("")
    assert seen_after(me, "save", "cancel", "menu", "save as") == []
    me.editor.controller.document.path = None
    me.type("луна")
    assert me.control("confirm") and faults_on_screen(me) == []


def test_the_dialogs_for_opening_and_unsaved_work(me):
    me.edit(mode="darkroom")
    assert seen_after(me, "d5", "new", "darkroom", "d5", "open", ("discard", 0), "confirm", "path") == []
    (bad := me.app.saves.levels_folder / "луна.toml").parent.mkdir(exist_ok=True)
    bad.write_text("format = 1\nformat = 1")
    assert faults_on_screen(me.edit()) + seen_after(me, "not now", "open") == []
    me.click(bad)
    assert me.control("close") and faults_on_screen(me) == []


def test_a_test_play_and_the_solver(me):
    me.edit(mode="darkroom").click("brush", "c4", "play")
    me.give(Lay(PieceKind.CRYSTAL, ("c4",)))
    me.give(Run(3.0))
    me.wait(1)
    assert me.message and faults_on_screen(me) + seen_after(me, "solve", "cancel") == []
    me.editor.controller.set(fixed=dict.fromkeys(MINERALS, 0))
    assert seen_after(me, "solve") == []
    me.await_search()
    assert me.message and faults_on_screen(me) == []
