"""The app's interface to sound. Nothing here waits for a device, or imports numpy or pyglet."""

import random
from collections.abc import Callable, Iterable
from time import monotonic, time

from betafite.audio.event_sounds import SoundBatch, TimedSound, crowd_volume, sounds_of
from betafite.audio.music.cues import SILENCE, MusicCue, Scene
from betafite.audio.playback import WARM_UP_AFTER_S
from betafite.audio.process import AudioProcess
from components.events import Event
from components.position import Blight

CLICKS_PER_CRYSTAL = 2.5
FULL_DOSE_SPEEDUP = 4.0
MOST_CLICKS = 20.0


class Sounds:
    def __init__(self, volume: float, music_volume: float = 0.0) -> None:
        self.volume, self.music_volume = volume, music_volume
        self._process = AudioProcess(warm_up=volume > 0 or music_volume > 0)
        self._music_from = monotonic() + WARM_UP_AFTER_S
        self._random = random.Random()
        self._until_click = 0.0

    def play_events(self, events: Iterable[Event], blight: Iterable[Blight] = ()) -> None:
        """Sounds one command's events, and drops those of the last that have yet to start. `blight` is what is left."""
        self._send(sounds_of(events, blight), interrupts=True)

    def play(self, name: str) -> None:
        """One of "click", "select", "refuse", "flaw", "warn", "hint", "undo", "medal" and "develop"."""
        self._send((TimedSound(name),))

    def play_music(self, scene: Callable[[], Scene]) -> None:
        """Call it each frame. Only a change is sent, and nothing while the window draws its first frames."""
        wanted = self.music_volume and monotonic() >= self._music_from
        self._process.cue(MusicCue(scene(), self.music_volume) if wanted else SILENCE)

    def counter(self, dt: float, crystals: int, dose_share: float) -> None:
        """The radiation counter. Call it each frame while the Darkroom clock runs. Crystals and dose quicken it."""
        speedup = 1 + (FULL_DOSE_SPEEDUP - 1) * min(max(dose_share, 0), 1)
        wanted = CLICKS_PER_CRYSTAL * crystals * speedup
        # Bent towards the limit, so that the quickening is still heard with many crystals out.
        self._until_click -= dt * MOST_CLICKS * wanted / (MOST_CLICKS + wanted)
        if self._until_click < 0:
            self._until_click = self._random.gammavariate(2, 0.5)
            self.play("counter")

    def close(self) -> None:
        self._process.close()

    def _send(self, sounds: tuple[TimedSound, ...], interrupts: bool = False) -> None:
        if self.volume > 0:
            self._process.send(SoundBatch(sounds, self.volume * crowd_volume(len(sounds)), time(), interrupts))
