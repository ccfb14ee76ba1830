"""Keeps a speaker's process running, and feeds it.

When a device goes away pyglet's drivers raise in threads of their own, or wait for ever, and do so again at exit.
In a process of its own that costs only the sound, and a fresh process finds whatever device there is by then.
"""

from contextlib import suppress
from math import inf
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Thread
from time import monotonic

from betafite.audio.score import SoundBatch
from betafite.audio.speaker import DEVICE_LOST, speak
from betafite.workers.processes import start_worker

FIRST_RETRY_S = 2.0
MOST_WAITING = 32


class AudioProcess:
    def __init__(self, warm_up: bool) -> None:
        """The speaker starts at the first sound, or with `warm_up` at once."""
        self._speaker: BaseProcess | None = None
        self._started, self._pause = -inf, FIRST_RETRY_S
        self._waiting: SimpleQueue[SoundBatch | None] = SimpleQueue()
        self._thread = Thread(target=self._feed, name="sound", daemon=True)
        self._thread.start()
        if warm_up:
            self._start_if_due()

    def send(self, passage: SoundBatch) -> None:
        self._start_if_due()
        if self._speaker and self._waiting.qsize() < MOST_WAITING:
            self._waiting.put(passage)

    def close(self) -> None:
        self._started = inf
        self._waiting.put(None)
        if self._speaker:
            self._speaker.kill()

    def _start_if_due(self) -> None:
        """Where there is no device it is looked for ever more rarely."""
        if self._speaker and self._speaker.is_alive():
            return
        if self._speaker and self._speaker.exitcode == DEVICE_LOST:
            self._pause = FIRST_RETRY_S
        if monotonic() >= self._started + self._pause:
            self._started, self._pause = monotonic(), self._pause * 4
            with suppress(OSError):
                self._speaker, self._pipe = start_worker(speak)

    def _feed(self) -> None:
        """In a thread, since a pipe blocks when the speaker hangs."""
        while passage := self._waiting.get():
            with suppress(OSError):
                self._pipe.send(passage)
