"""The components that make a kind of unit what it is. `components.tables` has a row of them for each kind."""

from typing import Any, TypeVar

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


class Shell(Data):
    """How much less a blow takes off."""

    points: int


class Bursts(Data):
    """What each neighbour loses when it is gone."""

    harm: int


class Seeps(Data):
    """It climbs inward with no bridge, from any ring but ring 1."""


class Barges(Data):
    """After a bite it takes its victim's place, if that ranks better."""


class Buds(Data):
    """The kind that it puts beside itself whenever a wave is due."""

    kind: str


class StepCost(Data):
    winding: int


class ActCost(Data):
    """What each of its acts costs, in place of the act's own price."""

    winding: int


class KillGain(Data):
    """What it gains when its blow leaves a blight with no crust."""

    winding: int


class RestGain(Data):
    winding: int


class Heft(Data):
    """How much more each of its blows takes off."""

    points: int


class Barbs(Data):
    """The crust that a blight loses by biting it."""

    harm: int


class SpareAct(Data):
    """It may act twice in a tick. The spare is used first, so `OrdersUsed.acted` means that no act is left."""

    used: bool = False


class PaysFromAfar(Data):
    """It may pay for a lay from any ring."""


def by_type(components: Components) -> dict[type, Any]:
    return {type(component): component for component in components}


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
