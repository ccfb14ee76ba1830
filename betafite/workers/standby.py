"""A process that is started before it is needed and then kept, so that a call need not wait for Python to start."""

from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from betafite.text import _
from betafite.workers.jobs import lower_priority, serve
from betafite.workers.processes import start_worker


class Standby:
    """It works on one call at a time, at low priority. Unlike a call of a `Pool`, that one can be cancelled."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._pipe: Any = None
        self._busy = False

    def start(self, prepare: Callable[[], object] | None = None) -> None:
        """Starts a process, which calls `prepare`, unless one has been started already."""
        if self.process is None:
            self.process, self._pipe = start_worker(_prepare_and_serve, prepare)

    def begin(self, work: Callable[..., object], *arguments: object) -> None:
        """Calls a function of a module that does not import pyglet, in place of any call that is running."""
        if self._busy or (self.process and not self.process.is_alive()):
            self.stop()
        self.start()
        self._busy = True
        with suppress(OSError):  # `answer` then finds the pipe broken.
            self._pipe.send((work, *arguments))

    def answer(self) -> tuple[Any, str | None] | None:
        """None while the call runs, and then its result or else its error."""
        # Not `poll`, which on Windows raises if the process has died.
        if self._busy and not wait([self._pipe], 0):
            return None
        if self._busy:
            self._busy = False
            with suppress(EOFError, OSError):
                result, error = self._pipe.recv()
                return result, error
            self.stop()
        return None, _("The search was stopped")

    def cancel(self) -> None:
        if self._busy:
            self.stop()

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self._pipe.close()
        self.process, self._busy = None, False


def _prepare_and_serve(pipe: Any, prepare: Callable[[], object] | None) -> None:
    lower_priority()
    if prepare:
        prepare()
    serve(pipe)
