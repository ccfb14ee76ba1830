"""The story's pages: their order, which a player has, and which to show between two levels."""

from collections.abc import Iterator
from typing import NamedTuple

from betafite.progress.level_lists import shipped_level
from betafite.saves import SaveStore
from betafite.story.ledger import NOTES, OPENINGS, PROLOGUE
from plates.campaign import CHAPTERS, main_road, shipped

PROLOGUE_ID, ENDING_ID = "prologue:", "ending:"


class Page(NamedTuple):
    id: str
    """As the save holds it: a level's name, a chapter's folder, or `PROLOGUE_ID`."""
    chapter: int
    """Counting from 0."""
    text: str
    """Not yet translated. It is empty for a level with no note."""

    @property
    def is_print(self) -> bool:
        return self.id in shipped()


def chapter_of(key: str) -> int | None:
    """None for a level that is not shipped."""
    return shipped()[key].chapter_index if key in shipped() else None


def all_pages() -> Iterator[Page]:
    yield Page(PROLOGUE_ID, 0, PROLOGUE)
    for index, (folder, chapter) in enumerate(CHAPTERS.items()):
        yield Page(folder, index, OPENINGS[folder])
        yield from (
            Page(name, index, NOTES.get(name, "")) for name, each in shipped().items() if each.chapter == chapter
        )


def is_won(saves: SaveStore, key: str) -> bool:
    return key in shipped() and saves.record(key, shipped_level(key)).won


def pages_between(saves: SaveStore, left: str | None, opened: str | None) -> list[Page]:
    """Those that are due on leaving one level and opening another. No older win is caught up on: the album has it."""
    due = {left} if left and is_won(saves, left) else set()
    if opened and (chapter := chapter_of(opened)) is not None:
        due |= {PROLOGUE_ID, list(CHAPTERS)[chapter]}
    due -= saves.story.seen
    return [page for page in all_pages() if page.id in due and page.text]


def ending_is_due(saves: SaveStore, won: str) -> bool:
    return won == main_road()[-1] and ENDING_ID not in saves.story.seen


class Album(NamedTuple):
    won: frozenset[str]
    chapters: tuple[int, ...]
    """Those that the player has been in."""

    @property
    def has_ending(self) -> bool:
        return main_road()[-1] in self.won

    @property
    def latest(self) -> int:
        """The highest chapter with a print in it. One that has only been entered is a blank leaf."""
        return max((page.chapter for page in all_pages() if page.id in self.won), default=0)

    def pages_of(self, chapter: int) -> list[Page]:
        """Its opening and its prints. One of the main road that is not won is there too, to show the gap."""
        kept = (page for page in all_pages() if page.chapter == chapter)
        return [page for page in kept if not page.is_print or page.id in self.won or not shipped()[page.id].side]


def album_of(saves: SaveStore) -> Album:
    won = frozenset(name for name in shipped() if is_won(saves, name))
    reached = {page.chapter for page in all_pages() if page.id in won or page.id in saves.story.seen}
    return Album(won, tuple(sorted({0, *reached})))
