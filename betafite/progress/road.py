"""How far the player has climbed: which shipped levels are won and open, and which comes next."""

from itertools import chain
from typing import NamedTuple

from betafite.progress.level_lists import GalleryEntry, next_in_pack, shipped_level
from betafite.saves import SaveStore
from plates.campaign import CHAPTERS, main_road, shipped

OPEN_AT_ONCE = 3
"""So many unwon levels of the main road are open, so that a hard one never blocks the way."""
MEDALS_TO_A_CHAPTER = 6
"""A side road asks for this many for its own chapter and for each below it."""


class Chapter(NamedTuple):
    number: int
    """From 1."""
    name: str
    main: list[GalleryEntry]
    side: list[GalleryEntry]
    finale_is_open: bool

    @property
    def entries(self) -> list[GalleryEntry]:
        return self.main + self.side

    @property
    def medals_asked(self) -> int:
        return MEDALS_TO_A_CHAPTER * self.number


class Road:
    """The campaign as one player's saves have it now."""

    def __init__(self, saves: SaveStore) -> None:
        records = {name: saves.record(name, shipped_level(name)) for name in shipped()}
        self.gold = sum(len(each.medals) for each in records.values())
        self.silver = sum(len(each.silver) for each in records.values())
        won = {name for name, record in records.items() if record.won}
        opened = {*won, *saves.kept_open(), *[name for name in main_road() if name not in won][:OPEN_AT_ONCE]}

        def entries(names: list[str], all_open: bool = False) -> list[GalleryEntry]:
            return [GalleryEntry(key, shipped_level(key), records[key], all_open or key in opened) for key in names]

        self.chapters: list[Chapter] = []
        at_finale = True
        for number, title in enumerate(CHAPTERS.values(), 1):
            here = [each for each in shipped().values() if each.chapter == title]
            main, side = ([each.name for each in here if each.side == is_side] for is_side in (False, True))
            at_finale = main[-1] in opened if main else at_finale
            paid = self.medals >= MEDALS_TO_A_CHAPTER * number
            self.chapters.append(Chapter(number, title, entries(main), entries(side, at_finale and paid), at_finale))
        self.entries = {entry.key: entry for chapter in self.chapters for entry in chapter.entries}

    @property
    def medals(self) -> int:
        return self.gold + self.silver

    def chapter_of(self, key: str) -> Chapter:
        return next(chapter for chapter in self.chapters if chapter.name == shipped()[key].chapter)

    def next_after(self, key: str | None) -> GalleryEntry | None:
        """The open level, not yet won, to go on to: along this side road, or up the main one, or back for any."""
        entries = list(self.entries.values())
        at = list(self.entries).index(key) + 1 if key in self.entries else 0
        onward = entries[at:] + entries[:at]
        here = self.chapter_of(key).side if key and at and shipped()[key].side else []
        side_road = (each for each in onward if each in here)
        main = (each for each in onward if not shipped()[each.key].side)
        return next((each for each in chain(side_road, main, onward) if each.is_open and not each.record.won), None)


def next_after(saves: SaveStore, key: str) -> GalleryEntry | None:
    """None after a level that is in neither the campaign nor a pack."""
    return Road(saves).next_after(key) if key in shipped() else next_in_pack(saves, key)
