"""Layouts, the clipboard, auto-repeat and the window's place, in a real window."""

import signal
import subprocess
import time

import pytest

from betafite.saves import SaveStore
from components.commands import Redo, Tick, Undo
from tests.betafite.window.test_machines import save_settings, with_prelude
from tests.support.desktop import PATIENCE_S, desktop, logged, until

PAST_AUTO_REPEAT_S = 1.2
RETURN, SHIFT, ALTGR = 36, 50, 108
PROBE = """
from betafite.app import routes
from betafite.app.window.launch import open_window
from betafite.saves import SaveStore

def start(app):
    from betafite.app.dialogs.text_prompt import TextPrompt as Prompt
    from betafite.app.screen import Screen

    def note(*words):
        with open(sys.argv[1], "a", encoding="utf-8") as file:
            print(*words, file=file)

    class Probe(Screen):
        is_menu = False
        def build(self, ui):
            Prompt(app, "Probe", "Plenty of words, which make plenty of colours", "", note).build(ui)
            ui.controls.clear()
        def on_key(self, name):
            if name == "F2":
                app.push(Prompt(app, "Title", "", "old", note))
            elif name == "Tab":
                note(name)
            return False
        def on_action(self, action):
            note(action)
            return False

    app.push(Probe())

window = open_window(SaveStore())
window.app.open = lambda route: route == routes.Title() and start(window.app)
sys.exit(window.run(routes.Title()))
"""
TWO_MONITORS = "import pyglet.display.xlib\npyglet.display.xlib._have_xrandr = False"
"""Xvfb has one output, so its monitors show only through Xinerama."""


@pytest.fixture
def probe(screen, tmp_path):
    """Opens a screen that notes its actions, and what is typed in the text box that F2 opens."""
    notes = tmp_path / "notes"
    notes.touch()
    screen.start(notes, command=with_prelude(PROBE))
    screen.find_window()
    screen.xdotool("mousemove", "--window", screen.window, 300, 100)
    until(lambda: [screen.press("n"), notes.read_text()][1], "the first key")
    return lambda: [line for line in notes.read_text("utf-8").splitlines() if line != "onward"]


def switch_full_screen(screen, *keys):
    before = screen.window
    screen.xdotool(*keys or ("key", "alt+Return"))
    until(lambda: screen.xdotool("search", "--onlyvisible", "--name", "^Betafite$") not in ("", before))
    screen.find_window()


def test_plus_zooms_on_every_layout_and_the_pad_moves_the_cursor(screen, probe):
    for count, (layout, keys) in enumerate(
        {"us": "50+21", "de": "35", "fr": "50+21", "ru": "50+21", "ch": "50+10"}.items()
    ):
        with screen.layout(layout):
            screen.press(keys)
            until(lambda count=count: probe() == ["zoom_in"] * (count + 1), layout)
    screen.press(83, 80, "Num_Lock", 85, 88, "Num_Lock")
    until(lambda: probe()[5:] == ["left", "up", "right", "down"])


def test_every_shift_tab_arrives_when_shift_comes_up_first(screen, probe):
    screen.xdotool(*["keydown", SHIFT, "keydown", 23, "keyup", SHIFT, "keyup", 23] * 4)
    until(lambda: probe() == ["Tab"] * 4)


def test_auto_repeat_is_no_press_when_shift_or_the_focus_changes(screen, probe):
    screen.xdotool("keydown", 21, "keydown", SHIFT, "sleep", PAST_AUTO_REPEAT_S, "keyup", SHIFT, "keyup", 21)
    screen.xdotool("keydown", RETURN, "windowminimize", "--sync", screen.window)
    screen.xdotool("windowactivate", "--sync", screen.window, "sleep", PAST_AUTO_REPEAT_S, "keyup", RETURN, "key", "r")
    until(lambda: "restart" in probe())
    assert probe() == ["zoom_in", "tick", "restart"]


def test_alt_enter_held_is_full_screen_once_and_ends_no_tick(screen, probe):
    switch_full_screen(screen, "keydown", "alt", "keydown", RETURN)
    time.sleep(PAST_AUTO_REPEAT_S)
    screen.xdotool("keyup", "alt", "sleep", 0.2, "keyup", RETURN, "key", "r")
    until(lambda: "restart" in probe())
    assert probe() == ["fullscreen", "restart"] and screen.box() == (0, 0, *screen.screenshot().size)


