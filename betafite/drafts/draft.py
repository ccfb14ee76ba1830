"""A level as the editor holds it. It may be unfinished, and it keeps the parts that its mode does not use."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, field, structs

from components.commands import LONGEST_RUN_S, Command, Run, Tick
from components.data import Data
from components.grid import target_of
from components.level import (
    LARGEST_NUMBER,
    Level,
    Machine,
    Phase,
    Plate,
    Ring,
    StartingAutomaton,
    new_level,
    starting_exposure,
    tray_keys,
)
from components.level_formats import additions
from components.message import Message, message
from components.tables import (
    CELLS,
    MINERALS,
    STEP_MS,
    TICK_MS,
    TICK_S,
    AutomatonKind,
    BlightKind,
    Goal,
    Mode,
    PieceKind,
)
from plates.authoring import phases_of, simulate, tray_demand
from plates.level_files import ROOMY, implied_keys
from plates.proofs import pars
from systems.cells import dark_cells

Limits = dict[str, float]
"""The tray and the budgets, by the name of each piece and budget."""

BUDGETS = ("night", "dose", "lays")
WIDEST: Limits = {
    **dict.fromkeys(PieceKind, CELLS),
    "night": LONGEST_RUN_S,
    "dose": LARGEST_NUMBER,
    "lays": LARGEST_NUMBER,
}
"""The most that any level could allow. If nothing wins with these, the author's locked limits are the cause."""
RARE_MINERALS = tuple(kind for kind in MINERALS if not ROOMY[kind])
"""Those that the default tray lacks."""
A_FEW = 2
BLANK = message("The plate is blank: expose or paint a cell first")
FIRST_MACHINE = Machine(
    rings=(Ring((12,), bridge_step=1), Ring((2, 6, 10), bridge_step=-1)),
    vents=(1, 5, 9),
    spawn_every=2,
    cap=4,
    waves=((BlightKind.SPORE,), (BlightKind.CREEP,)),
    automata=(StartingAutomaton(AutomatonKind.HAMMER, (1, 4)),),
    hour=10,
)


class Draft(Data):
    mode: Mode
    title: str = "Untitled"
    lesson: str = ""
    painted: frozenset[Annotated[int, Meta(ge=0, lt=CELLS)]] | None = None
    """The picture's dark cells. With None, the picture is whatever the phases print."""
    phases: tuple[Phase, ...] = ()
    """Darkroom's solution. In Vigil they only set the picture and the limits, and are not saved."""
    fixed: Limits = field(default_factory=dict)
    """The limits that the author has locked. The others are worked out from the phases."""
    machine: Machine = FIRST_MACHINE
    proof: tuple[Command, ...] = ()
    alternatives: tuple[tuple[Command, ...], ...] = ()
    flaws: tuple[str, ...] = ()
    old: str = ""
    open: bool = False
    least_format: int = 1
    """Above 1 for a file that names a newer format than it needs."""
    author: str = ""

    @property
    def has_plate(self) -> bool:
        return self.mode is not Mode.ESCAPEMENT

    @property
    def has_machine(self) -> bool:
        return self.mode is not Mode.DARKROOM

    @property
    def is_open(self) -> bool:
        return self.open and self.mode is Mode.VIGIL

    @property
    def step_ms(self) -> int:
        """The shortest time for which the plate can be exposed."""
        return TICK_MS if self.has_machine else STEP_MS

    @property
    def goal(self) -> Goal:
        return Goal.HOUR if self.has_plate else self.machine.goal

    @property
    def picture(self) -> frozenset[int]:
        return self.printed if self.painted is None else self.painted

    @property
    def old_picture(self) -> frozenset[int]:
        return dark_cells(starting_exposure(self.old))

    @property
    def printed(self) -> frozenset[int]:
        """What the phases leave dark, with no shade."""
        return dark_cells(exposure_after(self.phases, self.old))

    @property
    def target(self) -> str:
        return target_of(self.picture)

    @property
    def prints_under_shade(self) -> bool:
        """Whether the glass is open, and the phases are those of a proof that wins if the limits let it."""
        if not (self.is_open and self.proof and self.picture and self.picture != self.old_picture):
            return False
        fight = structs.replace(self.machine, hour=None, goal=Goal.HOUR, proof=self.proof)
        return self.phases == _phases_of_win(self.target, self.flaws, self.old, fight)

    @property
    def rare_minerals(self) -> tuple[PieceKind, ...]:
        """Those that the author has called for: by laying one, or with an old picture that must be bleached."""
        laid, bleached = tray_demand(self.phases), self.old_picture - self.picture
        return tuple(kind for kind in RARE_MINERALS if kind in laid or (kind is PieceKind.SALT and bleached))

    @property
    def limits(self) -> Limits:
        """Until the phases print the picture, the limits that are not locked are generous defaults."""
        if self.phases and self.picture and (self.printed == self.picture or self.prints_under_shade):
            return _implied_limits(self.phases) | self.fixed
        return roomy_limits(self.rare_minerals) | self.fixed

    @property
    def obstacle(self) -> Message | None:
        """Why the rules would refuse this as a level."""
        if self.goal is Goal.CLEAR and not self.machine.blight:
            return message("The goal is to clear the rust, so stand some on the machine first")
        if not self.has_plate:
            return None
        if not self.picture:
            return BLANK
        if self.picture == self.old_picture:
            return message("The picture is still the old one: paint it, or lay a mineral to change it")
        limits = self.limits
        if not any(limits[kind] for kind in MINERALS) and (self.least_format > 1 or any(additions(*self._parts()))):
            return message("The tray needs a mineral: a crystal, prism, needle or salt")
        return None

    @property
    def level(self) -> Level | None:
        """The level with every solution, winning or not, and no notes. None while there is an `obstacle`."""
        if self.obstacle:
            return None
        plate, machine, alternatives = self._parts()
        level = new_level(self.title, plate, machine, alternatives=alternatives)
        return level if level.format >= self.least_format else structs.replace(level, format=self.least_format)

    def plate_with(self, limits: Limits, solution: tuple[Phase, ...] = ()) -> Plate:
        return plate_of(self.target, limits, solution=solution, flaws=self.flaws, old=self.old, open=self.is_open)

    def solved_by(self, commands: Sequence[Command]) -> "Draft":
        """A copy with these winning commands as its solution or proof."""
        phases = _phases_played(commands) if self.has_plate else self.phases
        solved = structs.replace(self, phases=phases, proof=tuple(commands) if self.has_machine else self.proof)
        # Under shade, a win's phases print another picture than they would alone.
        return solved if solved.picture == self.picture else structs.replace(solved, painted=self.picture)

    def with_limits(self, limits: Limits) -> "Draft":
        """A copy with these limits. Only those that differ from the present ones are locked."""
        usual = self.limits
        return structs.replace(self, fixed=self.fixed | {key: n for key, n in limits.items() if n != usual[key]})

    def _parts(self) -> tuple[Plate | None, Machine | None, tuple[tuple[Command, ...], ...]]:
        """What the mode uses."""
        plate = self.plate_with(self.limits, () if self.has_machine else self.phases) if self.has_plate else None
        hour = None if plate else self.machine.hour
        machine = (
            structs.replace(self.machine, hour=hour, goal=self.goal, proof=self.proof) if self.has_machine else None
        )
        return plate, machine, self.alternatives


