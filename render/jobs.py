"""Slow work runs in another process at low priority, since a busy thread would take the window's frames."""

import os
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from typing import Any, Generic, TypeVar

from plates.workers import become_worker

T = TypeVar("T")
LOW_PRIORITY = 10


class Job(Generic[T]):
    """Calls a function of a module that does not import pyglet, since the new process must import it.

    Ask `finished()` once a frame; then `result` is set, or else `error`.
    """

    def __init__(self, work: Callable[..., T], *arguments: Any) -> None:
        context = get_context("spawn")
        self._pipe, sending = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(sending, work, arguments), daemon=True)
        self._process.start()
        sending.close()
        self.result: T | None = None
        self.error: str | None = None

    def finished(self) -> bool:
        if not self._pipe.closed and self._pipe.poll():
            try:
                self.result, self.error = self._pipe.recv()
            except (EOFError, OSError):
                self.error = "The search was stopped"
            self.cancel()
        return self._pipe.closed

    def cancel(self) -> None:
        self._process.kill()
        self._pipe.close()


def _work(pipe: Any, work: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    become_worker()
    if hasattr(os, "nice"):
        os.nice(LOW_PRIORITY)
    try:
        answer: tuple[object, str | None] = work(*arguments), None
    except Exception as error:
        answer = None, str(error) or type(error).__name__
    with suppress(BrokenPipeError):
        pipe.send(answer)
