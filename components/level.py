"""A level, key for key as files hold it. Building one checks it, so no invalid level reaches the systems."""

from collections.abc import Container, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil, floor
from typing import Annotated, Any

from msgspec import Meta, field, structs

from components import level_checks, level_formats
from components.commands import LONGEST_RUN_S, Command, check_seconds
from components.grid import frisket_kind, indices, target_rows
from components.message import printable
from components.plate import Budget, Piece
from components.tables import (
    CELLS,
    FEWEST_RINGS,
    FULL_WINDING,
    MINERAL_KEYS,
    MOST_AUTOMATA,
    MOST_FITTINGS,
    MOST_RINGS,
    OLD_UNITS,
    SECTORS,
    STEP_MS,
    TICK_MS,
    USUAL_WINDING,
    AutomatonKind,
    BlightKind,
    Fitting,
    Goal,
    Mode,
    PieceKind,
)
from components.validation import Checked, validate

FORMAT = 2
"""The newest format of levels and logs."""
LAST_TICK = 999
SEALED = "sealed_solutions"
"""The note that holds the solutions of a level that came as a code."""
LONGEST_NAME = 40
LARGEST_NUMBER = 1_000_000_000

Sector = Annotated[int, Meta(ge=1, le=SECTORS)]
Sectors = Annotated[tuple[Sector, ...], Meta(min_length=1)]
Period = Annotated[int, Meta(ge=1, le=LAST_TICK)]
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Shift = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Phase(Checked, omit_defaults=True):
    """The whole board, and the seconds for which it is held."""

    seconds: float
    crystals: tuple[str, ...] = ()
    friskets: tuple[tuple[str, ...], ...] = ()
    prisms: tuple[str, ...] = ()
    needles: tuple[tuple[str, ...], ...] = ()
    salts: tuple[str, ...] = ()

    checks = (
        check_seconds,
        *(partial(level_checks.cell_names, key=key) for key in ("crystals", "prisms", "salts")),
        level_checks.frisket_shapes,
        level_checks.needle_shapes,
    )

    @property
    def pieces(self) -> list[Piece]:
        """Minerals first, as the tray lists them."""
        pieces = []
        for kind, key in MINERAL_KEYS.items():
            places = sorted(indices([each] if isinstance(each, str) else each) for each in getattr(self, key))
            pieces += [Piece(kind, cells) for cells in places]
        return pieces + [Piece(mask, cells) for cells in map(indices, self.friskets) if (mask := frisket_kind(cells))]


def starting_exposure(old: str) -> tuple[int, ...]:
    """Each cell's units under an old picture, which may be empty."""
    return tuple(OLD_UNITS * (mark == "#") for mark in "".join(old.split()) or "." * CELLS)


class Plate(Checked, kw_only=True, omit_defaults=True):
    """The picture, the tray and the budgets. A search may try budgets of any size, so `Level` checks their limits."""

    target: str
    crystals: Count
    prisms: Count = 0
    needles: Count = 0
    salts: Count = 0
    friskets: dict[PieceKind, Count] = field(default_factory=dict)
    night: Annotated[float, Meta(gt=0, le=LONGEST_RUN_S)]
    dose: Annotated[float, Meta(gt=0, le=LARGEST_NUMBER)]
    lays: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
    flaws: tuple[str, ...] = ()
    old: str = ""
    open: bool = False
    solution: tuple[Phase, ...] = ()

    checks = (
        level_checks.target_shape,
        level_checks.old_shape,
        level_checks.only_friskets,
        partial(level_checks.cell_names, key="flaws"),
        partial(level_checks.no_repeats, key="flaws"),
    )

    def __post_init__(self) -> None:
        validate(self, limits=False)
        for key in ("target", "old"):
            structs.force_setattr(self, key, "\n".join(target_rows(getattr(self, key))))

    @property
    def wanted(self) -> tuple[bool, ...]:
        """For each cell, whether it must end dark."""
        return tuple(mark == "#" for mark in self.target if mark != "\n")

    @property
    def tray(self) -> dict[PieceKind, int]:
        counts = {kind: getattr(self, key) for kind, key in MINERAL_KEYS.items()} | self.friskets
        return {kind: counts[kind] for kind in PieceKind if counts.get(kind)}

    @property
    def budget(self) -> Budget:
        return _budget(self.night, self.dose, self.lays)

    def with_tray(self, tray: Mapping[PieceKind, int]) -> "Plate":
        return structs.replace(self, **tray_keys(tray))

    def without(self, pieces: Container[str]) -> "Plate":
        return self.with_tray({kind: count for kind, count in self.tray.items() if kind not in pieces})


