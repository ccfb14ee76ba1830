"""Sound. `Sounds` sends the names of effects to a process of its own, which synthesises and plays them."""

from betafite.audio.interface import Sounds

__all__ = ["Sounds"]
