"""The message box on X11, for a game that was started from a menu and finds no OpenGL."""

import os
import subprocess
from pathlib import Path

import pytest
from PIL import ImageColor

from betafite.app.window.message_box.picture import BRASS, BUTTON_HEIGHT, MARGIN, WIDTH, box_picture
from tests.support.command import ROOT
from tests.support.desktop import FROM_CHECKOUT, PATIENCE_S, until


@pytest.mark.parametrize("way", ["key", "button", "frame"])
def test_it_is_drawn_and_stays_until_it_is_closed(screen, way):
    environment = screen.environment(MESA_GL_VERSION_OVERRIDE="2.1")
    screen.game = subprocess.Popen(FROM_CHECKOUT, cwd=ROOT, env=environment, stderr=subprocess.DEVNULL, process_group=0)
    screen.find_window()
    x, y, width, height = screen.box()
    button = width - MARGIN - 8, height - MARGIN - BUTTON_HEIGHT // 2
    until(lambda: screen.screenshot().getpixel((x + button[0], y + button[1])) == ImageColor.getrgb(BRASS))
    assert "OpenGL 3.3" in Path(os.environ["BETAFITE_HOME"], "error.log").read_text()
    screen.press("z")
    screen.click(5, 5)
    assert screen.game.poll() is None
    if way == "key":
        screen.press("Escape")
    elif way == "button":
        screen.click(*button)
    else:
        screen.run("wmctrl", "-i", "-c", screen.window)
    game, screen.game = screen.game, None
    assert game.wait(PATIENCE_S) == 1


def test_a_long_path_is_broken_into_lines_and_not_cut():
    short, long = (box_picture(["/" + "folder/" * count + "error.log"])[0] for count in (1, 40))
    assert short.width == long.width == WIDTH and long.height > short.height + 50
