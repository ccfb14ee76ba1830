"""A level, key for key as files hold it. Building one checks it, so no unsound level reaches the systems."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, Any

from msgspec import Meta, field, structs

from components.commands import LONGEST_RUN_S, Command, whole_steps
from components.data import Data
from components.grid import check_names, indices, placements
from components.plate import Budget, Piece
from components.tables import (
    COLUMNS,
    FEWEST_RINGS,
    FRISKETS,
    FULL_WINDING,
    MOST_AUTOMATA,
    MOST_RINGS,
    ROWS,
    SECTORS,
    STEP_MS,
    TICK_MS,
    USUAL_WINDING,
    AutomatonKind,
    BlightKind,
    Mode,
    PieceKind,
)

FORMAT = 1
LAST_TICK = 999
LARGEST_NUMBER = 1_000_000_000

Sector = Annotated[int, Meta(ge=1, le=SECTORS)]
Sectors = Annotated[tuple[Sector, ...], Meta(min_length=1)]
Period = Annotated[int, Meta(ge=1, le=LAST_TICK)]
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Shift = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


def _check_distinct(values: Iterable[object], complaint: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise ValueError(complaint.format(value))
        seen.add(value)


def frisket_kind(cells: tuple[int, ...]) -> PieceKind | None:
    """The frisket that covers just these cells, if any does."""
    return next((kind for kind in FRISKETS if cells in placements(kind)), None)


class Phase(Data, omit_defaults=True):
    """The whole board, and the seconds for which it is held."""

    seconds: float
    crystals: tuple[str, ...] = ()
    friskets: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        whole_steps(self.seconds)
        check_names(self.crystals)
        for names in self.friskets:
            check_names(names)
            if frisket_kind(indices(names)) is None:
                raise ValueError(f"no frisket has the shape [{', '.join(names[:8])}]")

    @property
    def pieces(self) -> list[Piece]:
        pieces = [Piece(PieceKind.CRYSTAL, (cell,)) for cell in indices(self.crystals)]
        return pieces + [Piece(kind, cells) for cells in map(indices, self.friskets) if (kind := frisket_kind(cells))]


class Plate(Data, kw_only=True, omit_defaults=True):
    target: str
    crystals: Count
    friskets: dict[PieceKind, Count] = field(default_factory=dict)
    night: Annotated[float, Meta(gt=0, le=LONGEST_RUN_S)]
    dose: Annotated[float, Meta(gt=0, le=LARGEST_NUMBER)]
    lays: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
    solution: tuple[Phase, ...] = ()

    def __post_init__(self) -> None:
        rows = [row for line in self.target.splitlines() if (row := line.strip())]
        if len(rows) != ROWS:
            raise ValueError(f"target must have {ROWS} rows, and has {len(rows)}")
        for number, row in enumerate(rows, 1):
            if len(row) != COLUMNS or set(row) - {"#", "."}:
                raise ValueError(f"target row {number} must be {COLUMNS} marks, each # or ., and is {row[:20]!r}")
        if "#" not in self.target:
            raise ValueError("target must have at least one #")
        if PieceKind.CRYSTAL in self.friskets:
            raise ValueError("a crystal is not a frisket")
        structs.force_setattr(self, "target", "\n".join(rows))

    @property
    def wanted(self) -> tuple[bool, ...]:
        """For each cell, whether it must end dark."""
        return tuple(mark == "#" for mark in self.target if mark != "\n")

    @property
    def tray(self) -> dict[PieceKind, int]:
        counts = {PieceKind.CRYSTAL: self.crystals, **self.friskets}
        return {kind: counts[kind] for kind in PieceKind if counts.get(kind)}

    @property
    def budget(self) -> Budget:
        # Through the decimal text, since 23.6 * 1000 is not 23,600 in floats.
        return Budget(ceil(Fraction(str(self.night)) * 1000), floor(Fraction(str(self.dose)) * 1000), self.lays)

    def without(self, friskets: frozenset[str]) -> "Plate":
        return structs.replace(self, friskets={kind: n for kind, n in self.friskets.items() if kind not in friskets})


class Ring(Data, omit_defaults=True):
    bridges: Sectors
    bridge_step: Shift = 0
    bridge_every: Period = 1
    bridge_first: Annotated[int, Meta(ge=0, le=LAST_TICK)] = 0
    turn: Shift = 0
    turn_every: Period = 1

    def __post_init__(self) -> None:
        _check_distinct(self.bridges, "bridges lists sector {} twice")


class StartingAutomaton(Data, omit_defaults=True):
    kind: AutomatonKind
    at: tuple[int, Sector]
    winding: Annotated[int, Meta(ge=0, le=FULL_WINDING)] = USUAL_WINDING


class StartingBlight(Data):
    kind: BlightKind
    at: tuple[int, Sector]


class Machine(Data, omit_defaults=True, cache_hash=True):
    rings: Annotated[tuple[Ring, ...], Meta(min_length=FEWEST_RINGS, max_length=MOST_RINGS)]
    vents: Sectors
    spawn_every: Period
    cap: Count
    waves: Annotated[tuple[tuple[BlightKind, ...], ...], Meta(min_length=1)]
    automata: Annotated[tuple[StartingAutomaton, ...], Meta(min_length=1, max_length=MOST_AUTOMATA)]
    blight: tuple[StartingBlight, ...] = ()
    hour: Period | None = None
    proof: tuple[Command, ...] = ()

    def __post_init__(self) -> None:
        if len(self.rings[0].bridges) != 1:
            raise ValueError("ring 1 has the gate, so its bridges must list exactly one sector")
        _check_distinct(self.vents, "vents lists sector {} twice")
        if not any(automaton.winding for automaton in self.automata):
            raise ValueError("at least one of the automata must start with some winding")
        places = [list(each.at) for each in self.automata] + [list(each.at) for each in self.blight]
        for place in places:
            if not 1 <= place[0] <= len(self.rings):
                raise ValueError(f"at = {place} is off the machine, whose rings are 1 to {len(self.rings)}")
        _check_distinct(map(str, places), "two pieces start at {}")


class Level(Data, kw_only=True, omit_defaults=True):
    format: Annotated[int, Meta(ge=1)]
    title: str
    notes: dict[str, Any] = field(default_factory=dict)
    plate: Plate | None = None
    machine: Machine | None = None
    alternatives: tuple[tuple[Command, ...], ...] = ()

    def __post_init__(self) -> None:
        plate, machine = self.plate, self.machine
        if not plate and not machine:
            raise ValueError("a level needs a [plate], a [machine] or both")
        if machine and not plate and machine.hour is None:
            raise ValueError("machine.hour is missing, and a level with no plate is won by reaching it")
        if machine and plate and machine.hour is not None:
            raise ValueError("machine.hour is for Escapement only: with a plate, the picture wins")
        if machine and plate and plate.solution:
            raise ValueError("plate.solution is for Darkroom only: with a machine, write machine.proof")

    @property
    def mode(self) -> Mode:
        if self.machine is None:
            return Mode.DARKROOM
        return Mode.ESCAPEMENT if self.plate is None else Mode.VIGIL

    @property
    def step_ms(self) -> int:
        """The least time for which the plate can be exposed."""
        return TICK_MS if self.machine else STEP_MS

    def without_solutions(self) -> "Level":
        plate = structs.replace(self.plate, solution=()) if self.plate else None
        machine = structs.replace(self.machine, proof=()) if self.machine else None
        return structs.replace(self, plate=plate, machine=machine, alternatives=())
