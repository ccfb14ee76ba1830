"""The numbers of the rules, and the tables of pieces, acts, automata and blight."""

from enum import StrEnum

from components.data import Data
from components.traits import Acts, Armour, Components, Crust, Drain, Stride, among

COLUMNS = 7
ROWS = 10
CELLS = COLUMNS * ROWS

# Exposure is counted in whole units of 0.34 / 256,000, so that every machine gets the same answer.
OWN_CELL_RATE = 256
FALLOFF = 0.25
REACH = 2.2
DARK = 752_942
CLEAR = 263_529

STEP_MS = 100
TICK_MS = 3_000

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


class PieceKind(StrEnum):
    CRYSTAL = "crystal"
    PIP = "pip"
    BAR = "bar"
    RULE = "rule"
    ELBOW = "elbow"
    SLAB = "slab"


# Each piece as (column, row) offsets. It may be laid turned any way.
SHAPES: dict[PieceKind, tuple[tuple[int, int], ...]] = {
    PieceKind.CRYSTAL: ((0, 0),),
    PieceKind.PIP: ((0, 0),),
    PieceKind.BAR: ((0, 0), (1, 0)),
    PieceKind.RULE: ((-1, 0), (0, 0), (1, 0)),
    PieceKind.ELBOW: ((0, 0), (1, 0), (0, 1)),
    PieceKind.SLAB: ((0, 0), (1, 0), (0, 1), (1, 1)),
}
FRISKETS = tuple(kind for kind in PieceKind if kind is not PieceKind.CRYSTAL)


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


class BlightKind(StrEnum):
    SPORE = "spore"
    CREEP = "creep"
    CANKER = "canker"


BLIGHT: dict[str, Components] = {
    BlightKind.SPORE: (Crust(1), Stride(3), Drain(1)),
    BlightKind.CREEP: (Crust(2), Stride(3), Drain(2)),
    BlightKind.CANKER: (Crust(4), Stride(2), Drain(3)),
}


def full_crust(kind: str) -> int:
    return among(BLIGHT[kind], Crust).left
