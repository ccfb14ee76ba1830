"""The question before quitting while something could not be written, and the offer of another folder."""

import os
from itertools import count
from pathlib import Path

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice, cancel_button
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.text import _
from render.ui import Button


class QuitWarningScreen(Choice):
    def __init__(self, app: App) -> None:
        why = _("The folder {folder} can’t be written, so that is lost if you quit now.", folder=app.saves.home)
        buttons = [
            Button(_("Save somewhere else"), self._ask_for_folder, primary=True, key="elsewhere"),
            Button(_("Try again"), app.quit, key="retry"),
            cancel_button(app),
            Button(_("Quit and lose it"), app.quit_anyway, key="quit"),
        ]
        super().__init__(app, _("Some things are not saved"), " ".join([*app.saves.unwritten, why]), buttons)

    def _ask_for_folder(self) -> None:
        folders = (Path.home() / f"Betafite saves {number}" for number in count(1))
        unused = next(folder for folder in folders if not os.path.lexists(folder))
        note = _("The full path of a new folder. It gets a whole copy of your games, medals, levels and unsaved work.")
        self._app.push(TextPrompt(self._app, _("Save somewhere else"), note, str(unused), self._save_copy))

    def _save_copy(self, typed: str) -> None:
        folder = Path.home() / os.path.expanduser(typed)  # noqa: PTH111 - Path.expanduser raises for an unknown user
        app = self._app
        app.saves.save_copy(folder)
        note = _(
            "Everything is in {folder}. To go on from it, put it in the place of {home}, or set BETAFITE_HOME to it.",
            folder=folder,
            home=app.saves.home,
        )
        quit_now = Button(_("Quit"), app.quit_anyway, primary=True, key="quit")
        app.push(Choice(app, _("Saved"), note, [quit_now, Button(_("Play on"), app.refresh, key="play_on")]))
