"""Quitting while something could not be written: a question, and the offer of another folder."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice
from betafite.app.dialogs.text_prompt import TextPrompt
from render.ui.widgets import Button


class UnwrittenWarning(Choice):
    def __init__(self, app: App) -> None:
        note = (
            f"Not saved: {', '.join(app.saves.unwritten)}. "
            f"The folder {app.saves.home} can’t be written, so that is lost if you quit now."
        )
        buttons = [
            Button("Save somewhere else", partial(_ask_for_folder, app), primary=True),
            Button("Try again", app.quit),
            Button("Cancel", app.refresh),
            Button("Quit and lose it", app.quit_anyway),
        ]
        super().__init__(app, "Some things are not saved", note, buttons)


def ask_before_quitting(app: App) -> None:
    if not isinstance(app.top, UnwrittenWarning):
        app.push(UnwrittenWarning(app))


def _ask_for_folder(app: App) -> None:
    folders = (Path.home() / f"Betafite saves {number}" for number in count(1))
    unused = next(folder for folder in folders if not os.path.lexists(folder))
    note = "The full path of a new folder. It gets a whole copy of your games, medals, levels and unsaved work."
    app.push(TextPrompt(app, "Save somewhere else", note, str(unused), partial(_save_copy, app)))


def _save_copy(app: App, typed: str) -> None:
    folder = Path.home() / os.path.expanduser(typed)  # noqa: PTH111 - Path.expanduser raises for an unknown user
    app.saves.save_copy(folder)
    note = (
        f"Everything is in {folder}. To go on from it, put it in the place of {app.saves.home}, "
        "or set BETAFITE_HOME to it."
    )
    app.push(
        Choice(app, "Saved", note, [Button("Quit", app.quit_anyway, primary=True), Button("Play on", app.refresh)])
    )
