"""From the current world to a position and back, and a position's hash."""

from hashlib import sha256
from operator import attrgetter
from typing import Any

import esper
import msgspec

from components.machine import BlightActed, Clock, Crust, Duty, Place, Roll, Spring, Tally, Unit
from components.plate import Exposure, Glass, Ledger, Piece
from components.position import Automaton, Blight, Position, Verdict
from components.tables import BLIGHT
from systems.cells import exposures
from systems.lookup import maybe_the, put, the
from systems.plate_orders import place_piece

_BY_ID, _BY_CELLS = attrgetter("id"), attrgetter("cells")


def snapshot() -> Position:
    get, verdict = esper.component_for_entity, the(Verdict)
    automata, blight = [], []
    for entity, unit in esper.get_component(Unit):
        kind: Any = unit.kind
        if kind in BLIGHT:
            blight.append(Blight(unit.id, kind, get(entity, Place), get(entity, Crust).left))
        else:
            at, winding, duty = get(entity, Place), get(entity, Spring).winding, get(entity, Duty)
            automata.append(Automaton(unit.id, kind, at, winding, duty.stepped, duty.acted, duty.stirred))
    automata.sort(key=_BY_ID)
    blight.sort(key=_BY_ID)
    has_plate = maybe_the(Glass) is not None
    return Position(
        verdict.outcome,
        verdict.reason,
        the(Clock).tick,
        tuple(automata),
        tuple(blight),
        the(Roll),
        the(Tally),
        exposures() if has_plate else (),
        tuple(sorted([piece for _, piece in esper.get_component(Piece)], key=_BY_CELLS)) if has_plate else (),
        the(Ledger),
    )


def restore(position: Position) -> None:
    """Puts the current world in a position of the same level, keeping the entities that both have."""
    verdict, clock = Verdict(position.outcome, position.reason), Clock(position.tick)
    for component in (verdict, clock, position.roll, position.tally, position.ledger, BlightActed()):
        put(component)
    if glass := maybe_the(Glass):
        _restore_plate(glass, position)
    _restore_units(position)


def _restore_plate(glass: Glass, position: Position) -> None:
    now = exposures()
    if now != position.exposure:
        for cell, units, wanted in zip(glass.cells, now, position.exposure, strict=True):
            if units != wanted:
                esper.add_component(cell, Exposure(wanted))
    spare = {piece: entity for entity, piece in esper.get_component(Piece)}
    for piece in position.pieces:
        if spare.pop(piece, None) is None:
            place_piece(piece)
    for entity in spare.values():
        esper.delete_entity(entity, immediate=True)


def _restore_units(position: Position) -> None:
    spare = {unit: entity for entity, unit in esper.get_component(Unit)}
    for each in position.units:
        unit = Unit(each.id, each.kind)
        entity = spare.pop(unit, None) or esper.create_entity(unit)
        esper.add_component(entity, each.at)
        if isinstance(each, Automaton):
            esper.add_component(entity, Spring(each.winding))
            esper.add_component(entity, Duty(each.stepped, each.acted, each.stirred))
        else:
            esper.add_component(entity, Crust(each.crust))
    for entity in spare.values():
        esper.delete_entity(entity, immediate=True)


def position_hash(position: Position) -> str:
    """Sixteen hex digits. Stored logs hold these, so the list below is part of the log format and must not change."""
    ledger, roll, tally = position.ledger, position.roll, position.tally
    facts = (
        (position.outcome, position.reason, position.tick),
        (ledger.ms, ledger.dose, ledger.lays),
        position.exposure,
        [(piece.kind, piece.cells) for piece in position.pieces],
        [(a.id, a.kind, a.at, a.winding, a.stepped, a.acted, a.stirred) for a in position.automata],
        [(b.id, b.kind, b.at, b.crust) for b in position.blight],
        (roll.next_id, roll.next_vent, tally.paid, tally.seizures),
    )
    return sha256(msgspec.json.encode(facts)).hexdigest()[:16]
