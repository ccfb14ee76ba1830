"""A dialog with a heading, a note and a few buttons, and its two common forms."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from betafite.app.app import App
from betafite.app.screen import Screen
from betafite.text import _
from render.ui import Action, Button, Ui, theme, widgets


class Choice(Screen):
    """Closes itself before it does what was chosen. With no buttons given, it has one that only closes it."""

    covers = False
    progress: float | None = None
    """A share from 0 to 1, to show as a bar."""

    def __init__(self, app: App, heading: str, note: str = "", buttons: Sequence[Button] = ()) -> None:
        super().__init__()
        self._app, self._heading, self._note = app, heading, note
        buttons = buttons or [Button(_("Close"), app.refresh, primary=True, key="close")]
        self._buttons = [replace(button, action=partial(closing, app, button.action)) for button in buttons]

    def build(self, ui: Ui) -> None:
        with widgets.dialog(ui, "choice", 400) as column:
            column.text(self._heading, theme.HEADING, theme.BRASS_LIGHT, "centre")
            column.text(self._note, theme.SMALL, theme.MUTED, "centre")
            column.gap(14)
            if self.progress is not None:
                widgets.meter(ui, column.row(ui.px(8), ui.px(18)), self.progress, theme.BRASS)
            widgets.button_grid(column, self._buttons, stacked=True)


def closing(app: App, then: Action) -> None:
    """Closes the top screen, and then acts."""
    app.pop()
    then()


def cancel_button(app: App, primary: bool = False) -> Button:
    """For a `Choice`, which closes itself."""
    return Button(_("Cancel"), app.refresh, primary=primary, key="cancel")


def confirm(app: App, question: str, note: str, verb: str, go_on: Action) -> None:
    """Asks before what can't be undone. Enter and Esc both leave things as they are."""
    app.push(Choice(app, question, note, [cancel_button(app, primary=True), Button(verb, go_on, key="confirm")]))
