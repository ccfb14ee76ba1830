"""Tiny worlds for trying one system alone, and small levels."""

import esper

from components.grid import CELL_INDEX, CELL_NAMES, indices, rows_of
from components.level import Machine, Plate, Ring, StartingAutomaton, new_level
from components.machine import Place, Spring
from components.plate import Piece
from components.tables import AutomatonKind, BlightKind, Fitting, PieceKind
from components.traits import Crust
from components.update import Update
from systems.cells import exposures
from systems.plate_orders import place_piece
from systems.units import muster

SHUT = Ring(bridges=(12,), bridge_first=999)
"""A wheel that stays shut, and as ring 1 makes the blight aim at sector 12."""
OPEN = Ring(bridges=(12,))


def target(*dark):
    return "\n".join(rows_of("".join("#" if name in dark else "." for name in CELL_NAMES)))


def plate(*dark, **keys):
    return Plate(**{"target": target(*dark), "crystals": 2, "night": 60.0, "dose": 120.0, "lays": 9} | keys)


def machine(*rings, **keys):
    """By default two shut rings, no waves, and a Hammer out of the way."""
    automata = (StartingAutomaton(AutomatonKind.HAMMER, (1, 6)),)
    defaults = {"vents": (3,), "spawn_every": 1, "cap": 9, "waves": ((),), "automata": automata}
    return Machine(rings=rings or (SHUT, SHUT), **defaults | keys)


def level(plate=None, machine=None, **keys):
    return new_level("Tiny", plate, machine, **keys)


def automaton(kind, ring, sector, winding=4, fittings=()):
    return muster(AutomatonKind(kind), Place(ring, sector), winding, [Fitting(each) for each in fittings])


def blight(kind, ring, sector):
    return muster(BlightKind(kind), Place(ring, sector))


def piece(kind, *cells):
    return place_piece(Piece(PieceKind(kind), indices(cells)))


def at(entity):
    return esper.component_for_entity(entity, Place)


def winding(entity):
    return esper.component_for_entity(entity, Spring).winding


def crust(entity):
    """0 for a blight that is gone."""
    return esper.component_for_entity(entity, Crust).left if esper.entity_exists(entity) else 0


def units_on(name):
    return exposures()[CELL_INDEX[name]]


def run_alone(system, **update):
    """Runs one system for one beat, and returns the beat."""
    update = Update(**update)
    system().process(update)
    return update
