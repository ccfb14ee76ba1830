"""A dialog with a few buttons, and the question that comes before whatever can't be undone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from betafite.app.app import App
from betafite.app.screen import Screen
from render.ui import theme
from render.ui.builder import Ui
from render.ui.controls import Action
from render.ui.widgets import Button, button_grid, dialog


class Choice(Screen):
    """Closes itself before it does what was chosen."""

    covers = False

    def __init__(self, app: App, heading: str, note: str, buttons: Sequence[Button]) -> None:
        super().__init__()
        self._heading, self._note = heading, note
        self._buttons = [replace(button, action=partial(closing, app, button.action)) for button in buttons]

    def build(self, ui: Ui) -> None:
        with dialog(ui, "choice", 380) as column:
            column.text(self._heading, theme.HEADING, theme.BRASS_LIGHT, "centre")
            column.text(self._note, theme.SMALL, theme.MUTED, "centre")
            column.gap(14)
            button_grid(column, self._buttons, stacked=True)


def closing(app: App, then: Action) -> None:
    app.pop()
    then()


def confirm(app: App, question: str, note: str, verb: str, go_on: Action) -> None:
    """Enter and Esc both leave things as they are."""
    app.push(Choice(app, question, note, [Button("Cancel", app.refresh, primary=True), Button(verb, go_on)]))
