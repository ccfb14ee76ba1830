"""A position: all that the rules know of a game at one moment, as one frozen value."""

from components.data import Data
from components.machine import Place, Roll, Tally
from components.plate import Ledger, Piece
from components.tables import LAY_COST, AutomatonKind, BlightKind, Outcome, PieceKind, Reason


class Verdict(Data):
    outcome: Outcome = Outcome.PLAYING
    reason: Reason | None = None


class Automaton(Data):
    id: int
    kind: AutomatonKind
    at: Place
    winding: int
    stepped: bool = False
    acted: bool = False
    stirred: bool = False

    @property
    def can_pay_for_lay(self) -> bool:
        return self.at.ring == 1 and self.winding >= LAY_COST


class Blight(Data):
    id: int
    kind: BlightKind
    at: Place
    crust: int


class Position(Data):
    """Units are in order of id, and pieces in order of their first cell. With no plate, `exposure` is empty."""

    outcome: Outcome
    reason: Reason | None
    tick: int
    automata: tuple[Automaton, ...]
    blight: tuple[Blight, ...]
    roll: Roll
    tally: Tally
    exposure: tuple[int, ...]
    pieces: tuple[Piece, ...]
    ledger: Ledger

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
    def crystals(self) -> frozenset[int]:
        """The cells that hold a crystal."""
        return frozenset(piece.cells[0] for piece in self.pieces if piece.kind is PieceKind.CRYSTAL)

    @property
    def masked(self) -> frozenset[int]:
        """The cells under friskets."""
        return frozenset(cell for piece in self.pieces if piece.kind is not PieceKind.CRYSTAL for cell in piece.cells)

    def unit(self, unit_id: int | None) -> Automaton | Blight | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def unit_at(self, place: tuple[int, int] | None) -> Automaton | Blight | None:
        return next((unit for unit in self.units if unit.at == place), None)

    def piece_at(self, cell: int | None) -> Piece | None:
        return next((piece for piece in self.pieces if cell in piece.cells), None)
