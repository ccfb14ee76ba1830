"""The base class of every screen and dialog. Each overrides only what it needs."""

from collections.abc import Hashable
from typing import NamedTuple

from betafite.audio.music.cues import Scene
from components.tables import Mode
from render.ui import Ui, UiMemory


class Prompt(NamedTuple):
    """An entry of the controller's bar."""

    actions: tuple[str, ...]
    label: str


class Screen:
    covers = True
    """False for a dialog, under which the screen before it still shows."""
    is_menu = True
    """In a menu the arrows and Enter move and press the focus. Elsewhere they do so only after Tab."""
    help_page = ""
    """The page at which the help opens over this screen, if not that of its mode."""
    edits_levels = False
    """While such a screen is open, a level that is dropped on the window is edited, and not played."""

    def __init__(self) -> None:
        self.memory = UiMemory()

    @property
    def question(self) -> str | None:
        """A question on the screen that the same key or click, given again, would answer."""
        return None

    @property
    def mode(self) -> Mode | None:
        """The mode of the level on the screen, if there is one."""
        return None

    @property
    def scene(self) -> Scene | None:
        """The theme and the danger for the music. None leaves them to the screen underneath."""
        return None

    def update(self, ui: Ui) -> None:
        """Brings the screen's state up to date, once after each input, new hover or `App.refresh`. Draws nothing."""

    def build(self, ui: Ui) -> None:
        """Says what the screen shows, and changes nothing. It follows `update`, and may run more than once."""
        raise NotImplementedError

    def advance(self, dt: float, idle: bool) -> bool:
        """Moves time on, and returns whether that needs a new frame. `idle` allows motion that is only for show."""
        return False

    @property
    def pages(self) -> str:
        """What a controller's shoulders turn, such as tabs. With none, they move the focus as Tab does."""
        return ""

    @property
    def aims(self) -> bool:
        """Whether the stick points by its direction, and does not step as the D-pad does."""
        return False

    @property
    def panel_start(self) -> Hashable:
        """Where a controller enters the panels, if not where it left them."""
        return None

    def turn_page(self, by: int) -> None:
        """For a screen that has `pages`."""

    def aim(self, toward: tuple[float, float], is_new_push: bool) -> None:
        """For a screen that `aims`. The stick's direction is across and down."""

    def offers(self, action: str) -> bool:
        """A controller's button has several actions, and passes over those that are not offered just now."""
        return True

    def takes_focus(self, key: Hashable) -> bool:
        """Whether a controller may move the focus to this control."""
        return True

    def prompts(self) -> list[Prompt]:
        """What the controller's bar says, besides what the focus does."""
        return []

    def on_chord(self, chord: str) -> bool:
        """Sees a controller's button before it is read as an action, and returns whether it took it."""
        return False

    def on_key(self, name: str) -> bool:
        """Sees a key before it is read as an action, and returns whether it took it."""
        return False

    def on_text(self, text: str) -> None:
        """Typed characters, with a backspace as `\\b`."""

    def on_edit(self, edit: str, selecting: bool) -> bool:
        """What `line_editor.text_edit` makes of a key. Returns whether a text box took it."""
        return False

    def on_action(self, action: str) -> bool:
        """An action of `betafite.app.input.keys`. A `cancel` that no screen takes closes the screen."""
        return False

    def can_repeat(self, action: str) -> bool:
        """False stops a held key from repeating, as when there is no more to undo."""
        return True

    def on_action_end(self, action: str) -> None:
        """The key of an action came up."""

    def on_new_language(self) -> None:
        """Whatever was put into words and kept is dropped, or put into words again."""

    def pause(self) -> None:
        """The window lost the focus, or another screen came over this one: whatever is held is let go."""

    def close(self) -> None:
        """The screen has left the stack, and frees what it holds."""
