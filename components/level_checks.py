"""The checks on a level that the types in level.py cannot express. Each yields the mistakes in one record.

A file's reader also runs them on a record whose wrong fields are missing, so each reads as few fields as it can.
"""

from collections.abc import Iterator
from typing import Any

from components.grid import frisket_kind, indices, placements, target_rows, wrong_names
from components.message import Message, message
from components.mistakes import Mistake
from components.tables import COLUMNS, MINERAL_KEYS, MINERALS, ROWS, Goal, PieceKind

VIGIL_ONLY = message("this is for Vigil only: open glass needs a machine")
ESCAPEMENT_ONLY = message("this is for Escapement only: with a plate, the picture wins")


def cell_names(record: Any, key: str) -> Iterator[Mistake]:
    return wrong_names(getattr(record, key), key)


def frisket_shapes(phase: Any) -> Iterator[Mistake]:
    for at, names in enumerate(phase.friskets):
        yield from (wrong := list(wrong_names(names, "friskets", at)))
        if not wrong and frisket_kind(indices(names)) is None:
            yield Mistake(message("no frisket has the shape [{cells}]", cells=", ".join(names[:8])), ("friskets", at))


def needle_shapes(phase: Any) -> Iterator[Mistake]:
    for at, names in enumerate(phase.needles):
        yield from (wrong := list(wrong_names(names, "needles", at)))
        if not wrong and indices(names) not in placements(PieceKind.NEEDLE):
            cause = message("a needle covers two cells side by side, and not [{cells}]", cells=", ".join(names[:8]))
            yield Mistake(cause, ("needles", at))


def target_shape(plate: Any) -> Iterator[Mistake]:
    rows = target_rows(plate.target)
    if len(rows) != ROWS:
        yield Mistake(message("the target must have 10 rows, and has {rows}", rows=len(rows)), ("target",))
    if not plate.target.replace(".", "").strip():
        yield Mistake(message("the target must have at least one #"), ("target",))
    yield from _wrong_rows(rows, "target")


def old_shape(plate: Any) -> Iterator[Mistake]:
    rows = target_rows(plate.old)
    if plate.old and len(rows) != ROWS:
        yield Mistake(message("the old picture must have 10 rows, and has {rows}", rows=len(rows)), ("old",))
    yield from _wrong_rows(rows, "old")


def _wrong_rows(rows: list[str], key: str) -> Iterator[Mistake]:
    for at, row in enumerate(rows):
        if len(row) != COLUMNS or row.strip("#."):
            cause = message("row {row} must be 7 marks, each # or ., and is {text}", row=at + 1, text=repr(row[:20]))
            yield Mistake(cause, (key, at))


def only_friskets(plate: Any) -> Iterator[Mistake]:
    for kind in MINERALS:
        if kind in plate.friskets:
            yield Mistake(message("a {piece} is not a frisket", piece=kind), ("friskets", kind.value))


def no_repeats(record: Any, key: str) -> Iterator[Mistake]:
    seen = set()
    for at, item in enumerate(getattr(record, key)):
        if item in seen:
            shown = list(item) if isinstance(item, tuple) else str(item)[:20]
            yield Mistake(message("{key} lists {item} twice", key=key, item=shown), (key, at))
        seen.add(item)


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
            at = (key, index, "at")
            if not 1 <= unit.at[0] <= rings:
                yield Mistake(_off_the_machine(unit.at, rings), at)
            elif unit.at in taken:
                yield Mistake(message("two pieces start at {at}", at=list(unit.at)), at)
            taken.add(unit.at)


def grinder_places(machine: Any) -> Iterator[Mistake]:
    for index, place in enumerate(machine.grinders):
        if not 1 <= place[0] <= len(machine.rings):
            yield Mistake(_off_the_machine(place, len(machine.rings)), ("grinders", index))


def _off_the_machine(place: tuple[int, int], rings: int) -> Message:
    return message("{at} is off the machine, whose rings are 1 to {last}", at=list(place), last=rings)


def fits_its_mode(level: Any) -> Iterator[Mistake]:
    plate, machine = level.plate, level.machine
    if not plate and not machine:
        yield Mistake(message("a level needs a [plate], a [machine] or both"))
    if machine and not plate and machine.hour is None:
        yield Mistake(message("missing key `hour`: a level with no plate is won by reaching it"), ("machine",))
    if machine and plate and machine.hour is not None:
        yield Mistake(ESCAPEMENT_ONLY, ("machine", "hour"))
    if machine and plate and plate.solution:
        yield Mistake(message("this is for Darkroom only: with a machine, write machine.proof"), ("plate", "solution"))


def open_only_in_vigil(level: Any) -> Iterator[Mistake]:
    if level.plate and not level.machine and level.plate.open:
        yield Mistake(VIGIL_ONLY, ("plate", "open"))


def goal_only_in_escapement(level: Any) -> Iterator[Mistake]:
    if level.plate and level.machine and level.machine.goal != Goal.HOUR:
        yield Mistake(ESCAPEMENT_ONLY, ("machine", "goal"))


def something_to_clear(level: Any) -> Iterator[Mistake]:
    if not level.plate and level.machine and level.machine.goal == Goal.CLEAR and not level.machine.blight:
        yield Mistake(message("the goal `clear` needs some rust at the start"), ("machine", "goal"))


def some_mineral(level: Any) -> Iterator[Mistake]:
    """Format 1 took an empty tray, and its files must still open."""
    plate = level.plate
    if level.format > 1 and plate and not any(getattr(plate, key) for key in MINERAL_KEYS.values()):
        yield Mistake(message("the tray must hold a mineral: a crystal, prism, needle or salt"), ("plate", "crystals"))


def not_yet_right(level: Any) -> Iterator[Mistake]:
    if level.plate and target_rows(level.plate.old) == target_rows(level.plate.target):
        yield Mistake(message("the old picture is the target, so the plate reads right at the start"), ("plate", "old"))
