"""Checking parsed data against a type. msgspec stops at one mistake, so data that it refuses is walked through here."""

import json
import operator
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, repeat
from types import SimpleNamespace
from typing import Any

import msgspec
from msgspec import inspect

from components.message import N_, Message, message
from components.mistakes import MOST_FOUND, Key, Mistake, nearest

WRONG: Any = object()
"""Stands for a value whose mistake has been noted, so that nothing more is said of it."""

_LIST, _TABLE = N_("expected a list, got {value}"), N_("expected a table, got {value}")
_TEXT = N_("expected text, got {value}")
_EXPECTED: dict[type, tuple[tuple[type, ...], str]] = {
    inspect.IntType: ((int,), N_("expected a whole number, got {value}")),
    inspect.FloatType: ((int, float), N_("expected a number, got {value}")),
    inspect.BoolType: ((bool,), N_("expected true or false, got {value}")),
    **dict.fromkeys((inspect.StrType, inspect.EnumType), ((str,), _TEXT)),
    **dict.fromkeys((inspect.TupleType, inspect.VarTupleType), ((list,), _LIST)),
    **dict.fromkeys((inspect.DictType, inspect.StructType), ((dict,), _TABLE)),
}
"""For each sort of type: what a file may give for it, and the message if it gives something else."""

_LIMITS = (
    (inspect.IntType, "ge", operator.lt, N_("expected a whole number of at least {limit}")),
    (inspect.IntType, "le", operator.gt, N_("expected a whole number of at most {limit}")),
    (inspect.FloatType, "ge", operator.lt, N_("expected a number of at least {limit}")),
    (inspect.FloatType, "gt", operator.le, N_("expected a number above {limit}")),
    (inspect.FloatType, "le", operator.gt, N_("expected a number of at most {limit}")),
    (inspect.VarTupleType, "min_length", operator.lt, N_("expected a list of length at least {limit}")),
    (inspect.VarTupleType, "max_length", operator.gt, N_("expected a list of length at most {limit}")),
)
"""For each limit that a type may declare: the comparison that breaks it, and the message."""

_type_info = cache(inspect.type_info)


