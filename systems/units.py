"""Units: putting one on the machine, and saying what it is."""

import esper

from components.grid import names_of
from components.machine import OrdersUsed, Place, SpawnState, Spring, Unit
from components.message import Message, message
from components.plate import Piece
from components.position import Automaton, Blight
from components.tables import AUTOMATA, BLIGHT, FULL_WINDING, NUMERALS, SECTORS, AutomatonKind, BlightKind, full_crust
from components.traits import Drain, Stride, among
from systems.lookup import put, the


def muster(kind: AutomatonKind | BlightKind, at: Place, winding: int = FULL_WINDING) -> int:
    """Puts a unit on the machine under the next id, with the components of its kind, and returns its entity."""
    spawns = the(SpawnState)
    put(SpawnState(spawns.next_id + 1, spawns.next_vent))
    if kind in AUTOMATA:
        return esper.create_entity(Unit(spawns.next_id, kind), at, Spring(winding), OrdersUsed(), *AUTOMATA[kind])
    return esper.create_entity(Unit(spawns.next_id, kind), at, *BLIGHT[kind])


def heading(kind: AutomatonKind | BlightKind, sector: float) -> float:
    """Which way a unit faces, in degrees clockwise from 12 o'clock: automata outward, and blight inward."""
    outward = sector * 360 / SECTORS
    return (outward if kind in AUTOMATA else outward + 180) % 360


def describe(piece: Automaton | Blight | Piece) -> Message:
    """One line that names a unit, or a piece on the plate."""
    if isinstance(piece, Piece):
        return message("The {piece} on {cells}", piece=piece.kind, cells=" ".join(names_of(piece.cells)))
    facts = {"unit": piece.kind, "ring": piece.at.ring, "sector": NUMERALS[piece.at.sector - 1]}
    if isinstance(piece, Blight):
        return message(
            "The {unit} at ring {ring}, sector {sector}: crust {crust} of {full}, climbs {stride}, bites for {drain}",
            crust=piece.crust,
            full=full_crust(piece.kind),
            stride=among(piece.components, Stride).cells,
            drain=among(piece.components, Drain).winding,
            **facts,
        )
    if not piece.winding:
        return message("The {unit} at ring {ring}, sector {sector}: seized", **facts)
    facts |= {"winding": piece.winding, "full": FULL_WINDING}
    return message("The {unit} at ring {ring}, sector {sector}: winding {winding} of {full}", **facts)
