"""Which crews and ranks of the Long Night are open."""

from itertools import takewhile

from betafite.night.crews import CREWS
from betafite.night.ranks import RANKS
from betafite.progress.road import Road
from betafite.saves import SaveStore


def medal_count(saves: SaveStore) -> int:
    """The campaign's alone, since a level of one's own could give any number."""
    return Road(saves).medals


def open_crews(saves: SaveStore) -> list[str]:
    medals = medal_count(saves)
    return [name for name, crew in CREWS.items() if medals >= crew.medals]


def open_ranks(saves: SaveStore) -> list[int]:
    """A night from a friend's code may be of any rank, and its dawn counts once those below are won."""
    won = {each.rank for each in saves.nights.dawns()}
    return list(takewhile(lambda rank: rank == 0 or rank - 1 in won, RANKS))
