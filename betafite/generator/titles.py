"""Titles for generated levels. A level stores its title in English, and each is a whole message in the catalogue."""

from random import Random

from components.tables import Mode

TITLE = "The {} {}"
ADJECTIVES = (
    "amber", "brass", "crooked", "distant", "gilded", "hollow", "last", "leaden", "narrow", "patient",
    "quiet", "restless", "rusted", "second", "silver", "sleepless", "stubborn", "tarnished", "wakeful", "winter",
)  # fmt: skip
NOUNS = {
    Mode.DARKROOM: ("cameo", "engraving", "glass", "impression", "likeness", "negative", "print", "shadow", "study"),
    Mode.ESCAPEMENT: ("balance", "chime", "dial", "gate", "hour", "mainspring", "pendulum", "ratchet", "wheel"),
    Mode.VIGIL: ("candle", "crest", "emblem", "lantern", "midnight", "seal", "sentry", "token", "watch"),
}


def draw_title(rng: Random, mode: Mode) -> str:
    return TITLE.format(rng.choice(ADJECTIVES), rng.choice(NOUNS[mode]))


def all_titles() -> list[str]:
    return [TITLE.format(adjective, noun) for adjective in ADJECTIVES for nouns in NOUNS.values() for noun in nouns]
