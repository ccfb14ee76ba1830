"""Writing a changed level into the text that it was read from, so that its comments and layout stay."""

from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from components.level import Level, Plate
from ecs.reading import BadInput
from plates.level_files import BYTE_ORDER_MARK, implied_keys, parse_level
from plates.level_text import level_text

SECTIONS = ("notes", "plate", "machine")
Table = MutableMapping[str, Any]


def rewritten(text: str, level: Level) -> str:
    """Only the keys whose values differ are touched. A layout that tomlkit can't change truly is written afresh."""
    fresh = level_text(level)
    with suppress(TOMLKitError, BadInput):
        document = tomlkit.parse(text.removeprefix(BYTE_ORDER_MARK).replace("\r\n", "\n"))
        old, new = msgspec.to_builtins(parse_level(text)), msgspec.to_builtins(level)
        if level.plate and "plate" in old:
            old["plate"] = _as_implied(old["plate"], document.get(_spelt(document, "plate"), {}), level.plate)
        _update(document, tomlkit.parse(fresh), old, new, SECTIONS)
        changed = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
        if parse_level(changed) == level:
            return BYTE_ORDER_MARK + changed if text.startswith(BYTE_ORDER_MARK) else changed
    return fresh


def states_target(text: str) -> bool:
    """Whether a level's file gives the target, or leaves it to be read off the solution."""
    with suppress(TOMLKitError):
        document = tomlkit.parse(text.removeprefix(BYTE_ORDER_MARK))
        plate = document.get(_spelt(document, "plate"), {})
        return _spelt(plate, "target") in plate
    return True


def _as_implied(old: dict[str, Any], table: Table, plate: Plate) -> dict[str, Any]:
    """A key that the file leaves out will read as whatever the new solution implies."""
    implied = msgspec.to_builtins(implied_keys(plate.solution)) if plate.solution else {}
    stated = {key.lower() for key in table}
    return {key: old.get(key) if key in stated else implied.get(key) for key in old | implied}


def _update(table: Table, fresh: Table, old: dict[str, Any], new: dict[str, Any], sections: tuple[str, ...]) -> None:
    for key in old | new:
        spelt = _spelt(table, key)
        if key not in fresh:
            table.pop(spelt, None)
        elif key in sections and spelt in table:
            _update(table[spelt], fresh[key], old.get(key, {}), new[key], ())
        elif old.get(key) != new.get(key):
            table[spelt] = fresh.item(key)  # type: ignore[attr-defined]


def _spelt(table: Table, key: str) -> str:
    """Files may spell a key with capitals."""
    return key if key in table else next((each for each in table if each.lower() == key), key)
