"""The half of the `window` benchmark that runs inside a real window. It prints its timings as JSON."""

import json
import os
import sys
import time
from datetime import date
from math import cos
from pathlib import Path

from betafite.app import routes
from betafite.app.window.launch import open_window
from betafite.saves import SaveStore
from betafite.solver.hints import find_hint
from betafite.workers.jobs import Job
from plates.campaign import load_level
from tests.support.driver import Driver, clicks_for

FRAME_S = 1 / 60
DRAG_FRAMES = 120


class Timed(Driver):
    def __init__(self):
        self.window = open_window(SaveStore(Path(os.environ["BETAFITE_HOME"], "frames")))
        self.take_over(self.window.app)
        self.app.change_settings(story=False)

    def frame(self):
        """Milliseconds for all that a frame does, the flip included."""
        from pyglet import gl

        started = time.perf_counter()
        self.app.advance(FRAME_S)
        self.app.draw()
        self.window.window.flip()
        gl.glFinish()
        return (time.perf_counter() - started) * 1000

    def wait_on(self, act, done=lambda: True):
        """Milliseconds from an act until its result is on the screen."""
        started = time.perf_counter()
        act()
        while not [self.frame(), done()][1]:
            time.sleep(FRAME_S)
        return (time.perf_counter() - started) * 1000

    def play_through(self, commands):
        """Each click is followed by a third of a second, or by its motion to the end."""
        frames = []
        for command in commands:
            for what in clicks_for(command, self):
                self.click(what)
                frames += [self.frame() for _ in range(20)]
                frames += self.settle()
        return frames

    def orbit(self):
        frames = []
        for _ in range(6):
            self.press("E")
            frames += self.settle()
        self.press("HOME")
        return frames

    def settle(self):
        """The frames until the picture is still and sharp."""
        frames = []
        while self.screen.stages.moving:
            frames.append(self.frame())
        return frames

    def drag_round(self):
        """The mouse takes the camera 3° round in each frame, and up to 1° up or down, as `frames` does."""
        self.button("machine", True)
        (x, y), frames = self.app.router.mouse, []
        for frame in range(DRAG_FRAMES):
            x, y = x + 10, y + (20 if frame == 0 else 3.3 * cos(frame / 8))
            self.app.mouse_move(x, y)
            frames.append(self.frame())
        self.screen.stages.let_go()
        return frames + self.settle()


def largest(game):
    name = "leading-light"
    game.wait_on(lambda: game.app.open(routes.Gallery()))
    opening = game.wait_on(lambda: game.open(name))
    waits = {"opening the largest level": opening, "and until it is sharp": opening + sum(game.settle())}
    frames = {
        "while the largest level is played": game.play_through(load_level(name).machine.proof[:-1]),
        "while the camera orbits the largest level": game.orbit(),
    }
    game.settle()
    frames["while the camera is dragged round it, and tilts"] = game.drag_round()
    return {"frames": frames, "waits": waits}


def last_night(game):
    name = "last-night"
    level = load_level(name)
    waits = {
        "opening the gallery, the first time": game.wait_on(lambda: game.app.open(routes.Gallery())),
        "opening the last night": game.wait_on(lambda: game.open(name)),
        "from H to a known hint": game.wait_on(lambda: game.press("H"), lambda: game.control("more")),
    }
    frames = {
        "while the last night is played": game.play_through(level.machine.proof[:-1]),
        "while the camera orbits": game.orbit(),
    }

    found = {"alone": [], "searching": []}
    for _ in range(3):
        for kind, times in found.items():
            job = Job(_search_without_end, level.without_solutions(), []) if kind == "searching" else None
            game.press("R")
            times += game.play_through(level.machine.proof[:8])
            if job:
                assert not job.finished()
                job.cancel()

    game.app.open(routes.Title())
    game.wait_on(lambda: game.click("today"), lambda: game.app.saves.dailies.level(date.today()))
    waits["the level of the day, from the click"] = game.wait_on(
        lambda: game.click("daily"), lambda: hasattr(game.screen, "sender")
    )
    return {"frames": frames, "waits": waits, **found}


def main():
    game = Timed()
    game.wait_on(lambda: game.app.open(routes.Title()))
    found = {"last-night": last_night, "largest": largest}[sys.argv[1]](game)
    game.close()
    print(json.dumps(found))


def _search_without_end(level, commands):
    while True:
        find_hint(level, commands)


if __name__ == "__main__":
    main()
