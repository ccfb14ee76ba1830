"""The peer of the plate solver: a plate as a model for OR-Tools CP-SAT."""

from collections import defaultdict
from itertools import count, pairwise

from ortools.sat.python import cp_model

from components.grid import placements
from components.level import Phase, Plate
from components.plate import Piece
from components.tables import CELLS, CLEAR, DARK, STEP_MS, PieceKind
from plates.authoring import phase_of
from systems.exposure import kernel

WORKERS = 8
SHARE_FOR_EACH = 1 / 3
"""One number of phases gets at most this much of the time, so that proving it too few cannot take it all."""


def solve_with_cpsat(plate: Plate, limit_s: float) -> tuple[list[Phase] | None, float]:
    """A solution, or None if time ran out, and the seconds spent solving. Building the models is not counted."""
    spent = 0.0
    for phases in count(1):
        model, boards, lengths = _model(plate, phases)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = WORKERS
        solver.parameters.max_time_in_seconds = min(limit_s - spent, limit_s * SHARE_FOR_EACH)
        status = solver.solve(model)
        spent += solver.wall_time
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            chosen = [[piece for piece, lies in board.items() if solver.value(lies)] for board in boards]
            seconds = [solver.value(length) * STEP_MS / 1000 for length in lengths]
            return list(map(phase_of, chosen, seconds)), spent
        if spent >= limit_s:
            break
    return None, spent


def _model(plate: Plate, phases: int):
    model, budget, wanted = cp_model.CpModel(), plate.budget, plate.wanted
    night = -(-budget.ms // STEP_MS)
    pieces = [
        Piece(kind, cells)
        for kind in plate.tray
        for cells in sorted(placements(kind))
        if any(wanted[cell] == (kind is PieceKind.CRYSTAL) for cell in cells)
    ]
    boards = [{piece: model.new_bool_var("") for piece in pieces} for _ in range(phases)]
    lengths = [model.new_int_var(1, night, "") for _ in boards]
    exposures, burns, lays = defaultdict(list), [], list(boards[0].values())

    for board, length in zip(boards, lengths, strict=True):
        glows, masks = defaultdict(list), defaultdict(list)
        for piece, lies in board.items():
            if piece.kind is PieceKind.CRYSTAL:
                burns.append(_gated(model, length, night, lies))
                for cell, rate in kernel(piece.cells[0]).items():
                    glows[cell].append(rate * burns[-1])
            else:
                for cell in piece.cells:
                    masks[cell].append(lies)
        for cell in range(CELLS):
            model.add_at_most_one(lies for piece, lies in board.items() if cell in piece.cells)
        for kind, held in plate.tray.items():
            model.add(sum(lies for piece, lies in board.items() if piece.kind is kind) <= held)
        for cell, glow in glows.items():
            bare = model.new_bool_var("")
            model.add_exactly_one([bare, *masks[cell]])
            most = night * sum(kernel(cell).values()) if wanted[cell] else CLEAR // STEP_MS
            exposures[cell].append(_gated(model, sum(glow), most, bare))

    for before, board in pairwise(boards):
        for piece, lies in board.items():
            lays.append(model.new_bool_var(""))
            model.add_bool_or([lays[-1], before[piece], ~lies])
    for cell, parts in exposures.items():
        model.add(sum(parts) >= -(-DARK // STEP_MS) if wanted[cell] else sum(parts) <= CLEAR // STEP_MS)
    model.add(sum(lengths) <= night)
    model.add(sum(burns) <= budget.dose // STEP_MS)
    model.add(sum(lays) <= budget.lays)
    return model, boards, lengths


def _gated(model, amount, most, gate):
    """A variable that is the amount where the gate is true, and else 0."""
    gated = model.new_int_var(0, most, "")
    model.add(gated == amount).only_enforce_if(gate)
    model.add(gated == 0).only_enforce_if(~gate)
    return gated
