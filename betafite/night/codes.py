"""Seeds, and the short code that names a night."""

import datetime
import re
import secrets
import unicodedata
from contextlib import suppress
from hashlib import sha256

from betafite.night.crews import CREWS
from betafite.night.ranks import RANKS
from betafite.text import _

LONGEST_SEED = 200
LONGEST_MESSAGE = 2_000
LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""None can be taken for another."""
PLAIN_SEED = "[a-z0-9]{1,16}"
DAY_SEED = "day%Y%m%d"
CODE = re.compile(rf"(?<![a-z0-9])(?=({PLAIN_SEED})[\W_]+([a-z])([0-9])[\W_]+([a-z0-9]{{3}})(?![a-z0-9]))")


def plain_seed(seed: str) -> str:
    """What the dice are seeded with, and a code spells: a short word as it is, and a digest of any other text."""
    seed = _folded(seed).strip()
    return seed if re.fullmatch(PLAIN_SEED, seed) else _digest(seed, 10)


def new_seed() -> str:
    return "".join(secrets.choice(LETTERS) for _letter in range(6))


def seed_of_day(date: datetime.date) -> str:
    return date.strftime(DAY_SEED)


def day_of(seed: str) -> datetime.date | None:
    """The date whose night this is, if any."""
    with suppress(ValueError):
        date = datetime.datetime.strptime(plain_seed(seed), DAY_SEED).date()
        return date if seed_of_day(date) == plain_seed(seed) else None
    return None


def code_of(seed: str, crew: str, rank: int) -> str:
    named = f"{plain_seed(seed)}-{crew[0]}{rank}"
    return f"{named}-{_digest(named, 3)}".upper()


def read_code(text: str) -> tuple[str, str, int]:
    """The seed, crew and rank. Case, the kind of dash, and any words round the code don't matter."""
    crews = {name[0]: name for name in CREWS}
    found = CODE.findall(_folded(text[:LONGEST_MESSAGE]))
    for seed, letter, rank, check in found:
        if letter in crews and int(rank) in RANKS and check == _digest(f"{seed}-{letter}{rank}", 3):
            return seed, crews[letter], int(rank)
    if found:
        raise ValueError(_("This code has a slip in it. Check each letter."))
    raise ValueError(_("That is not a night’s code. One looks like {code}.", code=code_of("moth", "watch", 0)))


def _folded(text: str) -> str:
    """Without case, wide letters, or the invisible marks that a chat adds."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in text if unicodedata.category(each) != "Cf")


def _digest(text: str, length: int) -> str:
    digest = sha256(text.encode(errors="surrogatepass")).digest()
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:length])
