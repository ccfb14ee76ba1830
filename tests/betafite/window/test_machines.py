"""Machines as people have them."""

import os
import subprocess
import sys

import pytest
from msgspec import structs

from betafite.saves import SaveStore
from components.commands import Lay, Tick
from tests.support.cases import CASES
from tests.support.command import ROOT
from tests.support.desktop import FROM_CHECKOUT, logged, until
from tests.support.driver import Driver

FAILING_UNDO = """
from ecs.game import Game
apply = Game.apply
Game.apply = lambda game, command, *t: 1 / 0 if command.verb == "undo" else apply(game, command, *t)
"""


def with_prelude(code):
    return [sys.executable, "-c", f"import sys\n{code}\nfrom betafite.cli.main import main\nsys.exit(main())"]


def without_libraries(*names):
    return with_prelude(
        "import pyglet.lib\n"
        "load = pyglet.lib.load_library\n"
        "def refusing(*wanted, **more):\n"
        f"    if wanted[0] in {names}: raise ImportError(f'Library {{wanted[0]}} not found.')\n"
        "    return load(*wanted, **more)\n"
        "pyglet.lib.load_library = refusing"
    )


def last_words(game):
    said = game.communicate(timeout=60)[1]
    assert game.returncode == 1
    assert "Traceback" not in said and len(said.splitlines()) <= 2, said
    return said


def save_settings(**changes):
    saves = SaveStore()
    saves.save_settings(structs.replace(saves.settings, **changes))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can have no display")
def test_no_display_says_what_to_do_and_leaves_the_record_file_alone(log):
    log.write_text("precious")
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    words = [*FROM_CHECKOUT, "play", "first-light", "--record", log]
    assert "DISPLAY" in last_words(
        subprocess.Popen(words, cwd=ROOT, env=environment, stderr=subprocess.PIPE, text=True)
    )
    assert log.read_text() == "precious"


@pytest.mark.parametrize("version", ["2.1", "3.2"])
def test_old_opengl_says_what_to_do(screen, version):
    assert "OpenGL 3.3" in last_words(screen.start(MESA_GL_VERSION_OVERRIDE=version))


def test_no_opengl_library_says_what_to_do(screen):
    assert "libgl1" in last_words(screen.start(command=without_libraries("GL")))


def test_another_failure_at_the_start_is_not_blamed_on_opengl(screen):
    failing = with_prelude("from betafite.audio import Sounds\nSounds.__init__ = lambda *_: 1 / 0")
    said = screen.start(command=failing).communicate(timeout=60)[1]
    assert "division by zero" in said and "error.log" in said and "OpenGL" not in said


def test_export_with_no_egl_says_what_to_do(screen, tmp_path):
    words = "export", CASES / "games" / "vigil-1.jsonl", "-o", tmp_path / "out.png"
    assert "libegl1" in last_words(screen.start(*words, command=without_libraries("EGL")))


def test_it_plays_with_no_glu_sound_or_font_libraries(screen, log):
    missing = without_libraries("GLU", "openal", "pulse", "freetype", "fontconfig")
    screen.open("play", "long-exposure", "--record", log, command=missing)
    screen.press("Return")
    until(lambda: logged(log) == [Tick()])


def test_a_window_of_one_pixel_and_a_hidden_one_go_on_playing(screen, log):
    screen.open("play", "long-exposure", "--record", log)
    screen.xdotool("windowsize", "--sync", screen.window, 1, 1, "key", "Return")
    until(lambda: logged(log) == [Tick()])
    screen.xdotool("windowunmap", "--sync", screen.window, "windowmap", "--sync", screen.window)
    screen.xdotool("windowsize", "--sync", screen.window, 1024, 600, "windowfocus", screen.window, "key", "z")
    until(lambda: len(logged(log)) == 2)
    x, y, width, height = screen.box()
    assert (width, height) == (1024, 600)
    until(lambda: screen.screenshot().crop((x, y, x + width, y + height)).getbbox() == (0, 0, 1024, 600))


@pytest.mark.parametrize("changes", [{"window_size": (9000, 7000)}, {"fullscreen": True, "window_size": (800, 500)}])
def test_a_saved_size_past_the_screen_and_a_start_in_full_screen_fill_it(screen, changes):
    save_settings(**changes)
    screen.open("play", "first-light")
    until(lambda: screen.screenshot().getbbox() == (0, 0, *screen.screenshot().size))


def test_clicks_land_under_fractional_scaling(screen, log, tmp_path):
    # The dpi is a property of the root window, which `xrdb` would set.
    fractional = with_prelude(
        "import pyglet\npyglet.options.shadow_window = False\n"
        "from pyglet.libs.x11 import xlib\n"
        "xlib.XResourceManagerString = lambda display: b'Xft.dpi:\\t144.5\\n'"
    )
    screen.open("play", "two-lamps", "--record", log, command=fractional)
    twin = Driver(tmp_path / "twin", screen.size()).open("two-lamps")
    screen.click(*twin.point_of("f3"))
    twin.close()
    until(lambda: logged(log) == [Lay("crystal", ("f3",))])


def test_an_error_in_a_handler_ends_the_game_and_names_its_log(screen):
    broken = with_prelude(FAILING_UNDO)
    screen.open("play", "long-exposure", command=broken)
    screen.press("Return", "z")
    said = last_words(screen.game)
    assert "ZeroDivisionError" in said
    assert logged(said.strip().rpartition("repeats it: ")[2]) == [Tick()]
