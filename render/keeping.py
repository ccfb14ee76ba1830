"""What the window asks of whoever keeps the player's files. The command line hands it a `Keeper`."""

from pathlib import Path
from typing import Annotated, Protocol

from msgspec import Meta, field

from components.commands import Command
from components.data import Data
from components.events import Event
from components.level import Level
from ecs.game import Game

FILE, LOG, ENDLESS = "file:", "log:", "endless:"
"""How the keys start of a level in a file, of one out of a log, and of one in the endless run."""

Side = Annotated[int, Meta(ge=1, le=100_000)]
Coordinate = Annotated[int, Meta(ge=-100_000, le=100_000)]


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


class Best(Data):
    value: float
    log: Path


class Record(Data):
    """What a player has earned on one level, over all wins."""

    medals: frozenset[str] = frozenset()
    bests: dict[str, Best] = field(default_factory=dict)
    won_with_help: bool = False

    @property
    def won(self) -> bool:
        return bool(self.bests) or self.won_with_help


class Streak(Data):
    """The endless run. `run` counts the runs begun, so that each has levels of its own."""

    run: int = 0
    length: int = 0
    best: int = 0
    passed: int = 0
    """The levels of this run that were won with help, and so add nothing to its length."""

    @property
    def level(self) -> int:
        """The level that the run has come to, counting from 0."""
        return self.length + self.passed

    @property
    def level_key(self) -> str:
        return f"{ENDLESS}{self.run}:{self.level}"


class Sitting(Protocol):
    """One level's game, with every accepted command stored as it is given."""

    key: str
    """A shipped name, `file:PATH`, `log:TITLE`, `daily:DATE`, `endless:RUN:NUMBER` or, from `strays`, `kept:ID`."""
    level: Level
    """The level as it is being played, with its stored solutions if they are known."""
    game: Game
    seconds: float
    """The `t` of the last command, from which the time of play goes on."""

    @property
    def log_path(self) -> Path | None:
        """The log that repeats this game, or None while nothing can be stored."""

    @property
    def helped(self) -> bool:
        """Whether this attempt has had a move from a hint or from another's log. A restart begins another attempt."""

    def mark_helped(self) -> None: ...

    def apply(self, command: Command, t: float) -> list[Event]:
        """Plays a command and stores it, and a win with it. Raises `Refused`, and never an error of storage."""

    def close(self) -> None: ...


class Keeper(Protocol):
    """No method raises over storage: what cannot be read or saved becomes a notice, once."""

    settings: Settings
    streak: Streak
    home: Path
    levels_folder: Path
    """The player's own levels."""
    clips_folder: Path

    @property
    def unwritten(self) -> list[str]:
        """What is held only in memory, in words."""

    def retry(self) -> None:
        """Tries again to write what is unwritten."""

    def save_copy(self, folder: Path) -> None:
        """Makes a new save folder that holds all of this one, and what is unwritten. Raises `BadInput`."""

    def key_of(self, path: Path) -> str:
        """The key of the level in a file."""

    def path_of(self, key: str) -> Path:
        """The file of a `file:` key."""

    def save_settings(self, settings: Settings) -> None: ...

    def save_streak(self, streak: Streak) -> None: ...

    def sit(self, key: str, level: Level, from_start: bool = False) -> Sitting:
        """Opens a level's own game as it was left. `from_start` then restarts it, so undo leads back."""

    def resume(self) -> Sitting | None:
        """The game that was opened last."""

    def record(self, key: str, level: Level) -> Record: ...

    def strays(self, known: dict[str, Level]) -> dict[str, Level]:
        """By key, the levels that have a game or a print stored, but are none of those that the gallery knows."""

    def save_draft(self, draft: bytes | None) -> None:
        """Keeps the editor's unsaved work, or with None drops it."""

    def draft(self) -> bytes | None: ...

    def take_notices(self) -> list[str]: ...
