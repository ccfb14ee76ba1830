"""The main loop of the playback process, which holds the sound device and plays what it is sent."""

import faulthandler
import os
import threading
from multiprocessing.connection import Connection
from time import time

from betafite.audio.music.cues import MusicCue
from betafite.audio.sound_queue import SoundQueue

DEVICE_LOST, NO_DEVICE = 3, 4
"""Its exit statuses: a device that it had found fails, or it finds none."""
STANDARD_ERROR = 2
WARM_UP_AFTER_S = 1.0
TIMEOUT_S = 5
DRIVERS = ("xaudio2", "directsound", "pulse", "openal", "silent")
"""PulseAudio is put before OpenAL, which mixes even in silence and never notices that its device has gone."""


def run_playback(pipe: Connection) -> None:
    """Ends by `os._exit`, as an ordinary exit would call a failed driver again."""
    status = NO_DEVICE
    try:
        os.dup2(os.open(os.devnull, os.O_WRONLY), STANDARD_ERROR)  # The drivers' complaints are no use to a player.
        pipe.poll(WARM_UP_AFTER_S)  # The window's first frames come before these imports, unless a sound is wanted.
        import pyglet

        pyglet.options.shadow_window = False
        pyglet.options.audio = DRIVERS
        from betafite.audio import device

        if device.found():
            status = DEVICE_LOST
            _play(pipe)
    finally:
        os._exit(status)


def _play(pipe: Connection) -> None:
    from pyglet import clock

    from betafite.audio import device
    from betafite.audio.music.switch import MusicSwitch
    from betafite.audio.sound_effects import preload

    threading.excepthook = lambda _: os._exit(DEVICE_LOST)
    preload()
    queue, music, wait = SoundQueue(device.start), MusicSwitch(device.stream), None
    while True:
        message = pipe.recv() if pipe.poll(wait) else None
        # This ends the process if a driver hangs.
        faulthandler.dump_traceback_later(TIMEOUT_S, exit=True, file=STANDARD_ERROR)
        clock.tick()  # XAudio2 follows a change of device on pyglet's clock.
        if isinstance(message, MusicCue):
            music.cue(message, time())
        elif message:
            queue.add(message)
        waits = queue.advance(time()), music.advance(time())
        wait = min((each for each in waits if each is not None), default=None)
        faulthandler.cancel_dump_traceback_later()
