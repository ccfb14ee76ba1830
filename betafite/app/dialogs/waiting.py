"""A dialog that waits for a job, and can stop it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from betafite.app.app import App
from betafite.app.screen import Screen
from betafite.workers.jobs import Job
from render.ui import theme
from render.ui.builder import Ui
from render.ui.widgets import Button, button_grid, dialog

T = TypeVar("T")


class WaitingScreen(Screen, Generic[T]):
    covers = False

    def __init__(self, app: App, label: str, job: Job[T], then: Callable[[T], object]) -> None:
        super().__init__()
        self._app, self._label, self._job, self._then = app, label, job, then

    def build(self, ui: Ui) -> None:
        with dialog(ui, "waiting", 380) as column:
            column.text(self._label, theme.HEADING, theme.BRASS_LIGHT, "centre")
            if self._job.error:
                column.text(self._job.error, colour=theme.DANGER, align="centre")
            column.gap(14)
            button_grid(column, [Button("Close" if self._job.error else "Cancel", self._app.pop)])

    def advance(self, dt: float, idle: bool) -> bool:
        if self._app.top is self and not self._job.error and self._job.finished():
            self._app.refresh()
            if self._job.result is not None:
                self._app.pop()
                self._then(self._job.result)
        return False

    def close(self) -> None:
        self._job.cancel()
