"""Turns clicks and drags on the plate into lays and lifts, and keeps the piece in hand."""

from collections.abc import Mapping

from betafite.app.pad.wording import said
from betafite.app.play.command_sender import CommandSink
from betafite.text import N_
from components.commands import Command, Lay, Lift
from components.grid import CELL_INDEX, CELL_NAMES, footprint, names_of
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.tables import CELLS, COLUMNS, ROWS, PieceKind
from plates.position_report import tray_left

MIDDLE_CELL = CELL_INDEX["d5"]


def how_to_lay(buttons: Mapping[str, str] = {}) -> str:
    return said(buttons, N_("Click a cell to lay the piece in hand. Click a piece to lift it, or drag it"))


class PlateInput:
    def __init__(self, plate: Plate) -> None:
        self._plate = plate
        self._kinds = list(plate.tray) or [PieceKind.CRYSTAL]
        self.kind = self._kinds[0]
        self.turns = 0
        self.cursor = MIDDLE_CELL
        self.paying: int | None = None
        self._dragged: tuple[Piece, int] | None = None
        """The piece that is being dragged, and the cell by which it was picked up."""

    def has_stock(self, position: Position) -> bool:
        return bool(tray_left(self._plate, position).get(self.kind)) and position.ledger.lays < self._plate.lays

    def take(self, kind: PieceKind) -> None:
        """Taking the piece that is already in hand turns it."""
        self.turns = self.turns + 1 if kind == self.kind else 0
        self.kind = kind

    def take_next(self, by: int = 1) -> None:
        self.take(self._kinds[(self._kinds.index(self.kind) + by) % len(self._kinds)])

    def turn(self) -> None:
        self.turns += 1

    def put_back(self) -> bool:
        """Drops a drag, or any piece but the tray's first. Returns whether there was one."""
        busy = self._dragged is not None or self.kind != self._kinds[0]
        self._dragged, self.kind = None, self._kinds[0]
        return busy

    def move_cursor(self, across: int, down: int) -> None:
        row, column = divmod(self.cursor, COLUMNS)
        self.cursor = (row + down) % ROWS * COLUMNS + (column + across) % COLUMNS

    def orders_at(self, position: Position, cell: int | None) -> tuple[Command, ...]:
        """What letting go, or clicking, at this cell would give."""
        if self._dragged:
            piece, start = self._dragged
            lift = Lift(CELL_NAMES[start])
            if cell is None or cell == start:
                return (lift,)
            moved = self._slid(piece, start, cell)
            return () if moved == piece else (lift, self._lay(moved))
        if cell is None:
            return ()
        return (Lift(CELL_NAMES[cell]),) if position.piece_at(cell) else (self._lay(self._held_at(cell)),)

    def click(self, sink: CommandSink, cell: int) -> None:
        self.press(sink, cell)
        self.release(sink, cell)

    def press(self, sink: CommandSink, cell: int) -> None:
        if piece := sink.position.piece_at(cell):
            self._dragged = piece, cell
        else:
            sink.give(*self.orders_at(sink.position, cell))

    def release(self, sink: CommandSink, cell: int | None) -> None:
        if self._dragged:
            orders, (piece, start) = self.orders_at(sink.position, cell), self._dragged
            self._dragged = None
            if orders and sink.position.piece_at(start) == piece and sink.give(*orders):
                self.kind, self.turns = piece.kind, _turns_of(piece)

    def let_go(self) -> None:
        self._dragged = None

    def _lay(self, piece: Piece) -> Lay:
        return Lay(piece.kind, names_of(piece.cells), self.paying)

    def _held_at(self, cell: int) -> Piece:
        """At the plate's edge the piece slides inward until it fits."""
        row, column = divmod(cell, COLUMNS)
        anchors = sorted(range(CELLS), key=lambda at: abs(at // COLUMNS - row) + abs(at % COLUMNS - column))
        return Piece(self.kind, next(filter(None, (footprint(self.kind, at, self.turns) for at in anchors))))

    def _slid(self, piece: Piece, start: int, goal: int) -> Piece:
        """The piece moved as from `start` to `goal`, as far as the plate's edges allow."""
        columns, rows = [cell % COLUMNS for cell in piece.cells], [cell // COLUMNS for cell in piece.cells]
        across = max(-min(columns), min(goal % COLUMNS - start % COLUMNS, COLUMNS - 1 - max(columns)))
        down = max(-min(rows), min(goal // COLUMNS - start // COLUMNS, ROWS - 1 - max(rows)))
        return Piece(piece.kind, tuple(cell + down * COLUMNS + across for cell in piece.cells))


def _turns_of(piece: Piece) -> int:
    return next(turns for turns in range(4) for at in piece.cells if footprint(piece.kind, at, turns) == piece.cells)
