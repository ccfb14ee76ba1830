"""Plays the whole app with no window: the same screens and input, drawn into a picture."""

from copy import copy
from functools import partial
from unittest.mock import patch

import pytest
from msgspec import structs
from PIL import Image

from betafite.app import routes
from betafite.app.window.launch import need_hidden_context
from betafite.saves import SaveStore
from components.commands import Act, Lay, Lift, Run, Slew, Step, Tick
from components.grid import CELL_INDEX, indices
from components.machine import Place
from plates.campaign import load_level
from plates.files.reading import CheckFailed
from tests.support.desktop import logged, until

FRAME_S = 1 / 30
PAUSE_S = 1.0
"""Each press is a deliberate one, unless it is given by `double_click` or `double_press`."""
ROOMY = 4096
"""The side of an atlas that is seldom emptied, so that the help's pictures are seldom drawn again."""


class NoWindow:
    """Stands in for the window: it has a size and a clipboard."""

    def __init__(self, size=(1280, 720), text=""):
        self.size, self.text = size, text

    def get_framebuffer_size(self):
        return self.size

    def get_clipboard_text(self):
        return self.text

    def set_clipboard_text(self, text):
        self.text = text


class Driver:
    _last_builder = None
    """Each app takes over the atlas of the one before it, since the same key always stands for the same picture."""

    def __init__(self, home, size=(1280, 720), **settings):
        try:
            need_hidden_context()
        except CheckFailed as reason:
            pytest.skip(str(reason))
        from betafite.app.app import App
        from betafite.app.navigation import open_route
        from render.ui.atlas import Atlas

        # Silent from the start, so that no sound process is started.
        saves = SaveStore(home)
        saves.save_settings(structs.replace(saves.settings, **{"volume": 0.0, "story": False} | settings))
        app = App(saves, NoWindow(size), open_route)
        app.builder.atlas = Driver._last_builder.atlas if Driver._last_builder else Atlas(ROOMY)
        Driver._last_builder = app.builder
        self.take_over(app)

    def take_over(self, app):
        self.app, self._last_points = app, {}

    def forget_pictures(self, side=1024):
        """Only this app does. The next takes over the atlas as it was."""
        Driver._last_builder = copy(self.app.builder)
        self.app.builder.atlas = type(self.app.builder.atlas)(side)
        self.app.refresh()

    @property
    def screen(self):
        return self.app.top

    @property
    def game(self):
        return next(screen.sender.game for screen in reversed(self.app.screens) if hasattr(screen, "sender"))

    def open(self, name, level=None):
        self.app.open(routes.Play(name, level or load_level(name)))
        return self

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME_S)):
            self.app.advance(FRAME_S)

    def wait_for(self, condition):
        """For work in another process."""
        until(lambda: [self.app.advance(FRAME_S), condition()][1])

    def hold(self, name, seconds):
        self.key(name, True)
        self.wait(seconds)
        self.key(name, False)

    def logged(self):
        return logged(self.screen.session.log_path)

    def words(self):
        """All the text on the screen, top to bottom as it is built."""
        from render.ui.draw_list import DrawList

        found, write = [], DrawList.text
        with patch.object(
            DrawList, "text", lambda ui, text, *more, **named: [found.append(text), write(ui, text, *more, **named)]
        ):
            self.app.refresh()
            self.app.build()
        return " ".join(found)

    def control(self, key):
        """By its id. A capitalised word that is no id finds the top screen's button that shows those words."""
        if found := self._control(key):
            return found
        return self._control(self._button_ids().get(key, key)) if isinstance(key, str) and key[0].isupper() else None

    def _button_ids(self):
        from render.ui.widgets import Button

        ids, place = {}, Button.place

        def noted(button, *where):
            ids[button.label] = button.key
            return place(button, *where)

        with patch.object(Button, "place", noted):
            self.app.refresh()
            self.app.build()
        return ids

    def _control(self, key):
        return next((control for control in self.app.build().controls if control.id == key), None)

    def point_of(self, what):
        """Where a plate cell's name, a place, or a control's id is on the screen."""
        self.app.build()
        if what in CELL_INDEX:
            return self.screen.stages.plate.locate(CELL_INDEX[what]).centre
        if isinstance(what, tuple) and all(isinstance(each, int) for each in what):
            return self.screen.stages.machine.locate(Place(*what))
        control = self.control(what)
        assert control and control.visible.height, f"{what!r} is not on the screen"
        return control.visible.centre

    def hover(self, what):
        # A build finds it, and a move costs another. One does for both, if it is still where it last was.
        if what in self._last_points and not self.app.router.held:
            self._move_to(self._last_points[what])
        self._last_points[what] = self.point_of(what)
        self._move_to(self._last_points[what])

    def _move_to(self, point):
        if point != self.app.router.mouse or self.app.router.by_keys or self.app.pad.in_use:
            self.app.mouse_move(*point)

    def button(self, what, down, primary=True):
        if down or self.control(what) or what in CELL_INDEX or isinstance(what, tuple):
            self.hover(what)
        self._button_here(down, primary)

    def _button_here(self, down, primary=True):
        from render.ui.controls import Pointer

        self.app.double_presses.advance(PAUSE_S * down)
        (self.app.mouse_press if down else self.app.mouse_release)(Pointer(*self.app.router.mouse, primary))

    def click(self, *targets, primary=True):
        for what in targets:
            self.button(what, True, primary)
            self._button_here(False, primary)

    def drag(self, start, end, primary=True):
        self.button(start, True, primary)
        self.button(end, False, primary)

    def key(self, name, down):
        from pyglet.window import key

        *held, last = name.upper().split("+")
        symbol, modifiers = getattr(key, last), sum(getattr(key, f"MOD_{each}") for each in held)
        self.app.double_presses.advance(PAUSE_S * down)
        self.app.key_press(symbol, modifiers) if down else self.app.key_release(symbol)

    def press(self, *names):
        """Keys by pyglet's names, such as `ESCAPE` or `CTRL+Z`."""
        for name in names:
            self.key(name, True)
            self.key(name, False)

    def double_click(self, what, gap=0.1, times=2):
        from render.ui.controls import Pointer

        self.click(what)
        for _ in range(times - 1):
            self.wait(gap)
            self.app.mouse_press(Pointer(*self.app.router.mouse))
            self.app.mouse_release(Pointer(*self.app.router.mouse))

    def double_press(self, name, gap=0.1, times=2):
        from pyglet.window import key

        self.press(name)
        for _ in range(times - 1):
            self.wait(gap)
            self.app.key_press(getattr(key, name))
            self.app.key_release(getattr(key, name))

    def give(self, command):
        """Gives a command as a player with a mouse would."""
        if isinstance(command, Run):
            self._hold_for(command.seconds)
        else:
            for what in clicks_for(command, self):
                self.click(what)

    def _hold_for(self, seconds):
        goal, clock = self.game.position.ledger.ms + round(seconds * 1000), self.screen.darkroom.clock
        before = None
        # The clock stops by itself before a cell goes wrong, so spoiling one on purpose takes another press.
        while before != (now := self.game.position.ledger.ms) and now < goal and not self.game.position.ended:
            before = now
            self.button("run", True)
            while clock.running and clock.position.ledger.ms < goal:
                self.app.advance(0.1)
            self.button("run", False)

    def screenshot(self):
        from render.gl.device import borrowed_state
        from render.gl.targets import RenderTarget

        with borrowed_state():
            picture = RenderTarget(*self.app.size)
            self.app.draw()
            image = Image.frombytes("RGBA", self.app.size, picture.read())
        return image.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def close(self):
        self.app.close()


