"""The process that holds the sound device. It plays the passages on its standard input, and ends with it."""

import faulthandler
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from time import time

import msgspec
import pyglet

from render.sound.programme import Programme
from render.sound.score import Passage
from render.sound.wire import DEVICE_LOST, NO_DEVICE

PATIENCE_S = 5
DRIVERS = ("xaudio2", "directsound", "pulse", "openal", "silent")
"""PulseAudio is put before OpenAL, which mixes even in silence and never notices that its device has gone."""


def main() -> None:
    passages: SimpleQueue[Passage] = SimpleQueue()
    threading.Thread(target=_listen, args=(passages,), daemon=True).start()
    pyglet.options.shadow_window = False
    pyglet.options.audio = DRIVERS
    from render.sound import device

    if not device.found():
        os._exit(NO_DEVICE)
    threading.excepthook = lambda _: os._exit(DEVICE_LOST)
    from render.sound.voices import rehearse

    rehearse()
    programme = Programme(device.start)
    wait = None
    while True:
        with suppress(Empty):
            programme.add(passages.get(timeout=wait))
        with _or_exit():
            # XAudio2 follows a change of device on pyglet's clock.
            pyglet.clock.tick()
            wait = programme.advance(time())


def _listen(passages: SimpleQueue[Passage]) -> None:
    for line in sys.stdin.buffer:
        passages.put(msgspec.json.decode(line, type=Passage))
    os._exit(0)


@contextmanager
def _or_exit() -> Iterator[None]:
    """Ends the process if a driver raises or hangs. Not by `sys.exit`, which would call the driver again."""
    faulthandler.dump_traceback_later(PATIENCE_S, exit=True)
    try:
        yield
    except Exception:
        os._exit(DEVICE_LOST)
    faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(1)
