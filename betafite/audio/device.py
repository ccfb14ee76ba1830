"""Plays an effect through pyglet. Importing this opens the sound device."""

import io
from collections.abc import Callable

from pyglet.media import Player, Source, get_audio_driver
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.base import MediaEvent
from pyglet.media.drivers.silent.adaptation import SilentDriver

SHORTEST_S = 0.5
"""PulseAudio never starts a stream until its buffer has filled, so a click is padded with silence."""

# A player's events would go to pyglet's event loop, and this process runs none. Players are freed by time.
MediaEvent.sync_dispatch_to_player = lambda *_: None  # type: ignore[method-assign]


class Samples(Source):
    """16-bit mono samples, as a source for pyglet."""

    def __init__(self, data: bytes, rate: int) -> None:
        shape = AudioFormat(channels=1, sample_size=16, sample_rate=rate)
        self.audio_format = shape  # type: ignore[assignment]
        self._stream = io.BytesIO(data.ljust(shape.timestamp_to_bytes_aligned(SHORTEST_S), b"\0"))
        self.seconds = len(data) / shape.bytes_per_second

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = self._stream.read(num_bytes)
        return AudioData(data, len(data)) if data else None


def found() -> bool:
    return not isinstance(get_audio_driver(), SilentDriver)  # type: ignore[no-untyped-call]


def start(effect: str, volume: float) -> tuple[float, Callable[[], None]]:
    from betafite.audio import sound_effects, synthesis

    samples = Samples(sound_effects.pcm(effect, volume), synthesis.RATE)
    player = Player()
    player.queue(samples)
    player.play()
    return samples.seconds, player.delete
