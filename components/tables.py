"""The numbers of the rules, and the tables of pieces, acts, automata and blight."""

from enum import StrEnum
from itertools import product

from components.data import Data
from components.traits import (
    ActCost,
    Acts,
    Armour,
    Barbs,
    Barges,
    Buds,
    Bursts,
    Components,
    Crust,
    Drain,
    Heft,
    KillGain,
    PaysFromAfar,
    RestGain,
    Seeps,
    Shell,
    SpareAct,
    StepCost,
    Stride,
    among,
    maybe_among,
)

COLUMNS = 7
ROWS = 10
CELLS = COLUMNS * ROWS

# Exposure is counted in whole units of 0.34 / 256,000, so that every machine gets the same answer.
OWN_CELL_RATE = 256
FALLOFF = 0.25
REACH = 2.2
DARK = 752_942
CLEAR = 263_529
OLD_UNITS = 1_024_000
"""Where each # of an old picture starts."""

STEP_MS = 100
TICK_MS = 3_000
TICK_S = TICK_MS // 1000

SECTORS = 12
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
"""The sectors, as the dial names them."""
FEWEST_RINGS, MOST_RINGS = 2, 4
MOST_AUTOMATA = 6
FULL_WINDING = 6
USUAL_WINDING = 4
STEP_COST = 1
LAY_COST = 1
REST_GAIN = 1
BEAM_HARM = 1
GRINDER_HARM = 2
MOST_FITTINGS = 3

WEDGES = (
    11, 11, 12, 12, 12, 1, 1,
    11, 11, 11, 12, 1, 1, 1,
    10, 11, 11, 12, 1, 1, 2,
    10, 10, 11, 12, 1, 2, 2,
    9, 9, 10, 12, 2, 3, 3,
    9, 9, 8, 6, 4, 3, 3,
    8, 8, 7, 6, 5, 4, 4,
    8, 7, 7, 6, 5, 5, 4,
    7, 7, 7, 6, 5, 5, 5,
    7, 7, 6, 6, 6, 5, 5,
)  # fmt: skip
"""On open glass, the sector to whose wedge each cell belongs."""


class Mode(StrEnum):
    DARKROOM = "darkroom"
    ESCAPEMENT = "escapement"
    VIGIL = "vigil"


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Reason(StrEnum):
    PICTURE = "picture"
    HOUR = "hour"
    DOSE = "dose"
    NIGHT = "night"
    GATE = "gate"
    SEIZED = "seized"
    CLEARED = "cleared"


class Goal(StrEnum):
    HOUR = "hour"
    CLEAR = "clear"


class PieceKind(StrEnum):
    CRYSTAL = "crystal"
    PRISM = "prism"
    NEEDLE = "needle"
    SALT = "salt"
    PIP = "pip"
    BAR = "bar"
    RULE = "rule"
    ELBOW = "elbow"
    SLAB = "slab"


# Each piece as (column, row) offsets. It may be laid turned any way.
SHAPES: dict[PieceKind, tuple[tuple[int, int], ...]] = {
    PieceKind.CRYSTAL: ((0, 0),),
    PieceKind.PRISM: ((0, 0),),
    PieceKind.NEEDLE: ((0, 0), (1, 0)),
    PieceKind.SALT: ((0, 0),),
    PieceKind.PIP: ((0, 0),),
    PieceKind.BAR: ((0, 0), (1, 0)),
    PieceKind.RULE: ((-1, 0), (0, 0), (1, 0)),
    PieceKind.ELBOW: ((0, 0), (1, 0), (0, 1)),
    PieceKind.SLAB: ((0, 0), (1, 0), (0, 1), (1, 1)),
}

Pattern = dict[tuple[int, int], int]


def _around(own: int, sides: int, diagonals: int) -> Pattern:
    return {(x, y): (own, sides, diagonals)[abs(x) + abs(y)] for x in (-1, 0, 1) for y in (-1, 0, 1)}


# The units a millisecond that each mineral gives, at (column, row) offsets from its first cell, lying as in SHAPES.
# A crystal's follow from FALLOFF and REACH.
PATTERNS: dict[PieceKind, Pattern] = {
    PieceKind.PRISM: _around(256, 16, 64),
    PieceKind.NEEDLE: {(x, 0): rate for x, rate in enumerate((16, 64, 256, 256, 64, 16), -2)}
    | dict.fromkeys(product((0, 1), (-1, 1)), 16),
    PieceKind.SALT: _around(-256, -64, -16),
}
MINERALS = (PieceKind.CRYSTAL, *PATTERNS)
SHINING = (PieceKind.CRYSTAL, PieceKind.PRISM, PieceKind.NEEDLE)
FRISKETS = tuple(kind for kind in PieceKind if kind not in MINERALS)
MINERAL_KEYS = {kind: f"{kind}s" for kind in MINERALS}
"""The key under which a tray counts each mineral, and a phase lists it."""


