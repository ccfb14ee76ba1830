"""Commands in a few letters each, as codes and sealed solutions hold them. What these spell must never change.

A command is a capital and then its numbers. A number from 0 to 25 is a small letter, and any other is in brackets.
"""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import get_args

from components.commands import Command, Lay, Lift, Run, Step, run_of, whole_steps
from components.grid import CELL_INDEX
from components.tables import COLUMNS

CAPITALS = {"lay": "L", "lift": "F", "run": "R", "step": "S", "tick": "T", "undo": "U", "redo": "Y", "restart": "Z"}
CAPITALS |= {"strike": "K", "wind": "W", "smash": "M", "thrust": "H", "shove": "V", "crank": "C", "slew": "E"}
PIECES = ("crystal", "prism", "needle", "salt", "pip", "bar", "rule", "elbow", "slab")
"""A new piece goes at the end."""

_KINDS = {CAPITALS[kind.verb]: kind for kind in get_args(Command) if kind.verb in CAPITALS}
_CELLS = {divmod(index, COLUMNS): name for name, index in CELL_INDEX.items()}
_NUMBER = r"[a-z]|\(-?[0-9]{1,19}\)"
_COMMAND = rf"[A-Z](?:{_NUMBER}){{0,16}}+"


def short_text(commands: Iterable[Command]) -> str:
    return "".join(CAPITALS[command.verb] + numbers_text(_numbers_of(command)) for command in commands)


def command_count(text: str) -> int:
    return sum(map(text.count, _KINDS))


def parse_commands(text: str) -> list[Command]:
    """Raises `ValueError`."""
    if not re.fullmatch(f"(?:{_COMMAND})*+", text):
        raise ValueError("not a list of commands")
    spelt = re.findall(_COMMAND, text)
    try:
        commands = {each: _command(_KINDS[each[0]], parse_numbers(each[1:])) for each in set(spelt)}
    except (LookupError, TypeError) as error:
        raise ValueError("not a command") from error
    return [commands[each] for each in spelt]


def numbers_text(numbers: Iterable[int]) -> str:
    return "".join(ascii_lowercase[each] if 0 <= each < len(ascii_lowercase) else f"({each})" for each in numbers)


def parse_numbers(text: str) -> list[int]:
    return [int(each[1:-1]) if each[1:] else ascii_lowercase.index(each) for each in re.findall(_NUMBER, text)]


def _numbers_of(command: Command) -> list[int]:
    match command:
        case Lay():
            cells = [number for name in command.cells for number in divmod(CELL_INDEX[name], COLUMNS)]
            return [PIECES.index(command.piece), *cells, *([] if command.unit is None else [command.unit])]
        case Lift():
            return list(divmod(CELL_INDEX[command.cell], COLUMNS))
        case Run():
            return [whole_steps(command.seconds)]
        case Step():
            return [command.unit, *command.to]
    return [getattr(command, field) for field in command.__struct_fields__]


def _command(kind: type[Command], numbers: Sequence[int]) -> Command:
    if kind is Lay:
        cells = [_CELLS[place] for place in zip(numbers[1::2], numbers[2::2], strict=False)]
        return Lay(PIECES[numbers[0]], cells, None if len(numbers) % 2 else numbers[-1])
    if kind is Lift:
        row, column = numbers
        return Lift(_CELLS[row, column])
    if kind is Run:
        return run_of(*numbers)
    if kind is Step:
        unit, ring, sector = numbers
        return Step(unit, (ring, sector))
    return kind(*numbers)  # type: ignore[arg-type]
