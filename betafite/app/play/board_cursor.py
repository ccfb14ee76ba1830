"""The cursor that keys and a controller move: which board has it, and the actions that work through it."""

from collections.abc import Callable
from functools import partial

from betafite.app.app import App
from betafite.app.input.control_router import ARROWS
from betafite.app.play.machine_view import MachineView
from betafite.app.play.plate_view import PlateView
from betafite.app.play.stick_aim import on_the_plate


class BoardCursor:
    def __init__(self, app: App, machine: MachineView | None, plate: PlateView | None) -> None:
        self._app, self._machine, self._plate = app, machine, plate
        first = machine or plate
        assert first
        self.board = first

    def handlers(self) -> dict[str, Callable[[], object]]:
        machine, plate, handlers = self._machine, self._plate, dict[str, Callable[[], object]]()
        if machine:
            handlers["next_unit"] = partial(self._on, machine, machine.input.select_next)
            handlers["previous_unit"] = partial(self._on, machine, partial(machine.input.select_next, -1))
            handlers["next_act"] = partial(self._on, machine, machine.input.arm_next)
        if plate:
            handlers |= {"turn": plate.input.turn, "next_piece": plate.input.take_next}
            handlers["previous_piece"] = partial(plate.input.take_next, -1)
        if machine and plate:
            handlers["other_board"] = lambda: self._on(plate if self.board is machine else machine)
        return handlers

    def to_plate(self) -> None:
        self.board = self._plate or self.board

    def move(self, direction: str) -> None:
        """A controller goes by what the screen shows. Vigil's plate lies flat, and does not turn."""
        across, down = ARROWS[direction]
        if plate := self._plate_under_pad:
            across, down = on_the_plate(across, down, plate.stage.camera.aim.bearing)
        self._on(self.board, partial(self.board.input.move_cursor, across, down))

    def aim(self, toward: tuple[float, float], is_new_push: bool) -> None:
        if self._machine:
            self._on(self._machine, partial(self._machine.aim, toward, is_new_push))

    def press(self) -> None:
        """A controller's button is held to drag a piece, as the mouse's is."""
        plate = self._plate_under_pad
        self._on(self.board, plate.press_at_cursor if plate else self.board.click_at_cursor)

    def release(self) -> None:
        if self._plate and self._app.pad.in_use:
            self._plate.release_at_cursor()

    @property
    def _plate_under_pad(self) -> PlateView | None:
        return self._plate if self.board is self._plate and self._app.pad.in_use else None

    def _on(self, board: MachineView | PlateView, act: Callable[[], object] = lambda: None) -> None:
        """Acts with the cursor on this board, and keeps the cursor in view."""
        self.board, self._app.router.by_keys = board, True
        act()
        board.stage.bring_into_view(*board.cursor_point())
