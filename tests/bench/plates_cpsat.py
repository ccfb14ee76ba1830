"""The peer of the plate solver: a plate as a model for OR-Tools CP-SAT."""

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count, pairwise
from time import process_time

from ortools.sat.python import cp_model

from components.grid import indices, placements
from components.level import Phase, Plate, starting_exposure
from components.plate import Piece
from components.tables import CELLS, CLEAR, DARK, MINERALS, SHINING, STEP_MS, PieceKind
from plates.authoring import phase_of
from systems.exposure import light_of

WORKERS = 8
SHARE_FOR_EACH = 1 / 3
"""One number of phases gets at most this much of the time, so that proving it too few cannot take it all."""


def solve_with_cpsat(plate: Plate, limit_s: float) -> tuple[list[Phase] | None, float]:
    """A solution, or None if time ran out, and the seconds spent solving. Building the models is not counted."""
    spent = 0.0
    for phases in count(1):
        model, boards, lengths = _model(plate, phases)
        solver, seconds = _solved(model, min(limit_s - spent, limit_s * SHARE_FOR_EACH))
        spent += seconds
        if solver:
            chosen = [[piece for piece, lies in board.items() if solver.value(lies)] for board in boards]
            held = [solver.value(length) * STEP_MS / 1000 for length in lengths]
            return list(map(phase_of, chosen, held)), spent
        if spent >= limit_s:
            break
    return None, spent


def _solved(model, limit_s: float) -> tuple[cp_model.CpSolver | None, float]:
    """Its seconds are processor time, as if shared evenly by the cores, so that a busy machine does not flatter us."""
    solver, started = cp_model.CpSolver(), process_time()
    solver.parameters.num_workers = WORKERS
    cores = min(WORKERS, os.cpu_count())
    with ThreadPoolExecutor(1) as thread:
        status = thread.submit(solver.solve, model)
        while wait([status], 0.02).not_done:
            if (process_time() - started) / cores >= limit_s:
                solver.stop_search()
    found = status.result() in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return solver if found else None, (process_time() - started) / cores


def _model(plate: Plate, phases: int):
    model, budget, pieces = cp_model.CpModel(), plate.budget, _useful_pieces(plate)
    night = -(-budget.ms // STEP_MS)
    boards = [{piece: model.new_bool_var("") for piece in pieces} for _ in range(phases)]
    lengths = [model.new_int_var(1, night, "") for _ in boards]
    changes, burns, lays = defaultdict(list), [], list(boards[0].values())

    for board, length in zip(boards, lengths, strict=True):
        glows, masks = defaultdict(list), defaultdict(list)
        for piece, lies in board.items():
            if piece.kind in MINERALS:
                stay = _gated(model, length, 0, night, lies)
                burns += [stay] * (piece.kind in SHINING)
                for cell, rate in light_of(piece).items():
                    glows[cell].append(rate * stay)
            else:
                for cell in piece.cells:
                    masks[cell].append(lies)
        for cell in range(CELLS):
            model.add_at_most_one(lies for piece, lies in board.items() if cell in piece.cells)
        for kind, held in plate.tray.items():
            model.add(sum(lies for piece, lies in board.items() if piece.kind is kind) <= held)
        for cell, glow in glows.items():
            change = sum(glow)
            if masks[cell]:
                bare = model.new_bool_var("")
                model.add_exactly_one([bare, *masks[cell]])
                change = _gated(model, change, *_range_of_change(plate, pieces, cell, night), bare)
            changes[cell].append(change)

    for before, board in pairwise(boards):
        for piece, lies in board.items():
            lays.append(model.new_bool_var(""))
            model.add_bool_or([lays[-1], before[piece], ~lies])
    for cell, old in enumerate(starting_exposure(plate.old)):
        _demand(model, plate, cell, old, changes[cell])
    model.add(sum(lengths) <= night)
    model.add(sum(burns) <= budget.dose // STEP_MS)
    model.add(sum(lays) <= budget.lays)
    return model, boards, lengths


def _useful_pieces(plate: Plate) -> list[Piece]:
    """What shines lies on a `#`, and salt or a frisket on a `.`, which is where our own search looks first."""
    flaws = set(indices(plate.flaws))
    return [
        Piece(kind, cells)
        for kind in plate.tray
        for cells in sorted(placements(kind))
        if flaws.isdisjoint(cells) and (any(plate.wanted[cell] == (kind in SHINING) for cell in cells))
    ]


def _range_of_change(plate: Plate, pieces: list[Piece], cell: int, night: int) -> tuple[int, int]:
    rates = sorted(light_of(piece).get(cell, 0) for piece in pieces if piece.kind in MINERALS)
    held = sum(count for kind, count in plate.tray.items() if kind in MINERALS)
    most = night * sum(rate for rate in rates[-held:] if rate > 0)
    spoils_for_good = not plate.wanted[cell] and PieceKind.SALT not in plate.tray
    return night * sum(rate for rate in rates[:held] if rate < 0), CLEAR // STEP_MS if spoils_for_good else most


def _demand(model, plate: Plate, cell: int, old: int, changes: list) -> None:
    """Salt stops at 0, so a cell ends at the greatest of several sums, one from each phase on.

    A `#` is held to the first sum alone. That asks more than the rules do, but CP-SAT is quicker without the choice.
    """
    whole = old // STEP_MS + sum(changes)
    if plate.wanted[cell]:
        model.add(whole >= -(-DARK // STEP_MS))
        return
    model.add(whole <= CLEAR // STEP_MS)
    for phase in range(1, len(changes)) if PieceKind.SALT in plate.tray else ():
        model.add(sum(changes[phase:]) <= CLEAR // STEP_MS)


def _gated(model, amount, least, most, gate):
    """A variable that is the amount where the gate is true, and else 0."""
    gated = model.new_int_var(least, most, "")
    model.add(gated == amount).only_enforce_if(gate)
    model.add(gated == 0).only_enforce_if(~gate)
    return gated
