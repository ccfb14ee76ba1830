"""A screen, a window manager and a sound server of the run's own, and the Windows Python that uses them."""

import os
import re
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path, PureWindowsPath
from subprocess import DEVNULL, PIPE, STDOUT

import numpy as np
from PIL import Image

PATIENCE_S = 300
"""Under emulation the game takes a minute to open."""
SCREEN = "1600x1000x24"
HOME = "Zoë’s saves"
PIPED = {"stdout": PIPE, "stderr": STDOUT}
"""Python does not start if Wine hands it a file for either."""


def until(condition, what, pause=0.5):
    """Waits for a condition to give something true, and returns that."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
    return found


def is_drawn(picture):
    """Whether it is shaded, as a blank one is not."""
    return picture is not None and picture.getcolors(100) is None


class Desktop(ExitStack):
    def __init__(self, python, folder):
        super().__init__()
        self.python, self.folder = python, folder
        self.environment = os.environ | {"PULSE_SERVER": f"unix:{folder}/pulse", "PULSE_RUNTIME_PATH": str(folder)}
        self.environment["LC_ALL"] = "C.UTF-8"
        self.environment["BETAFITE_HOME"] = str(PureWindowsPath("C:/", folder.name, HOME))
        self.window = None

    def switch_on(self):
        server = self.serve("Xvfb", "-displayfd", 1, "-screen", 0, SCREEN, "-nolisten", "tcp", "-noreset", stdout=PIPE)
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        self.serve("openbox", "--sm-disable", "--config-file", Path(__file__).parents[1] / "support" / "openbox.xml")
        listen = f"module-native-protocol-unix auth-anonymous=1 socket={self.folder}/pulse"
        self.serve(
            "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L", "module-null-sink", "-L", listen
        )
        until((self.folder / "pulse").exists, "the sound server")
        self.callback(self.run, os.environ["WINESERVER"], "--wait")
        self.callback(self.run, os.environ["WINESERVER"], "--kill")
        # Wine's own processes stay up, since started afresh they would hold the game's pipe open.
        self.run(os.environ["WINESERVER"], "--persistent")
        # With a frame of Wine's own, a drag enters Windows' modal loop, which keeps the game's loop from running.
        key = r"HKCU\Software\Wine\X11 Driver"
        self.run(os.environ["WINELOADER"], "reg", "add", key, "/v", "Decorated", "/d", "N", "/f", stdout=DEVNULL)

    def serve(self, *words, **options):
        process = self.enter_context(self._start(words, **{"stdout": DEVNULL, "stderr": DEVNULL} | options))
        self.callback(process.terminate)
        return process

    def run(self, *words, **options):
        with self._start(words, **options) as process:
            out = process.communicate()[0]
        return subprocess.CompletedProcess(words, process.returncode, out)

    def run_python(self, *words, **options):
        done = self.run(os.environ["WINELOADER"], self.python, *words, **PIPED, **options)
        assert done.returncode == 0, done.stdout
        return done.stdout

    @contextmanager
    def game(self, *words, command=None):
        """Opens the game, and afterwards closes it as a player would. It must end well, and say nothing."""
        command = command or (self.python, "-m", "betafite")
        game = self._start([os.environ["WINELOADER"], *command, *words], **PIPED)

        def drawn():
            assert game.poll() is None, game.stdout.read()
            self.window = self.xdotool("search", "--onlyvisible", "--name", "^Betafite$")
            return self.window and is_drawn(self.picture())

        try:
            until(drawn, "the first frame", pause=2)
            self.settled()
            yield
            self.xdotool("key", "alt+F4")
            said = game.communicate(timeout=PATIENCE_S)[0]
            # QEMU has crashed in some process at closing. That is shown, and fails the run if it was the game.
            assert game.returncode == 0, f"status {game.returncode}: {said}"
            assert all(line.startswith("qemu: ") for line in said.splitlines()), said
            print(said, end="")
        finally:
            game.kill()

    @contextmanager
    def recording(self, name):
        """Gives a function for the samples that the sink has played so far."""
        path = self.folder / f"{name}.raw"
        words = "parec", "--device=null.monitor", "--format=s16le", "--channels=1", "--rate=44100", "--latency-msec=100"
        with path.open("wb") as file:
            recorder = self.serve(*words, stdout=file)
        yield lambda: np.fromfile(path, "<i2") / 2**15
        recorder.terminate()

    def xdotool(self, *words):
        return self.run("xdotool", *words, stdout=PIPE).stdout.strip()

    def box(self):
        """The window's left, top, right and bottom, frame and all."""
        lines = self.run("xwininfo", "-id", self.window, stdout=PIPE).stdout.splitlines()
        facts = dict(line.strip().partition(":")[::2] for line in lines)
        x, y = (int(facts[f"Absolute upper-left {axis}"]) for axis in "XY")
        return x, y, x + int(facts["Width"]), y + int(facts["Height"])

    def picture(self):
        """The last frame that was flipped, if any.

        Wine 8 keeps a pyglet window's frames in an X window off the screen, and under Xvfb leaves the one on it black.
        """
        tree = self.run("xwininfo", "-root", "-tree", stdout=PIPE).stdout
        if found := re.search(r"(0x\w+) .* \d{3,}x\d{3,}\+0\+0  \+-1\+-1", tree):
            path = self.folder / "latest.ppm"
            if self.run("import", "-silent", "-depth", 8, "-window", found[1], path).returncode == 0:
                return Image.open(path).convert("RGB")
        return None

    def settled(self):
        """Waits until the picture is still, and gives it."""
        seen = [None, None]

        def still():
            seen[:] = *seen[-2:], self.picture()
            return seen[0] == seen[1] == seen[2] and seen[2]

        return until(still, "a still picture", pause=1.5)

    def screenshot(self, name):
        self.settled().save(self.folder / f"{name}.png")

    def _start(self, words, **options):
        words = [str(word) for word in words]
        usual = {"cwd": self.folder, "env": self.environment, "stdin": DEVNULL, "text": True}
        return subprocess.Popen(words, **usual | options)
