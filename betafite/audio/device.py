"""Plays effects and music through pyglet. Importing this opens the sound device."""

import io
from collections.abc import Callable

from pyglet.media import Player, Source, get_audio_driver
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.base import AbstractAudioPlayer, MediaEvent
from pyglet.media.drivers.silent.adaptation import SilentDriver

SHORTEST_S = 0.5
"""PulseAudio never starts a stream until its buffer has filled, so a click is padded with silence."""

# A player's events would go to pyglet's event loop, and this process runs none. Players are freed by time.
MediaEvent.sync_dispatch_to_player = lambda *_: None  # type: ignore[method-assign]
# For a video's sake pyglet drops samples when the device is behind the clock, and each gap would click.
AbstractAudioPlayer.get_audio_time_diff = lambda *_: (0, False)  # type: ignore[method-assign]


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


class Stream(Source):
    """16-bit stereo samples without end, which pyglet's own thread asks for as the device needs them."""

    def __init__(self, read: Callable[[int], bytes], rate: int) -> None:
        self.audio_format = shape = AudioFormat(channels=2, sample_size=16, sample_rate=rate)  # type: ignore[assignment]
        self._read, self._frame_bytes = read, shape.bytes_per_frame

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        data = self._read(num_bytes // self._frame_bytes)
        return AudioData(data, len(data))


def found() -> bool:
    return not isinstance(get_audio_driver(), SilentDriver)  # type: ignore[no-untyped-call]


def start(effect: str, volume: float) -> tuple[float, Callable[[], None]]:
    from betafite.audio import sound_effects, synthesis

    samples = Samples(sound_effects.pcm(effect, volume), synthesis.RATE)
    return samples.seconds, _play(samples)


def stream(read: Callable[[int], bytes], rate: int) -> Callable[[], None]:
    return _play(Stream(read, rate))


def _play(source: Source) -> Callable[[], None]:
    """Returns the function that frees the player."""
    player = Player()
    player.queue(source)
    player.play()
    return player.delete
