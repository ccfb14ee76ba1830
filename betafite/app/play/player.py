"""The player's side of a game: gestures become commands, and a refusal becomes a remark."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

from betafite.audio import Sounds
from betafite.saves.records import LevelSession
from components.commands import Command, Lay, Redo, Restart, Undo
from components.position import Position
from components.refusals import Refused
from ecs.forecast import Forecast, Forecaster

REMARK_S = 3.5
LEAST_GAP_S = 0.001


class Remark(NamedTuple):
    text: str
    asks: bool = False
    """A question stays until the position changes. Giving the same order again answers it."""


class CommandSink(Protocol):
    """What a hand gives its commands to."""

    @property
    def position(self) -> Position: ...

    def give(self, *commands: Command) -> bool: ...


class Player:
    def __init__(self, session: LevelSession, sounds: Sounds, streak_at_stake: Callable[[], bool]) -> None:
        self._streak_at_stake = streak_at_stake
        self.session = session
        self.level = session.level
        self.game = session.game
        self.sounds = sounds
        self.remark: Remark | None = None
        self._remark_s = 0.0
        self._seconds = session.seconds
        self._forecast = lru_cache(maxsize=16)(Forecaster(self.level))

    @property
    def position(self) -> Position:
        return self.game.position

    def forecast(self, *orders: Command, position: Position | None = None) -> Forecast:
        """Raises `Refused`."""
        return self._forecast(position or self.position, orders)

    def refusal(self, *orders: Command, position: Position | None = None) -> str | None:
        """Why these orders would be refused, if they would."""
        try:
            self.forecast(*orders, position=position)
        except Refused as refused:
            return str(refused)
        return None

    def give(self, *commands: Command) -> bool:
        """Gives one gesture, whole or not at all. Its commands share a `t`, which is how undo knows them."""
        if isinstance(commands[0], Restart):
            why = self.refusal(*commands[1:], position=self.game.start)
        else:
            why = self.refusal(*commands)
        if why:
            out_of_lays = isinstance(commands[-1], Lay) and self._out_of_lays()
            self.complain(f"{why}. Undo takes a lay back" if out_of_lays else why)
            return False
        # A changed phase is played as a restart, but it goes on from the help that was had.
        t, helped = self._stamp(), self.session.helped and len(commands) > 1
        for command in commands:
            self.session.apply(command, t)
            if helped:
                self.session.mark_helped()
        return True

    def restart(self) -> None:
        self.give(Restart())

    def undo(self) -> None:
        """Takes back one gesture."""
        given = self.game.node.t
        while self._travel(Undo()) and given is not None and self.game.node.t == given:
            pass

    def undo_commands(self, count: int) -> None:
        for _ in range(count):
            self._travel(Undo())

    def redo(self) -> None:
        game = self.game
        while self._travel(Redo()) and game.undone and game.node.t is not None:
            if game.undone.node.t != game.node.t:
                return

    def complain(self, text: str) -> None:
        self.remark, self._remark_s = Remark(text), REMARK_S
        self.sounds.play("refuse")

    def ask(self, text: str) -> None:
        self.remark = Remark(text, asks=True)
        self.sounds.play("warn")

    def with_stakes(self, question: str) -> str:
        """A question about a loss, with a warning where that would cost what undo can't bring back."""
        return f"{question} A loss ends your endless run for good." if self._streak_at_stake() else question

    def confirmed(self, question: str) -> bool:
        """Asks once: false the first time, and true when the same question is already showing."""
        if self.remark == Remark(question, asks=True):
            return True
        self.ask(question)
        return False

    def drop_question(self) -> bool:
        """Returns whether one was showing."""
        asking = bool(self.remark and self.remark.asks)
        self.remark = None
        return asking

    def advance(self, dt: float) -> bool:
        """Returns whether a remark has just run out."""
        self._seconds += dt
        self._remark_s -= dt
        if self.remark and not self.remark.asks and self._remark_s < 0:
            self.remark = None
            return True
        return False

    def _out_of_lays(self) -> bool:
        return self.level.plate is not None and self.position.ledger.lays >= self.level.plate.lays

    def _stamp(self) -> float:
        self.remark = None
        self._seconds = round(max(self._seconds, self.session.seconds + LEAST_GAP_S), 3)
        return self._seconds

    def _travel(self, command: Undo | Redo) -> bool:
        try:
            self.session.apply(command, self._stamp())
        except Refused as refused:
            self.complain(str(refused))
            return False
        return True
