"""Laying pieces on the plate, and lifting them. Each checks every rule before it changes anything."""

from collections.abc import Iterator

import esper

from components.commands import Command, Lay, Lift
from components.events import Laid, Lifted
from components.grid import CELL_INDEX, CELL_NAMES, indices, names_of, placements
from components.level import Machine
from components.machine import Place, Spring
from components.plate import Budget, BudgetUsed, Flaw, Glass, Piece, Tray, tags_of
from components.refusals import Refused, Rule
from components.tables import LAY_COST, PieceKind
from components.traits import PaysFromAfar
from components.update import Update
from systems.lookup import id_of, maybe_the, put, the
from systems.referee import Referee
from systems.unit_orders import check_can_pay, running_automaton


def place_piece(piece: Piece) -> int:
    """Makes the entity of a piece, with no checks."""
    return esper.create_entity(piece, *tags_of(piece.kind))


def lay(update: Update, order: Lay) -> None:
    piece = Piece(order.piece, indices(order.cells))
    if piece.cells not in placements(piece.kind):
        raise Refused(Rule.WRONG_SHAPE, piece=piece.kind)
    _check_stock(piece.kind)
    taken = _covered().keys() & piece.cells
    if taken:
        raise Refused(Rule.CELL_TAKEN, cell=CELL_NAMES[min(taken)])
    if flawed := _flaws().intersection(piece.cells):
        raise Refused(Rule.ON_A_FLAW, cell=CELL_NAMES[min(flawed)])
    payer = _payer(order.unit)
    used = the(BudgetUsed)
    put(BudgetUsed(used.ms, used.dose, used.lays + 1))
    place_piece(piece)
    update.events.append(Laid(piece, order.unit))
    if payer is not None:
        Referee(update).pay(payer, LAY_COST)


def lift(update: Update, order: Lift) -> None:
    entity = _covered().get(CELL_INDEX[order.cell])
    if entity is None:
        raise Refused(Rule.NOTHING_TO_LIFT, cell=order.cell)
    update.events.append(Lifted(esper.component_for_entity(entity, Piece)))
    esper.delete_entity(entity, immediate=True)


def legal_plate_orders() -> Iterator[Command]:
    """A lift for each piece, and every lay, once for each automaton that could pay for it."""
    covered = _flaws().union(_covered())
    yield from (Lift(CELL_NAMES[first]) for first in sorted(piece.cells[0] for _, piece in esper.get_component(Piece)))
    payers = []
    for unit_id in sorted(id_of(entity) for entity, _ in esper.get_component(Spring)) or (None,):
        try:
            _payer(unit_id)
        except Refused:
            continue
        payers.append(unit_id)
    for kind, _ in the(Tray).counts:
        try:
            _check_stock(kind)
        except Refused:
            continue
        for cells in sorted(filter(covered.isdisjoint, placements(kind))):
            yield from (Lay(kind, names_of(cells), payer) for payer in payers)


def _covered() -> dict[int, int]:
    return {cell: entity for entity, piece in esper.get_component(Piece) for cell in piece.cells}


def _flaws() -> set[int]:
    return {the(Glass).cells.index(cell) for cell, _ in esper.get_component(Flaw)}


def _check_stock(kind: PieceKind) -> None:
    allowed = dict(the(Tray).counts).get(kind, 0)
    if [piece.kind for _, piece in esper.get_component(Piece)].count(kind) >= allowed:
        raise Refused(Rule.TRAY_EMPTY if allowed else Rule.NOT_IN_TRAY, piece=kind)
    if the(BudgetUsed).lays >= the(Budget).lays:
        raise Refused(Rule.NO_LAYS, budget=the(Budget).lays)


def _payer(unit_id: int | None) -> int | None:
    """The entity that pays for a lay. In Darkroom none does."""
    if maybe_the(Machine) is None:
        if unit_id is not None:
            raise Refused(Rule.PAYER_NOT_WANTED)
        return None
    if unit_id is None:
        raise Refused(Rule.PAYER_WANTED)
    entity = running_automaton(unit_id)
    if esper.component_for_entity(entity, Place).ring != 1 and not esper.has_component(entity, PaysFromAfar):
        raise Refused(Rule.PAYER_OFF_RING)
    check_can_pay(entity, LAY_COST)
    return entity
