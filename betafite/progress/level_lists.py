"""The levels that the gallery lists besides the campaign. A file is read only when its entry is asked for."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from betafite.saves import SaveStore
from betafite.saves.library import LevelGroup
from betafite.saves.records import FILE, LOG, Record
from betafite.text import _
from components.level import Level
from components.message import Message
from plates.campaign import load_level, shipped
from plates.files.reading import BadInput
from plates.level_files import parse_level, read_level_text

MISTAKES_TO_A_FILE = 3
_parsed = lru_cache(maxsize=4096)(parse_level)
"""By its text, so that a file is parsed again only once it has changed."""


class GalleryEntry(NamedTuple):
    key: str
    level: Level
    record: Record
    is_open: bool = True
    path: Path | None = None
    """Its file, if the player may edit it."""


class Unreadable(NamedTuple):
    key: str
    path: Path
    errors: list[Message]


class Listing(NamedTuple):
    """The levels under one heading."""

    heading: str
    keys: Sequence[str]
    entry: Callable[[str], GalleryEntry | Unreadable]
    group: LevelGroup | None = None
    """Their files, if they are in the player's folder."""

    def readable(self) -> Iterator[GalleryEntry]:
        return (each for each in map(self.entry, self.keys) if isinstance(each, GalleryEntry))


@cache
def shipped_level(name: str) -> Level:
    return load_level(name)


def known_as(saves: SaveStore, level: Level) -> tuple[str, Level]:
    """For a level read from a log: the key and the level, with its pars, of a known one that has the same rules."""
    return twin_of(saves, level) or (f"{LOG}{level.title}", level)


def twin_of(saves: SaveStore, level: Level) -> tuple[str, Level] | None:
    """A level of the gallery that has the same rules, with its key. One that has the same title too comes first."""
    rules, first = level.without_solutions(), None
    for key, candidate in chain(_known(_all_files(saves)), _played_elsewhere(saves)):
        if ((bare := candidate.without_solutions()).plate, bare.machine) == (rules.plate, rules.machine):
            if candidate.title == level.title:
                return key, candidate
            first = first or (key, candidate)
    return first


def own_levels(saves: SaveStore) -> Listing:
    return _listing(saves, saves.library.own())


def added_levels(saves: SaveStore) -> list[Listing]:
    """Those that were sent one by one, and each pack."""
    return [_listing(saves, group) for group in (saves.library.received(), *saves.library.packs()) if group.paths]


def next_in_pack(saves: SaveStore, key: str) -> GalleryEntry | None:
    """The next level that is not yet won. If all are, the one after this."""
    for listing in added_levels(saves):
        if listing.group and listing.group.is_pack and key in listing.keys:
            at = listing.keys.index(key)
            later, earlier = (listing._replace(keys=keys) for keys in (listing.keys[at + 1 :], listing.keys[:at]))
            unwon = (each for each in chain(later.readable(), earlier.readable()) if not each.record.won)
            return next(chain(unwon, later.readable()), None)
    return None


def _listing(saves: SaveStore, group: LevelGroup) -> Listing:
    folder = group.folder.relative_to(saves.home).as_posix()
    paths = {f"{FILE}{folder}/{path.name}": path for path in group.paths}

    @cache
    def entry(listed: str) -> GalleryEntry | Unreadable:
        path = paths[listed]
        try:
            key, level = saves.key_of(path), group.credited(_parsed(read_level_text(path)))
        except BadInput as error:
            return Unreadable(listed, path, error.named(path.name).messages(MISTAKES_TO_A_FILE))
        return GalleryEntry(key, level, saves.record(key, level), path=path)

    return Listing(group.heading, list(paths), entry, group)


def _all_files(saves: SaveStore) -> Listing:
    listings = {key: listing for listing in (own_levels(saves), *added_levels(saves)) for key in listing.keys}
    return Listing("", list(listings), lambda key: listings[key].entry(key))


def other_games(saves: SaveStore) -> Listing:
    """Every game that is kept, and that no shipped level and no file of the player's opens."""
    own, played = _all_files(saves), saves.played_keys()
    # A file that has not been played matters only if it may be the new name of one that has.
    if all(saves.path_of(key).exists() for key in played if key.startswith(FILE)):
        own = own._replace(keys=[key for key in own.keys if key in played])
    levels = saves.unlisted_levels(dict(_known(own)))

    @cache
    def entry(key: str) -> GalleryEntry:
        return GalleryEntry(key, levels[key], saves.record(key, levels[key]))

    return Listing(_("Other games"), list(levels), entry)


def _played_elsewhere(saves: SaveStore) -> Iterator[tuple[str, Level]]:
    yield from ((each.key, each.level) for each in other_games(saves).readable())


def _known(own: Listing) -> Iterator[tuple[str, Level]]:
    yield from ((name, shipped_level(name)) for name in shipped())
    yield from ((each.key, each.level) for each in own.readable())
