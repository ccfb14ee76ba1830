"""The menu over a level."""

from collections.abc import Callable
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.bar_text import byline
from betafite.app.screen import Screen
from betafite.saves.records import LevelSession
from betafite.text import _, level_words
from render.ui import Ui, theme
from render.ui.widgets import Button, button_grid, dialog


def general_buttons(app: App) -> list[Button]:
    """Every menu over a game ends with these."""
    return [
        Button(_("How to play"), partial(app.open, routes.Help()), key="help"),
        Button(_("Settings"), partial(app.open, routes.SettingsDialog()), key="settings"),
        Button(_("Title screen"), partial(app.open, routes.Title()), key="title"),
        Button(_("Quit"), app.quit, key="quit"),
    ]


class PauseScreen(Screen):
    covers = False

    def __init__(self, app: App, session: LevelSession, act: Callable[[str], object]) -> None:
        """`act` gives an action to the level underneath."""
        super().__init__()
        self._app, self._session, self._act = app, session, act

    def build(self, ui: Ui) -> None:
        app = self._app
        with dialog(ui, "pause", 340) as column:
            column.text(level_words(self._session.level.title), theme.HEADING, theme.BRASS_LIGHT, "centre")
            byline(column, self._session.level, "centre")
            saved = _("Your game is saved") if self._session.log_path else _("This game could not be saved")
            column.text(saved, theme.SMALL, theme.MUTED, "centre")
            column.gap(14)
            buttons = [
                Button(_("Resume"), app.pop, primary=True, key="resume"),
                Button(_("Restart"), self._restart, key="restart"),
                Button(_("Levels"), partial(app.open, routes.Gallery(self._session.key)), key="levels"),
                Button(_("Open a code or a file"), partial(app.open, routes.Browse()), key="open"),
                *general_buttons(app),
            ]
            button_grid(column, buttons, stacked=True, height=32)

    def on_action(self, action: str) -> bool:
        if action == "menu":
            self._app.pop()
        return action == "menu"

    def _restart(self) -> None:
        self._app.pop()
        self._act("restart")
