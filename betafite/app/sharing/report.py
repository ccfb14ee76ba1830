"""A dialog that lists what is wrong with what was opened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from betafite.app.app import App
from betafite.app.screen import Screen
from betafite.text import _, words
from plates.files.reading import BadInput, CheckFailed
from render.ui import Button, Ui, theme, widgets


class ReportScreen(Screen):
    covers = False

    def __init__(self, app: App, heading: str, lines: Sequence[str]) -> None:
        super().__init__()
        self._app, self._heading, self._lines = app, heading, lines

    def build(self, ui: Ui) -> None:
        with widgets.dialog(ui, "report", 560) as column:
            column.text(self._heading, theme.HEADING, theme.BRASS_LIGHT)
            for line in self._lines:
                column.gap(6)
                column.text(line, theme.SMALL)
            column.gap(14)
            widgets.button_grid(column, [Button(_("Close"), self._app.pop, primary=True, key="close")])


def lines_of(error: BadInput | CheckFailed) -> list[str]:
    return [words(each) for each in error.messages()]


@contextmanager
def reporting(app: App, heading: str) -> Iterator[None]:
    try:
        yield
    except (BadInput, CheckFailed) as error:
        app.sounds.play("refuse")
        app.push(ReportScreen(app, heading, lines_of(error)))
