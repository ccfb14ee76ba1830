"""Where a screen can ask to go, as data. `App.open` takes one, so no screen has to import another."""

from pathlib import Path

from components.commands import Command
from components.data import Data
from components.level import Level
from plates.log_playback import Recording


class Route(Data, gc=True):
    @property
    def replaces_all(self) -> bool:
        """Whether every screen is closed for it. Otherwise it opens over them."""
        return isinstance(self, Resume | Continue | Play | Title | Gallery | Editor)

    @property
    def waits_for_the_story(self) -> bool:
        """Whether a page that is due may come first. A game that is resumed, named or taken over opens at once."""
        at_once = isinstance(self, Resume) or (isinstance(self, Play) and self.from_start)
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


class Daily(Route): ...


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


class SaveClip(Route):
    recording: Recording


class QuitWarning(Route): ...
