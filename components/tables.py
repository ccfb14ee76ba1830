"""Every number of the rules, once."""

from enum import StrEnum

from components.data import Data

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


class AutomatonRow(Data):
    act: str
    stride: int = 2
    armour: int = 0


AUTOMATA: dict[str, AutomatonRow] = {
    AutomatonKind.HAMMER: AutomatonRow("smash"),
    AutomatonKind.LANCER: AutomatonRow("thrust"),
    AutomatonKind.PAWL: AutomatonRow("shove", armour=1),
    AutomatonKind.WINDER: AutomatonRow("crank", stride=3),
    AutomatonKind.GOVERNOR: AutomatonRow("slew"),
}
COMMON_ACTS = ("strike", "wind")
LANCE_REACH = 2


class ActRow(Data):
    cost: int
    power: int
    """Crust taken off, winding given, or sectors turned."""
    target: str
    wording: str

    @property
    def effect(self) -> str:
        return self.wording.format(self.power)


ACTS: dict[str, ActRow] = {
    "strike": ActRow(1, 1, "a neighbouring blight", "takes off {} crust"),
    "wind": ActRow(2, 2, "a neighbouring seized automaton", "wakes it with {} winding"),
    "smash": ActRow(2, 3, "a neighbouring blight", "takes off {} crust"),
    "thrust": ActRow(
        2, 2, f"a blight within {LANCE_REACH} sectors on its ring, or straight in or out", "takes off {} crust"
    ),
    "shove": ActRow(1, 1, "a neighbouring blight", "takes off {} crust and throws it one ring outward"),
    "crank": ActRow(2, 4, f"a neighbouring automaton below {FULL_WINDING} winding", "gives it {} winding"),
    "slew": ActRow(2, 1, "its own ring", "turns it {} sector, with every piece on it"),
}


class BlightKind(StrEnum):
    SPORE = "spore"
    CREEP = "creep"
    CANKER = "canker"


class BlightRow(Data):
    crust: int
    stride: int
    drain: int


BLIGHT: dict[str, BlightRow] = {
    BlightKind.SPORE: BlightRow(crust=1, stride=3, drain=1),
    BlightKind.CREEP: BlightRow(crust=2, stride=3, drain=2),
    BlightKind.CANKER: BlightRow(crust=4, stride=2, drain=3),
}
