"""Authoring a plate from its solution: what a list of phases prints, uses and needs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import esper
from msgspec import structs

from components.argument_checks import expect
from components.commands import LONGEST_RUN_S, Command, Lay, Lift, Run, whole_steps
from components.data import Data
from components.grid import CELL_NAMES, indices, names_of, target_of
from components.level import Level, Phase, starting_exposure
from components.plate import Piece
from components.position import Position
from components.tables import CELLS, DARK, FRISKETS, MINERAL_KEYS, STEP_MS, PieceKind
from components.validation import plain_list
from ecs.world import IsolatedWorld, World
from systems.cells import Audit, audit, dark_cells, exposures, new_cells, set_exposures
from systems.exposure import deposit
from systems.masking import apply_masks
from systems.plate_orders import place_piece


class Simulation(Data):
    """What some phases print, how that compares with the target, and what they use."""

    cells: tuple[int, ...]
    """Each cell's exposure, in units."""
    match: bool
    audit: Audit
    crystal_seconds: float
    seconds: float
    peak_crystals: int

    @property
    def target(self) -> str:
        """The target that is read off this result. Fog is not part of it."""
        return target_of(dark_cells(self.cells))


def _marks(picture: str | None, name: str) -> str:
    expect(picture, str | None, name)
    marks = "".join((picture or "").split())
    if picture and (len(marks) != CELLS or marks.strip("#.")):
        raise ValueError(f"{name} must be {CELLS} marks, each # or ., and {picture!r:.40} is not")
    return marks


def simulate(phases: Iterable[Phase], target: str | None = None, old: str | None = None) -> Simulation:
    """Plays a solution, as written and with no budgets, against a target, or else against the one that it prints."""
    phases = plain_list(phases, Phase, "phases")
    marks, start = _marks(target, "target"), starting_exposure(_marks(old, "old"))
    ms = dose = peak = 0
    with IsolatedWorld():
        new_cells()
        set_exposures(start)
        for phase in phases:
            pieces = [place_piece(piece) for piece in phase.pieces]
            apply_masks()
            held = whole_steps(phase.seconds) * STEP_MS
            stood = deposit(held)
            ms, dose, peak = ms + held, dose + stood * held, max(peak, stood)
            for piece in pieces:
                esper.delete_entity(piece, immediate=True)
        cells = exposures()
    wanted = [mark == "#" for mark in marks] if target else [units >= DARK for units in cells]
    found = audit(wanted, cells)
    return Simulation(cells, found.score == 1, found, dose / 1000, ms / 1000, peak)


def simulate_unmasked(phases: Iterable[Phase], target: str | None = None, old: str | None = None) -> Simulation:
    """The same minerals with no friskets. If this still matches, the friskets are not needed."""
    phases = plain_list(phases, Phase, "phases")
    bare = [structs.replace(phase, friskets=()) for phase in phases]
    return simulate(bare, simulate(phases, old=old).target if target in (None, "") else target, old)


def position_with(level: Level, pieces: Iterable[Piece], exposure: Sequence[int] = ()) -> Position:
    """A level's start, with these pieces lying on its plate, and its cells exposed this much."""
    world = World(level)
    with world:
        for piece in pieces:
            place_piece(piece)
        apply_masks()
        set_exposures(exposure)
        return world.snapshot()


def tray_demand(phases: Iterable[Phase]) -> dict[PieceKind, int]:
    """For each piece, the most that any one phase holds."""
    demand: Counter[PieceKind] = Counter()
    for phase in plain_list(phases, Phase, "phases"):
        demand |= Counter(piece.kind for piece in phase.pieces)
    return dict(demand)


def phase_of(pieces: Iterable[Piece], seconds: float) -> Phase:
    """A board that is held for a time, as a file spells it."""
    ordered = sorted(pieces, key=lambda piece: piece.cells)
    minerals: dict[str, Any] = {
        key: tuple(_spelt(piece) for piece in ordered if piece.kind is kind) for kind, key in MINERAL_KEYS.items()
    }
    return Phase(seconds, friskets=tuple(names_of(each.cells) for each in ordered if each.kind in FRISKETS), **minerals)


def _spelt(mineral: Piece) -> str | tuple[str, ...]:
    return names_of(mineral.cells) if len(mineral.cells) > 1 else CELL_NAMES[mineral.cells[0]]


def rearrange(board: Sequence[Piece], wanted: Sequence[Piece]) -> list[Command]:
    """Lifts and then lays the pieces that differ. One that stays is not laid again."""
    staying = set(board) & set(wanted)
    lifts: list[Command] = [Lift(CELL_NAMES[piece.cells[0]]) for piece in board if piece not in staying]
    return lifts + [Lay(piece.kind, names_of(piece.cells)) for piece in wanted if piece not in staying]


def commands_of(phases: Iterable[Phase], board: Sequence[Piece] = ()) -> list[Command]:
    """The commands that play a list of phases, from an empty plate or from the pieces of `board`."""
    commands: list[Command] = []
    for phase in phases:
        wanted = phase.pieces
        commands += [*rearrange(board, wanted), Run(phase.seconds)]
        board = wanted
    return commands


def lay_count(phases: Iterable[Phase]) -> int:
    """The lays that a solution uses."""
    return sum(isinstance(command, Lay) for command in commands_of(phases))


def phases_of(commands: Iterable[Command]) -> list[Phase]:
    """The phases that some accepted Darkroom commands play. Runs of one board in a row are one phase."""
    held: list[tuple[list[Piece], int]] = []
    board: list[Piece] = []
    for command in commands:
        match command:
            case Lay():
                board = [*board, Piece(command.piece, indices(command.cells))]
            case Lift():
                board = [piece for piece in board if command.cell not in names_of(piece.cells)]
            case Run():
                earlier = held.pop()[1] if held and set(held[-1][0]) == set(board) else 0
                held.append((board, earlier + whole_steps(command.seconds)))
    return [phase_of(pieces, min(steps * STEP_MS / 1000, LONGEST_RUN_S)) for pieces, steps in held]