@pytest.mark.parametrize("full_screen", [False, True])
def test_a_text_box_takes_dead_keys_and_altgr_under_the_pointer(screen, probe, full_screen):
    if full_screen:
        switch_full_screen(screen)
    typed = {
        "de": ([21, 26, 21, 26, 49, 32, f"{ALTGR}+24"], "ééô@"),
        "pl": ([56, f"{ALTGR}+38"], "bą"),
        "ara": ([56], "لا"),
    }
    for layout, (keys, text) in typed.items():
        with screen.layout(layout):
            screen.press("F2", *keys, "Return")
            until(lambda text=text: probe()[-1:] == [text], layout)


def test_text_is_copied_to_and_pasted_from_other_programs(screen, probe):
    words = ["xclip", "-quiet", "-selection", "clipboard"]
    with subprocess.Popen(words, env=screen.environment(), stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        try:
            owner.stdin.write("Жди café\n".encode())
            owner.stdin.close()
            until(lambda: screen.run("xclip", "-o", "-selection", "clipboard"))
            screen.press("F2", "ctrl+v", "ctrl+shift+Left", "ctrl+x", "Home", "ctrl+v", "Return")
            until(lambda: probe() == ["caféЖди"])
        finally:
            owner.terminate()
    assert screen.run("xclip", "-o", "-selection", "clipboard") == "café"


def test_ctrl_shift_z_redoes(screen, log):
    screen.open("play", "long-exposure", "--record", log)
    screen.press("Return", "ctrl+z", "ctrl+shift+z")
    until(lambda: logged(log) == [Tick(), Undo(), Redo()])


def test_the_place_and_size_outlast_maximising_full_screen_and_closing_in_them(screen):
    plain = (150, 120, 900, 560)
    save_settings(window_place=(40, 60), window_size=(700, 500))
    screen.open("play", "first-light")
    assert screen.box() == (40, 60, 700, 500)
    screen.run("wmctrl", "-i", "-r", screen.window, "-e", "10,{},{},{},{}".format(*plain))
    until(lambda: screen.box() == plain)
    switch_full_screen(screen)
    screen.close()

    screen.open("play", "first-light")
    until(lambda: "FULLSCREEN" in screen.state())
    switch_full_screen(screen)
    until(lambda: screen.box() == plain)
    screen.run("wmctrl", "-i", "-r", screen.window, "-b", "add,maximized_vert,maximized_horz")
    until(lambda: screen.size()[0] == screen.screenshot().width)
    screen.close()

    screen.open("play", "first-light")
    until(lambda: "MAXIMIZED" in screen.state() and screen.size()[0] == screen.screenshot().width)
    switch_full_screen(screen)
    switch_full_screen(screen)
    until(lambda: "MAXIMIZED" in screen.state() and screen.size()[0] == screen.screenshot().width)
    screen.run("wmctrl", "-i", "-r", screen.window, "-b", "remove,maximized_vert,maximized_horz")
    until(lambda: screen.box() == plain)


def test_full_screen_takes_the_monitor_that_the_window_is_on():
    with desktop(monitors=["720/190x900/240+0+0", "720/190x900/240+720+0"]) as screen:
        save_settings(window_place=(750, 100), window_size=(660, 500))
        screen.open("play", "first-light", command=with_prelude(TWO_MONITORS))
        switch_full_screen(screen)
        until(lambda: screen.box() == (720, 0, 720, 900))
        screen.close()
        screen.open("play", "first-light", command=with_prelude(TWO_MONITORS))
        until(lambda: screen.box() == (720, 0, 720, 900))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_game_cleanly_and_a_lost_monitor_hides_nothing(screen, number):
    save_settings(window_place=(3000, 200), window_size=(800, 600))
    screen.open("play", "first-light")
    screen.game.send_signal(number)
    assert screen.game.wait(PATIENCE_S) == 130
    assert SaveStore().settings.window_place == (320, 150)
