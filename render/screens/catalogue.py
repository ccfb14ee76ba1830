"""The levels that the gallery lists, and which of them are open."""

from functools import cache
from itertools import groupby
from typing import NamedTuple

from components.level import Level
from components.tables import Mode
from ecs.reading import BadInput
from plates.campaign import load_level, shipped
from plates.level_files import level_files
from render.keeping import ENDLESS, LOG, Keeper, Record

OPEN_AT_ONCE = 4
MISTAKES_TO_A_FILE = 3
OTHERS = "Other games"


class Entry(NamedTuple):
    key: str
    chapter: str
    level: Level
    record: Record
    is_open: bool = True


@cache
def shipped_level(name: str) -> Level:
    return load_level(name)


def known_as(keeper: Keeper, level: Level) -> tuple[str, Level]:
    """The key of a level out of a log: that of a known level with the same rules, which also brings its pars."""
    known = {name: shipped_level(name) for name in shipped()} | {each.key: each.level for each in own_levels(keeper)[0]}
    rules = level.without_solutions()
    for key, candidate in known.items():
        twin = candidate.without_solutions()
        if (twin.plate, twin.machine) == (rules.plate, rules.machine):
            return key, candidate
    return f"{LOG}{level.title}", level


def campaign(keeper: Keeper, mode: Mode) -> list[Entry]:
    """In each mode the first few levels that are not yet won are open, so one hard level never blocks the way."""
    entries, unwon = [], 0
    for chapter, group in groupby(shipped().values(), key=lambda each: each.chapter):
        names = [each.name for each in group]
        if shipped_level(names[0]).mode is not mode:
            continue
        for name in names:
            record = keeper.record(name, shipped_level(name))
            if not record.won:
                unwon += 1
            is_open = record.won or unwon <= OPEN_AT_ONCE
            entries.append(Entry(name, chapter, shipped_level(name), record, is_open))
    return entries


def own_levels(keeper: Keeper) -> tuple[list[Entry], list[str]]:
    """The player's own levels and every other game that is kept; and what is wrong with files that do not read."""
    own, faults = {}, []
    for path in level_files(keeper.levels_folder):
        try:
            own[keeper.key_of(path)] = load_level(path)
        except BadInput as error:
            faults += error.named(path.name).lines(MISTAKES_TO_A_FILE)
    others = keeper.strays({name: shipped_level(name) for name in shipped()} | own)
    others = {key: level for key, level in others.items() if not key.startswith(ENDLESS)}
    chapters = (("Your levels", own), (OTHERS, others))
    listed = [(key, chapter, level) for chapter, levels in chapters for key, level in levels.items()]
    return [Entry(key, chapter, level, keeper.record(key, level)) for key, chapter, level in listed], faults


def next_after(keeper: Keeper, key: str) -> Entry | None:
    """The open level, not yet won, that follows a shipped one: in its own mode if there is one, or else the next."""
    if key not in shipped():
        return None
    modes = list(Mode)
    first = modes.index(shipped_level(key).mode)
    for mode in modes[first:] + modes[:first]:
        entries = campaign(keeper, mode)
        at = next((index for index, entry in enumerate(entries) if entry.key == key), 0)
        for entry in entries[at:] + entries[:at]:
            if entry.is_open and not entry.record.won:
                return entry
    return None
