"""What is read off a position: its measures, what is left in the tray, and all that `replay --json` prints."""

from typing import Any

from components.argument_checks import expect
from components.grid import names_of
from components.level import Level, Plate
from components.machine import MedalCounts
from components.position import Automaton, Blight, Position
from components.tables import Mode, PieceKind
from ecs.hashing import position_hash
from systems.cells import audit, render
from systems.geometry import topology

MEASURES = {
    Mode.DARKROOM: ("seconds", "dose", "lays"),
    Mode.ESCAPEMENT: ("winding", "seizures"),
    Mode.VIGIL: ("seconds", "dose", "lays", "winding"),
}


def measure_names(level: Level) -> tuple[str, ...]:
    """What medals are given for. Less is better in each."""
    return MEASURES[level.mode]


def measures(level: Level, position: Position) -> dict[str, float]:
    used, counts = position.ledger, position.the(MedalCounts)
    values = {"seconds": used.ms / 1000, "dose": used.dose / 1000, "lays": used.lays}
    values |= {"winding": counts.paid, "seizures": counts.seizures}
    return {name: values[name] for name in measure_names(level)}


def tray_left(plate: Plate, position: Position) -> dict[PieceKind, int]:
    """How many more of each piece may lie on the plate."""
    out = [piece.kind for piece in position.pieces]
    return {kind: count - out.count(kind) for kind, count in plate.tray.items()}


def report(level: Level, position: Position) -> dict[str, Any]:
    """The object that `replay --json` prints."""
    expect(level, Level, "level")
    expect(position, Position, "position")
    if bool(level.plate) != bool(position.exposure) or bool(level.machine) != bool(position.automata):
        raise ValueError(f"position must be of this level, whose mode is {level.mode}")
    shape = topology(level.machine, position.tick) if level.machine else None
    return {
        "outcome": position.outcome,
        "reason": position.reason,
        "tick": position.tick,
        "plate": _plate(level.plate, position) if level.plate else None,
        "units": [_unit(unit) for unit in position.units],
        "title": level.title,
        "mode": level.mode,
        "bridges": [sorted(sectors) for sectors in shape.bridges] if shape else [],
        "aim": shape.aim if shape else None,
        "measures": measures(level, position),
        "hash": position_hash(position),
    }


def _plate(plate: Plate, position: Position) -> dict[str, Any]:
    found, used = audit(plate.wanted, position.exposure), position.ledger
    return {
        "rows": render(position.exposure, position.masked),
        "score": round(found.score, 6),
        "missed": list(found.missed),
        "spoiled": list(found.spoiled),
        "seconds": used.ms / 1000,
        "dose": used.dose / 1000,
        "lays": used.lays,
        "pieces": [{"piece": piece.kind, "cells": list(names_of(piece.cells))} for piece in position.pieces],
        "tray": tray_left(plate, position),
    }


def _unit(unit: Automaton | Blight) -> dict[str, Any]:
    strength = {"winding": unit.winding} if isinstance(unit, Automaton) else {"crust": unit.crust}
    return {"id": unit.id, "kind": unit.kind, "at": list(unit.at), **strength}
