"""Laying pieces on the plate, and lifting them. Each checks every rule before it changes anything."""

from functools import lru_cache

import esper

from components.commands import Lay, Lift
from components.events import Laid, Lifted
from components.grid import CELL_INDEX, CELL_NAMES, indices, placements
from components.level import Machine
from components.plate import Budget, BudgetUsed, Flaw, Frisket, Glass, Piece, Tray, tags_of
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
    if taken := [cell for other in laid for cell in other.cells if cell in piece.cells]:
        raise Refused(Rule.CELL_TAKEN, cell=CELL_NAMES[min(taken)])
    if flawed := flaws().intersection(piece.cells):
        raise Refused(Rule.ON_A_FLAW, cell=CELL_NAMES[min(flawed)])
    payer = _payer(order.unit)
    used = the(BudgetUsed)
    put(BudgetUsed(used.ms, used.dose, used.lays + 1))
    update.moves_frisket = esper.has_component(place_piece(piece), Frisket)
    update.events.append(Laid(piece, order.unit))
    if payer is not None:
        Referee(update).pay(payer, LAY_COST)


def lift(update: Update, order: Lift) -> None:
    _check_for_plate()
    cell = CELL_INDEX[order.cell]
    for entity, piece in esper.get_component(Piece):
        if cell in piece.cells:
            update.events.append(Lifted(piece))
            update.moves_frisket = esper.has_component(entity, Frisket)
            esper.delete_entity(entity, immediate=True)
            return
    raise Refused(Rule.NOTHING_TO_LIFT, cell=order.cell)


def pieces_laid() -> list[Piece]:
    return [piece for _, piece in esper.get_component(Piece)]


def flaws() -> frozenset[int]:
    flawed = esper.get_component(Flaw)
    return frozenset(map(the(Glass).cells.index, dict(flawed))) if flawed else frozenset()


def in_stock(tray: Tray, laid: list[Piece]) -> tuple[PieceKind, ...]:
    """The kinds of which the tray has one left."""
    return _left_in(tray, tuple([piece.kind for piece in laid]) if laid else ())


@lru_cache(maxsize=1024)
def _left_in(tray: Tray, taken: tuple[PieceKind, ...]) -> tuple[PieceKind, ...]:
    return tuple([kind for kind, count in tray.counts if count > taken.count(kind)])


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
