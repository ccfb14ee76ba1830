"""Sound. Events become cues (score), which a process of its own (speaker) synthesises (voices) and plays."""

from betafite.audio.sounds import Sounds

__all__ = ["Sounds"]
