"""Checking a record as it is built, and turning a caller's values into Python's own.

Those of numpy compare equal to Python's, but cannot be written to a file.
"""

from collections.abc import Callable, Iterable
from functools import cache
from math import isnan
from numbers import Integral, Rational, Real
from typing import Any, ClassVar, get_type_hints

import msgspec
from msgspec import Struct, structs

from components.argument_checks import expect
from components.data import Data
from components.mistakes import Mistake

Check = Callable[[Any], Iterable[Mistake]]
"""Finds the mistakes in a record that the types of its fields cannot show."""


class Checked(Data):
    """A record that raises `ValueError` when it is built from wrong values."""

    checks: ClassVar[tuple[Check, ...]] = ()

    def __post_init__(self) -> None:
        validate(self)


def validate(record: Any, limits: bool = True) -> None:
    """Converts each field to its declared type, within its declared limits, and then runs the record's `checks`."""
    given = {name: _builtin(getattr(record, name), name != "notes") for name in record.__struct_fields__}
    try:
        converted = msgspec.convert(given, _fields_of(record.__class__, limits))
    except msgspec.ValidationError as error:
        raise ValueError(f"{type(record).__name__}: {error}") from None
    for name in given:
        structs.force_setattr(record, name, getattr(converted, name))
    for check in record.checks:
        for mistake in check(record):
            raise ValueError(str(mistake.cause))


def plain_float(value: object, name: str) -> float:
    if type(number := _builtin(value)) not in (int, float) or isnan(number):
        raise ValueError(f"{name} must be a number, and {value!r:.40} is not")
    return float(number)


def plain_int(value: object, name: str) -> int:
    if type(number := _builtin(value)) is not int:
        raise ValueError(f"{name} must be a whole number, and {value!r:.40} is not")
    return number


def plain_list(values: Any, kind: Any, name: str) -> list[Any]:
    """The items of the argument called `name`. Raises `TypeError` unless each is of this type."""
    expect(values, Iterable, name)
    for value in (items := list(values)):
        expect(value, kind, f"each of {name}")
    return items


@cache
def _fields_of(kind: type[Struct], limits: bool) -> type[Struct]:
    """A bare struct with the same fields. Converting to the record's own type would call `validate` again."""
    types = get_type_hints(kind, include_extras=limits)
    return msgspec.defstruct(kind.__name__, [(name, types[name]) for name in kind.__struct_fields__])


def _builtin(value: Any, whole: bool = True) -> Any:
    """The value in built-in types, as far as it has an equal among them. With `whole`, 2.0 becomes 2."""
    if value is None or type(value) in (str, int, bool, bytes) or isinstance(value, Struct):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, dict):
        return {_builtin(key): _builtin(item, whole) for key, item in value.items()}
    if isinstance(value, (tuple, Iterable)):  # The first is much quicker to ask for.
        return [_builtin(item, whole) for item in value]
    if isinstance(value, Integral):
        return int(value)
    if not isinstance(value, Real):
        return value
    # Through its text, since a float32 of 12.3 widens to 12.3000002.
    number = float(value if isinstance(value, float | Rational) else str(value))
    return int(number) if whole and number.is_integer() else number
