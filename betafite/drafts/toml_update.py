"""Writing a changed level into the text that it was read from, so that its comments and layout stay."""

import tomllib
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import msgspec
import tomlkit
from msgspec import structs
from tomlkit.exceptions import TOMLKitError

from components.level import Level, Plate
from components.level_formats import NEW_MINERAL_KEYS
from components.tables import MINERAL_KEYS, PieceKind
from plates.files.reading import tidy
from plates.files.toml_offsets import TomlOffsets
from plates.files.type_checking import TypeChecker
from plates.level_files import BYTE_ORDER_MARK, ROOMY, implied_keys, parse_level, roomy_keys
from plates.level_writer import level_text

SECTIONS = ("notes", "plate", "machine")
ROOMY_TRAY = {kind: int(ROOMY[kind]) for kind in PieceKind}
Table = MutableMapping[str, Any]


def rewritten(text: str, level: Level) -> str:
    """Only the keys whose values differ are touched. Where tomlkit can't do that, the whole text is new."""
    # A file may spell out a default, such as `open = false`, that only its own format allows.
    for version in range(level.format, max(level.format, parse_level(text).format) + 1):
        with suppress(TOMLKitError, ValueError):
            return _changed(text, structs.replace(level, format=version))
    return level_text(level)


def _changed(text: str, level: Level) -> str:
    """Raises `ValueError` if the changed text would not read back as the level."""
    document = _document(text)
    old, new = msgspec.to_builtins(parse_level(text)), msgspec.to_builtins(level)
    if level.plate and "plate" in old:
        old["plate"] = _as_implied(old["plate"], document.get(_spelt(document, "plate"), {}), level.plate)
    _update(document, tomlkit.parse(level_text(level)), old, new, SECTIONS)
    if parse_level(changed := _dumped(document, text)) != level:
        raise ValueError("tomlkit wrote another level")
    return changed


def with_note(text: str, key: str, figures: Mapping[str, float]) -> str:
    """The text with one note set to a table of figures. One that is there keeps its form and its comments."""
    document = _document(text)
    note = document.setdefault(_spelt(document, "notes"), tomlkit.table()).setdefault(key, tomlkit.inline_table())
    note.update({name: int(value) if value == int(value) else value for name, value in figures.items()})
    for name in note.keys() - figures.keys():
        del note[name]
    return _dumped(document, text)


def _dumped(document: tomlkit.TOMLDocument, original: str) -> str:
    """With the original's line endings and byte order mark."""
    text = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in original else "\n")
    return BYTE_ORDER_MARK + text if original.startswith(BYTE_ORDER_MARK) else text


def states_target(text: str) -> bool:
    """Whether a level's file gives the target, or leaves it to be implied by the solution."""
    tables = tomllib.loads(text.removeprefix(BYTE_ORDER_MARK))
    return any(key.lower() == "target" for name in tables if name.lower() == "plate" for key in tables[name])


def _document(text: str) -> tomlkit.TOMLDocument:
    """The parsed text. Headings keep their capitals, unless those split one table in two."""
    text = text.removeprefix(BYTE_ORDER_MARK).replace("\r\n", "\n")
    tidy(tomllib.loads(text), checker := TypeChecker())
    return tomlkit.parse(TomlOffsets(text).with_tables_in_lower_case() if checker.mistakes else text)


def _as_implied(old: dict[str, Any], table: Table, plate: Plate) -> dict[str, Any]:
    """`old`, with each key that the file leaves out set to what it would mean beside the new solution."""
    stated = {key.lower() for key in table}
    # The default tray is left out whole or not at all.
    roomy_tray = stated.isdisjoint(MINERAL_KEYS.values()) and plate.tray == plate.with_tray(ROOMY_TRAY).tray
    implied = implied_keys(plate.solution, plate.old) if plate.solution else roomy_keys(roomy_tray)
    if not plate.solution and not roomy_tray and any(getattr(plate, key) for key in NEW_MINERAL_KEYS):
        implied["crystals"] = 0
    implied = msgspec.to_builtins(implied)
    return {key: old.get(key) if key in stated else implied.get(key) for key in old | implied}


def _update(table: Table, fresh: Table, old: dict[str, Any], new: dict[str, Any], sections: tuple[str, ...]) -> None:
    """Copies into `table` each key of `fresh` whose value differs between `old` and `new`."""
    for key in old | new:
        spelt = _spelt(table, key)
        if key not in fresh:
            if old.get(key) or key in sections:  # A file may spell out an empty value, which means the same as none.
                table.pop(spelt, None)
        elif key in sections and spelt in table:
            _update(table[spelt], fresh[key], old.get(key, {}), new[key], ())
        elif old.get(key) != new.get(key):
            table[spelt] = fresh.item(key)  # type: ignore[attr-defined]


def _spelt(table: Table, key: str) -> str:
    """A key as the table spells it, since a file may use capitals."""
    return key if key in table else next((each for each in table if each.lower() == key), key)
