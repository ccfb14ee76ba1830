"""Seeded clicks, keys and a controller over every screen. `python -m tests.support.monkey COUNT [SEED]` is longer."""

import os
import random
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from betafite.app import routes
from betafite.app.pad.layout import BUTTONS, DIRECTIONS
from betafite.night.night import Night
from betafite.night.records import HOURS, Stage
from betafite.saves import SaveStore
from components.tables import Mode
from plates.campaign import load_level, shipped
from plates.codes.contents import level_code
from plates.log_playback import Recording
from plates.logs import read_log
from tests.support.campaign import solution
from tests.support.cases import cases
from tests.support.desktop import replayed
from tests.support.driver import Driver
from tests.support.pad import PadPlayer
from tests.support.quick_nights import open_night
from tests.support.random_play import random_level

KEYS = [
    *("SPACE", "ENTER", "ENTER", "ESCAPE", "TAB", "SHIFT+TAB", "LEFT", "RIGHT", "UP", "DOWN", "HOME", "EQUAL", "MINUS"),
    *("CTRL+Z", "CTRL+Y", "CTRL+S", "LSHIFT", "BACKSPACE", "DELETE", "_1", *"ZYRNFXXXACVTBQEWS"),
]
RARE_KEYS = ["H", "F1", "F11"]
PAD_BUTTONS = [*BUTTONS, *DIRECTIONS * 3, "a", "a", "a"]
SIZES = [(1280, 720), (1024, 600), (1024, 600), (700, 900), (1600, 500), (200, 120), (1, 1)]
TYPED = "ab Z9-é字<{\b\b"
LEAP_EVERY = 150
CHECK_EVERY = 50


