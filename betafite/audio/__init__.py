"""Sound. `Sounds` sends the names of effects to a process of its own, which synthesises and plays them."""

from betafite.audio.sounds import Sounds

__all__ = ["Sounds"]
