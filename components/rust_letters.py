"""The letters by which the board and the hints name rust."""

from collections.abc import Iterable
from itertools import count

LETTERS = "ABCDEFGHKLMNPRSTUWYZ"
"""None looks like a sector's numeral or a figure."""


def letters_of(blight: Iterable[int], first_id: int) -> dict[int, str]:
    """A name for each of these ids, which it keeps from tick to tick. A namesake takes a figure as well."""
    names: dict[int, str] = {}
    for unit in blight:
        letter = LETTERS[(unit - first_id) % len(LETTERS)]
        choices = (letter + str(number) if number > 1 else letter for number in count(1))
        names[unit] = next(name for name in choices if name not in names.values())
    return names
