"""Pictures for Vigil: emblems of pluses, trimmed pluses and dots, alike to left and right, printed in whole ticks."""

from collections.abc import Iterator
from random import Random

from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.fight.stages import ticks_of
from betafite.solver.plate import schedules
from components.data import Data
from components.grid import footprint, indices
from components.level import Phase, Plate
from components.plate import Piece
from components.tables import COLUMNS, TICK_MS, PieceKind
from plates.authoring import lay_count, phase_of, simulate, tray_demand
from systems.cells import dark_cells
from systems.exposure import kernel

DOT_TICKS, PLUS_TICKS = 1, 4
MIDDLE = indices(("d4", "d5", "d6", "d7"))
TRIES_FOR_A_MARK = 30
PLATE_WORK = 120


class Commission(Data):
    """What a picture is to take."""

    crystals: int
    friskets: tuple[PieceKind, ...]
    spare_ticks: int


def draw_emblem(rng: Random, commission: Commission, ticks: int, least_ticks: int) -> Plate:
    """A plate with just the lays to print in `ticks`. The solver soon finds a way, and none under `least_ticks`."""
    while True:
        if schedule := _schedule(rng, commission, ticks):
            plate = _plate_of(schedule, commission.spare_ticks)
            hurried = structs.replace(plate, night=(least_ticks - 1) * TICK_MS / 1000)
            if not _printable(hurried) and _printable(plate):
                return plate


def _printable(plate: Plate) -> bool:
    return any(schedules(plate, None, Effort(PLATE_WORK), TICK_MS))


def _plate_of(schedule: list[Phase], spare_ticks: int) -> Plate:
    printed, tray = simulate(schedule), tray_demand(schedule)
    spare = spare_ticks * TICK_MS / 1000
    return Plate(
        target=printed.target,
        crystals=tray.pop(PieceKind.CRYSTAL),
        friskets=tray,
        night=printed.seconds + spare,
        dose=printed.crystal_seconds + spare,
        lays=lay_count(schedule),
    )


def _schedule(rng: Random, commission: Commission, ticks: int) -> list[Phase] | None:
    schedule: list[Phase] = []
    dark: frozenset[int] = frozenset()
    while left := ticks - sum(map(ticks_of, schedule)):
        for _ in range(TRIES_FOR_A_MARK):
            held = PLUS_TICKS if left >= PLUS_TICKS else DOT_TICKS
            longer = schedule + _marks(rng, commission, dark, held)
            printed = simulate(longer)
            darker = dark_cells(printed.cells)
            # A mark that adds little could be left out by a player, and the night would be that much shorter.
            worthwhile = len(darker - dark) >= (len(longer) - len(schedule)) * (3 if held == PLUS_TICKS else 1)
            if printed.match and worthwhile and darker != dark and sum(map(ticks_of, longer)) <= ticks:
                schedule, dark = longer, darker
                break
        else:
            return None
    return schedule


def _marks(rng: Random, commission: Commission, dark: frozenset[int], ticks: int) -> list[Phase]:
    """A mark near the figure so far, or else in the middle, and its mirror image: at once, if the tray allows."""
    near = {cell for each in dark for cell in kernel(each)} - dark
    whole = sorted(cell for cell in near if ticks == DOT_TICKS or 0 < cell % COLUMNS < COLUMNS - 1)
    centre = rng.choice(whole or MIDDLE)
    mark = [Piece(PieceKind.CRYSTAL, (centre,))]
    if ticks == PLUS_TICKS and commission.friskets and rng.random() < 0.5:
        trims = list(_trims(rng.choice(commission.friskets), centre))
        mark += [rng.choice(trims)] if trims else []
    twin = [Piece(piece.kind, tuple(sorted(map(_mirrored, piece.cells)))) for piece in mark]
    if twin[0] == mark[0]:
        boards = [list(dict.fromkeys(mark + twin))]
    else:
        boards = [mark + twin] if commission.crystals > 1 else [mark, twin]
    covered = ([cell for piece in board for cell in piece.cells] for board in boards)
    if any(len(set(cells)) < len(cells) for cells in covered):
        return []
    return [phase_of(board, ticks * TICK_MS / 1000) for board in boards]


def _trims(kind: PieceKind, centre: int) -> Iterator[Piece]:
    """The ways that a frisket can cover an arm of a plus."""
    for arm in kernel(centre):
        if abs(arm - centre) in (1, COLUMNS):
            for turns in range(4):
                cells = footprint(kind, arm, turns)
                if cells and centre not in cells:
                    yield Piece(kind, cells)


def _mirrored(cell: int) -> int:
    return cell + COLUMNS - 1 - 2 * (cell % COLUMNS)
