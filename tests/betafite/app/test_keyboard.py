"""Keys and text, with the values that pyglet hands over on each system."""

from functools import partial
from importlib import import_module

import pytest

from betafite.app import platforms, routes
from betafite.app.input.line_editor import text_edit
from betafite.app.platforms import LINUX, MACOS, WINDOWS
from components.commands import Redo, Tick, Undo


@pytest.fixture
def key(driver):
    """Importing it needs the driver's context."""
    return import_module("pyglet.window.key")


@pytest.fixture
def keys(driver):
    return import_module("betafite.app.input.keys")


@pytest.fixture
def box(driver):
    from betafite.app.dialogs.text_prompt import TextPrompt

    driver.open("long-exposure").app.push(TextPrompt(driver.app, "Title", "", "old words", lambda text: None))
    return driver.screen


@pytest.fixture
def actions(driver):
    """The actions that reach a screen."""
    driver.open("long-exposure")
    seen = []
    driver.screen.on_action = lambda action: seen.append(action) or True
    return seen


def test_the_repeated_constants_are_pyglets(key):
    for name in ("MOD_CTRL", "MOD_ALT", "MOD_SCROLLLOCK", "FUNCTION"):
        assert getattr(platforms, name) == getattr(key, name)


def test_the_keys_of_macos(key, keys):
    def action(symbol, modifiers=0):
        return keys.action_of(keys.key_name(symbol, modifiers, MACOS), {}, MACOS)

    option = key.MOD_ALT | key.MOD_OPTION
    assert action(key.Z, key.MOD_COMMAND) == "undo" and action(key.Z, key.MOD_COMMAND | key.MOD_SHIFT) == "redo"
    assert action(key.F, key.MOD_COMMAND | key.MOD_CTRL) == action(key.RETURN, option) == "fullscreen"
    assert action(key.LEFT, key.MOD_FUNCTION) == "left" and action(key._0) == "home"
    assert action(key.PLUS, key.MOD_SHIFT) == "zoom_in" and action(key.QUESTION, key.MOD_SHIFT) == "help"
    assert keys.key_name(key.FUNCTION, key.MOD_FUNCTION, MACOS) is keys.key_name(None, 0, MACOS) is None
    assert keys.keys_in_words("redo", {}, MACOS) == "Y or Cmd+Y or Cmd+Shift+Z"
    assert text_edit(keys.key_name(key.LEFT, option | key.MOD_SHIFT, MACOS), True, MACOS) == "word_left"


