"""Plates of format 2 with a win that the solver did not make: random phases, changed until they leave no fog."""

from itertools import pairwise
from random import Random

import numpy as np

from components.grid import CELL_NAMES, placements, target_of
from components.level import Plate, starting_exposure
from components.plate import Piece
from components.tables import CELLS, CLEAR, COLUMNS, DARK, FRISKETS, MINERALS, PieceKind
from plates.authoring import phase_of, simulate
from plates.level_files import implied_keys
from systems.exposure import light_of

CRYSTAL, PRISM, NEEDLE, SALT = MINERALS
PATIENCE = 600
FAMILIES = {
    "one of each": (MINERALS, 0, False),
    "flaws and friskets": ((CRYSTAL, *MINERALS, PieceKind.BAR, PieceKind.ELBOW), 5, False),
    "old picture": (MINERALS, 3, True),
    "no crystal": ((PRISM, PRISM, NEEDLE), 3, False),
    "no salt": ((CRYSTAL, PRISM, NEEDLE, PieceKind.PIP, PieceKind.BAR, PieceKind.ELBOW), 2, False),
    "salt alone": ((SALT, SALT, PieceKind.PIP), 2, True),
    "two salts": ((CRYSTAL, NEEDLE, SALT, SALT), 0, True),
}
"""The tray, the number of flaws, and whether there is an old picture."""


def planted_minerals(dice: Random, family: str, phases: int, seconds=(3.0, 6.0, 12.0, 12.0, 16.0)) -> Plate:
    """Its budgets are a quarter more than its solution uses. Pieces are kept near each other, so that they interact."""
    tray, flaw_count, has_old = FAMILIES[family]
    while True:
        top = dice.randrange(5) * COLUMNS
        region = range(top, top + 6 * COLUMNS)
        flaws = sorted(dice.sample(region, flaw_count))
        old = target_of({cell for cell in region if dice.random() < 0.35}) if has_old else ""
        options = {
            kind: [Piece(kind, cells) for cells in sorted(placements(kind)) if set(cells) <= set(region) - set(flaws)]
            for kind in tray
        }
        solution = _without_fog(dice, [options[kind] for kind in tray], dice.choices(seconds, k=phases), old)
        if solution and _is_of_interest(solution, old):
            keys = implied_keys(solution, old) | {"flaws": tuple(CELL_NAMES[cell] for cell in flaws), "old": old}
            return Plate(**keys, solution=solution)


def _is_of_interest(solution, old):
    """It changes the picture, and would not print the same without its salt."""
    target = simulate(solution, old=old).target
    unsalted = [phase_of([each for each in phase.pieces if each.kind is not SALT], phase.seconds) for phase in solution]
    salt_matters = unsalted == list(solution) or not simulate(unsalted, target, old).match
    return "#" in target and target.split() != old.split() and salt_matters


def _without_fog(dice, options, seconds, old):
    """Once the fog is gone it goes on, toward a large picture from few lays, which leaves a solver least room."""
    boards, least, old_units = [{} for _ in seconds], None, np.array(starting_exposure(old))
    for _ in range(PATIENCE):
        first, slot = dice.randrange(len(boards)), dice.randrange(len(options))
        stay, piece = range(first, dice.randint(first + 1, len(boards))), dice.choice(options[slot])
        tried = [board | {slot: piece} if index in stay else board for index, board in enumerate(boards)]
        covered = ([cell for each in board.values() for cell in each.cells] for board in tried)
        if any(len(cells) > len(set(cells)) for cells in covered):
            continue
        units = _exposure(tried, seconds, old_units)
        lays = sum(len(after.items() - before.items()) for before, after in pairwise([{}, *tried]))
        changed = ((units >= DARK) != (old_units >= DARK)).sum()
        faults = (len(options) * len(boards) - sum(map(len, tried)), ((units > CLEAR) & (units < DARK)).sum())
        if least is None or (*faults, lays - changed) <= least:
            boards, least = tried, (*faults, lays - changed)
    return None if any(least[:2]) else tuple(map(phase_of, (board.values() for board in boards), seconds))


def _exposure(boards, seconds, units):
    for board, held in zip(boards, seconds, strict=True):
        rates = [0] * CELLS
        for piece in board.values():
            for cell, rate in light_of(piece).items() if piece.kind in MINERALS else ():
                rates[cell] += rate
        for cell in (cell for piece in board.values() if piece.kind in FRISKETS for cell in piece.cells):
            rates[cell] = 0
        units = np.maximum(0, units + np.array(rates) * round(held * 1000))
    return units