def draft_of(level: Level, implied_target: bool = False) -> Draft:
    """With `implied_target`, for a file that leaves its target out, the picture goes on following the phases."""
    plate, machine, lesson = level.plate, level.machine, level.notes.get("lesson")
    draft = Draft(level.mode, level.title, lesson if isinstance(lesson, str) else "", alternatives=level.alternatives)
    draft = structs.replace(draft, author=level.author)
    if not any(additions(plate, machine, level.alternatives)):
        draft = structs.replace(draft, least_format=level.format)
    if machine:
        bare = structs.replace(machine, hour=machine.hour or FIRST_MACHINE.hour, proof=())
        draft = structs.replace(draft, machine=bare, proof=machine.proof)
    if plate:
        draft = structs.replace(draft, phases=plate.solution, flaws=plate.flaws, old=plate.old, open=plate.open)
        painted = frozenset(cell for cell, dark in enumerate(plate.wanted) if dark)
        # A file's fog is part of its picture, and would be lost if the picture followed the phases.
        if not implied_target or painted != draft.printed:
            draft = structs.replace(draft, painted=painted)
        # A broken proof may lay pieces of no known shape, or of no cells.
        with suppress(ValueError, IndexError):
            if machine:
                draft = structs.replace(draft, phases=_phases_played(draft.proof))
        draft = draft.with_limits(limits_of(plate))
    return draft


def roomy_limits(rare_minerals: Iterable[PieceKind]) -> Limits:
    """The default tray and budgets, with a few of each of these."""
    return ROOMY | dict.fromkeys(rare_minerals, A_FEW)


def plate_of(target: str, limits: Limits, **keys: Any) -> Plate:
    tray = tray_keys({kind: int(limits[kind]) for kind in PieceKind})
    budgets: dict[str, Any] = {
        "night": float(limits["night"]),
        "dose": float(limits["dose"]),
        "lays": int(limits["lays"]),
    }
    return Plate(target=target, **tray | budgets | keys)


def limits_of(plate: Plate) -> Limits:
    return {**{kind: plate.tray.get(kind, 0) for kind in PieceKind}, **{key: getattr(plate, key) for key in BUDGETS}}


@lru_cache(maxsize=8)
def exposure_after(phases: tuple[Phase, ...], old: str) -> tuple[int, ...]:
    return simulate(phases, old=old).cells


def _phases_played(commands: Sequence[Command]) -> tuple[Phase, ...]:
    return tuple(phases_of(Run(TICK_S) if isinstance(each, Tick) else each for each in commands))


@lru_cache(maxsize=8)
def _phases_of_win(target: str, flaws: tuple[str, ...], old: str, fight: Machine) -> tuple[Phase, ...] | None:
    """Those of a proof on open glass, if it wins within the widest limits."""
    plate = plate_of(target, WIDEST, flaws=flaws, old=old, open=True)
    # Commands after the win are never checked, and may lay pieces of no known shape.
    with suppress(ValueError, IndexError):
        return _phases_played(fight.proof) if pars(new_level(plate=plate, machine=fight)) else None
    return None


@lru_cache(maxsize=8)
def _implied_limits(phases: tuple[Phase, ...]) -> Limits:
    keys = implied_keys(phases)
    keys["target"] = target_of({0})  # Salt alone prints nothing, and a plate needs a target.
    keys["night"] = min(keys["night"], LONGEST_RUN_S)
    return limits_of(Plate(**keys))
