"""Units: putting one on the machine, and saying what it is."""

import esper

from components.grid import names_of
from components.machine import Crust, Duty, Place, Roll, Spring, Unit
from components.plate import Piece
from components.position import Automaton, Blight
from components.tables import AUTOMATA, BLIGHT, FULL_WINDING, SECTORS, AutomatonKind, BlightKind
from components.wording import whereabouts
from systems.lookup import put, the


def muster(kind: AutomatonKind | BlightKind, at: Place, winding: int = FULL_WINDING) -> int:
    """Puts a unit on the machine under the next id, and returns its entity. A blight starts with its full crust."""
    roll = the(Roll)
    put(Roll(roll.next_id + 1, roll.next_vent))
    if kind in AUTOMATA:
        return esper.create_entity(Unit(roll.next_id, kind), at, Spring(winding), Duty())
    return esper.create_entity(Unit(roll.next_id, kind), at, Crust(BLIGHT[kind].crust))


def heading(kind: AutomatonKind | BlightKind, sector: float) -> float:
    """Which way a unit faces, in degrees clockwise from 12 o'clock: automata outward, and blight inward."""
    outward = sector * 360 / SECTORS
    return (outward if kind in AUTOMATA else outward + 180) % 360


def describe(piece: Automaton | Blight | Piece) -> str:
    """One line that names a unit, or a piece on the plate."""
    name = piece.kind.capitalize()
    if isinstance(piece, Piece):
        return f"{name} on {', '.join(names_of(piece.cells))}"
    where = whereabouts(piece.at)
    if isinstance(piece, Automaton):
        state = f"winding {piece.winding} of {FULL_WINDING}" if piece.winding else "seized"
        return f"{name} at {where}: {state}"
    row = BLIGHT[piece.kind]
    return f"{name} at {where}: crust {piece.crust} of {row.crust}, climbs {row.stride}, bites for {row.drain}"