def test_letters_by_place_on_macos_are_those_of_pyglets_key_codes(key):
    from pathlib import Path
    from runpy import run_path

    codes = run_path(str(Path(key.__file__).parents[1] / "libs" / "darwin" / "quartzkey.py"))
    assert MACOS.by_place == {codes[f"QZ_{letter}"] + 1: letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz"}


def test_altgr_is_never_ctrl_and_windows_has_no_keys_by_place(key, keys):
    altgr = key.MOD_CTRL | key.MOD_ALT
    assert text_edit(keys.key_name(key.A, altgr, WINDOWS), False, WINDOWS) is None
    assert keys.action_of(keys.key_name(key.Z, altgr, WINDOWS), {}) is None
    assert (
        keys.key_name(key.ENTER, altgr, WINDOWS) == keys.key_name(key.ENTER, key.MOD_SCROLLLOCK, LINUX) == "Alt+Enter"
    )
    assert keys.key_name(key.Z, key.MOD_SCROLLLOCK, WINDOWS) == "Z"
    # VK_CONVERT, of a Japanese keyboard, has the number of X11's T.
    assert [keys.action_of(keys.key_name(key.user_key(0x1C), 0, each), {}) for each in (LINUX, WINDOWS)] == [
        "turn",
        None,
    ]


def test_a_key_with_no_symbol_is_passed_over(driver, actions):
    driver.app.key_press(None)
    driver.app.key_release(None)
    assert actions == []


def test_chords_trigger_no_plain_action(driver, actions):
    driver.press("ALT+Z", "ALT+R", "ALT+SPACE", "ALT+TAB", "ALT+LEFT", "WINDOWS+R", "CTRL+ENTER", "ALT+NUM_ENTER")
    driver.press("CTRL+SHIFT+Z", "COMMAND+SHIFT+Z", "SHIFT+Z")
    assert actions == ["fullscreen", "redo", "redo", "undo"] and driver.screen.memory.focus is None


def test_the_number_pad_moves_the_cursor_unless_it_is_bound(driver, actions):
    driver.press("NUM_LEFT", "NUM_UP", "NUM_RIGHT", "NUM_DOWN", "NUM_4", "NUM_8", "NUM_6", "NUM_2")
    driver.app.change_settings(keys={"hint": ("Num 4",), "turn": ("+",)})
    driver.press("NUM_4", "PLUS", "EQUAL")
    assert actions == [*["left", "up", "right", "down"] * 2, "hint", "turn", "zoom_in"]


@pytest.mark.parametrize(
    ("pressed", "action"), [("SHIFT+_1", "zoom_in"), ("SHIFT+EQUAL", "zoom_in"), ("_6", "zoom_out")]
)
def test_a_sign_that_windows_gives_only_as_text_acts_once(driver, actions, pressed, action):
    driver.key(pressed, True)
    for _ in range(3):
        driver.app.text("+" if action == "zoom_in" else "-")
    assert actions == [action]


def test_held_undo_and_redo_repeat_until_they_are_let_go(driver):
    driver.open("long-exposure").screen.session.apply(Tick(), 0.1)
    for t in (0.2, 0.3):
        driver.screen.session.apply(Tick(), t)
    driver.hold("CTRL+Z", 0.7)
    driver.hold("CTRL+SHIFT+Z", 0.5)
    driver.wait(1)
    assert driver.logged() == [Tick()] * 3 + [Undo()] * 3 + [Redo()] * 2


def test_a_text_box_opens_with_the_focus_and_takes_text_at_once(driver, box):
    driver.app.text("ą")
    assert driver.app.build().focus == "field" and box.line.text == "ą"


def test_the_key_that_opens_a_text_box_types_nothing_while_it_is_held(driver, box):
    driver.app.pop()
    driver.screen.on_action = lambda action: driver.app.push(box) or True
    driver.key("SPACE", True)
    driver.wait(1)
    driver.app.text(" ")
    assert box.line.text == "old words"
    driver.key("SPACE", False)
    driver.app.text("n")
    assert box.line.text == "n"


def test_the_caret_repeats_selects_and_carries_text(driver, box):
    driver.press("END", "CTRL+SHIFT+LEFT", "CTRL+X")
    driver.hold("LEFT", 1)
    driver.press("SHIFT+INSERT", "NUM_8", "NUM_4", "NUM_RIGHT", "DELETE")
    assert box.line.text == "wordsod " and driver.screen.memory.focus == "field"


def test_a_drag_selects_and_full_screen_leaves_the_box_open(driver, box):
    from render.ui.controls import Pointer

    rect = driver.control("field").rect
    at = partial(Pointer, y=rect.centre[1])
    driver.press("END")
    driver.app.mouse_press(at(rect.right - 5))
    driver.app.mouse_move(rect.x, rect.centre[1])
    driver.app.mouse_release(at(rect.x))
    driver.press("CTRL+C", "ALT+ENTER")
    assert driver.app.clipboard.text == "old words" and driver.screen is box and driver.app.settings.fullscreen


@pytest.mark.parametrize("editing", [False, True])
def test_held_undo_and_redo_stop_in_silence_at_the_ends(driver, editing):
    if editing:
        driver.app.open(routes.Editor())
        driver.wait(1)
        driver.press("ENTER")
    else:
        driver.open("two-lamps")
    for name in ("X", "RIGHT", "X"):
        driver.wait(1)
        driver.press(name)
    heard = []
    driver.app.sounds.play = heard.append
    for name, action in (("Z", "undo"), ("Y", "redo")):
        assert driver.screen.can_repeat(action)
        driver.hold(name, 3)
        assert not driver.screen.can_repeat(action) and "refuse" not in heard


def test_typing_goes_into_the_title_as_soon_as_the_details_open(driver):
    driver.app.open(routes.Editor())
    driver.wait(1)
    driver.press("ENTER")
    driver.wait(1)
    editor = driver.screen
    driver.click("details")
    for letter in "xyz":
        driver.key(letter, True)
        driver.app.text(letter)
        driver.key(letter, False)
    driver.press("ENTER")
    assert editor.controller.draft.title == "xyz"
