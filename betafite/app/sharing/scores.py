"""A level's scores: the pars, the player's bests and friends' wins on the same scales."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.hud.bar_text import byline
from betafite.app.hud.medal_scale import Mark, friends_marks, measure_block
from betafite.app.hud.medals import metal_of
from betafite.app.screen import Screen
from betafite.app.sharing.report import reporting
from betafite.saves.friends import FriendsWin
from betafite.text import _, level_words
from components.level import Level
from plates.log_playback import Recording
from plates.medal_scales import scales
from plates.position_report import measure_names
from plates.proofs import pars
from render.ui import Button, Column, Ui, theme, widgets


class ScoresScreen(Screen):
    covers = False

    def __init__(self, app: App, key: str, level: Level) -> None:
        super().__init__()
        self._app, self._key, self._level = app, key, level
        self._scales, self._record = scales(level, pars(level)), app.saves.record(key, level)
        self._wins = app.saves.friends.wins(level)

    def build(self, ui: Ui) -> None:
        app, level = self._app, self._level
        with widgets.dialog(ui, "scores", 560) as column:
            column.text(level_words(level.title), theme.HEADING, theme.BRASS_LIGHT)
            byline(column, level)
            column.gap(10)
            for name in measure_names(level):
                best = self._record.bests.get(name)
                marks = [*([Mark(_("Your best"), best.value)] if best else []), *friends_marks(self._wins, name)]
                measure_block(column, level.mode, name, self._scales.get(name), metal_of(self._record, name), marks)
            if self._wins:
                column.caption(_("Friends’ wins"))
            for index, win in enumerate(self._wins):
                self._build_row(column, index, win)
            column.gap(8)
            play = Button(_("Play"), partial(app.open, routes.Play(self._key, level)), "play", primary=True, key="play")
            widgets.button_grid(column, [Button(_("Close"), app.pop, key="close"), play])

    def _build_row(self, column: Column, index: int, win: FriendsWin) -> None:
        ui, app = column.ui, self._app
        note = _("The name to show beside this win.")
        rename = TextPrompt(app, _("Rename"), note, win.log.player, partial(self._rename, win))
        note = _("The win of {name} will be taken off the scales.", name=win.name)
        remove = partial(confirm, app, _("Remove this win?"), note, _("Remove"), partial(self._remove, win))
        buttons = [
            Button(_("Watch"), lambda: app.open(routes.Watch(Recording(win.log))), "film", key=("watch", index)),
            Button(_("Rename"), partial(app.push, rename), "pencil", wordless=True, key=("rename", index)),
            Button(_("Remove"), remove, "cross", wordless=True, key=("remove", index)),
        ]
        row = column.row(ui.em(widgets.BUTTON_HEIGHT), ui.px(6))
        ui.text(win.name, widgets.button_row(ui, row, buttons, from_right=True), theme.STRONG, theme.COOL)

    def _rename(self, win: FriendsWin, name: str) -> None:
        self._app.saves.friends.rename(win, name)
        self._wins = self._app.saves.friends.wins(self._level)

    def _remove(self, win: FriendsWin) -> None:
        with reporting(self._app, _("This can’t be removed")):
            self._app.saves.friends.remove(win)
        self._wins = self._app.saves.friends.wins(self._level)
