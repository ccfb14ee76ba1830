"""Checking what a Python caller passes, so that a slip gets a plain error and not one from deep inside."""

from types import UnionType
from typing import get_args


def expect(value: object, kind: type | UnionType, name: str) -> None:
    """Raises `TypeError` unless the argument called `name` is of this type, or of one in this union."""
    if not isinstance(value, kind):
        kinds = get_args(kind) if isinstance(kind, UnionType) else (kind,)
        wanted = " or ".join(each.__name__.replace("NoneType", "None") for each in kinds)
        raise TypeError(f"{name} must be {wanted}, not {value!r:.60}")
