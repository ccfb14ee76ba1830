"""The ranks. Each keeps the hardships of those below it, and adds one."""

from enum import IntEnum

REWINDS = 3
THICKER_PERCENT = 20


class Hardship(IntEnum):
    """Each value is the rank that adds it."""

    GALLS = 1
    FEWER_REWINDS = 2
    THICKER_RUST = 3
    CRACKED = 4
    CRACKED_TWICE = 5


RANKS = range(len(Hardship) + 1)
