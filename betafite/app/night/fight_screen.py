"""A fight of the night: the play screen, with the night's tallies and with a price on going back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.hud.layout import ScreenLayout
from betafite.app.night.fight_advice import FightAdvice
from betafite.app.night.fight_sender import FightSender
from betafite.app.night.making import CardMaker
from betafite.app.night.menu import open_menu
from betafite.app.night.pictures import CRACK_ICON, REWIND_ICON
from betafite.app.night.tallies import side_tallies
from betafite.app.play.screen import PlayScreen
from betafite.saves.nights import StoredNight
from betafite.saves.records import LevelSession
from betafite.text import _
from components.commands import Command, Restart, Undo
from render.ui import Button, Ui

PRICED: dict[str, Undo | Restart] = {"undo": Undo(), "restart": Restart()}


class FightScreen(PlayScreen):
    sender: FightSender

    def __init__(self, app: App, stored: StoredNight) -> None:
        self.stored, self.night = stored, stored.night
        super().__init__(app, stored.session())
        self._maker = CardMaker(app.workers, self.night)

    @cached_property
    def pars(self) -> dict[str, float]:
        """They would tell of the proof, and a night has no medals."""
        return {}

    def advance(self, dt: float, idle: bool) -> bool:
        self._maker.advance()
        return super().advance(dt, idle)

    def on_action(self, action: str) -> bool:
        """A win can't be taken back, and the night has already gone on."""
        if self.night.game or action == "help":
            return super().on_action(action)
        if action == "cancel":
            self.show_result()
        return True

    def has_effect(self, action: str) -> bool:
        return bool(self.night.game) and super().has_effect(action)

    def can_repeat(self, action: str) -> bool:
        """A held undo stops at the start of the tick."""
        return super().can_repeat(action) and not (action == "undo" and self.sender.cost(Undo()))

    def click_tick(self, tick: int) -> None:
        if self.night.game:
            super().click_tick(tick)

    def show_result(self) -> None:
        self.app.open(routes.NightInPlay(self.stored))

    def open_menu(self) -> None:
        if not self.night.game:
            self.show_result()
            return
        restart = Button(_("Restart"), self.sender.restart, key="restart")
        open_menu(self.app, self.stored, [restart, Button(_("Concede the fight"), self._ask_to_concede, key="concede")])

    def _new_sender(self, session: LevelSession) -> FightSender:
        return FightSender(self.app, session, self.night)

    def _new_advice(self, may_give: Callable[[Sequence[Command]], bool]) -> FightAdvice:
        return FightAdvice(self.app, self.sender, self.stages, self.on_action, may_give)

    def _build_sides(self, ui: Ui, layout: ScreenLayout) -> None:
        super()._build_sides(ui, side_tallies(ui, layout, self.night))

    def _tool(self, name: str) -> Button:
        button = super()._tool(name)
        if name in PRICED and self.sender.cost(PRICED[name]):
            return replace(button, tip=_("{action}: costs a rewind", action=button.tip), repeats=False)
        return button

    def _after_loss(self) -> tuple[str, list[Button]]:
        night, ends = self.night, self.night.conceding_ends_it
        note = (
            _("Spend a rewind, or the night ends here.") if ends else _("Spend a rewind, or crack the clock and go on.")
        )
        can = self.sender.cost(Undo()) <= night.rewinds
        rewind = Button(_("Rewind"), self.sender.undo, REWIND_ICON, on=can, enabled=can, key=("lost", "undo"))
        concede = Button(
            _("End the night") if ends else _("Take a crack"), self._ask_to_concede, CRACK_ICON, key=("lost", "concede")
        )
        return note if can else _("No rewind is left."), [rewind, concede]

    def _ask_to_concede(self) -> None:
        if self.night.conceding_ends_it:
            question, note, verb = _("End the night?"), _("To give up this fight loses the night."), _("End the night")
        else:
            question, verb = _("Crack the clock?"), _("Take a crack")
            note = _("The fight pays nothing, and the night goes on.")
        confirm(self.app, question, note, verb, self._concede)

    def _concede(self) -> None:
        self.night.concede()
        self.app.sounds.play("flaw")
        self.show_result()
