"""Reading a level's TOML."""

import tomllib
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import Any

from components.commands import Lay
from components.level import Level, Phase
from components.tables import PieceKind
from ecs.reading import BadInput, check_format, read_bytes, tidy, typed
from plates.authoring import commands_of, simulate, tray_demand

LARGEST_LEVEL = 256 << 10
SLACK = Fraction(5, 4)


def read_level(path: Path | str) -> Level:
    """Raises `BadInput`, naming the file, the line or key, and the cause."""
    data = read_bytes(Path(path), LARGEST_LEVEL, "a level file")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}: line {line}: not UTF-8; save the file as UTF-8") from None
    return parse_level(text, str(path))


def parse_level(text: str, source: str = "level") -> Level:
    try:
        table = tomllib.loads(text)
        check_format(table)
        table = tidy(table)
        plate = table.get("plate")
        if isinstance(plate, dict) and plate.get("solution"):
            table["plate"] = implied_keys(typed(plate["solution"], tuple[Phase, ...], "plate.solution")) | plate
        return typed(table, Level)
    except RecursionError:
        raise BadInput(f"{source}: nested too deep") from None
    except ValueError as error:
        raise BadInput(f"{source}: {error}") from None


def implied_keys(solution: Sequence[Phase]) -> dict[str, Any]:
    """The keys of `[plate]` that a solution lets its author leave out."""
    result, demand = simulate(solution), tray_demand(solution)
    lays = sum(isinstance(command, Lay) for command in commands_of(solution))
    used = {"night": result.seconds, "dose": result.crystal_seconds, "lays": lays}
    budgets = {key: ceil(Fraction(str(amount)) * SLACK) for key, amount in used.items()}
    return {"target": result.target, "crystals": demand.pop(PieceKind.CRYSTAL, 0), "friskets": demand, **budgets}
