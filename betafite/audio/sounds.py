"""What the window calls. Nothing here waits for a device, or imports numpy or pyglet."""

import random
from collections.abc import Iterable
from time import time

from betafite.audio.score import Cue, SoundBatch, cues_of
from betafite.audio.wire import AudioProcess
from components.events import Event

CLICKS_PER_CRYSTAL = 2.5
FULL_DOSE_HASTE = 4.0
MOST_CLICKS = 20.0


class Sounds:
    def __init__(self, volume: float) -> None:
        self.volume = volume
        self._wire = AudioProcess(warm_up=volume > 0)
        self._random = random.Random()
        self._until_click = 0.0

    def play_events(self, events: Iterable[Event]) -> None:
        """Sounds one command's events, and drops those of the last that have yet to start."""
        self._send(cues_of(events), cuts_short=True)

    def play(self, name: str) -> None:
        """One of "click", "select", "refuse", "warn", "hint", "undo", "medal" and "develop"."""
        self._send((Cue(name),))

    def counter(self, dt: float, crystals: int, dose_share: float) -> None:
        """Call it each frame while the Darkroom clock runs. The clicks quicken with the crystals and the dose."""
        haste = 1 + (FULL_DOSE_HASTE - 1) * min(max(dose_share, 0), 1)
        wanted = CLICKS_PER_CRYSTAL * crystals * haste
        # Bent towards the limit, so that the quickening is still heard with many crystals out.
        self._until_click -= dt * MOST_CLICKS * wanted / (MOST_CLICKS + wanted)
        if self._until_click < 0:
            self._until_click = self._random.gammavariate(2, 0.5)
            self.play("counter")

    def close(self) -> None:
        self._wire.close()

    def _send(self, cues: tuple[Cue, ...], cuts_short: bool = False) -> None:
        if self.volume > 0:
            self._wire.send(SoundBatch(cues, self.volume, time(), cuts_short))
