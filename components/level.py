"""A level, key for key as files hold it. Building one checks it, so no unsound level reaches the systems."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, Any

from msgspec import Meta, field, structs

from components.coercion import plain_float, plain_tuple
from components.commands import LONGEST_RUN_S, Command, whole_steps
from components.data import Data
from components.grid import CELL_INDEX, indices, placements, wrong_names
from components.mistakes import Checked, Mistake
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


def _repeats(sectors: Iterable[int], key: str) -> Iterator[Mistake]:
    seen = set()
    for at, sector in enumerate(sectors):
        if sector in seen:
            yield Mistake(f"{key} lists sector {sector} twice", (key, at))
        seen.add(sector)


def _rows(target: str) -> list[str]:
    return [row for line in target.splitlines() if (row := line.strip())]


def frisket_kind(cells: tuple[int, ...]) -> PieceKind | None:
    """The frisket that covers just these cells, if any does."""
    return next((kind for kind in FRISKETS if cells in placements(kind)), None)


class Phase(Checked, omit_defaults=True):
    """The whole board, and the seconds for which it is held."""

    seconds: float
    crystals: tuple[str, ...] = ()
    friskets: tuple[tuple[str, ...], ...] = ()

    def _check_seconds(self) -> Iterator[Mistake]:
        try:
            whole_steps(self.seconds)
        except ValueError as error:
            yield Mistake(str(error), ("seconds",))

    def _check_crystals(self) -> Iterator[Mistake]:
        return wrong_names(self.crystals, "crystals")

    def _check_friskets(self) -> Iterator[Mistake]:
        for at, names in enumerate(self.friskets):
            if not all(map(CELL_INDEX.__contains__, names)):
                yield from wrong_names(names, "friskets", at)
            elif frisket_kind(indices(names)) is None:
                yield Mistake(f"no frisket has the shape [{', '.join(names[:8])}]", ("friskets", at))

    checks = (_check_seconds, _check_crystals, _check_friskets)

    def __post_init__(self) -> None:
        friskets = (plain_tuple(cells, "a frisket") for cells in plain_tuple(self.friskets, "friskets"))
        structs.force_setattr(self, "seconds", plain_float(self.seconds, "seconds"))
        structs.force_setattr(self, "crystals", tuple(map(str, plain_tuple(self.crystals, "crystals"))))
        structs.force_setattr(self, "friskets", tuple(tuple(map(str, cells)) for cells in friskets))
        super().__post_init__()

    @property
    def pieces(self) -> list[Piece]:
        pieces = [Piece(PieceKind.CRYSTAL, (cell,)) for cell in indices(self.crystals)]
        return pieces + [Piece(kind, cells) for cells in map(indices, self.friskets) if (kind := frisket_kind(cells))]


class Plate(Checked, kw_only=True, omit_defaults=True):
    target: str
    crystals: Count
    friskets: dict[PieceKind, Count] = field(default_factory=dict)
    night: Annotated[float, Meta(gt=0, le=LONGEST_RUN_S)]
    dose: Annotated[float, Meta(gt=0, le=LARGEST_NUMBER)]
    lays: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
    solution: tuple[Phase, ...] = ()

    def _check_target(self) -> Iterator[Mistake]:
        rows = _rows(self.target)
        if len(rows) != ROWS:
            yield Mistake(f"the target must have {ROWS} rows, and has {len(rows)}", ("target",))
        if not self.target.replace(".", "").strip():
            yield Mistake("the target must have at least one #", ("target",))
        for at, row in enumerate(rows):
            if len(row) != COLUMNS or row.strip("#."):
                cause = f"row {at + 1} must be {COLUMNS} marks, each # or ., and is {row[:20]!r}"
                yield Mistake(cause, ("target", at))

    def _check_friskets(self) -> Iterator[Mistake]:
        if PieceKind.CRYSTAL in self.friskets:
            yield Mistake("a crystal is not a frisket", ("friskets", "crystal"))

    checks = (_check_target, _check_friskets)

    def __post_init__(self) -> None:
        super().__post_init__()
        structs.force_setattr(self, "target", "\n".join(_rows(self.target)))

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


class Ring(Checked, omit_defaults=True):
    bridges: Sectors
    bridge_step: Shift = 0
    bridge_every: Period = 1
    bridge_first: Annotated[int, Meta(ge=0, le=LAST_TICK)] = 0
    turn: Shift = 0
    turn_every: Period = 1

    def _check_bridges(self) -> Iterator[Mistake]:
        return _repeats(self.bridges, "bridges")

    checks = (_check_bridges,)


class StartingAutomaton(Data, omit_defaults=True):
    kind: AutomatonKind
    at: tuple[int, Sector]
    winding: Annotated[int, Meta(ge=0, le=FULL_WINDING)] = USUAL_WINDING


class StartingBlight(Data):
    kind: BlightKind
    at: tuple[int, Sector]


class Machine(Checked, omit_defaults=True, cache_hash=True):
    rings: Annotated[tuple[Ring, ...], Meta(min_length=FEWEST_RINGS, max_length=MOST_RINGS)]
    vents: Sectors
    spawn_every: Period
    cap: Count
    waves: Annotated[tuple[tuple[BlightKind, ...], ...], Meta(min_length=1)]
    automata: Annotated[tuple[StartingAutomaton, ...], Meta(min_length=1, max_length=MOST_AUTOMATA)]
    blight: tuple[StartingBlight, ...] = ()
    hour: Period | None = None
    proof: tuple[Command, ...] = ()

    def _check_gate(self) -> Iterator[Mistake]:
        if len(self.rings[0].bridges) != 1:
            yield Mistake("ring 1 has the gate, so its bridges must list exactly one sector", ("rings", 0, "bridges"))

    def _check_vents(self) -> Iterator[Mistake]:
        return _repeats(self.vents, "vents")

    def _check_winding(self) -> Iterator[Mistake]:
        if not any(automaton.winding for automaton in self.automata):
            yield Mistake("at least one of the automata must start with some winding", ("automata",))

    def _check_places(self) -> Iterator[Mistake]:
        taken, rings = set(), len(self.rings)
        for key in ("automata", "blight"):
            for index, piece in enumerate(getattr(self, key)):
                at = (key, index, "at")
                if not 1 <= piece.at[0] <= rings:
                    yield Mistake(f"{list(piece.at)} is off the machine, whose rings are 1 to {rings}", at)
                elif piece.at in taken:
                    yield Mistake(f"two pieces start at {list(piece.at)}", at)
                taken.add(piece.at)

    checks = (_check_gate, _check_vents, _check_winding, _check_places)


class Level(Checked, kw_only=True, omit_defaults=True):
    format: Annotated[int, Meta(ge=1)]
    title: str
    notes: dict[str, Any] = field(default_factory=dict)
    plate: Plate | None = None
    machine: Machine | None = None
    alternatives: tuple[tuple[Command, ...], ...] = ()

    def _check_parts(self) -> Iterator[Mistake]:
        if not self.plate and not self.machine:
            yield Mistake("a level needs a [plate], a [machine] or both")

    def _check_hour(self) -> Iterator[Mistake]:
        if self.machine and not self.plate and self.machine.hour is None:
            yield Mistake("missing key `hour`: a level with no plate is won by reaching it", ("machine",))
        if self.machine and self.plate and self.machine.hour is not None:
            yield Mistake("this is for Escapement only: with a plate, the picture wins", ("machine", "hour"))

    def _check_solution(self) -> Iterator[Mistake]:
        if self.machine and self.plate and self.plate.solution:
            yield Mistake("this is for Darkroom only: with a machine, write machine.proof", ("plate", "solution"))

    checks = (_check_parts, _check_hour, _check_solution)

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
