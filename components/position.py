"""A position: every component of a game at one moment, as one frozen value, with the most used ones as fields.

`ecs.snapshots` makes these. To get another, change a world and take a new snapshot.
"""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import structs

from components.data import Data
from components.machine import Fitted, Grinder, Place
from components.plate import BudgetUsed, CellComponent, Flaw, Masked, Piece
from components.tables import (
    LAY_COST,
    MINERALS,
    SHINING,
    AutomatonKind,
    BlightKind,
    Fitting,
    Outcome,
    Reason,
)
from components.traits import Components, PaysFromAfar, SpareAct, among, maybe_among

C = TypeVar("C")


class Verdict(Data):
    outcome: Outcome = Outcome.PLAYING
    reason: Reason | None = None


def reaches_plate(at: Place, components: Iterable[object]) -> bool:
    """Whether an automaton stands where it may pay for a lay."""
    return at.ring == 1 or PaysFromAfar in map(type, components)


class Automaton(Data, cache_hash=True, order=True):
    id: int
    kind: AutomatonKind
    at: Place
    winding: int
    stepped: bool
    acted: bool
    rest_broken: bool
    components: Components

    @property
    def can_pay_for_lay(self) -> bool:
        return self.winding >= LAY_COST and reaches_plate(self.at, self.components)

    @property
    def acts_left(self) -> int:
        return (not self.acted) + (SpareAct(used=False) in self.components)

    @property
    def fittings(self) -> tuple[Fitting, ...]:
        fitted = maybe_among(self.components, Fitted)
        return fitted.fittings if fitted else ()


class Blight(Data, cache_hash=True, order=True):
    id: int
    kind: BlightKind
    at: Place
    crust: int
    components: Components


class Position(Data, cache_hash=True):
    """Units are in order of id, and pieces in order of their first cell. With no plate, `exposure` is empty."""

    outcome: Outcome
    reason: Reason | None
    tick: int
    ledger: BudgetUsed
    automata: tuple[Automaton, ...]
    blight: tuple[Blight, ...]
    pieces: tuple[Piece, ...]
    exposure: tuple[int, ...]
    singletons: Components
    """The components of which a game has just one."""
    on_cells: frozenset[tuple[int, CellComponent]]
    """What cells have besides their exposure and target, each with its cell."""
    others: tuple[Components, ...]
    """Every entity that is not a unit or a cell, such as a piece."""

    @property
    def ended(self) -> bool:
        return self.reason is not None

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def units(self) -> tuple[Automaton | Blight, ...]:
        return self.automata + self.blight

    @property
    def minerals(self) -> frozenset[Piece]:
        return frozenset(piece for piece in self.pieces if piece.kind in MINERALS)

    @property
    def shining(self) -> frozenset[Piece]:
        return frozenset(piece for piece in self.pieces if piece.kind in SHINING)

    @property
    def grinders(self) -> tuple[Place, ...]:
        return tuple(each.at for components in self.others for each in components if isinstance(each, Grinder))

    @property
    def flaws(self) -> frozenset[int]:
        return frozenset(cell for cell, component in self.on_cells if type(component) is Flaw)

    @property
    def masked(self) -> frozenset[int]:
        """The cells under friskets. Those under rust are known only as a tick ends, from its `Shaded` events."""
        return frozenset(cell for cell, component in self.on_cells if type(component) is Masked)

    def the(self, kind: type[C]) -> C:
        """One of the singletons."""
        return among(self.singletons, kind)

    def with_lays_used(self, lays: int) -> "Position":
        ledger = structs.replace(self.ledger, lays=lays)
        singletons = tuple(ledger if each == self.ledger else each for each in self.singletons)
        return structs.replace(self, ledger=ledger, singletons=singletons)

    def unit(self, unit_id: int | None) -> Automaton | Blight | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def unit_at(self, place: tuple[int, int] | None) -> Automaton | Blight | None:
        return next((unit for unit in self.units if unit.at == place), None)

    def piece_at(self, cell: int | None) -> Piece | None:
        return next((piece for piece in self.pieces if cell in piece.cells), None)