def prove_by_mouse(screen, twin):
    """Plays a level's proof in a real window, and returns the commands given.

    The twin has no window. It is given the same clicks, and so knows where on the screen each thing is.
    """
    for command in twin.game.level.machine.proof:
        for what in clicks_for(command, twin):
            twin.click(what)
            screen.click(*twin.app.router.mouse)
    given = twin.game.commands
    twin.close()
    return given


def clicks_for(command, driver):
    """What to click for a command. Each is asked for only after the one before it has been clicked."""
    screen, position = driver.screen, driver.game.position
    if getattr(command, "unit", None) and screen.machine.input.selected != command.unit:
        yield ("automaton", command.unit)
    match command:
        case Step():
            yield tuple(command.to)
        case Slew():
            yield command
        case Act():
            yield command.verb
            yield tuple(position.unit(command.target).at)
        case Lift():
            yield command.cell
        case Lay():
            yield from _clicks_to_lay(command, screen.plate.input, partial(screen.plate.input.orders_at, position))
        case Tick():
            yield "tick"
            if driver.game.position is position:
                yield "tick"


def _clicks_to_lay(lay, held, orders_at):
    if held.kind != lay.piece:
        yield lay.piece
    for _ in range(4):
        for name in lay.cells:
            if indices(orders_at(CELL_INDEX[name])[0].cells) == indices(lay.cells):
                yield name
                return
        yield lay.piece
    raise AssertionError(f"no click gives {lay}")
