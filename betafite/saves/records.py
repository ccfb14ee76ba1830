"""The types that the saves share with the rest of the game: settings, medals, the streak, and a level in play."""

from datetime import date
from pathlib import Path
from typing import Annotated, Protocol

from msgspec import Meta, field

from components.commands import Command, Lay, Lift
from components.data import Data
from components.events import Event
from components.level import Level, Phase
from ecs.game import Game

FILE, LOG, KEPT = "file:", "log:", "kept:"
"""Prefixes of a level's key: in a file, out of a log, and known only by its saved game."""
DAILY, NIGHT, GENERATED = "daily:", "night:", "generated:"
"""Those of the level of a date, of a fight of the Long Night, and of a level that was made for practice."""

Side = Annotated[int, Meta(ge=1, le=100_000)]
Coordinate = Annotated[int, Meta(ge=-100_000, le=100_000)]


def day_of_key(key: str) -> date | None:
    """The date, if this is the key of a level of the day."""
    try:
        return date.fromisoformat(key.removeprefix(DAILY)) if key.startswith(DAILY) else None
    except ValueError:
        return None


class Settings(Data):
    text_scale: Annotated[float, Meta(ge=1, le=2)] = 1.0
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    reduced_motion: bool = False
    guide: bool = True
    fullscreen: bool = False
    window_size: tuple[Side, Side] = (1280, 720)
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The actions whose keys the player has changed."""
    window_place: tuple[Coordinate, Coordinate] | None = None
    """The top left corner on the desktop, and so also the monitor. Like the size, it is of the plain window."""
    maximised: bool = False
    plan_view: bool = False
    music_volume: Annotated[float, Meta(ge=0, le=1)] | None = None
    """None until a volume is set, so that a game that was silenced before there was music stays silent."""
    story: bool = True
    player_name: str | None = None
    """What the player's wins are sent under. None until they have been asked."""
    language: str | None = None
    """The code of a catalogue, or "en". None follows the system."""
    buttons: dict[str, str] = field(default_factory=dict)
    """The actions whose buttons on a controller the player has changed."""

    @property
    def music(self) -> float:
        """The volume at which the music plays."""
        return self.volume if self.music_volume is None else self.music_volume


class Story(Data):
    seen: frozenset[str] = frozenset()
    """The ids of the pages that have been read or skipped."""


class Best(Data):
    value: float
    log: Path


class Record(Data):
    """What a player has earned on one level, over all wins."""

    medals: frozenset[str] = frozenset()
    """The measures in which it is gold."""
    bests: dict[str, Best] = field(default_factory=dict)
    won_with_help: bool = False
    silver: frozenset[str] = frozenset()
    """Those in which it is silver, and not yet gold."""

    @property
    def won(self) -> bool:
        return bool(self.bests) or self.won_with_help


class Streak(Data, forbid_unknown_fields=False):
    """What is kept of the endless run, which earlier versions had. It is read, and never written."""

    best: int = 0


class Plans(Data):
    """What the player has written ahead on one level. It is saved with the game, and is never game state."""

    phases: tuple[Phase, ...] = ()
    """In Darkroom, the phases that are yet to be played."""
    pencil: tuple[tuple[Annotated[int, Meta(ge=0)], Lay | Lift], ...] = ()
    """In Vigil, the lays and lifts that are sketched, each with its tick."""


class LevelSession(Protocol):
    """One level's game in play: a `StoredSession`, a `NightSession`, or the editor's `PlaytestSession`."""

    key: str
    """A shipped name, or one with a prefix from above, as in `file:PATH`, `daily:DATE` or `kept:FOLDER[/LOG]`."""
    level: Level
    """The level as it is being played, with its stored solutions if they are known."""
    game: Game
    plans: Plans
    seconds: float
    """The `t` of the last command, from which the time of play goes on."""

    @property
    def log_path(self) -> Path | None:
        """The log that repeats this game, or None while nothing can be stored."""

    @property
    def helped(self) -> bool:
        """Whether this attempt has had a move from a hint or from another's log. A restart begins another attempt."""

    def mark_helped(self) -> None: ...

    def save_plans(self, plans: Plans) -> None: ...

    def apply(self, command: Command, t: float) -> list[Event]:
        """Plays a command and stores it, and a win with it. Raises `Refused`, and never an error of storage."""

    def close(self) -> None: ...