@lru_cache(maxsize=256)
def _budget(night: float, dose: float, lays: int) -> Budget:
    # Through the decimal text, since 23.6 * 1000 is not 23,600 in floats.
    return Budget(ceil(Fraction(str(night)) * 1000), floor(Fraction(str(dose)) * 1000), lays)


def tray_keys(tray: Mapping[PieceKind, int]) -> dict[str, Any]:
    """The keys of `[plate]` that spell a tray."""
    friskets = {kind: count for kind, count in tray.items() if count and kind not in MINERAL_KEYS}
    return {key: tray.get(kind, 0) for kind, key in MINERAL_KEYS.items()} | {"friskets": friskets}


class Ring(Checked, omit_defaults=True):
    """One ring of a machine: its bridges inward, how they step and open, and how the ring turns."""

    bridges: Sectors
    bridge_step: Shift = 0
    bridge_every: Period = 1
    bridge_first: Annotated[int, Meta(ge=0, le=LAST_TICK)] = 0
    turn: Shift = 0
    turn_every: Period = 1

    checks = (partial(level_checks.distinct_sectors, key="bridges"),)


class StartingAutomaton(Checked, omit_defaults=True):
    kind: AutomatonKind
    at: tuple[int, Sector]
    winding: Annotated[int, Meta(ge=0, le=FULL_WINDING)] = USUAL_WINDING
    fittings: Annotated[tuple[Fitting, ...], Meta(max_length=MOST_FITTINGS)] = ()

    checks = (partial(level_checks.no_repeats, key="fittings"),)


class StartingBlight(Checked):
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
    grinders: tuple[tuple[int, Sector], ...] = ()
    hour: Period | None = None
    goal: Goal = Goal.HOUR
    proof: tuple[Command, ...] = ()

    checks = (
        level_checks.one_gate,
        partial(level_checks.distinct_sectors, key="vents"),
        level_checks.some_winding,
        level_checks.starting_places,
        level_checks.grinder_places,
        partial(level_checks.no_repeats, key="grinders"),
    )

    def __post_init__(self) -> None:
        # A search gives a machine this hour to play it with no end.
        validate(self, limits=type(self.hour) is not int or self.hour != LARGEST_NUMBER)


class Level(Checked, kw_only=True, omit_defaults=True):
    format: Annotated[int, Meta(ge=1)]
    title: str
    notes: dict[str, Any] = field(default_factory=dict)
    plate: Plate | None = None
    machine: Machine | None = None
    alternatives: tuple[tuple[Command, ...], ...] = ()

    checks = (
        level_checks.fits_its_mode,
        level_checks.open_only_in_vigil,
        level_checks.goal_only_in_escapement,
        level_checks.something_to_clear,
        level_checks.some_mineral,
        level_checks.not_yet_right,
        level_formats.fits_its_format,
    )

    def __post_init__(self) -> None:
        validate(self)
        if self.plate:
            validate(self.plate)

    @property
    def mode(self) -> Mode:
        if self.machine is None:
            return Mode.DARKROOM
        return Mode.ESCAPEMENT if self.plate is None else Mode.VIGIL

    @property
    def step_ms(self) -> int:
        """The least time for which the plate can be exposed."""
        return TICK_MS if self.machine else STEP_MS

    @property
    def author(self) -> str:
        """As it is shown. Empty unless the notes give one, or a list of them."""
        given = self.notes.get("author")
        names = given if isinstance(given, list) else [given]
        return shown_name(", ".join(name for name in names if isinstance(name, str)))

    def without_solutions(self) -> "Level":
        plate = structs.replace(self.plate, solution=()) if self.plate else None
        machine = structs.replace(self.machine, proof=()) if self.machine else None
        notes = {key: value for key, value in self.notes.items() if key != SEALED}
        return structs.replace(self, notes=notes, plate=plate, machine=machine, alternatives=())


def shown_name(text: str) -> str:
    """A person's name as one short line."""
    return " ".join(printable(text).split())[:LONGEST_NAME].rstrip()


def new_level(title: str = "", plate: Plate | None = None, machine: Machine | None = None, **keys: Any) -> Level:
    """A level in the oldest format that can hold it, so that the most copies of the game open it."""
    added = level_formats.additions(plate, machine, keys.get("alternatives", ()))
    return Level(format=2 if any(added) else 1, title=title, plate=plate, machine=machine, **keys)
