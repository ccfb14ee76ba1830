"""A dialog that waits for a job in another process, and can stop it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice, cancel_button
from betafite.workers.jobs import Job
from betafite.workers.pool import PoolJob

T = TypeVar("T")


class WaitingScreen(Choice, Generic[T]):
    def __init__(self, app: App, heading: str, job: Job[T] | PoolJob, then: Callable[[T], object]) -> None:
        super().__init__(app, heading, buttons=[cancel_button(app)])
        self._job, self._then = job, then

    def advance(self, dt: float, idle: bool) -> bool:
        if self._app.top is self and self._job.finished():
            self._app.pop()
            if self._job.result is None:
                self._app.push(Choice(self._app, self._heading, self._job.error or ""))
            else:
                self._then(self._job.result)
        return False

    def close(self) -> None:
        self._job.cancel()
