"""Whether a level's lesson is true of a win."""

from collections.abc import Iterable
from math import inf

import msgspec

from components.commands import Command
from components.level import Level
from plates.deeds import WORDS, Deed, deeds_of


class Condition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An item of `lesson_if`: a kind of deed, and how often the win must have it."""

    did: str
    by: str | None = None
    on: str | None = None
    ring: int | None = None
    at: str | tuple[int, int] | None = None
    seconds: float = 0
    since: int = 0
    until: int | None = None
    along_with: str | None = msgspec.field(default=None, name="with")
    least: int | None = None
    most: int | None = None

    def holds(self, deeds: list[Deed]) -> bool:
        count = sum(self._fits(deed) and self._has_company(deed, deeds) for deed in deeds)
        least = int(self.most != 0) if self.least is None else self.least
        return least <= count <= (inf if self.most is None else self.most)

    def _fits(self, deed: Deed) -> bool:
        return (
            self.did in deed.words
            and self.by in (None, deed.by)
            and self.on in (None, deed.on)
            and self.ring in (None, deed.place and deed.place.ring)
            and self.at in (None, deed.place, *deed.cells)
            and self.seconds <= deed.seconds
            and self.since <= deed.tick <= (inf if self.until is None else self.until)
        )

    def _has_company(self, deed: Deed, deeds: list[Deed]) -> bool:
        others = (each for each in deeds if each.tick == deed.tick and each is not deed)
        return self.along_with is None or any(self.along_with in each.words for each in others)


def conditions_of(level: Level) -> list[Condition]:
    """Notes may hold anything, so a `lesson_if` of another shape asks for nothing, and nor does an unknown word."""
    try:
        items = msgspec.convert(level.notes.get("lesson_if", level.notes.get("features", [])), list[str | Condition])
    except msgspec.ValidationError:
        return []
    conditions = (Condition(item) if isinstance(item, str) else item for item in items)
    return [each for each in conditions if each.did in WORDS]


def lesson_holds(level: Level, commands: Iterable[Command]) -> bool:
    """`commands` are the winning attempt."""
    conditions = conditions_of(level)
    deeds = deeds_of(level, commands) if conditions else []
    return all(condition.holds(deeds) for condition in conditions)
