"""Starts the speaker's process and feeds it, from a thread.

When a device goes away pyglet's drivers raise in threads of their own, or wait for ever, and do so again at exit.
In a process of its own that costs only the sound, and a fresh process finds whatever device there is by then.
"""

import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Thread

import msgspec

from render.sound.score import Passage

SPEAKER = (sys.executable, "-m", "render.sound.speaker")
DEVICE_LOST, NO_DEVICE = 3, 4
"""The speaker's exit statuses: a device that it had found fails, or it finds none."""
WARM_UP_AFTER_S = 1.0
FIRST_RETRY_S = 2.0
MOST_WAITING = 32


class Wire:
    def __init__(self, warm_up: bool) -> None:
        """The speaker starts at the first sound, or with `warm_up` once the first frames are drawn, if sooner."""
        self._waiting: Queue[Passage | None] = Queue(MOST_WAITING)
        self._closed = Event()
        self._speaker: Popen[bytes] | None = None
        self._thread = Thread(target=self._run, args=(warm_up,), name="sound", daemon=True)
        self._thread.start()

    def send(self, passage: Passage | None) -> None:
        with suppress(Full):
            self._waiting.put_nowait(passage)

    def close(self) -> None:
        self._closed.set()
        self.send(None)
        if self._speaker:
            self._speaker.kill()

    def _run(self, warm_up: bool) -> None:
        passage, pause = self._next(WARM_UP_AFTER_S if warm_up else None), FIRST_RETRY_S
        while not self._closed.is_set():
            # With no device it is looked for ever more rarely, and only when there is something to play.
            pause = FIRST_RETRY_S if self._feed_speaker(passage) == DEVICE_LOST else pause * 4
            if not self._closed.wait(pause):
                passage = self._fresh()

    def _feed_speaker(self, passage: Passage | None) -> int:
        """Runs one speaker until it ends or the wire is closed, and gives its status."""
        try:
            speaker = Popen(SPEAKER, 0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, cwd=Path(__file__).parents[2])
        except OSError:
            return NO_DEVICE
        self._speaker = speaker
        with suppress(OSError), speaker:
            assert speaker.stdin
            while not self._closed.is_set():
                if passage:
                    speaker.stdin.write(msgspec.json.encode(passage) + b"\n")
                passage = self._next()
            speaker.kill()
        return speaker.wait()

    def _fresh(self) -> Passage | None:
        """Drops what was asked for while there was no speaker, and waits for the next."""
        while not self._waiting.empty():
            self._waiting.get()
        return None if self._closed.is_set() else self._next()

    def _next(self, timeout: float | None = None) -> Passage | None:
        try:
            return self._waiting.get(timeout=timeout)
        except Empty:
            return None
