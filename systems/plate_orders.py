"""Laying pieces on the plate, and lifting them. Each checks every rule before it changes anything."""

import esper

from components.commands import Lay, Lift
from components.events import Laid, Lifted
from components.grid import CELL_INDEX, CELL_NAMES, indices, placements
from components.level import Machine
from components.plate import Budget, BudgetUsed, Flaw, Glass, Piece, Tray, tags_of
from components.refusals import Refused, Rule
from components.tables import LAY_COST, PieceKind
from components.update import Update
from systems.lookup import has_the, put, the
from systems.readiness import ready_automaton
from systems.referee import Referee


def place_piece(piece: Piece) -> int:
    """Makes the entity of a piece, with no checks."""
    return esper.create_entity(piece, *tags_of(piece.kind))


def lay(update: Update, order: Lay) -> None:
    _check_for_plate()
    tray, piece, laid = the(Tray), Piece(order.piece, indices(order.cells)), pieces_laid()
    if piece.cells not in placements(piece.kind):
        raise Refused(Rule.WRONG_SHAPE, piece=piece.kind)
    if piece.kind not in in_stock(tray, laid):
        raise Refused(Rule.TRAY_EMPTY if piece.kind in dict(tray.counts) else Rule.NOT_IN_TRAY, piece=piece.kind)
    if not has_lays_left():
        raise Refused(Rule.NO_LAYS, budget=the(Budget).lays)
    if taken := covered(laid).intersection(piece.cells):
        raise Refused(Rule.CELL_TAKEN, cell=CELL_NAMES[min(taken)])
    if flawed := flaws().intersection(piece.cells):
        raise Refused(Rule.ON_A_FLAW, cell=CELL_NAMES[min(flawed)])
    payer = _payer(order.unit)
    used = the(BudgetUsed)
    put(BudgetUsed(used.ms, used.dose, used.lays + 1))
    place_piece(piece)
    update.events.append(Laid(piece, order.unit))
    if payer is not None:
        Referee(update).pay(payer, LAY_COST)


def lift(update: Update, order: Lift) -> None:
    _check_for_plate()
    cell = CELL_INDEX[order.cell]
    for entity, piece in esper.get_component(Piece):
        if cell in piece.cells:
            update.events.append(Lifted(piece))
            esper.delete_entity(entity, immediate=True)
            return
    raise Refused(Rule.NOTHING_TO_LIFT, cell=order.cell)


def pieces_laid() -> list[Piece]:
    return [piece for _, piece in esper.get_component(Piece)]


def covered(laid: list[Piece]) -> set[int]:
    return {cell for piece in laid for cell in piece.cells}


def flaws() -> set[int]:
    flawed = esper.get_component(Flaw)
    return {the(Glass).cells.index(cell) for cell, _ in flawed} if flawed else set()


def in_stock(tray: Tray, laid: list[Piece]) -> list[PieceKind]:
    """The kinds of which the tray has one left."""
    left = dict(tray.counts)
    for piece in laid:
        left[piece.kind] = left.get(piece.kind, 0) - 1
    return [kind for kind, count in left.items() if count > 0]


def has_lays_left() -> bool:
    return the(BudgetUsed).lays < the(Budget).lays


def _check_for_plate() -> None:
    if not has_the(Tray):
        raise Refused(Rule.NO_PLATE)


def _payer(unit_id: int | None) -> int | None:
    """The entity that pays for a lay. In Darkroom none does."""
    if not has_the(Machine):
        if unit_id is not None:
            raise Refused(Rule.PAYER_NOT_WANTED)
        return None
    if unit_id is None:
        raise Refused(Rule.PAYER_WANTED)
    entity, _ = ready_automaton(unit_id, Lay.verb)
    return entity