class AutomatonKind(StrEnum):
    HAMMER = "hammer"
    LANCER = "lancer"
    PAWL = "pawl"
    WINDER = "winder"
    GOVERNOR = "governor"


class ActKind(StrEnum):
    STRIKE = "strike"
    WIND = "wind"
    SMASH = "smash"
    THRUST = "thrust"
    SHOVE = "shove"
    CRANK = "crank"
    SLEW = "slew"


class ActRow(Data):
    cost: int
    power: int
    """Crust taken off, winding given, or sectors turned."""


ACTS: dict[str, ActRow] = {
    ActKind.STRIKE: ActRow(cost=1, power=1),
    ActKind.WIND: ActRow(cost=2, power=2),
    ActKind.SMASH: ActRow(cost=2, power=3),
    ActKind.THRUST: ActRow(cost=2, power=2),
    ActKind.SHOVE: ActRow(cost=1, power=1),
    ActKind.CRANK: ActRow(cost=2, power=4),
    ActKind.SLEW: ActRow(cost=2, power=1),
}
COMMON_ACTS = (ActKind.STRIKE, ActKind.WIND)
LANCE_REACH = 2

AUTOMATA: dict[str, Components] = {
    AutomatonKind.HAMMER: (Stride(2), Acts((*COMMON_ACTS, ActKind.SMASH))),
    AutomatonKind.LANCER: (Stride(2), Acts((*COMMON_ACTS, ActKind.THRUST))),
    AutomatonKind.PAWL: (Stride(2), Acts((*COMMON_ACTS, ActKind.SHOVE)), Armour(1)),
    AutomatonKind.WINDER: (Stride(3), Acts((*COMMON_ACTS, ActKind.CRANK))),
    AutomatonKind.GOVERNOR: (Stride(2), Acts((*COMMON_ACTS, ActKind.SLEW))),
}


def act_cost(components: Components, verb: str) -> int:
    """What an automaton with these components pays for an act."""
    fixed = maybe_among(components, ActCost)
    return fixed.winding if fixed else ACTS[verb].cost


def step_cost(components: Components) -> int:
    fixed = maybe_among(components, StepCost)
    return fixed.winding if fixed else STEP_COST


class Fitting(StrEnum):
    BEARINGS = "bearings"
    RATCHET = "ratchet"
    FLYWHEEL = "flywheel"
    WEIGHT = "weight"
    PLATING = "plating"
    MAINSPRING = "mainspring"
    BARBS = "barbs"
    PENDULUM = "pendulum"
    HOOK = "hook"
    SPIKE = "spike"
    TONGS = "tongs"


# The component that each fitting gives its bearer. Armour and acts add to those that it has.
FITTINGS: dict[Fitting, Data] = {
    Fitting.BEARINGS: StepCost(0),
    Fitting.RATCHET: KillGain(1),
    Fitting.FLYWHEEL: ActCost(1),
    Fitting.WEIGHT: Heft(1),
    Fitting.PLATING: Armour(1),
    Fitting.MAINSPRING: RestGain(2),
    Fitting.BARBS: Barbs(1),
    Fitting.PENDULUM: SpareAct(),
    Fitting.HOOK: Acts((ActKind.SHOVE,)),
    Fitting.SPIKE: Acts((ActKind.THRUST,)),
    Fitting.TONGS: PaysFromAfar(),
}


class BlightKind(StrEnum):
    SPORE = "spore"
    CREEP = "creep"
    CANKER = "canker"
    SCALE = "scale"
    BLISTER = "blister"
    SEEP = "seep"
    GALL = "gall"
    NEST = "nest"


BLIGHT: dict[str, Components] = {
    BlightKind.SPORE: (Crust(1), Stride(3), Drain(1)),
    BlightKind.CREEP: (Crust(2), Stride(3), Drain(2)),
    BlightKind.CANKER: (Crust(4), Stride(2), Drain(3)),
    BlightKind.SCALE: (Crust(2), Stride(2), Drain(2), Shell(1)),
    BlightKind.BLISTER: (Crust(1), Stride(2), Drain(1), Bursts(2)),
    BlightKind.SEEP: (Crust(2), Stride(2), Drain(1), Seeps()),
    BlightKind.GALL: (Crust(3), Stride(3), Drain(2), Barges()),
    BlightKind.NEST: (Crust(5), Stride(0), Drain(1), Buds(BlightKind.SPORE)),
}


def full_crust(kind: str) -> int:
    return among(BLIGHT[kind], Crust).left
