"""Hints in a fight of the night. What is free comes from the board alone, and so gives nothing of the proof away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from betafite.app.app import App
from betafite.app.hud.descriptions import sentences
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.night.fight_sender import FightSender
from betafite.app.play.advice_card import Advice, AdviceCard
from betafite.solver.nudges.threats import main_threat
from betafite.text import _
from components.commands import Command, Restart, Tick
from ecs.world import World
from render.ui import Button

if TYPE_CHECKING:
    from betafite.solver.hints import Hint


class FightAdvice(AdviceCard):
    _sender: FightSender

    def __init__(
        self,
        app: App,
        sender: FightSender,
        stages: StageGroup,
        act: Callable[[str], object],
        may_give: Callable[[Sequence[Command]], bool],
    ) -> None:
        super().__init__(app, sender, stages, act, may_give)
        self._threat = ""

    def ask(self) -> None:
        """The first press names the threat. The second looks for a move, which is paid for only if one is found."""
        sender, search = self._sender, super().ask
        self._drop_stale_hint()
        if hint := self._hint:
            crosses = hint.undo and Tick() in sender.game.commands[-hint.undo :]
            sender.go_back(sender.cost(Restart()) if crosses else 0, search)
        elif self._search.running or sender.position.ended:
            search()
        elif self._threat:
            note = _("If no win is found from here, you keep it.")
            sender.spend(sender.night.hint_cost, _("Show a move?"), note, search)
        else:
            threat = main_threat(World(sender.level), sender.position, None, None)
            self._threat = sentences(*threat.sentences) if threat else _("No rust is a threat just now.")
            self._asked_at = sender.game.node
            sender.sounds.play("hint")

    def dismiss_hint(self) -> bool:
        had, self._threat = bool(self._threat), ""
        return super().dismiss_hint() or had

    def _show_hint(self, hint: "Hint") -> None:
        if hint.move:
            if self._sender.night.hint_cost > self._sender.night.rewinds:
                return
            self._sender.night.pay_for_hint()
            self._move_shown = True
        super()._show_hint(hint)

    def _hint_advice(self) -> Advice | None:
        if self._hint or self._search.running or not self._threat:
            return super()._hint_advice()
        night, button = self._sender.night, partial(Button, on=True, key="more")
        show = button(_("Show move"), self._press_hint, enabled=night.hint_cost <= night.rewinds)
        price = _("A tick’s moves cost a rewind.") if night.hint_cost else _("This tick’s moves are paid for.")
        return Advice(
            _("HINT"), self._threat, [show, Button(_("Close"), self.dismiss_hint, key="close hint")], footnote=price
        )
