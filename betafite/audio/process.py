"""Starts the playback process, restarts it when it ends, and sends it sounds and cues.

When a device goes away pyglet's drivers raise in threads of their own, or wait for ever, and do so again at exit.
In a process of its own that costs only the sound, and a fresh process finds whatever device there is by then.
"""

from contextlib import suppress
from math import inf
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Thread
from time import monotonic

from betafite.audio.event_sounds import SoundBatch
from betafite.audio.music.cues import SILENCE, MusicCue
from betafite.audio.playback import DEVICE_LOST, run_playback
from betafite.workers.processes import start_worker

FIRST_RETRY_S = 2.0
MOST_WAITING = 32


class AudioProcess:
    def __init__(self, warm_up: bool) -> None:
        """The process starts at the first sound, or with `warm_up` at once."""
        self._process: BaseProcess | None = None
        self._started, self._pause = -inf, FIRST_RETRY_S
        self._cued = SILENCE
        self._waiting: SimpleQueue[SoundBatch | MusicCue | None] = SimpleQueue()
        self._thread = Thread(target=self._feed, name="sound", daemon=True)
        self._thread.start()
        if warm_up:
            self._start_if_due()

    def send(self, message: SoundBatch | MusicCue) -> None:
        self._start_if_due()
        if self._process and self._waiting.qsize() < MOST_WAITING:
            self._waiting.put(message)

    def cue(self, cue: MusicCue) -> None:
        """Sends it unless the process has it already. A fresh process has none, so its music starts again."""
        if cue != self._cued:
            self.send(cue)
            self._cued = cue

    def close(self) -> None:
        self._started = inf
        self._waiting.put(None)
        if self._process:
            self._process.kill()

    def _start_if_due(self) -> None:
        """Where there is no device it is looked for ever more rarely."""
        if self._process and self._process.is_alive():
            return
        if self._process and self._process.exitcode == DEVICE_LOST:
            self._pause = FIRST_RETRY_S
        if monotonic() >= self._started + self._pause:
            self._started, self._pause = monotonic(), self._pause * 4
            with suppress(OSError):
                self._process, self._pipe = start_worker(run_playback)
                self._cued = SILENCE

    def _feed(self) -> None:
        """In a thread, since a pipe blocks when the process hangs."""
        while message := self._waiting.get():
            with suppress(OSError):
                self._pipe.send(message)
