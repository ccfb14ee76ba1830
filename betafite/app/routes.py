"""Where a screen can ask to go, as data. `App.open` takes one, so no screen has to import another."""

from datetime import date
from pathlib import Path

from betafite.saves.nights import StoredNight
from components.commands import Command
from components.data import Data
from components.level import Level
from components.tables import Mode
from ecs.game import Game
from plates.log_playback import Recording


class Route(Data, gc=True):
    @property
    def replaces_all(self) -> bool:
        """Whether every screen is closed for it. Otherwise it opens over them."""
        return isinstance(self, Resume | Continue | Play | Title | Gallery | Editor | NightRoute)

    @property
    def waits_for_the_story(self) -> bool:
        """Whether a page that is due may come first. A night, and a game resumed, named or taken over, do not wait."""
        at_once = isinstance(self, Resume | NightRoute) or (isinstance(self, Play) and self.from_start)
        return self.replaces_all and not at_once


class Resume(Route):
    """The game where the player left it, or the title if there is none."""


class Continue(Route):
    """The game that was left, or if that is won the next level, or else the first."""


class Play(Route):
    """A level, with its saved game as it was left."""

    key: str
    level: Level
    from_start: bool = False
    record: Path | None = None
    moves: tuple[Command, ...] = ()
    """Moves that are taken over from a log, and played at once."""
    helped: bool = False


class Daily(Route):
    day: date


class Calendar(Route): ...


class NewLevel(Route):
    """The dialog that asks for a `Generated`."""


class Generated(Route):
    mode: Mode
    seed: str
    difficulty: int


class NightRoute(Route): ...


class LongNight(NightRoute):
    """The night in progress, or else the start of one."""


class DailyNight(NightRoute):
    day: date


class NightSetup(NightRoute):
    code: str = ""


class NightInPlay(NightRoute):
    """Whichever screen this night has come to."""

    stored: StoredNight


class PastNights(Route): ...


class Title(Route): ...


class Gallery(Route):
    key: str | None = None
    """The level to turn to."""


class Editor(Route):
    path: Path | None = None


class SettingsDialog(Route): ...


class Help(Route): ...


class Album(Route): ...


class Ending(Route): ...


class Watch(Route):
    recording: Recording
    can_take_over: bool = True
    """False for a draft, which must not become a saved game."""


class SavePrint(Route):
    recording: Recording


class SaveLevelPicture(Route):
    level: Level


class SaveClip(Route):
    recording: Recording


class QuitWarning(Route): ...


class SharingRoute(Route): ...


class Paste(SharingRoute):
    """Whatever the clipboard holds."""


class OpenFiles(SharingRoute):
    paths: tuple[Path, ...]


class Browse(SharingRoute):
    """The dialog that asks for an `OpenFiles` or a `Paste`."""


class CopyLevel(SharingRoute):
    level: Level


class CopyWin(SharingRoute):
    game: Game
    helped: bool


class Scores(SharingRoute):
    key: str
    level: Level


class MakePack(SharingRoute): ...
