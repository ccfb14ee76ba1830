"""The whole game in a real window under Xvfb: starting, idling, and frames with and without a search beside them."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.figure import Figure, slowest_frames
from tests.support.command import ROOT
from tests.support.desktop import FROM_CHECKOUT, desktop

STARTS = 5
LEFT_ALONE_S = 15
ORBIT_MS, OPENING_MS = 25, 150
BARE_WINDOW = """
import sys, numpy, pyglet
pyglet.options.shadow_window = pyglet.options.debug_gl = False
window = pyglet.window.Window(1280, 720)
label = pyglet.text.Label("Betafite")
@window.event
def on_draw():
    window.clear()
    label.draw()
@window.event
def on_key_press(symbol, modifiers):
    open(sys.argv[1], "w").write('{"do": "restart"}')
pyglet.app.run()
"""


def measure() -> Iterator[Figure]:
    levels = {"a Darkroom level": "two-lamps", "the last night": "last-night"}
    with desktop() as screen, TemporaryDirectory() as folder:
        os.environ["BETAFITE_HOME"] = folder
        log = Path(folder, "key.jsonl")
        for label, name in levels.items():
            commands = [*FROM_CHECKOUT, "play", name, "--record"], [sys.executable, "-c", BARE_WINDOW]
            times = [[to_first_key(screen, command, log) for command in commands] for _ in range(STARTS)]
            ours, bare = map(min, zip(*times, strict=True))
            beside = f"{bare:.2f} s, a bare pyglet window"
            work = f"from the command to the first key, {label}"
            yield Figure(work, f"{ours:.2f} s", beside, f"{ours / bare:.1f}×", "at most 3×", ours <= 3 * bare)
        yield from _idling(screen, levels["the last night"])
        last_night, largest = (_in_a_window(screen, part) for part in ("last-night", "largest"))
    yield from _frames(last_night)
    yield _beside_a_search(last_night)
    yield from _frames(largest)


def _in_a_window(screen, part):
    """Each part has a process of its own, so that its level is the first to be opened."""
    command = [sys.executable, "-m", "tests.bench.window_frames", part]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=screen.environment()))


def to_first_key(screen, command, log):
    log.write_text("")
    screen.xdotool("mousemove", 600, 20)
    typing = subprocess.Popen(["xdotool", "key", "--repeat", "3000", "--delay", "10", "r"], env=screen.environment())
    started = time.perf_counter()
    screen.start(log, command=command)
    while '"do": "restart"' not in log.read_text():
        time.sleep(0.004)
    took = time.perf_counter() - started
    typing.terminate()
    typing.wait()
    screen.xdotool("keyup", "r")
    screen.stop()
    return took


def _idling(screen, level):
    screen.open("play", level)
    time.sleep(2)
    moving = _share_of_a_core(screen.game.pid, 8)
    time.sleep(LEFT_ALONE_S - 10)
    still = _share_of_a_core(screen.game.pid, 10)
    screen.stop()
    yield Figure("a window with its idle motion", f"{moving:.0%} of a core")
    yield Figure(
        f"a window left alone for {LEFT_ALONE_S} s",
        f"{still:.1%} of a core",
        "one core",
        f"{still:.1%}",
        "at most 10%",
        still <= 0.1,
    )


def _share_of_a_core(pid, seconds):
    def used():
        family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        fields = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family]
        return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def _frames(found):
    for work, times in found["frames"].items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        ours = f"{median:.1f} ms; 95% within {slow:.0f} ms, the worst {max(times):.0f} ms"
        if "camera" in work:
            yield Figure(f"a whole frame {work}", ours, target=f"{ORBIT_MS} ms", met=median <= ORBIT_MS)
        else:
            yield Figure(f"a whole frame {work}", f"{median:.1f} ms")
            yield slowest_frames(work, times)
    for work, ms in found["waits"].items():
        if work in ("opening the last night", "opening the largest level"):
            yield Figure(work, f"{ms:.0f} ms", target=f"{OPENING_MS} ms", met=ms <= OPENING_MS)
        else:
            yield Figure(work, f"{ms:.0f} ms")


def _beside_a_search(found):
    alone, searching = (statistics.median(found[name]) for name in ("alone", "searching"))
    ratio = searching / alone
    figures = f"{searching:.1f} ms", f"{alone:.1f} ms without", f"{ratio:.2f}×"
    return Figure("a frame while a hint is searched for", *figures, "at most 1.2×", ratio <= 1.2)
