"""Pictures for Vigil: symmetrical figures of pluses, trimmed pluses and dots, printed in whole ticks."""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.fight.plate_states import ticks_of
from betafite.solver.plate import schedules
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


def draw_picture(rng: Random, tray: Sequence[PieceKind], ticks: int, least_ticks: int, spare_ticks: int) -> Plate:
    """A plate with just the lays to print in `ticks`. The solver soon finds a way, and none under `least_ticks`."""
    spare = spare_ticks * TICK_MS / 1000
    while True:
        if schedule := _schedule(rng, tray, ticks):
            used, pieces = simulate(schedule), tray_demand(schedule)
            plate = Plate(
                target=used.target,
                crystals=pieces.pop(PieceKind.CRYSTAL),
                friskets=pieces,
                night=used.seconds + spare,
                dose=used.crystal_seconds + spare,
                lays=lay_count(schedule),
            )
            if not _printable(structs.replace(plate, night=(least_ticks - 1) * TICK_MS / 1000)) and _printable(plate):
                return plate


def _printable(plate: Plate) -> bool:
    return any(schedules(plate, None, Effort(PLATE_WORK), TICK_MS))


def _schedule(rng: Random, tray: Sequence[PieceKind], ticks: int) -> list[Phase] | None:
    schedule: list[Phase] = []
    dark: frozenset[int] = frozenset()
    while left := ticks - sum(map(ticks_of, schedule)):
        for _ in range(TRIES_FOR_A_MARK):
            held = PLUS_TICKS if left >= PLUS_TICKS else DOT_TICKS
            longer = schedule + _marks(rng, tray, dark, held)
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


def _marks(rng: Random, tray: Sequence[PieceKind], dark: frozenset[int], ticks: int) -> list[Phase]:
    """A mark near the figure so far, or else in the middle, and its mirror image: at once, if the tray allows."""
    near = {cell for each in dark for cell in kernel(each)} - dark
    whole = sorted(cell for cell in near if ticks == DOT_TICKS or 0 < cell % COLUMNS < COLUMNS - 1)
    centre = rng.choice(whole or MIDDLE)
    mark = [Piece(PieceKind.CRYSTAL, (centre,))]
    friskets = [kind for kind in tray if kind is not PieceKind.CRYSTAL]
    if ticks == PLUS_TICKS and friskets and rng.random() < 0.5:
        trims = _trims(rng.choice(friskets), centre)
        mark += [rng.choice(trims)] if trims else []
    image = [Piece(piece.kind, tuple(sorted(map(_mirrored, piece.cells)))) for piece in mark]
    if image[0] == mark[0]:
        boards = [list(dict.fromkeys(mark + image))]
    else:
        boards = [mark + image] if tray.count(PieceKind.CRYSTAL) > 1 else [mark, image]
    covered = ([cell for piece in board for cell in piece.cells] for board in boards)
    if any(len(set(cells)) < len(cells) for cells in covered):
        return []
    return [phase_of(board, ticks * TICK_MS / 1000) for board in boards]


def _trims(kind: PieceKind, centre: int) -> list[Piece]:
    """The ways that a frisket can cover an arm of a plus."""
    arms = [cell for cell in kernel(centre) if abs(cell - centre) in (1, COLUMNS)]
    footprints = (footprint(kind, arm, turns) for arm in arms for turns in range(4))
    return [Piece(kind, cells) for cells in footprints if cells and centre not in cells]


def _mirrored(cell: int) -> int:
    return cell + COLUMNS - 1 - 2 * (cell % COLUMNS)
