"""Titles for generated levels."""

from random import Random

from components.tables import Mode

MANNERS = (
    "amber", "brass", "crooked", "distant", "gilded", "hollow", "last", "leaden", "narrow", "patient",
    "quiet", "restless", "rusted", "second", "silver", "sleepless", "stubborn", "tarnished", "wakeful", "winter",
)  # fmt: skip
THINGS = {
    Mode.DARKROOM: ("cameo", "engraving", "glass", "impression", "likeness", "negative", "print", "shadow", "study"),
    Mode.ESCAPEMENT: ("balance", "chime", "dial", "gate", "hour", "mainspring", "pendulum", "ratchet", "wheel"),
    Mode.VIGIL: ("candle", "crest", "emblem", "lantern", "midnight", "seal", "sentry", "token", "watch"),
}


def draw_title(rng: Random, mode: Mode) -> str:
    return f"The {rng.choice(MANNERS)} {rng.choice(THINGS[mode])}"
