"""Slow work runs in another process at low priority, since a busy thread would slow the window."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from betafite.text import _
from betafite.workers.processes import start_worker

T = TypeVar("T")
LOW_PRIORITY = 10
BELOW_NORMAL_PRIORITY_CLASS = 0x4000
THIS_PROCESS = ctypes.c_void_p(-1)


class Job(Generic[T]):
    """Calls a function of a module that does not import pyglet, since the new process must import it.

    Ask `finished()` once a frame; then `result` is set, or else `error`.
    """

    def __init__(self, work: Callable[..., T], *arguments: Any) -> None:
        self._process, self._pipe = start_worker(_work, work, arguments)
        self.result: T | None = None
        self.error: str | None = None

    def finished(self) -> bool:
        # Not `poll`, which on Windows raises if the process has died.
        if not self._pipe.closed and wait([self._pipe], 0):
            try:
                self.result, self.error = self._pipe.recv()
            except (EOFError, OSError):
                self.error = _("The search was stopped")
            self.cancel()
        return bool(self._pipe.closed)

    def cancel(self) -> None:
        self._process.kill()
        self._pipe.close()


def lower_priority() -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(THIS_PROCESS, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(LOW_PRIORITY)


def answer_to(work: Callable[..., object], *arguments: object) -> tuple[object, str | None]:
    """The result, or else the error in the player's words."""
    try:
        return work(*arguments), None
    except Exception as error:
        return None, _("The search failed: {error}", error=str(error) or type(error).__name__)


def serve(pipe: Any) -> None:
    """Answers call after call, each a function and its arguments."""
    with suppress(EOFError, OSError):
        while True:
            pipe.send(answer_to(*pipe.recv()))


def _work(pipe: Any, work: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    lower_priority()
    answer = answer_to(work, *arguments)
    with suppress(BrokenPipeError):
        pipe.send(answer)
