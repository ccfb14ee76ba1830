"""The menu over a level."""

from collections.abc import Callable
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.screen import Screen
from betafite.saves.records import LevelSession
from render.ui import theme
from render.ui.builder import Ui
from render.ui.widgets import Button, button_grid, dialog


class PauseScreen(Screen):
    covers = False

    def __init__(self, app: App, session: LevelSession, restart: Callable[[], object]) -> None:
        super().__init__()
        self._app, self._session, self._restart = app, session, restart

    def build(self, ui: Ui) -> None:
        app = self._app
        with dialog(ui, "pause", 340) as column:
            column.text(self._session.level.title, theme.HEADING, theme.BRASS_LIGHT, "centre")
            saved = "Your game is saved" if self._session.log_path else "This game could not be saved"
            column.text(saved, theme.SMALL, theme.MUTED, "centre")
            column.gap(14)
            buttons = [
                Button("Resume", app.pop, primary=True),
                Button("Restart", self._start_again),
                Button("Levels", partial(app.open, routes.Gallery(self._session.key))),
                Button("How to play", partial(app.open, routes.Help())),
                Button("Settings", partial(app.open, routes.Settings())),
                Button("Title screen", partial(app.open, routes.Title())),
                Button("Quit", app.quit),
            ]
            button_grid(column, buttons, stacked=True, height=32)

    def _start_again(self) -> None:
        self._app.pop()
        self._restart()
