"""A three-way merge of drafts, for a file that is changed outside while the editor has unsaved work."""

from typing import Any, NamedTuple

from msgspec import Struct, structs

from betafite.drafts.draft import Draft


class Change(NamedTuple):
    """A value before and after one side changed it. Two sides may spell the same start differently."""

    before: Any
    after: Any


class Merged(NamedTuple):
    draft: Draft
    clashes: bool
    """Whether both changed one thing, each in its own way. The draft then has ours."""


def merged(ours: Change, theirs: Change) -> Merged:
    if ours.after == ours.before and theirs.after != theirs.before:
        return Merged(theirs.after, False)
    return Merged(*_merge(ours, theirs))


def _merge(ours: Change, theirs: Change) -> tuple[Any, bool]:
    if theirs.after in (theirs.before, ours.after):
        return ours.after, False
    if ours.after in (ours.before, theirs.before):
        return theirs.after, False
    values = (*ours, *theirs)
    if all(isinstance(each, frozenset) for each in values):
        return (ours.after | (theirs.after - theirs.before)) - (theirs.before - theirs.after), False
    if all(isinstance(each, dict) for each in values):
        table, clashes = _merge_tables(*values)
        return {key: value for key, value in table.items() if value is not None}, clashes
    if all(isinstance(each, Struct) for each in values):
        table, clashes = _merge_tables(*map(structs.asdict, values))
        try:
            return type(ours.after)(**table), clashes
        except ValueError:  # Such as a unit of ours on a ring that they took away.
            pass
    return ours.after, True


def _merge_tables(*tables: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    rows = {key: [table.get(key) for table in tables] for key in tables[1] | tables[3]}
    results = {key: _merge(Change(*row[:2]), Change(*row[2:])) for key, row in rows.items()}
    return {key: value for key, (value, _) in results.items()}, any(clash for _, clash in results.values())
