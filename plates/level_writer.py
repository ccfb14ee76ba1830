"""Writing a level as TOML that a person would want to read."""

from collections.abc import Sequence
from typing import Any

import msgspec
import tomlkit
from tomlkit.items import AoT, Array, Item

from components.argument_checks import expect
from components.level import Level, Plate, tray_keys
from plates.authoring import tray_demand

ONE_ITEM_A_LINE = ("rings", "automata", "blight", "proof")


def level_text(level: Level) -> str:
    """The text of a level file. Reading it gives the same level."""
    expect(level, Level, "level")
    fields = msgspec.to_builtins(level)
    if level.plate:
        # Left out, a part of the tray would read back as whatever the solution demands.
        demand = tray_keys(tray_demand(level.plate.solution))
        fields["plate"] = {key: getattr(level.plate, key) for key in demand if demand[key]} | fields["plate"]
        fields["plate"] = {key: fields["plate"][key] for key in Plate.__struct_fields__ if key in fields["plate"]}
    document = tomlkit.document()
    document.update({"format": level.format, "title": level.title})
    if level.alternatives:
        document["alternatives"] = alternatives_item(fields["alternatives"])
    if level.notes:
        document["notes"] = _without_nulls(level.notes)
    for section in ("plate", "machine"):
        if section in fields:
            document[section] = table = tomlkit.table()
            table.update({key: _item(key, value) for key, value in fields[section].items()})
    return tomlkit.dumps(document)


def alternatives_item(solutions: Sequence[Sequence[dict[str, Any]]]) -> Array:
    """Lists of commands, one command to a line."""
    blocks = ("  [\n" + "".join(f"    {_inline(each)},\n" for each in solution) + "  ],\n" for solution in solutions)
    return tomlkit.array(f"[\n{''.join(blocks)}]")


def _without_nulls(value: Any) -> Any:
    """The notes in a log may hold a null, which TOML lacks."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_nulls(item) for item in value]
    return "" if value is None else value


def _item(key: str, value: Any) -> Item:
    if key in ("target", "old"):
        return tomlkit.value(f'"""\n{value}\n"""')
    if key == "solution":
        return AoT([tomlkit.item(phase) for phase in value])
    if key in ONE_ITEM_A_LINE:
        return tomlkit.array("[\n" + "".join(f"  {_inline(each)},\n" for each in value) + "]")
    return tomlkit.value(_inline(value))


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return str(tomlkit.item(value).as_string())
