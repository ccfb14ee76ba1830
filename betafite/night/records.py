"""What a night is made of, as plain data."""

from collections import Counter
from enum import StrEnum

from msgspec import structs

from betafite.generator.machines import Member
from betafite.generator.terms import FightKind
from components.commands import Command
from components.data import Data
from components.level import Level
from components.tables import MOST_FITTINGS, BlightKind, Fitting, PieceKind
from plates.logs import command_line, header_line

HOURS = 7
MOST_CRACKS = 3
LARGEST_CREW = 5


class Stage(StrEnum):
    CARDS = "cards"
    FIGHT = "fight"
    DRAFT = "draft"
    OVER = "over"


class RewardKind(StrEnum):
    FITTING = "fitting"
    RECRUIT = "recruit"
    PIECE = "piece"
    MEND = "mend"
    REWIND = "rewind"


class Reward(Data, omit_defaults=True):
    """One of a draft. It has one main part, and a slight one may come with rewinds."""

    fitting: Fitting | None = None
    recruit: Member | None = None
    piece: PieceKind | None = None
    mends: int = 0
    rewinds: int = 0

    @property
    def kind(self) -> RewardKind:
        parts = (self.fitting, self.recruit, self.piece, self.mends, True)
        return next(kind for kind, part in zip(RewardKind, parts, strict=True) if part)


class Card(Data):
    """A commission: a proven fight, and the draft that winning it earns."""

    kind: FightKind
    grade: int
    """How hard it is, from 1 to 3."""
    level: Level
    rewards: tuple[Reward, ...]
    pressure: int
    """What the hour, the rank and the card asked for."""
    eased: bool
    """Whether it has less, since no proof was found."""

    def __hash__(self) -> int:
        return hash((self.kind, self.level.machine))  # A level holds dicts.

    @property
    def rust(self) -> tuple[BlightKind, ...]:
        machine = self.level.machine
        assert machine
        kinds = {each.kind for each in machine.blight}.union(*machine.waves)
        return tuple(kind for kind in BlightKind if kind in kinds)


class Kit(Data):
    """All that is carried from one hour to the next."""

    crew: tuple[Member, ...]
    pieces: tuple[PieceKind, ...]
    rewinds: int
    cracks: int

    @property
    def tray(self) -> dict[PieceKind, int]:
        return dict(Counter(sorted(self.pieces, key=list(PieceKind).index)))

    def has_room(self, member: int, fitting: Fitting) -> bool:
        fittings = self.crew[member].fittings
        return fitting not in fittings and len(fittings) < MOST_FITTINGS

    def refitted(self, member: int, fittings: tuple[Fitting, ...]) -> "Kit":
        crew = list(self.crew)
        crew[member] = Member(crew[member].kind, tuple(sorted(fittings, key=list(Fitting).index)))
        return structs.replace(self, crew=tuple(crew))

    def with_reward(self, reward: Reward, member: int | None) -> "Kit":
        kit = self
        if reward.fitting and member is not None:
            kit = self.refitted(member, (*self.crew[member].fittings, reward.fitting))
        return Kit(
            (*kit.crew, reward.recruit) if reward.recruit else kit.crew,
            (*kit.pieces, reward.piece) if reward.piece else kit.pieces,
            kit.rewinds + reward.rewinds,
            kit.cracks - reward.mends,
        )


class Fought(Data):
    """One hour of the road taken."""

    hour: int
    card: Card
    level: Level
    """The card's, with the fittings as they were carried."""
    played: tuple[tuple[Command, float | None], ...]
    """The last attempt, with the time of each command."""
    won: bool
    rewinds_spent: int
    reward: Reward | None = None

    @property
    def log(self) -> bytes:
        return header_line(self.level) + b"".join(command_line(*each) for each in self.played)
