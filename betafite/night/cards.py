"""What each hour offers, and making it. `make` is a pure function of plain data, so any process can do it."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import structs

from betafite.generator.commissions import Commission, steady_commission
from betafite.generator.machines import NEW_BLIGHT, PLAIN_BLIGHT, Member
from betafite.generator.motifs import OBSCURE
from betafite.generator.terms import FightKind, Terms
from betafite.generator.vigil_pictures import PlateTerms, TitledPlate, draw_plate
from betafite.night.ranks import THICKER_PERCENT, Hardship
from betafite.night.records import HOURS, Kit
from betafite.solver.effort import Effort
from components.data import Data
from components.tables import BlightKind, PieceKind

SWARM = (BlightKind.SPORE, BlightKind.CREEP, BlightKind.BLISTER, BlightKind.SEEP)
BRUTES = (BlightKind.CANKER, BlightKind.SCALE, BlightKind.GALL)
"""The rust of the last hour's two cards, so that the better one depends on the crew and tray."""
LAST_PERCENT = (110, 90)
"""Crust for crust, brutes are the harder."""
KINDS = (FightKind.HOLD, FightKind.CLEAR, FightKind.OPEN_VIGIL)
PRESSURE = {FightKind.HOLD: 32, FightKind.CLEAR: 11, FightKind.OPEN_VIGIL: 39, FightKind.LAST_HOUR: 24}
"""Before the percentages of the hour, the grade and the rank."""
PERCENT_BY_HOUR = (96, 104, 158, 184, 210, 236, 285)
"""It leaps after the hour that offers the first recruit."""
PERCENT_BY_GRADE = (100, 114, 126)
TICKS = {FightKind.HOLD: (10, 11, 12), FightKind.CLEAR: (12, 11, 10)}
"""By grade."""
PICTURE = PlateTerms(ticks=(8, 11), most_lays=11)
LAST_PICTURE = PlateTerms(ticks=(10, 13), left_out=OBSCURE)


class Slot(Data):
    """All that is settled about a card by the seed, the rank and the hour. The crew has no part in it."""

    dice: str
    kind: FightKind
    grade: int
    pressure: int
    rust: tuple[BlightKind, ...]
    grinders: int


class PictureRequest(Data):
    seed: str
    pieces: tuple[PieceKind, ...]


class FightRequest(Data):
    slot: Slot
    crew: tuple[Member, ...]
    pieces: tuple[PieceKind, ...]
    picture: TitledPlate | None
    left_out: frozenset[str] = frozenset()
    """The titles of the pictures that this night already has."""

    def __hash__(self) -> int:
        return hash((self.slot, self.crew, self.pieces))  # A plate holds a dict.


Request = PictureRequest | FightRequest
Made = TitledPlate | Commission


def slots(seed: str, rank: int, hour: int) -> list[Slot]:
    """The first hour has no Vigil, which takes longest to make. The last has two machines for its one picture."""
    rng = Random(f"hour {seed} {hour}")
    count = 2 if hour == 1 else 3
    kinds = [FightKind.LAST_HOUR] * 2 if hour == HOURS else rng.sample(KINDS[:count], count)
    new, drawn = rng.sample(NEW_BLIGHT, len(NEW_BLIGHT)), []
    for index, kind in enumerate(kinds):
        grade = 3 if hour == HOURS else index + 1
        new_kinds = min(2, (hour + grade - 1) // 3)
        rust = (SWARM, BRUTES)[index] if hour == HOURS else (*PLAIN_BLIGHT, *(new * 2)[2 * index :][:new_kinds])
        rust += (BlightKind.GALL,) * (rank >= Hardship.GALLS)
        grinders = rng.choice((0, 0, 0, 2, 3)) * (1 < hour < HOURS)
        pressure = _pressure(kind, rank, hour, grade) + grinders
        pressure = pressure * LAST_PERCENT[index] // 100 if hour == HOURS else pressure
        drawn.append(Slot(f"card {seed} {hour} {index}", kind, grade, pressure, rust, grinders))
    return drawn


def request_for(slot: Slot, kit: Kit, last_picture: TitledPlate | None, taken: Iterable[str] = ()) -> FightRequest:
    """It holds only what the fight depends on, so that rewards which change nothing in it share one."""
    pieces = () if slot.kind in TICKS else tuple(sorted(kit.pieces))
    if slot.kind is FightKind.OPEN_VIGIL:
        return FightRequest(
            slot, kit.crew, pieces, None, frozenset([*taken, last_picture.title] if last_picture else taken)
        )
    return FightRequest(slot, kit.crew, pieces, last_picture if slot.kind is FightKind.LAST_HOUR else None)


def make(request: Request) -> Made:
    tray = dict(Counter(request.pieces))
    if isinstance(request, PictureRequest):
        return draw_plate(Random(f"picture {request.seed}"), tray, LAST_PICTURE, Effort())
    slot = request.slot
    terms = Terms(
        slot.kind,
        request.crew,
        slot.pressure,
        tray,
        request.picture or structs.replace(PICTURE, left_out=OBSCURE | request.left_out),
        slot.rust,
        hour=TICKS[slot.kind][slot.grade - 1] if slot.kind in TICKS else 0,
        grinders=slot.grinders,
    )
    return steady_commission(Random(slot.dice), terms)


def _pressure(kind: FightKind, rank: int, hour: int, grade: int) -> int:
    percent = PERCENT_BY_HOUR[hour - 1] * PERCENT_BY_GRADE[grade - 1]
    harder = 100 + THICKER_PERCENT * (rank >= Hardship.THICKER_RUST)
    return PRESSURE[kind] * percent * harder // 1_000_000
