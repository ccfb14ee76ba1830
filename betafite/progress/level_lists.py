"""The levels that the gallery lists, and which of them are open."""

from functools import cache
from typing import NamedTuple

from betafite.saves import SaveStore
from betafite.saves.records import LOG, Record
from components.level import Level
from components.message import N_, Message
from components.tables import Mode
from plates.campaign import load_level, shipped
from plates.files.reading import BadInput
from plates.level_files import level_files

OPEN_AT_ONCE = 4
MISTAKES_TO_A_FILE = 3
OWN, OTHERS = N_("Your levels"), N_("Other games")


class GalleryEntry(NamedTuple):
    key: str
    chapter: str
    level: Level
    record: Record
    is_open: bool = True


@cache
def shipped_level(name: str) -> Level:
    return load_level(name)


def known_as(saves: SaveStore, level: Level) -> tuple[str, Level]:
    """For a level read from a log: the key and the level, with its pars, of a known one that has the same rules."""
    known = {name: shipped_level(name) for name in shipped()} | {each.key: each.level for each in own_levels(saves)[0]}
    rules = level.without_solutions()
    for key, candidate in known.items():
        twin = candidate.without_solutions()
        if (twin.plate, twin.machine) == (rules.plate, rules.machine):
            return key, candidate
    return f"{LOG}{level.title}", level


def campaign(saves: SaveStore, mode: Mode) -> list[GalleryEntry]:
    """In each mode the first few levels that are not yet won are open, so one hard level never blocks the way."""
    entries, unwon = [], 0
    for name, each in shipped().items():
        if (level := shipped_level(name)).mode is mode:
            record = saves.record(name, level)
            unwon += not record.won
            entries.append(GalleryEntry(name, each.chapter, level, record, record.won or unwon <= OPEN_AT_ONCE))
    return entries


def own_levels(saves: SaveStore) -> tuple[list[GalleryEntry], list[Message]]:
    """The player's own levels and every other game that is kept; and what is wrong with files that do not read."""
    own, errors = {}, []
    for path in level_files(saves.levels_folder):
        try:
            own[saves.key_of(path)] = load_level(path)
        except BadInput as error:
            errors += error.named(path.name).messages(MISTAKES_TO_A_FILE)
    others = saves.unlisted_levels({name: shipped_level(name) for name in shipped()} | own)
    chapters = ((OWN, own), (OTHERS, others))
    listed = [(key, chapter, level) for chapter, levels in chapters for key, level in levels.items()]
    return [GalleryEntry(key, chapter, level, saves.record(key, level)) for key, chapter, level in listed], errors


def next_after(saves: SaveStore, key: str) -> GalleryEntry | None:
    """The open level, not yet won, that follows a shipped one: in its own mode if there is one, or else the next."""
    if key not in shipped():
        return None
    modes = list(Mode)
    first = modes.index(shipped_level(key).mode)
    for mode in modes[first:] + modes[:first]:
        entries = campaign(saves, mode)
        at = next((index for index, entry in enumerate(entries) if entry.key == key), 0)
        for entry in entries[at:] + entries[:at]:
            if entry.is_open and not entry.record.won:
                return entry
    return None
