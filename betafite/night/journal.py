"""The entries of a night's journal. It holds all that was drawn at random, so reading it back makes nothing anew."""

from betafite.generator.vigil_pictures import TitledPlate
from betafite.night.records import Card, Kit
from components.commands import Command
from components.data import Data
from components.tables import Fitting


class Tagged(Data, tag_field="entry", tag=str.lower, omit_defaults=True): ...


class Began(Tagged):
    seed: str
    crew: str
    rank: int
    kit: Kit


class Pictured(Tagged):
    picture: TitledPlate


class Offered(Tagged):
    cards: tuple[Card, ...]


class Moved(Tagged):
    fitting: Fitting
    source: int
    target: int


class PutBack(Tagged): ...


class Chose(Tagged):
    choice: int
    member: int | None = None


class Declined(Tagged): ...


class Played(Tagged):
    command: Command
    t: float | None = None


class Hinted(Tagged): ...


class Conceded(Tagged): ...


class Abandoned(Tagged): ...


Entry = Began | Pictured | Offered | Moved | PutBack | Chose | Declined | Played | Hinted | Conceded | Abandoned
