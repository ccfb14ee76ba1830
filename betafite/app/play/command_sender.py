"""Gives the player's commands to the game, and shows a refusal or a question as a popup."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Protocol

from betafite.app.app import App
from betafite.saves.records import LevelSession
from betafite.text import _, words
from components.commands import Command, Redo, Restart, Tick, Undo
from components.position import Position
from components.refusals import Refused, Rule
from ecs.forecast import Forecast, Forecaster
from ecs.history import HistoryNode

POPUP_S = 3.5
LEAST_GAP_S = 0.001


@dataclass
class Popup:
    text: str
    is_question: bool = False
    """A question stays until the position changes. Giving the same order again answers it."""
    at: tuple[float, float] | None = None
    """Where the mouse or the cursor was when it came up."""
    age_s: float = 0


class CommandSink(Protocol):
    """What takes lays and lifts: the player, the held clock, a phase that is being changed, or the editor."""

    @property
    def position(self) -> Position: ...

    def give(self, *commands: Command) -> bool: ...


class OrderTrial(Protocol):
    """What can try orders without giving them."""

    def forecast(self, *orders: Command, position: Position | None = None) -> Forecast: ...

    def refusal(self, *orders: Command, position: Position | None = None) -> Refused | None:
        try:
            self.forecast(*orders, position=position)
        except Refused as refused:
            return refused
        return None


class CommandSender(OrderTrial):
    """The one way by which the play screen changes the game."""

    def __init__(self, app: App, session: LevelSession) -> None:
        self._app, self.sounds = app, app.sounds
        self.session, self.level, self.game = session, session.level, session.game
        self.popup: Popup | None = None
        self._seconds = session.seconds
        self._forecast = lru_cache(maxsize=16)(Forecaster(self.level))

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def question(self) -> str | None:
        return self.popup.text if self.popup and self.popup.is_question else None

    def forecast(self, *orders: Command, position: Position | None = None) -> Forecast:
        """Raises `Refused`."""
        return self._forecast(position or self.position, orders)

    def check(self, *orders: Command, position: Position | None = None) -> bool:
        """Whether the orders are legal. If they are not, a popup says why."""
        refused = self.refusal(*orders, position=position)
        if refused and refused.rule is Rule.NO_LAYS and position is None:
            self.complain(_("No lays are left: the budget is {budget}. Undo takes a lay back", **refused.facts))
        elif refused:
            self.complain(words(refused.message), "flaw" if refused.rule is Rule.ON_A_FLAW else "refuse")
        return refused is None

    def give(self, *commands: Command) -> bool:
        """Gives one gesture, whole or not at all. Its commands share a `t`, which is how undo knows them."""
        restarts = isinstance(commands[0], Restart)
        if not (self.check(*commands[1:], position=self.game.start) if restarts else self.check(*commands)):
            return False
        # A changed phase is played as a restart, which must not clear the mark of help.
        t, helped = self._next_time(), self.session.helped and len(commands) > 1
        for command in commands:
            self.session.apply(command, t)
            if helped:
                self.session.mark_helped()
        return True

    def restart(self) -> None:
        self.give(Restart())

    def undo(self) -> None:
        """Takes back one gesture."""
        t = self.game.node.t
        while self.step_history(Undo()) and t is not None and self.game.node.t == t:
            pass

    def redo(self) -> None:
        """With nothing undone it is still tried once, so that the rules say so."""
        for _step in range(max(1, len(self.undone_gesture()))):
            self.step_history(Redo())

    def undone_gesture(self) -> list[Command]:
        """The commands that one redo gives."""
        nodes = self._undone_nodes()
        first = next(nodes, None)
        gesture = [first, *takewhile(lambda node: node.t is not None and node.t == first.t, nodes)] if first else []
        return [node.command for node in gesture if node.command]

    def undone_before(self, tick: int) -> list[Command]:
        """The commands of this attempt that redo gives on its way to the start of a tick."""
        now, commands = self.position.tick, list[Command]()
        for node in self._undone_nodes():
            if now >= tick or node.command is None or isinstance(node.command, Restart):
                break
            now += isinstance(node.command, Tick)
            commands.append(node.command)
        return commands

    @property
    def furthest_tick(self) -> int:
        """The last tick of this attempt that redo can reach. The clock stands still in a tick that loses."""
        attempt = list(takewhile(lambda node: not isinstance(node.command, Restart), self._undone_nodes()))
        return (self.game.position_at(attempt[-1]) if attempt else self.position).tick

    def go_to_tick(self, tick: int) -> None:
        """Undoes or redoes to the start of a tick, before any of its orders."""
        game = self.game
        if tick < self.position.tick:
            while self.position.tick > tick or (game.commands and not isinstance(game.node.command, Tick)):
                self.step_history(Undo())
        reachable = min(tick, self.furthest_tick)
        while self.position.tick < reachable:
            self.step_history(Redo())

    def step_history(self, command: Undo | Redo) -> bool:
        """Undoes or redoes a single command, and returns whether there was one."""
        try:
            self.session.apply(command, self._next_time())
        except Refused as refused:
            self.complain(words(refused.message))
            return False
        return True

    def complain(self, text: str, sound: str = "refuse") -> None:
        self.popup = Popup(text)
        self.sounds.play(sound)

    def confirm(self, question: str) -> bool:
        """Asks once: false the first time, and true when the same question is already showing."""
        if self.question == question:
            return True
        self.popup = Popup(question, is_question=True)
        self.sounds.play("warn")
        return False

    def close_popup(self) -> bool:
        """Returns whether it was a question."""
        asked, self.popup = self.question, None
        return asked is not None

    def advance(self, dt: float) -> None:
        self._seconds += dt
        if self.popup and not self.popup.is_question:
            self.popup.age_s += dt
            if self.popup.age_s > POPUP_S:
                self.popup = None
                self._app.refresh()

    def _undone_nodes(self) -> Iterator[HistoryNode]:
        ahead = self.game.undone
        while ahead:
            yield ahead.node
            ahead = ahead.undone

    def _next_time(self) -> float:
        """The `t` for a new gesture, which also closes the popup."""
        self.popup = None
        self._seconds = round(max(self._seconds, self.session.seconds + LEAST_GAP_S), 3)
        return self._seconds
