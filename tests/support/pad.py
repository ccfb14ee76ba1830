"""A made-up controller. pyglet's own `Controller` reads it, by the mapping that pyglet has for an Xbox 360 pad."""

import sys
from collections import deque
from math import hypot

from components.commands import Act, Lay, Lift, Run, Slew, Step, Tick
from components.grid import CELL_INDEX, indices
from components.machine import Place
from components.tables import COLUMNS
from tests.support.driver import FRAME_S, PAUSE_S

XBOX_360, DUALSHOCK_4 = "030000005e0400008e02000014010000", "030000004c050000c405000011810000"
STICK_END, TRIGGER_END = 32767, 255
MORE = "lefttrigger"
HAT = {"left": ("hat_x", -1), "right": ("hat_x", 1), "up": ("hat_y", -1), "down": ("hat_y", 1)}


def name_of(screen):
    return type(screen).__name__


def made_up_controller(guid=XBOX_360):
    """Its controls are those that Linux's driver gives such a pad."""
    if sys.platform == "linux":
        import pyglet.window.xlib  # noqa: F401  pyglet's input needs it, and with no display has not imported it.
    from pyglet.input import AbsoluteAxis, Button, Controller, Device
    from pyglet.input.controller import get_mapping

    class MadeUpDevice(Device):
        def get_controls(self):
            return controls

    ranges = {
        name: (0, TRIGGER_END) if "z" in name else (-STICK_END, STICK_END) for name in ["x", "y", "z", "rx", "ry", "rz"]
    }
    controls = [Button(None) for _ in range(13)] + [AbsoluteAxis(name, *ends) for name, ends in ranges.items()]
    controls += [AbsoluteAxis(name, -1, 1, inverted=name == "hat_y") for name in ("hat_x", "hat_y")]
    return Controller(MadeUpDevice(None, "Made-up pad"), get_mapping(guid))


class Hands:
    """Sets the values of the device's controls, as its driver would."""

    def __init__(self, guid=XBOX_360):
        self.controller = made_up_controller(guid)
        self._mapping = self.controller._mapping
        controls = self.controller.device.get_controls()
        self._buttons = [each for each in controls if each.name is None]
        self._axes = [each for each in controls if each.name]

    def set(self, button, down):
        if button in HAT:
            next(each for each in self._axes if each.name == HAT[button][0]).value = HAT[button][1] * down
        elif "trigger" in button:
            self._axes[self._mapping[button].index].value = round(TRIGGER_END * down)
        else:
            self._buttons[self._mapping[button].index].value = int(down)

    def tilt(self, across, down, side="left"):
        for axis, share in (("x", across), ("y", down)):
            self._axes[self._mapping[side + axis].index].value = round(STICK_END * share)


class PadPlayer(Hands):
    """Plays a `Driver` by the controller alone. It may look at the screen's state, and never changes it."""

    def __init__(self, driver, guid=XBOX_360):
        from betafite.app.window.controllers import Controllers

        super().__init__(guid)
        self.driver, self.app = driver, driver.app
        self.controllers = Controllers(self.app.pad.take, self.app.lose_pad)
        self.plug_in()

    def plug_in(self):
        self.controllers.on_connect(self.controller)

    def pull_out(self):
        self.controllers.on_disconnect(self.controller)

    @property
    def focus(self):
        self.app.build()
        return self.app.top.memory.focus

    def press(self, *chords):
        """Such as `a`, or `lefttrigger+y`."""
        for chord in chords:
            self.app.double_presses.advance(PAUSE_S)
            for button in chord.split("+"):
                self.set(button, True)
            for button in reversed(chord.split("+")):
                self.set(button, False)

    def flick(self, across, down, side="left"):
        self.tilt(across, down, side)
        self.app.advance(FRAME_S)
        self.tilt(0, 0, side)

    def ways(self):
        """The D-pad's presses that lead from the focus to each control of the present layout."""
        from betafite.app.input.control_router import ARROWS
        from betafite.app.pad.focus import toward

        self.app.build()
        stops, start = self.app.pad.focus.stops(), self.app.router.focused
        found, queue = {start.id: []}, deque([start])
        while queue:
            here = queue.popleft()
            for name, (across, down) in ARROWS.items():
                there = toward(stops, here, across, down)
                if there.id not in found and not (across and here.nudge and here.repeats):
                    found[there.id] = [*found[here.id], name]
                    queue.append(there)
        return found

    def go_to(self, key):
        for _ in range(10):
            if self.focus == key:
                return
            self.press(*self.ways()[key])
        raise AssertionError(f"the D-pad does not reach {key}")

    def choose(self, *keys):
        for key in keys:
            if self.focus is None:
                self.press(f"{MORE}+back")
            self.go_to(key)
            self.press("a")

    def point_at(self, place):
        """The stick goes toward the cell as the screen shows it, and the D-pad finds the ring."""
        self._to_board(self.app.top.machine)
        machine = self.app.top.machine
        (x, y), (hub_x, hub_y) = machine.stage.locate(place), machine.stage.locate((0, place.sector))
        if machine.input.cursor != place:
            self.flick((x - hub_x) / hypot(x - hub_x, y - hub_y), (y - hub_y) / hypot(x - hub_x, y - hub_y))
        rings = place.ring - machine.input.cursor.ring
        self.press(*["up"] * rings, *["down"] * -rings)
        assert machine.input.cursor == place

    def move_to(self, cell):
        self._to_board(self.app.top.plate)
        (row, column), (to_row, to_column) = (divmod(at, COLUMNS) for at in (self.app.top.plate.input.cursor, cell))
        across, down = to_column - column, to_row - row
        self.press(*["right"] * across, *["left"] * -across, *["down"] * down, *["up"] * -down)

    def give(self, command):
        screen, position = self.app.top, self.driver.game.position
        if getattr(command, "unit", None):
            while screen.machine.input.selected != command.unit:
                self._to_board(screen.machine)
                self.press("rightshoulder")
        match command:
            case Step():
                self.point_at(Place(*command.to))
                self.press("a")
            case Slew():
                self.choose(command)
            case Act():
                self.point_at(position.unit(command.target).at)
                self.press("a")
                if screen.machine.input.offer:
                    self.choose(command)
            case Lift():
                self.move_to(CELL_INDEX[command.cell])
                self.press("a")
            case Lay():
                self._lay(command, screen.plate.input, position)
            case Run():
                self._hold_for(command.seconds)
            case Tick():
                self.press("righttrigger")
                if self.driver.game.position is position:
                    self.press("righttrigger")

    def _to_board(self, board):
        self.app.build()
        if self.app.top.cursor.board is not board:
            self.press("back")

    def _lay(self, lay, held, position):
        self._to_board(self.app.top.plate)
        while held.kind != lay.piece:
            self.press("rightshoulder")
        for _ in range(4):
            for cell in indices(lay.cells):
                if indices(held.orders_at(position, cell)[0].cells) == indices(lay.cells):
                    self.move_to(cell)
                    return self.press("a")
            self.press("x")
        raise AssertionError(f"no press gives {lay}")

    def _hold_for(self, seconds):
        game, clock = self.driver.game, self.app.top.darkroom.clock
        goal, before = game.position.ledger.ms + round(seconds * 1000), None
        while before != (now := game.position.ledger.ms) and now < goal and not game.position.ended:
            before = now
            self.app.double_presses.advance(PAUSE_S)
            self.set("righttrigger", True)
            while clock.running and clock.position.ledger.ms < goal:
                self.app.advance(0.1)
            self.set("righttrigger", False)
