"""A caller's values as Python's own. Those of numpy compare equal to these, but cannot be written to a file."""

from collections.abc import Iterable
from math import isnan
from numbers import Integral, Rational, Real

from components.grid import check_names


def plain_float(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or isnan(value):
        raise ValueError(f"{name} must be a number, and {value!r:.40} is not")
    # Through its text, since a float32 of 12.3 widens to 12.3000002.
    return float(value) if isinstance(value, Rational) else float(str(value))


def plain_int(value: object, name: str) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value).is_integer():
        raise ValueError(f"{name} must be a whole number, and {value!r:.40} is not")
    return int(float(value))


def plain_tuple(values: object, name: str) -> tuple[object, ...]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a tuple or a list, and {values!r:.40} is not")
    return tuple(values)


def plain_cell(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"a cell is named by text, such as 'a1', and {value!r:.40} is not text")
    cell = str(value)
    check_names((cell,))
    return cell


def plain_cells(values: object, name: str) -> tuple[str, ...]:
    return tuple(map(plain_cell, plain_tuple(values, name)))
