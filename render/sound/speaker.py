"""The process that holds the sound device. It plays the passages on its standard input, and ends with it."""

import faulthandler
import os
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from time import time

import msgspec
import pyglet

from render.sound.programme import Playing, Programme
from render.sound.score import Passage
from render.sound.wire import DEVICE_LOST

PATIENCE_S = 5


def main() -> None:
    passages: SimpleQueue[Passage] = SimpleQueue()
    threading.Thread(target=_listen, args=(passages,), daemon=True).start()
    if not _find_device():
        return
    threading.excepthook = lambda _: os._exit(DEVICE_LOST)
    from render.sound.voices import VOICES

    programme = Programme(_start)
    wait = None
    while True:
        with suppress(Empty):
            passage = passages.get(timeout=wait)
            if all(cue.voice in VOICES for cue in passage.cues):
                programme.add(passage)
        with _or_exit():
            # XAudio2 follows a change of device on pyglet's clock.
            pyglet.clock.tick()
            wait = programme.advance(time())


def _listen(passages: SimpleQueue[Passage]) -> None:
    for line in sys.stdin.buffer:
        passages.put(msgspec.json.decode(line, type=Passage))
    os._exit(0)


def _find_device() -> bool:
    pyglet.options.shadow_window = False
    from pyglet.media import get_audio_driver
    from pyglet.media.drivers.base import MediaEvent

    # A player's news would go to pyglet's event loop, and there is none here. Players are let go by the clock.
    MediaEvent.sync_dispatch_to_player = lambda *_: None  # type: ignore[method-assign]
    return type(get_audio_driver()).__name__ != "SilentDriver"


def _start(voice: str, volume: float) -> Playing:
    from pyglet.media import Player
    from pyglet.media.codecs.base import AudioFormat, StaticMemorySource

    from render.sound.synthesis import RATE
    from render.sound.voices import TAKES, pcm

    source = StaticMemorySource(pcm(voice, random.randrange(TAKES), volume), AudioFormat(1, 16, RATE))
    player = Player()
    player.queue(source)
    player.play()
    return Playing(source.duration, player.delete)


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
