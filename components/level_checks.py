"""The checks on a level that the types in level.py cannot express. Each yields the mistakes in one record.

A file's reader also runs them on a record whose wrong fields are missing, so each reads as few fields as it can.
"""

from collections.abc import Iterator
from typing import Any

from components.grid import frisket_kind, indices, target_rows, wrong_names
from components.message import message
from components.mistakes import Mistake
from components.tables import COLUMNS, ROWS, PieceKind


def crystal_cells(phase: Any) -> Iterator[Mistake]:
    return wrong_names(phase.crystals, "crystals")


def frisket_shapes(phase: Any) -> Iterator[Mistake]:
    for at, names in enumerate(phase.friskets):
        yield from (wrong := list(wrong_names(names, "friskets", at)))
        if not wrong and frisket_kind(indices(names)) is None:
            yield Mistake(message("no frisket has the shape [{cells}]", cells=", ".join(names[:8])), ("friskets", at))


def target_shape(plate: Any) -> Iterator[Mistake]:
    rows = target_rows(plate.target)
    if len(rows) != ROWS:
        yield Mistake(message("the target must have 10 rows, and has {rows}", rows=len(rows)), ("target",))
    if not plate.target.replace(".", "").strip():
        yield Mistake(message("the target must have at least one #"), ("target",))
    for at, row in enumerate(rows):
        if len(row) != COLUMNS or row.strip("#."):
            cause = message("row {row} must be 7 marks, each # or ., and is {text}", row=at + 1, text=repr(row[:20]))
            yield Mistake(cause, ("target", at))


def only_friskets(plate: Any) -> Iterator[Mistake]:
    if PieceKind.CRYSTAL in plate.friskets:
        yield Mistake(message("a crystal is not a frisket"), ("friskets", "crystal"))


def distinct_sectors(record: Any, key: str) -> Iterator[Mistake]:
    seen = set()
    for at, sector in enumerate(getattr(record, key)):
        if sector in seen:
            yield Mistake(message("{key} lists sector {sector} twice", key=key, sector=sector), (key, at))
        seen.add(sector)


def one_gate(machine: Any) -> Iterator[Mistake]:
    if len(machine.rings[0].bridges) != 1:
        cause = message("ring 1 has the gate, so its bridges must list exactly one sector")
        yield Mistake(cause, ("rings", 0, "bridges"))


def some_winding(machine: Any) -> Iterator[Mistake]:
    if not any(automaton.winding for automaton in machine.automata):
        yield Mistake(message("at least one of the automata must start with some winding"), ("automata",))


def starting_places(machine: Any) -> Iterator[Mistake]:
    taken, rings = set(), len(machine.rings)
    for key in ("automata", "blight"):
        for index, unit in enumerate(getattr(machine, key)):
            at, place = (key, index, "at"), list(unit.at)
            if not 1 <= place[0] <= rings:
                yield Mistake(message("{at} is off the machine, whose rings are 1 to {last}", at=place, last=rings), at)
            elif unit.at in taken:
                yield Mistake(message("two pieces start at {at}", at=place), at)
            taken.add(unit.at)


def fits_its_mode(level: Any) -> Iterator[Mistake]:
    plate, machine = level.plate, level.machine
    if not plate and not machine:
        yield Mistake(message("a level needs a [plate], a [machine] or both"))
    if machine and not plate and machine.hour is None:
        yield Mistake(message("missing key `hour`: a level with no plate is won by reaching it"), ("machine",))
    if machine and plate and machine.hour is not None:
        yield Mistake(message("this is for Escapement only: with a plate, the picture wins"), ("machine", "hour"))
    if machine and plate and plate.solution:
        yield Mistake(message("this is for Darkroom only: with a machine, write machine.proof"), ("plate", "solution"))
