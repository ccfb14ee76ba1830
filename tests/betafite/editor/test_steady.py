"""No button slides under the pointer between two clicks."""

import pytest
from msgspec import structs

from betafite.drafts.document import LevelDocument
from components.level import Phase
from components.machine import Place
from plates.campaign import level_path
from render.ui.controls import Pointer
from tests.support.driver import PAUSE_S

pytestmark = pytest.mark.usefixtures("layout_only")

CLICKS = 3
CHOICES = {"selected", "ring", "wave", "brush", "index"}
PAGES = [("two-lamps", "plate"), ("all-hands", "machine"), ("lamplighter", "machine"), ("lamplighter", "plate")]
LEAVING = ("solve", "play", "save", "new", "open", "menu", "details", "fittings")
"""They open another screen, and so have no second click."""


def start(author, name, board, text_scale, size=(1280, 720)):
    """A shipped level, with a piece selected, a number locked, and more waves and phases than are shown at once."""
    me = author(size=size, text_scale=text_scale).edit(mode="darkroom")
    editor = me.editor.controller
    editor.switch_to(LevelDocument.opened(level_path(name), as_copy=True))
    if board == "machine":
        waves = editor.draft.machine.waves
        editor.set(machine=structs.replace(editor.draft.machine, waves=(waves + waves[-1:] * 7)[:7]))
        me.rebuilt()
        me.editor.page.selected = Place(*editor.draft.machine.automata[0].at)
    else:
        me.rebuilt()
        if editor.draft.has_machine:
            me.press("B")
            me.rebuilt()
        editor.set(phases=editor.draft.phases + (Phase(3.0),) * 9, fixed={"lays": 9})
    me.rebuilt()
    return me


def under(me, x, y):
    if me.app.router.mouse != (x, y):
        me.app.mouse_move(x, y)
    me.app.build()
    return me.app.router.hovered


def click(me, x, y):
    me.app.double_presses.advance(PAUSE_S)
    me.app.mouse_press(Pointer(x, y))
    me.app.mouse_release(Pointer(x, y))


def buttons(me):
    """All that can be clicked, less the boards and the scroll bars, which are dragged."""
    controls = me.app.build().controls
    return [each for each in controls if (each.action or each.press) and not each.drag and each.id not in LEAVING]


def scrolls_showing(me, control):
    """The scroll offsets at which a control has just come into view, and is about to leave it. They may be one."""
    for panel in me.app.build().controls:
        column = panel.id[1] if panel.wheel and isinstance(panel.id, tuple) else None
        if column and column not in ("status", "strip") and panel.rect.x <= control.rect.x < panel.rect.right:
            top, room = control.rect.y - panel.rect.y, me.editor.memory.lengths[column] - panel.rect.height
            offsets = {max(0, min(each, room)) for each in (top + control.rect.height - panel.rect.height, top)}
            return [{column: offset} for offset in sorted(offsets)]
    return [{}]


