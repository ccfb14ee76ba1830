"""Checking parsed data against a type. msgspec stops at one mistake, so data that it refuses is gone through here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import EnumType
from itertools import islice
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from components.message import Message
from components.mistakes import MOST_FOUND, Checked, Key, Mistake, Unsound, nearest

T = TypeVar("T")

WRONG: Any = object()
"""Stands for a value whose mistake has been noted, so that nothing more is said of it."""
BATCH = 256
PLAIN_WORDS = {
    "Expected": "expected",
    " | null": "",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`list`": "a list",
    "`object`": "a table",
    "`dict`": "a table",
    "`null`": "null",
    "`NoneType`": "null",
    "datetime.": "",
    " of length >=": " of length at least",
    " of length <=": " of length at most",
    " >= ": " of at least ",
    " <= ": " of at most ",
    " > ": " above ",
}


class TypeChecker:
    """Gathers the mistakes in one piece of data."""

    def __init__(self, other_keys: Sequence[str] = ()) -> None:
        """`other_keys` are those that the caller has taken out of the outermost table."""
        self.mistakes: list[Mistake] = []
        self._other_keys = other_keys

    @property
    def full(self) -> bool:
        return len(self.mistakes) >= MOST_FOUND

    def note(self, cause: Message | str, key: Key, suggestion: str | None = None) -> Any:
        if not self.full:
            self.mistakes.append(Mistake(cause, key, suggestion))
        return WRONG

    def typed(self, value: Any, kind: type[T], key: Key = ()) -> T:
        """The value as that type. Once there are mistakes, it is only as much of the value as is sound."""
        if value is WRONG or self.full:
            return WRONG  # type: ignore[no-any-return]
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            return self._explain(value, kind, key, error)  # type: ignore[no-any-return]

    def _explain(self, value: Any, kind: Any, key: Key, error: msgspec.ValidationError) -> Any:
        kinds, limits = _unwrapped(kind)
        first, origin = kinds[0], get_origin(kinds[0])
        if isinstance(value, list) and origin is tuple:
            return self._list(value, get_args(first), limits, key)
        if isinstance(value, dict) and origin is dict:
            return self._dict(value, get_args(first), key)
        if isinstance(value, dict) and not origin and issubclass(first, Struct):
            return self._record(value, first, key) if len(kinds) == 1 else self._command(value, kinds, key)
        if isinstance(value, str) and isinstance(first, EnumType):
            return self._unknown("unknown name `{}`", value, list(first), key)
        return self.note(_in_plain_words(error), key)

    def _list(self, values: list[Any], kinds: tuple[Any, ...], limits: list[Any], key: Key) -> Any:
        shape: Any = tuple[Any, ...] if kinds[-1] is ... else tuple[(Any,) * len(kinds)]  # type: ignore[misc]
        try:
            msgspec.convert(values, Annotated[shape, *limits] if limits else shape)
        except msgspec.ValidationError as error:
            self.note(_in_plain_words(error), key)
            if kinds[-1] is ...:
                self._items(values, kinds[0], key)
            return WRONG
        if kinds[-1] is ...:
            items = self._items(values, kinds[0], key)
        else:
            items = [self.typed(value, kinds[at], (*key, at)) for at, value in enumerate(values)]
        return WRONG if any(item is WRONG for item in items) else tuple(items)

    def _items(self, values: list[Any], kind: Any, key: Key) -> list[Any]:
        """In batches, since one call for each item of a long list is slow."""
        items: list[Any] = []
        for start in range(0, len(values), BATCH):
            batch = values[start : start + BATCH]
            try:
                items += msgspec.convert(batch, list[kind])
            except msgspec.ValidationError:
                items += [self.typed(value, kind, (*key, at)) for at, value in enumerate(batch, start)]
            if self.full:
                return [WRONG]
        return items

    def _dict(self, table: dict[str, Any], kinds: tuple[Any, ...], key: Key) -> Any:
        names, values = kinds
        return {
            self.typed(name, names, (*key, name)): self.typed(value, values, (*key, name))
            for name, value in table.items()
        }

    def _command(self, table: dict[str, Any], kinds: list[Any], key: Key) -> Any:
        tag = kinds[0].__struct_config__.tag_field
        by_verb = {kind.__struct_config__.tag: kind for kind in kinds}
        spelt = tag if tag in table else nearest(tag, islice(table, MOST_FOUND))
        if spelt not in table or (spelt != tag and not isinstance(table[spelt], str)):
            return self.note(f"missing key `{tag}`", key)
        if spelt != tag:
            self.note(f"unknown key `{spelt[:40]}`", (*key, spelt), tag)
        verb = self.typed(table[spelt], str, (*key, spelt))
        if verb is not WRONG and verb not in by_verb:
            self._unknown("unknown command `{}`", verb, by_verb, (*key, spelt))
        # A guess at the verb may be wrong, so its keys are not held against it.
        if verb not in by_verb:
            return WRONG
        return self._record({name: value for name, value in table.items() if name != spelt}, by_verb[verb], key)

    def _record(self, table: dict[str, Any], kind: Any, key: Key) -> Any:
        """A misspelt key is read as the one that was meant, so that one slip is one mistake."""
        fields = {field.name: field for field in structs.fields(kind)}
        known = [*fields, *(() if key else self._other_keys)]
        values, spellings = {}, {}
        for spelt, value in table.items():
            if self.full:
                return WRONG
            name = spelt if spelt in fields else nearest(spelt, known)
            if name != spelt:
                self._unknown("unknown key `{}`", spelt, known, (*key, spelt))
            if name in fields and (name == spelt or name not in table):
                values[name], spellings[name] = self.typed(value, fields[name].type, (*key, spelt)), spelt
        for name, field in fields.items():
            if name not in values and field.required:
                self.note(f"missing key `{name}`", key)
            elif name not in values:
                values[name] = field.default_factory() if callable(field.default_factory) else field.default
        record = SimpleNamespace(**{name: value for name, value in values.items() if value is not WRONG})
        for mistake in _failed_checks(kind, record):
            head = [spellings.get(str(part), part) for part in mistake.key[:1]]
            self.note(mistake.cause, (*key, *head, *mistake.key[1:]), mistake.suggestion)
        return record

    def _unknown(self, cause: str, word: str, known: Iterable[str], key: Key) -> Any:
        cause, suggestion = cause.format(word[:40]), nearest(word, known)
        return self.note(
            cause if suggestion or not known else f"{cause}. Choose from: {', '.join(known)}", key, suggestion
        )


def _in_plain_words(error: msgspec.ValidationError) -> str:
    """What msgspec says of a single value."""
    cause = str(error)
    for jargon, words in PLAIN_WORDS.items():
        cause = cause.replace(jargon, words)
    return cause[:200]


def _failed_checks(kind: Any, record: SimpleNamespace) -> list[Mistake]:
    """A check ends where it needs a field that is wrong, since the record lacks that."""
    found: list[Mistake] = []
    if issubclass(kind, Checked):
        for check in kind.checks:
            with suppress(AttributeError):
                for mistake in islice(check(record), MOST_FOUND):
                    found.append(mistake)
        return found
    try:
        with suppress(AttributeError):
            kind.__post_init__(record)
    except Unsound as error:
        found += error.mistakes
    except ValueError as error:
        found.append(Mistake(str(error)))
    return found


def _unwrapped(kind: Any) -> tuple[list[Any], list[Any]]:
    """The types that a type allows, other than None, and its limits."""
    if get_origin(kind) is Annotated:
        inner, *limits = get_args(kind)
        return [inner], limits
    if get_origin(kind) in (Union, UnionType):
        kinds = [each for each in get_args(kind) if each is not NoneType]
        return _unwrapped(kinds[0]) if len(kinds) == 1 else (kinds, [])
    return [kind], []
