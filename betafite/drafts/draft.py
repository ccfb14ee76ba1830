"""A level as the editor holds it. It may be unfinished, and it keeps the parts that its mode does not use."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, field, structs

from components.commands import LONGEST_RUN_S, Command, Run, Tick
from components.data import Data
from components.grid import target_of
from components.level import Level, Machine, Phase, Plate, Ring, StartingAutomaton, new_level
from components.tables import CELLS, FRISKETS, TICK_MS, AutomatonKind, BlightKind, Mode, PieceKind
from plates.authoring import phases_of, simulate
from plates.level_files import ROOMY, implied_keys
from systems.cells import dark_cells

Limits = dict[str, float]
"""The tray and the budgets, by the name of each piece and budget."""

BUDGETS = ("night", "dose", "lays")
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

    @property
    def has_plate(self) -> bool:
        return self.mode is not Mode.ESCAPEMENT

    @property
    def has_machine(self) -> bool:
        return self.mode is not Mode.DARKROOM

    @property
    def picture(self) -> frozenset[int]:
        return _printed(self.phases) if self.painted is None else self.painted

    @property
    def target(self) -> str:
        return target_of(self.picture)

    @property
    def limits(self) -> Limits:
        """Until the phases print the picture, the limits that are not locked are generous defaults."""
        printed = _printed(self.phases)
        return (_implied_limits(self.phases) if printed and printed == self.picture else ROOMY) | self.fixed

    @property
    def level(self) -> Level | None:
        """The level with every solution, winning or not, and no notes. None while the picture is blank."""
        if self.has_plate and not self.picture:
            return None
        plate = plate_of(self.target, self.limits, () if self.has_machine else self.phases) if self.has_plate else None
        machine = structs.replace(self.machine, hour=None if plate else self.machine.hour, proof=self.proof)
        return new_level(
            title=self.title,
            plate=plate,
            machine=machine if self.has_machine else None,
            alternatives=self.alternatives,
        )

    def solved_by(self, commands: Sequence[Command]) -> "Draft":
        """A copy with these winning commands as its solution or proof."""
        phases = _phases_played(commands) if self.has_plate else self.phases
        return structs.replace(self, phases=phases, proof=tuple(commands) if self.has_machine else self.proof)

    def with_limits(self, limits: Limits) -> "Draft":
        """A copy with these limits. Only those that differ from the present ones are locked."""
        usual = self.limits
        return structs.replace(self, fixed=self.fixed | {key: n for key, n in limits.items() if n != usual[key]})


def draft_of(level: Level, implied_target: bool = False) -> Draft:
    """With `implied_target`, for a file that leaves its target out, the picture goes on following the phases."""
    plate, machine, lesson = level.plate, level.machine, level.notes.get("lesson")
    draft = Draft(level.mode, level.title, lesson if isinstance(lesson, str) else "", alternatives=level.alternatives)
    if machine:
        bare = structs.replace(machine, hour=machine.hour or FIRST_MACHINE.hour, proof=())
        draft = structs.replace(draft, machine=bare, proof=machine.proof)
    if plate:
        painted = frozenset(cell for cell, dark in enumerate(plate.wanted) if dark)
        # A file's fog is part of its picture, and would be lost if the picture followed the phases.
        implied_target &= painted == _printed(plate.solution)
        draft = structs.replace(draft, painted=None if implied_target else painted, phases=plate.solution)
        # A broken proof may lay pieces of no known shape, or of no cells.
        with suppress(ValueError, IndexError):
            if machine:
                draft = structs.replace(draft, phases=_phases_played(draft.proof))
        draft = draft.with_limits(limits_of(plate))
    return draft


def plate_of(target: str, limits: Limits, solution: tuple[Phase, ...] = ()) -> Plate:
    return Plate(
        target=target,
        crystals=int(limits[PieceKind.CRYSTAL]),
        friskets={kind: int(limits[kind]) for kind in FRISKETS if limits[kind]},
        night=float(limits["night"]),
        dose=float(limits["dose"]),
        lays=int(limits["lays"]),
        solution=solution,
    )


def limits_of(plate: Plate) -> Limits:
    return {**{kind: plate.tray.get(kind, 0) for kind in PieceKind}, **{key: getattr(plate, key) for key in BUDGETS}}


@lru_cache(maxsize=8)
def exposure_after(phases: tuple[Phase, ...]) -> tuple[int, ...]:
    return simulate(phases).cells


def _phases_played(commands: Sequence[Command]) -> tuple[Phase, ...]:
    return tuple(phases_of(Run(TICK_MS / 1000) if isinstance(each, Tick) else each for each in commands))


def _printed(phases: tuple[Phase, ...]) -> frozenset[int]:
    return dark_cells(exposure_after(phases))


@lru_cache(maxsize=8)
def _implied_limits(phases: tuple[Phase, ...]) -> Limits:
    keys = implied_keys(phases)
    keys["night"] = min(keys["night"], LONGEST_RUN_S)
    return limits_of(Plate(**keys))
