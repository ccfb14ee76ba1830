"""A real window on an Xvfb of the test's own, worked by xdotool."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab

from ecs.logs import read_log, replay
from ecs.reading import BadInput
from tests.support.command import ROOT

PATIENCE_S = 60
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
def desktop(size=(1280, 720)):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("a real window needs Xvfb and xdotool")
    reading, writing = os.pipe()
    words = [
        "Xvfb",
        "-displayfd",
        str(writing),
        "-screen",
        "0",
        f"{size[0]}x{size[1]}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    server = subprocess.Popen(words, pass_fds=[writing], stderr=subprocess.DEVNULL)
    os.close(writing)
    with os.fdopen(reading) as number:
        made = Desktop(f":{number.readline().strip()}")
    try:
        yield made
    finally:
        made.stop()
        server.terminate()
        server.wait()


class Desktop:
    def __init__(self, display):
        self.display = display
        self.game = None
        self.window = None

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.environment(), capture_output=True, text=True)
        return done.stdout.strip()

    def environment(self, **more):
        return os.environ | {"DISPLAY": self.display} | more

    def start(self, *words, command=FROM_CHECKOUT, cwd=ROOT, **environment):
        self.game = subprocess.Popen(
            [*command, *map(str, words)],
            cwd=cwd,
            env=self.environment(**environment),
            stderr=subprocess.PIPE,
            text=True,
        )
        return self.game

    def open(self, *words, **options):
        """Starts the game, and waits for its first frame."""
        self.start(*words, **options)
        until(self._drawn, "the first frame")
        self.window = until(lambda: self.xdotool("search", "--onlyvisible", "--name", "^Betafite$"), "the window")
        self.xdotool("mousemove", "--window", self.window, 600, 20, "windowfocus", self.window)

    def stop(self):
        """Kills the game, and returns what it said."""
        if self.game is None:
            return ""
        game, self.game = self.game, None
        game.kill()
        said = game.communicate()[1]
        until(lambda: not self.screenshot().getbbox(), "the window to go")
        return said

    def size(self):
        fields = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.window).split())
        return int(fields["WIDTH"]), int(fields["HEIGHT"])

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def click(self, x, y):
        self.xdotool("mousemove", "--window", self.window, round(x), round(y), "click", 1)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def _drawn(self):
        assert self.game.poll() is None, self.game.stderr.read()
        return self.screenshot().getbbox()
