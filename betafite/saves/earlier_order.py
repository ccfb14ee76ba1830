"""What a save had open before the campaign was one road. The order and the rule here must never change."""

from collections.abc import Callable
from itertools import filterfalse, islice

from components.data import Data

OPEN_IN_A_MODE = 4
ORDER = (
    """
    first-light patience slow-glass knights-move good-neighbours on-edge cutting-corners two-lamps bowler plumb-line
    photo-corners cog crosswise twin-stars half-time diamond star sword heart stairs duck toadstool bell fish key
    umbrella boat cat moth owl
    """,
    """
    first-blow catch-your-breath sleeping-partner mind-the-gap moving-target free-ride one-good-blow
    through-the-floor last-coil thick-skin give-ground second-wind lazy-susan jack-in-the-box cork arrow-slit
    no-vacancies up-to-you no-way-back dead-weight after-you all-hands wheels-within-wheels midnight
    """,
    """
    lamplighter report-for-duty two-at-a-time down-tools while-you-are-up long-exposure masks-can-wait last-gasp
    a-light-in-the-window home-guard use-it-or-lose-it short-measure hare-and-hound safe-as-houses gambit on-tap
    return-flight musical-chairs one-good-turn witching-hour last-night
    """,
)
"""The levels of each mode."""


class KeptOpen(Data):
    levels: tuple[str, ...]


def open_by_earlier_rule(is_won: Callable[[str], bool]) -> KeptOpen:
    """The first few levels of each mode that are not won."""
    unwon = (filterfalse(is_won, mode.split()) for mode in ORDER)
    return KeptOpen(tuple(name for names in unwon for name in islice(names, OPEN_IN_A_MODE)))
