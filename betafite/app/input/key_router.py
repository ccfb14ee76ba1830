"""Routes each key to a text box, the focused control or the top screen, and repeats a key that is held."""

from collections.abc import Callable, Sequence
from functools import partial

from pyglet.window.key import MOD_SHIFT

from betafite.app.input import keys
from betafite.app.input.control_router import ARROWS, ControlRouter
from betafite.app.input.line_editor import text_edit
from betafite.app.screen import Screen
from render.ui import Action

REPEAT_AFTER_S, REPEAT_EVERY_S, CARET_EVERY_S = 0.4, 0.2, 0.04


class KeyRouter:
    def __init__(
        self,
        screens: Sequence[Screen],
        controls: ControlRouter,
        bindings: Callable[[], keys.Bindings],
        default_action: Callable[[str], None],
    ) -> None:
        """`screens` is the app's own stack. `default_action` gets each action that the top screen does not take."""
        self._screens, self._controls = screens, controls
        self._bindings, self._default_action = bindings, default_action
        self._held_actions: dict[int | None, str] = {}
        self._last_key: int | None = None
        self._repeating: tuple[Action, float] | None = None
        self._repeat_in_s = 0.0
        self._on_text: Callable[[str], object] | None = None
        """Takes the text of the last key in place of the screen, while that key is down."""

    def reset(self) -> None:
        """Forgets every key that is down."""
        self._held_actions.clear()
        self._repeating = self._on_text = None

    def press(self, symbol: int | None, modifiers: int) -> bool:
        """Returns False for a key that is passed over, such as a modifier by itself."""
        self._on_text = None
        if name := keys.key_name(symbol, modifiers):
            screen, self._last_key, self._repeating = self._screens[-1], symbol, None
            self._route(name, bool(modifiers & MOD_SHIFT))
            if self._screens[-1] is not screen:
                # The key that opens a text box types nothing in it, however long it is held.
                self._on_text = lambda text: None
        return name is not None

    def release(self, symbol: int | None) -> bool:
        """Returns whether that ended an action."""
        if symbol == self._last_key or keys.key_name(symbol) is None:
            self._repeating = self._on_text = None
        if action := self._held_actions.pop(symbol, None):
            self._screens[-1].on_action_end(action)
        return action is not None

    def text(self, text: str) -> None:
        (self._on_text or self._screens[-1].on_text)(text)

    def advance(self, dt: float) -> Action | None:
        """Returns a held key's act when it is due again. A key repeats until it or a modifier comes up."""
        self._repeat_in_s -= dt
        if self._repeating is None or self._repeat_in_s > 0:
            return None
        again, self._repeat_in_s = self._repeating
        return again

    def _route(self, name: str, shifted: bool) -> None:
        screen, controls = self._screens[-1], self._controls
        if (edit := text_edit(name, shifted)) and screen.on_edit(edit, shifted):
            self._repeat(partial(screen.on_edit, edit, shifted), CARET_EVERY_S)
            return
        meant = keys.off_the_pad(name, self._bindings())
        action = keys.action_of(meant, self._bindings())
        moves_focus = screen.is_menu or controls.focused is not None
        presses = moves_focus and (name in ("Enter", "Space") or action == "choose")
        if self._is_double(name, action, presses) or screen.on_key(name):
            return
        if name == "Tab":
            controls.tab(-1 if shifted else 1)
        elif moves_focus and meant.lower() in ARROWS:
            controls.arrow(meant.lower())
        elif presses:
            controls.enter()
        elif action == "cancel" and moves_focus and not screen.is_menu:
            screen.memory.focus = None
        elif action:
            self._act(screen, action)
        else:
            self._on_text = self._route_sign

    def _is_double(self, name: str, action: str | None, presses_control: bool) -> bool:
        """Whether this is the second half of a double press."""
        guard, focused = self._controls.double_presses, self._controls.focused
        if presses_control:
            return not guard.allows(name, repeats=bool(focused and focused.repeats))
        if action and keys.ACTIONS[action].guarded:
            return not guard.allows(name, repeats=action == "run" or keys.ACTIONS[action].repeats)
        guard.end_gesture()
        return False

    def _act(self, screen: Screen, action: str) -> None:
        self._held_actions[self._last_key] = action
        if not screen.on_action(action):
            self._default_action(action)
        elif keys.ACTIONS[action].repeats:
            self._repeat(partial(self._act_again, screen, action), REPEAT_EVERY_S)

    def _act_again(self, screen: Screen, action: str) -> None:
        if screen is self._screens[-1] and screen.can_repeat(action):
            screen.on_action(action)
        else:
            self._repeating = None

    def _route_sign(self, text: str) -> None:
        """Windows names a key by what it is without Shift, so a sign such as a Swiss + shows only in its text."""
        self._on_text = None
        if not text.isalnum() and keys.action_of(text, self._bindings()):
            self._route(text, shifted=False)

    def _repeat(self, again: Action, every_s: float) -> None:
        self._repeating, self._repeat_in_s = (again, every_s), REPEAT_AFTER_S