def scroll_to(me, key, offsets):
    """Returns the foot of a control, with the panels scrolled like this."""
    me.editor.memory.offsets = dict(offsets)
    me.app.mouse_move(0, 0)
    shown = me.control(key).visible
    return shown.centre[0], shown.bottom - 1


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
@pytest.mark.parametrize(("name", "board"), PAGES)
def test_each_control_stays_under_the_pointer(author, name, board, text_scale):
    me = start(author, name, board, text_scale)
    editor, page = me.editor.controller, me.editor.page
    draft, state = editor.draft, {key: vars(page)[key] for key in vars(page).keys() & CHOICES}
    slid, trials = [], {each.id: scrolls_showing(me, each) for each in buttons(me)}
    for key, scrolls in trials.items():
        points = set()
        for offsets in scrolls:
            if me.editor.page is not page:
                me.press("B")
            editor.change(draft)
            vars(page).update(state)
            if (point := scroll_to(me, key, offsets)) in points or under(me, *point) != key:
                continue
            points.add(point)
            rect = me.control(key).rect
            for _ in range(CLICKS):
                click(me, *point)
                while me.screen is not me.editor:
                    me.app.pop()
                if under(me, *point) != key or me.control(key).rect != rect:
                    slid.append(key)
                    break
        assert points, f"{key} was never reached"
    assert len(trials) > 30
    assert slid == []


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_nothing_moves_as_a_plate_is_laid_out_proven_and_broken(author, text_scale):
    me = author(text_scale=text_scale).edit(mode="darkroom")
    before = {each.id: each.rect for each in me.app.build().controls if each.action}
    for changes in ({"phases": (Phase(12.0, ("d5",)),)}, {"fixed": {"night": 2, "crystal": 1}}, {"fixed": {}}):
        me.editor.controller.set(**changes)
        assert {key: me.control(key).rect for key in before if key[0] != "bar"}.items() <= before.items()


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_nothing_moves_as_a_piece_is_selected(author, text_scale):
    me = author(text_scale=text_scale).edit(mode="escapement")
    before = {each.id: each.rect for each in buttons(me)}
    me.click(tuple(me.draft.machine.automata[0].at))
    assert me.editor.page.selected
    assert {key: me.control(key).rect for key in before} == before


def test_the_status_card_never_grows_over_a_control(author):
    me = start(author, "all-hands", "machine", 1.0)
    before, card = {each.id: each.visible for each in buttons(me)}, me.editor.memory.lengths["status"]
    me.editor.controller.set(machine=structs.replace(me.draft.machine, spawn_every=3))
    assert {key: me.control(key).visible for key in before} == before
    assert me.editor.memory.lengths["status"] > max(card, me.control("status").rect.height)


def test_a_panel_that_shrinks_keeps_its_scroll_until_the_mouse_leaves(author):
    me = start(author, "all-hands", "machine", 1.75)
    point = scroll_to(me, "drop wave", scrolls_showing(me, me.control("drop wave"))[-1])
    for _ in range(6):
        assert under(me, *point) == "drop wave"
        click(me, *point)
    held = me.control("drop wave").rect
    under(me, 0, 0)
    assert len(me.draft.machine.waves) == 1 and me.control("drop wave").rect.y > held.y


def test_each_quick_click_on_a_stepper_or_on_undo_counts(author):
    me = author().edit(mode="escapement")
    hour = me.draft.machine.hour
    me.double_click(("hour", 1), times=4)
    assert me.draft.machine.hour == hour + 4
    me.double_click("undo", times=3)
    assert me.draft.machine.hour == hour + 1


def test_every_wave_can_be_reached_by_mouse(author):
    me = start(author, "all-hands", "machine", 1.0, size=(1280, 1000))
    me.click(*[("go to wave", 1)] * 5, ("wave", 6))
    assert me.editor.page.wave == 6


def test_every_phase_can_be_reached_by_mouse(author):
    me = start(author, "two-lamps", "plate", 2.0)
    me.click(*["later phase"] * 10)
    assert me.editor.page.index == 9 and me.control(("phase", 9))
    me.click(*["earlier phase"] * 10)
    assert me.editor.page.index == 0 and me.control(("phase", 0))


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_a_discarded_row_keeps_its_place(author, text_scale):
    me = author(text_scale=text_scale).edit(mode="darkroom")
    for cell in ("a1", "b2", "c3"):
        me.click(cell)
        me.press("CTRL+N")
        me.click("darkroom")
    me.press("CTRL+O")
    before = {key: me.control(key).rect for key in (("discard", 1), ("unsaved", 2), "cancel")}
    me.click(("discard", 0), "confirm")
    assert len(me.editor.controller.autosaves.entries) == 2 and not me.control(("discard", 0))
    assert {key: me.control(key).rect for key in before} == before


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_a_text_box_shows_its_keys_and_moves_no_button(author, text_scale):
    me = author(text_scale=text_scale).edit(mode="darkroom")
    me.click("details", "title")
    before = {key: me.control(key).rect for key in ("keys", "cancel", "ok")}
    me.click("keys")
    assert me.control(("key", "q")) and {key: me.control(key).rect for key in before} == before
