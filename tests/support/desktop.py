"""A real window on an Xvfb of the test's own, under a window manager, worked by xdotool."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from betafite.app.input.double_presses import SAME_SPOT
from plates.files.reading import BadInput
from plates.logs import read_log, replay
from tests.support.command import ROOT

PATIENCE_S = 180
"""Only a failure takes so long. On a busy machine the game's searches get very little of the processor."""
PAUSE_S = 0.7
"""Long enough that the next press is not taken for half of a double press."""
FRAME_COLOURS = 1000
TOOLS = ("Xvfb", "xdotool", "openbox", "wmctrl", "xclip", "setxkbmap", "xrandr", "xprop", "xwininfo")
FROM_CHECKOUT = (sys.executable, "-m", "betafite")


def until(condition, what="the game"):
    """Waits for a condition to give something true, and returns that."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return found


def logged(path):
    """The commands of a log that is being written."""
    try:
        return [entry.command for entry in read_log(path).entries]
    except BadInput:
        return []


def replayed(path):
    return replay(read_log(path)).position


@contextmanager
def desktop(size=(1440, 900), monitors=()):
    """Each of `monitors` is as `xrandr --setmonitor` takes it."""
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        pytest.skip(f"a real window needs {', '.join(missing)}")
    reading, writing = os.pipe()
    words = f"Xvfb -displayfd {writing} -screen 0 {size[0]}x{size[1]}x24 -nolisten tcp -noreset".split()
    server = subprocess.Popen(words, pass_fds=[writing], stderr=subprocess.DEVNULL)
    os.close(writing)
    with os.fdopen(reading) as number:
        made = Desktop(f":{number.readline().strip()}")
    for number, monitor in enumerate(monitors):
        made.run("xrandr", "--setmonitor", f"monitor-{number}", monitor, "none" if number else "screen")
    words = ["openbox", "--sm-disable", "--config-file", Path(__file__).with_name("openbox.xml")]
    manager = subprocess.Popen(words, env=made.environment(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        until(lambda: "Openbox" in made.run("wmctrl", "-m"), "the window manager")
        yield made
    finally:
        made.stop()
        for process in (manager, server):
            process.terminate()
            process.wait()


class Desktop:
    def __init__(self, display):
        self.display = display
        self.game = None
        self.window = None
        self._last_click = None

    def run(self, *words):
        done = subprocess.run(list(map(str, words)), env=self.environment(), capture_output=True, text=True)
        return done.stdout.strip()

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def environment(self, **more):
        return os.environ | {"DISPLAY": self.display} | more

    def start(self, *words, command=FROM_CHECKOUT, cwd=ROOT, **environment):
        self.game = subprocess.Popen(
            [*command, *map(str, words)],
            cwd=cwd,
            env=self.environment(**environment),
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
        )
        return self.game

    def open(self, *words, **options):
        """Starts the game, and waits for its first frame."""
        self.start(*words, **options)
        until(self._shown_window, "the window")
        until(self._drawn, "the first frame")
        self._last_click = None
        self.find_window()
        self.xdotool("mousemove", "--window", self.window, 600, 20)

    def find_window(self):
        """Waits until the game has the focus. Full screen, and the way back, each make a new window."""
        self.window = until(self._shown_window, "the window")
        until(lambda: self.xdotool("getwindowfocus") == self.window, "the focus")

    def close(self):
        """Presses the window's close button, and waits for the game to end well."""
        self.run("wmctrl", "-i", "-c", self.window)
        assert self.game.wait(PATIENCE_S) == 0
        assert "Traceback" not in self.stop()

    @contextmanager
    def layout(self, name):
        self.press("shift")  # The layout of xdotool's keyboard is the one that is set, once it has been used.
        self.run("setxkbmap", name)
        try:
            yield
        finally:
            self.run("setxkbmap", "us")

    def stop(self):
        """Kills the game, and returns what it said."""
        if self.game is None:
            return ""
        game, self.game = self.game, None
        if game.poll() is None:
            # With its workers: one that is orphaned before it has been told its work prints a traceback.
            os.killpg(game.pid, signal.SIGKILL)
        said = game.communicate()[1]
        until(lambda: not self.screenshot().getbbox(), "the window to go")
        return said

    def box(self):
        """The left, top, width and height of what is inside the window's frame."""
        fields = dict(re.findall(r"(\S+): +(-?\d+)$", self.run("xwininfo", "-id", self.window), re.MULTILINE)[::-1])
        return tuple(int(fields[name]) for name in ("X", "Y", "Width", "Height"))

    def size(self):
        return self.box()[2:]

    def state(self):
        return self.run("xprop", "-id", self.window, "_NET_WM_STATE")

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def pause(self):
        """A player looks at what has come up before pressing again."""
        time.sleep(PAUSE_S)

    def click(self, x, y):
        """A deliberate click: one on the same spot as the last comes after a pause."""
        if self._last_click and dist(self._last_click, (x, y)) <= 2 * SAME_SPOT:
            self.pause()
        self._last_click = x, y
        self.xdotool("mousemove", "--window", self.window, round(x), round(y), "click", 1)

    def double_click(self, x, y):
        self._last_click = x, y
        self.xdotool("mousemove", "--window", self.window, round(x), round(y), "click", "--repeat", 2, "--delay", 60, 1)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def _shown_window(self):
        assert self.game.poll() is None, self.game.stderr.read()
        return self.xdotool("search", "--onlyvisible", "--name", "^Betafite$")

    def _drawn(self):
        assert self.game.poll() is None, self.game.stderr.read()
        # A frame round an empty window has few colours. Counting those of every pixel would slow the game down.
        shot = self.screenshot()
        return (
            shot.resize((shot.width // 2, shot.height // 2), Image.Resampling.NEAREST).getcolors(FRAME_COLOURS) is None
        )
