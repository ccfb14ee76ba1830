"""How a night begins, by its seed, rank and crew."""

from betafite.night import journal
from betafite.night.codes import LONGEST_SEED
from betafite.night.crews import CREWS
from betafite.night.ranks import RANKS, REWINDS, Hardship
from betafite.night.records import Kit
from components.validation import plain_int


def first_entry(seed: str | int, rank: int, crew: str) -> journal.Began:
    """Raises `TypeError` or `ValueError` for a wrong argument."""
    seed = seed if isinstance(seed, str) else str(plain_int(seed, "a seed that is not text"))
    if len(seed) > LONGEST_SEED:
        raise ValueError(f"seed must be at most {LONGEST_SEED} characters")
    if (rank := plain_int(rank, "rank")) not in RANKS:
        raise ValueError(f"rank must be 0 to {RANKS[-1]}, and {rank} is not")
    if not isinstance(crew, str) or crew not in CREWS:
        raise ValueError(f"crew must be one of {', '.join(CREWS)}, and {crew!r:.40} is not")
    start = CREWS[crew]
    cracks = (rank >= Hardship.CRACKED) + (rank >= Hardship.CRACKED_TWICE)
    kit = Kit(start.members, start.pieces, REWINDS - (rank >= Hardship.FEWER_REWINDS), cracks)
    return journal.Began(seed.encode(errors="backslashreplace").decode(), str(crew), rank, kit)
