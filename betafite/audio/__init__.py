"""Sound. `Sounds` sends the names of effects, and cues for the music, to a process of its own, which plays them."""

from betafite.audio.interface import Sounds

__all__ = ["Sounds"]