class TypeChecker:
    """Gathers the mistakes in one piece of data."""

    def __init__(self, other_keys: Sequence[str] = ()) -> None:
        """`other_keys` are those that the caller has taken out of the data. A misspelt key may be one of them."""
        self.mistakes: list[Mistake] = []
        self._other_keys = other_keys

    def note(self, cause: Message, key: Key, suggestion: str | None = None) -> Any:
        if len(self.mistakes) < MOST_FOUND:
            self.mistakes.append(Mistake(cause, key, suggestion))
        return WRONG

    def note_unknown(self, cause: str, word: str, known: Collection[str], key: Key) -> Any:
        """Notes a word that is not one of `known`, with the nearest of those, or else all. `cause` has a `{word}`."""
        said, suggestion = message(cause, word=word[:40]), nearest(word, known)
        if known and not suggestion:
            said = message("{mistake}. Choose from: {words}", mistake=said, words=", ".join(known))
        return self.note(said, key, suggestion)

    def typed(self, value: Any, kind: Any, key: Key = ()) -> Any:
        """The value as that type. If it has mistakes: `WRONG`, or for a record an object with just its right fields."""
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError:
            return self._walk(value, _type_info(kind), key)

    def _walk(self, value: Any, kind: Any, key: Key) -> Any:
        if value is WRONG or len(self.mistakes) >= MOST_FOUND:
            return WRONG
        if isinstance(kind, inspect.UnionType):
            return self._union(value, kind.types, key)
        if isinstance(kind, inspect.AnyType):
            return value
        if not _fits(value, kind):
            shown = json.dumps(value, ensure_ascii=False, default=lambda _: "…")[:30]
            return self.note(message(_EXPECTED[type(kind)][1], value=shown), key)
        within = self._within_limits(len(value) if isinstance(value, list) else value, kind, key)
        match kind:
            case inspect.StructType():
                return self._record(value, kind, key)
            case inspect.DictType(names, values):
                pairs = ((name, item, (*key, name)) for name, item in value.items())
                return {self._walk(name, names, at): self._walk(item, values, at) for name, item, at in pairs}
            case inspect.TupleType(kinds) if len(value) != len(kinds):
                return self.note(message("expected a list of length {length}", length=len(kinds)), key)
            case inspect.TupleType() | inspect.VarTupleType():
                types = kind.item_types if isinstance(kind, inspect.TupleType) else repeat(kind.item_type, len(value))
                value = tuple(self._walk(value[at], each, (*key, at)) for at, each in enumerate(types))
                within &= WRONG not in value
            case inspect.EnumType(names) if value not in list(names):
                return self.note_unknown(N_("unknown name `{word}`"), value, list(map(str, names)), key)
        return value if within else WRONG

    def _within_limits(self, size: Any, kind: inspect.Type, key: Key) -> bool:
        for sort, name, breaks, cause in _LIMITS:
            if type(kind) is sort and (limit := getattr(kind, name)) is not None and breaks(size, limit):
                self.note(message(cause, limit=int(limit)), key)
                return False
        return True

    def _union(self, value: Any, kinds: Sequence[Any], key: Key) -> Any:
        if value is None and inspect.NoneType() in kinds:
            return None
        if isinstance(value, dict) and getattr(kinds[0], "tag", None):
            return self._command(value, {kind.tag: kind for kind in kinds}, kinds[0].tag_field, key)
        return self._walk(value, next((kind for kind in kinds if _fits(value, kind)), kinds[0]), key)

    def _command(self, table: dict[str, Any], by_verb: dict[str, Any], verb_key: str, key: Key) -> Any:
        spelt = verb_key if verb_key in table else nearest(verb_key, islice(table, MOST_FOUND))
        if spelt not in table or (spelt != verb_key and not isinstance(table[spelt], str)):
            return self.note(message("missing key `{key}`", key=verb_key), key)
        if spelt != verb_key:
            self.note_unknown(N_("unknown key `{word}`"), spelt, [verb_key], (*key, spelt))
        if (verb := self.typed(table[spelt], str, (*key, spelt))) in by_verb:
            return self._record({name: value for name, value in table.items() if name != spelt}, by_verb[verb], key)
        # A guess at the verb may be wrong, so the other keys are not checked against it.
        if verb is not WRONG:
            self.note_unknown(N_("unknown command `{word}`"), verb, by_verb, (*key, spelt))
        return WRONG

    def _record(self, table: dict[str, Any], kind: inspect.StructType, key: Key) -> Any:
        """A misspelt key is read as the one that was meant, so that one slip is one mistake."""
        with suppress(msgspec.ValidationError):
            return msgspec.convert(table, kind.cls)
        fields = {field.name: field for field in kind.fields}
        known, values, spellings = [*fields, *self._other_keys], {}, {}
        for spelt, value in islice(table.items(), MOST_FOUND + len(fields)):
            name = spelt if spelt in fields else nearest(spelt, known)
            if name != spelt:
                self.note_unknown(N_("unknown key `{word}`"), spelt, known, (*key, spelt))
            if name in fields and (name == spelt or name not in table):
                values[name], spellings[name] = self._walk(value, fields[name].type, (*key, spelt)), spelt
        for name, field in fields.items():
            if name not in values and field.required:
                self.note(message("missing key `{key}`", key=name), key)
            elif name not in values:
                values[name] = field.default_factory() if callable(field.default_factory) else field.default
        record = SimpleNamespace(**{name: value for name, value in values.items() if value is not WRONG})
        for check in getattr(kind.cls, "checks", ()):
            # A check stops where it needs a wrong field, since the record lacks that.
            with suppress(AttributeError):
                for mistake in islice(check(record), MOST_FOUND):
                    path = (spellings.get(part, part) for part in mistake.key)
                    self.note(mistake.cause, (*key, *path), mistake.suggestion)
        return record


def _fits(value: Any, kind: inspect.Type) -> bool:
    if isinstance(value, bool):
        return isinstance(kind, inspect.BoolType)
    return type(kind) in _EXPECTED and isinstance(value, _EXPECTED[type(kind)][0])