class Monkey:
    def __init__(self, home, seed):
        self.driver, self.dice = Driver(home, (1024, 600), story=True), random.Random(seed)
        self.app = self.driver.app
        self.pad = PadPlayer(self.driver)
        self.seen = Counter()
        self.checks = 0

    def run(self, count):
        moves = {self.click_control: 8, self.click_anywhere: 7, self.drag: 2, self.key: 8, self.odd: 2}
        moves[self.controller] = 4
        for number in range(count):
            if number % LEAP_EVERY == 0:
                self.leap(number // LEAP_EVERY)
            self.seen[type(self.app.top).__name__] += 1
            self.dice.choices(list(moves), list(moves.values()))[0]()
            if self.dice.random() < 0.5:
                self.app.advance(self.dice.choice([0.001, 0.016, 0.25]))
            if number % CHECK_EVERY == 0:
                self.check()
        self.check()
        self.app.change_language(None)  # It may have chosen another, which would outlast it.
        self.driver.close()

    def leap(self, number):
        """Left to itself a monkey seldom wins a level or finds the way out of a menu."""
        app, dice = self.app, self.dice
        app.change_settings(keys={}, buttons={}, volume=0.0, text_scale=dice.choice([1.0, 1.0, 1.5, 2.0]))
        app.resize(*dice.choice(SIZES[:3]))
        match number % 13:
            case 0:
                app.open(routes.Title())
            case 1:
                app.open(routes.Gallery())
            case 2:
                app.open(routes.Editor())
            case 3:
                app.open(
                    routes.Watch(
                        Recording(read_log(dice.choice(cases(dice.choice(["games/*.jsonl", "format-2/*.jsonl"])))))
                    )
                )
            case 4:
                name = dice.choice(list(shipped()))
                self.driver.open(name)
                if len(self.driver.app.screens) > 1:  # The story's pages.
                    self.driver.press("ESCAPE")
                play = self.driver.screen.sender
                play.restart()
                play.give(*solution(name))
            case 6 | 7:
                self.open_format_2(dice.choice(list(Mode)))
            case 8:
                app.open(routes.NightSetup())
                app.open(dice.choice([routes.Calendar(), routes.NewLevel(), routes.PastNights()]))
            case 9 | 10 | 11:
                stage = [Stage.FIGHT, Stage.DRAFT, dice.choice([Stage.CARDS, Stage.OVER])][number % 13 - 9]
                open_night(self.driver, dice.randint(1, HOURS - 1), stage, Night(dice.randrange(1000)))
            case 12:
                self.open_seldom_seen(number // 13)
            case _:
                self.driver.open(dice.choice(list(shipped())))

    def open_seldom_seen(self, number):
        """The screens that need a file, a clipboard, a full disk or the whole campaign."""
        app, picture = self.app, self.app.saves.home / "picture.png"
        Image.radial_gradient("L").save(picture)
        app.clipboard.text = level_code(level := load_level("lamplighter"))[:-9]
        seldom_seen = (
            *(routes.OpenFiles((picture,)), routes.Paste(), routes.QuitWarning()),
            *(routes.Ending(), routes.Scores("lamplighter", level), routes.MakePack()),
        )
        app.open(routes.Title())
        app.open(seldom_seen[number % len(seldom_seen)])
        app.advance(0.016)

    def open_format_2(self, mode):
        self.driver.open(f"random {self.dice.random()}", random_level(self.dice, mode, 2))

    def check(self):
        """The log replays to the position on screen, and a night's journal to the night."""
        self.app.draw()
        screen = self.app.top
        if hasattr(screen, "stored"):
            assert SaveStore(self.app.saves.home).resume_night().night.entries == screen.night.entries
        if hasattr(screen, "sender") and screen.session.log_path:
            if screen.darkroom:
                screen.darkroom.interrupt()
            self.app.refresh()
            self.app.build()
            assert replayed(screen.session.log_path) == screen.stages.shown
            self.checks += 1

    def point(self):
        width, height = self.app.size
        return self.dice.uniform(-0.02, 1.02) * width, self.dice.uniform(-0.02, 1.02) * height

    def button(self, at, down, primary=True):
        from render.ui.controls import Pointer

        self.app.mouse_move(*at)
        self.app.double_presses.advance(self.dice.choice([0, 1, 1]))
        (self.app.mouse_press if down else self.app.mouse_release)(Pointer(*at, primary))

    def click(self, at):
        primary = self.dice.random() < 0.9
        self.button(at, True, primary)
        self.button(at, False, primary)

    def click_control(self):
        controls = [control for control in self.app.build().controls if control.action or control.press]
        self.click(self.dice.choice(controls).visible.centre if controls else self.point())

    def click_anywhere(self):
        self.click(self.point())

    def drag(self):
        primary = self.dice.random() < 0.8
        self.button(self.point(), True, primary)
        self.app.mouse_move(*self.point())
        if self.dice.random() < 0.3:
            self.key()
        self.button(self.point(), False, primary)

    def key(self):
        name = self.dice.choice(RARE_KEYS if self.dice.random() < 0.01 else KEYS)
        self.driver.key(name, True)
        if self.dice.random() < 0.85:
            self.driver.key(name, False)

    def controller(self):
        """A few things in a row, as any other input takes over from it. What it holds may stay held."""
        pad, dice = self.pad, self.dice
        for _ in range(dice.randint(1, 6)):
            roll, button = dice.random(), dice.choice(PAD_BUTTONS)
            if roll < 0.6:
                pad.press(button)
            elif roll < 0.75:
                pad.set(button, dice.random() < 0.5)
            elif roll < 0.96:
                pad.tilt(*(dice.choice([0, dice.uniform(-1, 1)]) for _ in "xy"), dice.choice(["left", "left", "right"]))
                self.app.advance(dice.choice([0.016, 0.4]))
            else:
                pad.pull_out()
                pad.plug_in()

    def odd(self):
        roll = self.dice.random()
        if roll < 0.4:
            self.app.mouse_wheel(self.dice.choice([-3, -1, 0.2, 1, 5]))
        elif roll < 0.8:
            self.app.text(self.dice.choice(TYPED))
        elif roll < 0.9:
            self.app.let_go()
        elif roll < 0.95:
            self.app.resize(*self.dice.choice(SIZES))
        else:
            self.button(self.point(), self.dice.random() < 0.5, self.dice.random() < 0.5)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(HOME=folder, USERPROFILE=folder)  # It may save a copy there.
        monkey = Monkey(Path(folder, "saves"), int(sys.argv[2]) if sys.argv[2:] else 0)
        monkey.run(int(sys.argv[1]))
    print(f"No crash, and {monkey.checks} logs replayed to the position on screen. Inputs: {dict(monkey.seen)}")
