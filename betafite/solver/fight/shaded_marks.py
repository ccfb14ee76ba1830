"""Marks for a picture that needs shade as a mask, of which the plate solver knows nothing. It is a greedy cover."""

from random import Random

import numpy as np

from betafite.solver.effort import Effort
from betafite.solver.fight.mark_planner import Mark
from components.grid import placements
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.tables import CELLS, CLEAR, DARK, MINERALS, SECTORS, TICK_MS, WEDGES, PieceKind
from systems.exposure import light_of

LENGTHS = np.array([1, 2, 3, 4, 5, 8, 16])
WORK_OF_A_MARK = 8


def shaded_marks(plate: Plate, position: Position, effort: Effort, seed: int) -> list[Mark] | None:
    """Each is the one that rights most cells for its price, if rust shades every wedge in which it would do harm."""
    pieces = [Piece(kind, cells) for kind in MINERALS if kind in plate.tray for cells in sorted(placements(kind))]
    pieces = [piece for piece in pieces if position.flaws.isdisjoint(piece.cells)]
    rates = np.array([[light_of(piece).get(cell, 0) for cell in range(CELLS)] for piece in pieces], np.int64)
    lengths = LENGTHS[plate.budget.ms - position.ledger.ms + TICK_MS > LENGTHS * TICK_MS]
    lights = rates.reshape(-1, 1, CELLS) * lengths[:, None] * TICK_MS
    wanted, exposure, wedges = np.array(plate.wanted), np.array(position.exposure), 1 << np.array(WEDGES)
    if not lights.size or (PieceKind.SALT not in plate.tray and (exposure[~wanted] > CLEAR).any()):
        return None
    dice, marks = Random(seed), []
    lay, tick, shade = dice.choice((4, 10, 40)), dice.choice((1, 2)), dice.choice((1, 3, 8))
    # Rust comes to some sectors and not to others, so each try prices them afresh.
    prices = [shade * dice.choice((1, 1, 5)) for _ in range(SECTORS)]
    while (wrong := _wrong(wanted, exposure)).any():
        shades = np.bitwise_or.reduce((~wrong & _wrong(wanted, exposure + lights)) * wedges, axis=2)
        printed = lights * (shades[:, :, None] & wedges == 0)
        gains = (wrong & ~_wrong(wanted, exposure + printed)).sum(axis=2)
        if not gains.any() or not effort.spend(WORK_OF_A_MARK):
            return None
        price = lay + tick * lengths + sum((shades >> index + 1 & 1) * each for index, each in enumerate(prices))
        noise = np.array([dice.randrange(900, 1000) for _ in pieces])[:, None]
        piece, length = divmod(int((gains * noise * 100 // price).argmax()), len(lengths))
        marks.append(Mark((pieces[piece],), int(lengths[length]), int(shades[piece, length])))
        exposure = np.maximum(exposure + printed[piece, length], 0)
    to_lay = {mark.pieces[0] for mark in marks}.difference(position.pieces)
    return marks if position.ledger.lays + len(to_lay) <= plate.lays else None


def _wrong(wanted: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    return np.where(wanted, exposure < DARK, exposure > CLEAR)
