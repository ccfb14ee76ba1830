"""What only a level with a machine has: ending ticks, going along their strip, and Vigil's pencil."""

from collections.abc import Callable
from functools import partial

from betafite.app.app import App
from betafite.app.hud.tick_strip import hovered_tick, last_tick
from betafite.app.play.board_cursor import BoardCursor
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.end_tick import end_tick, may_pass_sketches, skip_ahead
from betafite.app.play.machine_view import MachineView
from betafite.app.play.pencil import Pencil
from render.ui import Ui, UiMemory


class TickControls:
    def __init__(
        self,
        app: App,
        sender: CommandSender,
        machine: MachineView,
        pencil: Pencil | None,
        cursor: BoardCursor,
        memory: UiMemory,
    ) -> None:
        """`memory` is the screen's, and holds its focus."""
        self._app, self._sender, self._machine, self._pencil = app, sender, machine, pencil
        self._cursor, self._memory = cursor, memory
        self._focused_tick: int | None = None
        self.furthest_tick = 0
        """The sender's, as of the last update. Finding it may play commands, which drawing must not do."""

    def handlers(self) -> dict[str, Callable[[], object]]:
        sender, pencil = self._sender, self._pencil
        handlers: dict[str, Callable[[], object]] = {
            "tick": partial(end_tick, sender, pencil),
            "onward": partial(skip_ahead, sender, pencil),
            "earlier": partial(self._step_along_strip, -1),
            "later": partial(self._step_along_strip, 1),
            "show_all": partial(setattr, self._machine, "showing_all", True),
        }
        if pencil:
            handlers["pencil"] = partial(self._take_up_pencil, sender.position.tick)
            handlers["give_due"] = partial(pencil.give_due, self._machine.input.selected)
        if pencil and pencil.in_hand:
            handlers |= {"pencil": pencil.put_down, "undo": pencil.undo, "redo": pencil.redo}
        return handlers

    def update(self, ui: Ui) -> None:
        """Both boards show the tick that is pointed at, or else the pencil's. To select an automaton puts that down."""
        now, pointed = self._sender.position.tick, hovered_tick(ui)
        self._focused_tick, self.furthest_tick = pointed if ui.focus else None, self._sender.furthest_tick
        tick = pointed if pointed and pointed > now else None
        if pencil := self._pencil:
            if self._machine.input.selected is not None:
                pencil.put_down()
            pencil.update(tick)
            pencil.watch_for_dead_end()
            tick = pencil.shown_tick
        self._machine.previewed_tick = None if tick == now else tick

    def click(self, tick: int) -> None:
        """Goes back to a past tick, or redoes to an undone one. Any other is for the pencil."""
        sender, now, sketching = self._sender, self._sender.position.tick, self._pencil and self._pencil.in_hand
        if tick < now or (now < tick <= sender.furthest_tick and not sketching):
            if may_pass_sketches(sender, self._pencil, sender.undone_before(tick)):
                sender.go_to_tick(tick)
        elif tick > now or sketching:
            self._take_up_pencil(tick)

    def _take_up_pencil(self, tick: int) -> None:
        if self._pencil:
            self._pencil.take_up(tick)
            self._cursor.to_plate()
            self._memory.focus = None
            while self._machine.input.cancel():
                pass

    def _step_along_strip(self, by: int) -> None:
        """Moves the pencil from tick to tick, or else the focus, which starts at the present one."""
        if self._pencil and self._pencil.tick is not None:
            self._app.router.by_keys |= self._pencil.previewed is not None
            self._pencil.take_up(self._pencil.tick + by)
            return
        tick = self._sender.position.tick if self._focused_tick is None else self._focused_tick
        self._focused_tick = min(max(0, tick + by), last_tick(self._sender.level))
        self._memory.focus, self._app.router.by_keys = ("tick", self._focused_tick), True
