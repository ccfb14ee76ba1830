"""Titles for generated levels. A level stores its title in English, and each is a whole message in the catalogue."""

from random import Random

from betafite.generator.motifs import MOTIFS

TITLE = "The {} {}"
ADJECTIVES = (
    "amber", "brass", "crooked", "distant", "gilded", "hollow", "last", "leaden", "narrow", "patient",
    "quiet", "restless", "rusted", "second", "silver", "sleepless", "stubborn", "tarnished", "wakeful", "winter",
)  # fmt: skip
NOUNS = ("balance", "chime", "dial", "gate", "hour", "mainspring", "pendulum", "ratchet", "wheel")


def draw_title(rng: Random) -> str:
    """A title for a level with no picture to name."""
    return TITLE.format(rng.choice(ADJECTIVES), rng.choice(NOUNS))


def all_titles() -> list[str]:
    return [*MOTIFS, *(TITLE.format(adjective, noun) for adjective in ADJECTIVES for noun in NOUNS)]
