"""A commission at full size, to be looked over before it is taken."""

from collections.abc import Callable
from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.choice import closing
from betafite.app.hud.bar_text import status_line, status_room
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.roster import rust_legend
from betafite.app.night.tallies import side_tallies
from betafite.app.screen import Prompt
from betafite.app.watch.screen import WatchScreen
from betafite.night.night import Night
from betafite.night.records import Card
from betafite.night.words import about_kind
from betafite.text import _, pgettext
from components.position import Position
from ecs.forecast import Forecast
from plates.log_playback import Recording
from plates.logs import Log
from render.rect import Rect
from render.ui import Button, Column, Ui, widgets


class PreviewScreen(WatchScreen):
    """A replay with no moves in it, and no way to play on but to take the card."""

    help_page = "night"

    def __init__(self, app: App, night: Night, card: Card, take: Callable[[], object]) -> None:
        super().__init__(app, Recording(Log("", night.level_of(card).without_solutions(), [])))
        self._night, self._card, self._take = night, card, partial(closing, app, take)

    def on_action(self, action: str) -> bool:
        """There is nothing to pause, so a controller's main button goes to those of the bar."""
        if action == "choose" and self._app.pad.in_use:
            self.memory.focus = "take"
            return True
        return super().on_action(action)

    def prompts(self) -> list[Prompt]:
        return [Prompt(("choose",), pgettext("controller", "Choose")), *super().prompts()]

    def _play_on(self) -> None:
        self._take()

    def _build_sides(self, ui: Ui, layout: ScreenLayout, forecast: Forecast) -> None:
        super()._build_sides(ui, side_tallies(ui, layout, self._night), forecast)

    def _build_progress(self, column: Column, position: Position) -> None:
        assert self._level.machine
        rust_legend(column, self._level.machine)
        column.gap(8)

    def _build_transport(self, ui: Ui, rect: Rect) -> None:
        own_row, row = status_room(ui, rect)
        buttons = [
            Button(_("Other cards"), self._app.pop, "left", key="cards"),
            Button(_("Take it"), self._take, "play", primary=True, key="take"),
        ]
        between = widgets.button_row(ui, row, buttons, from_right=True)
        status_line(ui, own_row or between, ui.tip or about_kind(self._card.kind))
