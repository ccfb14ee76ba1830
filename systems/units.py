"""Units: putting one on the machine, and saying what it is."""

from collections.abc import Sequence

import esper

from components.grid import names_of
from components.machine import Fitted, OrdersUsed, Place, SpawnState, Spring, Unit
from components.message import Message, message
from components.plate import Piece
from components.position import Automaton, Blight
from components.tables import (
    AUTOMATA,
    BLIGHT,
    FITTINGS,
    FULL_WINDING,
    NUMERALS,
    SECTORS,
    AutomatonKind,
    BlightKind,
    Fitting,
    full_crust,
)
from components.traits import Acts, Armour, Components, Drain, Stride, among, by_type
from systems.geometry import place_at
from systems.lookup import put, the


def fitted(kind: str, fittings: Sequence[Fitting]) -> Components:
    """The row of a kind of automaton, as its fittings change it."""
    row = by_type(AUTOMATA[kind])
    for part in (FITTINGS[fitting] for fitting in sorted(fittings)):
        match row.get(type(part)), part:
            case Armour(own), Armour(more):
                part = Armour(own + more)
            case Acts(verbs), Acts(more_verbs):
                part = Acts(tuple(dict.fromkeys(verbs + more_verbs)))
        row[type(part)] = part
    return (*row.values(), Fitted(tuple(fittings))) if fittings else AUTOMATA[kind]


def muster(
    kind: AutomatonKind | BlightKind, at: Place, winding: int = FULL_WINDING, fittings: Sequence[Fitting] = ()
) -> int:
    """Puts a unit on the machine under the next id, with the components of its kind, and returns its entity."""
    spawns = the(SpawnState)
    put(SpawnState(spawns.next_id + 1, spawns.next_vent))
    row = (Spring(winding), OrdersUsed(), *fitted(kind, fittings)) if kind in AUTOMATA else BLIGHT[kind]
    return esper.create_entity(Unit(spawns.next_id, kind), place_at(*at), *row)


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
