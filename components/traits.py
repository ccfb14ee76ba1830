"""The components that make a kind of unit what it is. `components.tables` has a row of them for each kind."""

from typing import TypeVar

from components.data import Data

C = TypeVar("C")
Components = tuple[object, ...]
"""The components of one entity, or of one row of a table."""


class Stride(Data):
    """The longest path of a step or a climb."""

    cells: int


class Acts(Data, cache_hash=True):
    verbs: tuple[str, ...]


class Armour(Data):
    """How much less it feels from each bite."""

    points: int


class Crust(Data):
    left: int


class Drain(Data):
    """What its bite takes."""

    winding: int


def maybe_among(components: Components, kind: type[C]) -> C | None:
    for component in components:
        if type(component) is kind:
            return component
    return None


def among(components: Components, kind: type[C]) -> C:
    """The component of one type, as in `among(BLIGHT[kind], Crust)` or `among(unit.components, Stride)`."""
    for component in components:
        if type(component) is kind:
            return component
    raise KeyError(kind)
