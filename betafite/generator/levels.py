"""A level from a seed: on demand, or for the day."""

import datetime
import unicodedata
from random import Random

from betafite.generator.aimed_vigils import aimed_vigil
from betafite.generator.commissions import commission
from betafite.generator.darkroom_levels import generate_darkroom
from betafite.generator.fight_levels import draw_terms
from components.level import Level
from components.tables import Mode
from components.validation import plain_int

DIFFICULTIES = range(1, 6)
DIFFICULTY_BY_WEEKDAY = (1, 2, 2, 3, 3, 4, 5)
MODES = tuple(Mode)


def generate(mode: Mode | str, seed: str | int, difficulty: int) -> Level:
    """Any text is a seed. No level is won by doing nothing, and from difficulty 3 none by a lazy defence."""
    difficulty = plain_int(difficulty, "difficulty")
    seed = seed if isinstance(seed, str) else str(plain_int(seed, "a seed that is not text"))
    if difficulty not in DIFFICULTIES:
        raise ValueError(f"difficulty must be 1 to {DIFFICULTIES[-1]}, and {difficulty} is not")
    if not isinstance(mode, str) or mode not in MODES:
        raise ValueError(f"mode must be one of {', '.join(MODES)}, and {mode!r:.40} is not")
    mode = Mode(mode)
    rng = Random(f"{mode} {difficulty} ".encode() + _seed_bytes(seed))
    if mode is Mode.DARKROOM:
        return generate_darkroom(rng, difficulty)
    terms = draw_terms(rng, difficulty, with_plate=mode is Mode.VIGIL)
    return aimed_vigil(rng, terms) if terms.grade.opening else commission(rng, terms).level


def daily(date: datetime.date) -> Level:
    """The level of the day. The modes take turns, and the week runs from an easy Monday to a hard Sunday."""
    day = date.toordinal()
    return generate(MODES[day % len(MODES)], f"daily {day}", DIFFICULTY_BY_WEEKDAY[date.weekday()])


def _seed_bytes(seed: str) -> bytes:
    """The same bytes for the same words, however accents were typed and whatever the locale made of them."""
    try:
        seed = seed.encode(errors="surrogateescape").decode(errors="surrogateescape")
    except UnicodeEncodeError:
        return seed.encode(errors="surrogatepass")
    return unicodedata.normalize("NFC", seed).encode(errors="surrogateescape")
