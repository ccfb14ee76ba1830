"""Gives commands to a fight of the night, and asks before each that costs a rewind."""

from collections.abc import Callable
from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.hud.descriptions import sentences
from betafite.app.play.command_sender import CommandSender
from betafite.night.night import Night
from betafite.night.rules import NightRule
from betafite.saves.records import LevelSession
from betafite.text import _, ngettext
from components.commands import Redo, Restart, Undo


class FightSender(CommandSender):
    def __init__(self, app: App, session: LevelSession, night: Night) -> None:
        super().__init__(app, session)
        self.night = night

    def cost(self, command: Undo | Redo | Restart) -> int:
        """It is 0 where there is nothing to undo or redo."""
        there = {Undo: self.game.node.parent, Redo: self.game.undone}.get(type(command), True)
        return self.night.cost(command) if there and self.night.game else 0

    def undo(self) -> None:
        self.go_back(self.cost(Undo()), super().undo)

    def redo(self) -> None:
        """To redo a restart is to go back."""
        self.go_back(self.cost(Redo()), super().redo)

    def restart(self) -> None:
        self.spend(self.cost(Restart()), _("Restart the fight?"), "", super().restart)

    def go_to_tick(self, tick: int) -> None:
        cost = self.cost(Restart()) if tick < self.position.tick else 0
        self.go_back(cost, partial(super().go_to_tick, tick), _("Go back to tick {tick}?", tick=tick))

    def go_back(self, cost: int, act: Callable[[], object], question: str = "") -> None:
        further = _("Going further back is then free, until you end a tick.")
        self.spend(cost, question or _("Go back past the end of a tick?"), further, act)

    def spend(self, cost: int, question: str, note: str, act: Callable[[], object]) -> None:
        """Acts at once if it is free. The night itself takes the rewind."""
        if not cost:
            act()
        elif cost > self.night.rewinds:
            self.complain(_(NightRule.NO_REWINDS.value))
        else:
            price = ngettext("It costs your last rewind.", "It costs one of your {count} rewinds.", self.night.rewinds)
            confirm(self._app, question, sentences(price, note), _("Spend a rewind"), act)
