"""What a generated fight is asked to be."""

from enum import StrEnum

from msgspec import field

from betafite.generator.machines import PLAIN_BLIGHT, Member
from betafite.generator.vigil_pictures import PlateTerms, TitledPlate
from components.data import Data
from components.tables import BlightKind, PieceKind


class FightKind(StrEnum):
    HOLD = "hold"
    CLEAR = "clear"
    VIGIL = "vigil"
    OPEN_VIGIL = "open vigil"
    LAST_HOUR = "last hour"
    """An open Vigil with a nest."""


class Grade(Data):
    """How hard a fight must be for its crew. The pressure rises until it is, so the default asks for nothing."""

    losers: tuple[str, ...] = ()
    """The bots that must lose."""
    foresight: bool = False
    """Whether the greedy bot must lose too, while patience lasts."""
    least_ticks: int = 0
    tightening: int = 0
    """The work to spend on adding rust that the proof can bear."""
    instead: "Terms | None" = None
    """Terms to turn to, if these do not soon give a level."""
    opening: int = 0
    """For an aimed Vigil, the most blight at the start that its beams must destroy."""
    aim_needed: bool = False
    """Whether it must also be lost with the obvious orders of lays, while patience lasts."""


class Terms(Data):
    kind: FightKind
    crew: tuple[Member, ...]
    pressure: int
    """The crust that arrives in ten ticks. Three plain automata hold about 28, or 35 on open glass, or clear 10."""
    tray: dict[PieceKind, int] = field(default_factory=dict)
    picture: TitledPlate | PlateTerms = PlateTerms()
    """A plate that `draw_plate` made for this tray or a part of it, or else the terms on which to draw one."""
    rust: tuple[BlightKind, ...] = PLAIN_BLIGHT
    """The kinds that waves are drawn from. One that is listed twice comes twice as often."""
    rings: int = 3
    hour: int = 12
    """A Vigil has none."""
    grinders: int = 0
    widths: tuple[int, ...] = (2, 6)
    """Those at which the beam search tries for a proof."""
    grade: Grade = Grade()
