"""Plates that are known to have a win, made without the solver: random phases, changed until they leave no fog."""

from random import Random

from components.grid import placements
from components.level import Plate
from components.plate import Piece
from components.tables import FRISKETS, PieceKind
from plates.authoring import phase_of, simulate
from plates.level_files import implied_keys

PATIENCE = 400


def planted_plate(dice: Random, phases: int, crystals: int, friskets: int) -> Plate:
    """Its budgets are a quarter more than its solution uses."""
    while True:
        tray = [PieceKind.CRYSTAL] * crystals + dice.choices(FRISKETS, k=friskets)
        seconds = [dice.choice((3.0, 6.0, 12.0, 12.0, 16.0)) for _ in range(phases)]
        if solution := _without_fog(dice, tray, seconds):
            return Plate(**implied_keys(solution), solution=solution)


def _without_fog(dice, tray, seconds):
    options = {kind: sorted(placements(kind)) for kind in tray}
    boards, least = [{} for _ in seconds], None
    for _ in range(PATIENCE):
        phase, slot = dice.randrange(len(boards)), dice.randrange(len(tray))
        piece = Piece(tray[slot], dice.choice(options[tray[slot]]))
        if any(set(piece.cells) & set(other.cells) for other in boards[phase].values()):
            continue
        tried = [board | {slot: piece} if index == phase else board for index, board in enumerate(boards)]
        solution = tuple(phase_of(board.values(), held) for board, held in zip(tried, seconds, strict=True))
        faults = (len(tray) * len(boards) - sum(map(len, tried)), len(simulate(solution).audit.spoiled))
        if not any(faults):
            return solution
        if least is None or faults <= least:
            boards, least = tried, faults
    return None
