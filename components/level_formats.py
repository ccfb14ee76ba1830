"""What format 2 adds to a level, so that one of format 1 can be refused for using it."""

from collections.abc import Iterator
from typing import Any

from components.message import message
from components.mistakes import Key, Mistake
from components.tables import BlightKind, Goal, PieceKind

NEW_MINERAL_KEYS = ("prisms", "needles", "salts")
NEW_KEYS = {
    "plate": (*NEW_MINERAL_KEYS, "flaws", "old", "open"),
    "solution": NEW_MINERAL_KEYS,
    "machine": ("grinders", "goal"),
    "automata": ("fittings",),
}
"""By the table that holds them."""
NEW_KINDS = frozenset((PieceKind.PRISM, PieceKind.NEEDLE, PieceKind.SALT)) | (
    set(BlightKind) - {BlightKind.SPORE, BlightKind.CREEP, BlightKind.CANKER}
)
NEEDS_FORMAT_2 = message("this needs `format = 2`")


def additions(plate: Any, machine: Any, alternatives: Any = ()) -> Iterator[Key]:
    """Where a level's parts use what format 1 lacks. Parts of a file may lack their wrong fields."""
    for at, record, keys in _records(plate, machine):
        yield from ((*at, key) for key in keys if getattr(record, key, None) not in (None, 0, "", (), Goal.HOUR))
    for index, blight in enumerate(getattr(machine, "blight", ())):
        if getattr(blight, "kind", None) in NEW_KINDS:
            yield "machine", "blight", index, "kind"
    for number, wave in enumerate(getattr(machine, "waves", ())):
        yield from (("machine", "waves", number, index) for index, kind in enumerate(wave) if kind in NEW_KINDS)
    plans: dict[Key, Any] = {("alternatives", index): plan for index, plan in enumerate(alternatives)}
    for at, plan in (plans | {("machine", "proof"): getattr(machine, "proof", ())}).items():
        yield from ((*at, index, "piece") for index, each in enumerate(plan) if getattr(each, "piece", 0) in NEW_KINDS)


def fits_its_format(level: Any) -> Iterator[Mistake]:
    if level.format == 1:
        parts = (getattr(level, key, ()) for key in ("plate", "machine", "alternatives"))
        yield from (Mistake(NEEDS_FORMAT_2, key) for key in additions(*parts))


def new_keys_in(level: dict[str, Any]) -> Iterator[Key]:
    """The keys of format 2 that a parsed file has, whatever their values. A record can't tell one from its default."""
    for part, items in (("plate", "solution"), ("machine", "automata")):
        if isinstance(table := level.get(part), dict):
            yield from ((part, key) for key in NEW_KEYS[part] if key in table)
            for index, item in enumerate(table[items] if isinstance(table.get(items), list) else ()):
                yield from ((part, items, index, key) for key in NEW_KEYS[items] if type(item) is dict and key in item)


def _records(plate: Any, machine: Any) -> Iterator[tuple[Key, Any, tuple[str, ...]]]:
    for part, record, items in (("plate", plate, "solution"), ("machine", machine, "automata")):
        yield (part,), record, NEW_KEYS[part]
        yield from (((part, items, at), item, NEW_KEYS[items]) for at, item in enumerate(getattr(record, items, ())))
