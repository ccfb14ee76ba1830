"""Routes a controller's presses and pushes to the focus or the top screen, and repeats what is held."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from betafite.app.input.control_router import ControlRouter
from betafite.app.input.keys import ACTIONS
from betafite.app.pad.focus import PadFocus
from betafite.app.pad.layout import DIRECTIONS, MORE, PAD_ACTIONS, Layout, action_at
from betafite.app.pad.reader import PadEvent, PadReader, Push
from betafite.app.pad.stick import Stick
from betafite.app.screen import Screen

REPEAT_AFTER_S, STEP_EVERY_S, ACT_EVERY_S, SCROLL_EVERY_S = 0.35, 0.11, 0.2, 0.05
SCROLLS = {"up": -0.4, "down": 0.4}
ZOOMS = {"up": "zoom_in", "down": "zoom_out"}
PAGES = {"previous_page": -1, "next_page": 1}
REPEATING = {"erase", *(action for action, binding in ACTIONS.items() if binding.repeats)}
GUARDED = {"play_phase", *(action for action, binding in ACTIONS.items() if binding.guarded)}


@dataclass
class _Repeat:
    source: str
    again: Callable[[], object]
    every_s: float
    in_s: float = REPEAT_AFTER_S


class PadRouter:
    def __init__(
        self,
        screens: Sequence[Screen],
        controls: ControlRouter,
        layout: Callable[[], Layout],
        default_action: Callable[[str], None],
        deliver: Callable[[Callable[[], object]], None],
    ) -> None:
        """`deliver` makes a call as input: with the controls up to date before it, and a new frame after."""
        self._screens, self._controls, self._layout = screens, controls, layout
        self._default_action, self._deliver = default_action, deliver
        self.focus = PadFocus(screens, controls)
        self.in_use: PadReader | None = None
        """The controller that was used last, until a key or the mouse is."""
        self._down: set[str] = set()
        self._held_actions: dict[str, str] = {}
        self._sticks: dict[str, Stick] = {}
        self._repeat: _Repeat | None = None

    @property
    def in_second_layer(self) -> bool:
        return self._layout()["more"] in self._down

    @property
    def on_focus(self) -> bool:
        """Whether the directions move the focus, and not a board's cursor."""
        return self._screens[-1].is_menu or self._controls.focused is not None

    def use(self, pad: PadReader | None) -> None:
        """Another device takes over, so whatever this one holds is let go."""
        if pad is not self.in_use:
            if self._held_actions:
                self._screens[-1].pause()
            self.let_go()
            self.in_use, self._down, self._sticks = pad, set(), {}
            self._controls.stops_on_tips = pad is not None

    def let_go(self) -> None:
        """Ends every repeat. A button or a stick that is still held does nothing more until it is moved."""
        self._held_actions.clear()
        self._repeat = None

    def take(self, pad: PadReader, event: PadEvent) -> None:
        # Some systems offer one controller twice, so another can't take over while this one is held.
        if pad is not self.in_use and (not event.begins or self._down or self._sticks):
            return
        if pad is not self.in_use:
            self._deliver(partial(self.use, pad))
        self._controls.by_keys = True
        if not isinstance(event, Push):
            self._follow_sticks()
            self._deliver(partial(self._press if event.begins else self._release, event.button))
        elif event.toward:
            self._sticks.setdefault(event.stick, Stick()).move(event.toward)
        elif event.stick in self._sticks:
            self._sticks[event.stick].come_back()
            self._follow_sticks()
            self._sticks.pop(event.stick, None)
            self._stop_repeat(f"{event.stick} push")

    def advance(self, dt: float) -> None:
        if repeat := self._repeat:
            repeat.in_s -= dt
            if repeat.in_s <= 0:
                repeat.in_s = repeat.every_s
                self._deliver(repeat.again)
        self._follow_sticks()

    def _follow_sticks(self) -> None:
        for name, stick in list(self._sticks.items()):
            is_new, before = stick.is_new, stick.direction
            if not (toward := stick.take()):
                continue
            if name == "leftstick" and not self.on_focus and self._screens[-1].aims:
                self._controls.double_presses.end_gesture()
                self._deliver(partial(self._screens[-1].aim, toward, is_new))
            elif stick.direction and stick.direction != before:
                self._deliver(
                    partial(self._step if name == "leftstick" else self._look, f"{name} push", stick.direction)
                )

    def _press(self, button: str) -> None:
        layout, screen = self._layout(), self._screens[-1]
        chord = MORE + button if self.in_second_layer else button
        self._down.add(button)
        self._repeat = None
        if screen.on_chord(chord):
            return
        if chord in DIRECTIONS:
            self._step(button, chord)
        elif (name := action_at(chord, layout)) and name != "more":
            means = PAD_ACTIONS[name].means
            pages = [action for action in means if action in PAGES and self.on_focus]
            offered = pages or [action for action in means if screen.offers(action)]
            if offered and not self._is_double(chord, offered[0]):
                for action in offered:
                    if self._do(button, action):
                        break

    def _release(self, button: str) -> None:
        self._down.discard(button)
        self._stop_repeat(button)
        if action := self._held_actions.pop(button, None):
            self._screens[-1].on_action_end(action)

    def _is_double(self, chord: str, action: str) -> bool:
        guard, focused = self._controls.double_presses, self._controls.focused
        if action not in GUARDED:
            guard.end_gesture()
            return False
        repeats = bool(focused and focused.repeats) if action == "choose" else action in ("run", *REPEATING)
        return not guard.allows(("pad", chord), repeats)

    def _do(self, button: str, action: str) -> bool:
        """Returns whether anything took the action."""
        screen, in_panels = self._screens[-1], self.on_focus and not self._screens[-1].is_menu
        if action == "choose" and self.on_focus:
            self.focus.press()
        elif action in ("cancel", "panels") and in_panels:
            self.focus.leave_panels(screen)
        elif action == "panels" and not screen.is_menu:
            self.focus.enter_panels()
        elif action in PAGES and screen.pages:
            self._begin(button, partial(screen.turn_page, PAGES[action]), ACT_EVERY_S)
        elif action in PAGES and self.on_focus:
            self.focus.step(PAGES[action])
        else:
            return self._act(button, action)
        return True

    def _act(self, source: str, action: str) -> bool:
        screen = self._screens[-1]
        if not screen.on_action(action):
            self._default_action(action)
            return False
        if screen is self._screens[-1]:
            if action in REPEATING:
                every_s = STEP_EVERY_S if action in DIRECTIONS else ACT_EVERY_S
                self._repeat = _Repeat(source, partial(self._act_again, action), every_s)
            else:
                self._held_actions[source] = action
        return True

    def _act_again(self, action: str) -> None:
        if self._screens[-1].can_repeat(action):
            self._screens[-1].on_action(action)
        else:
            self._repeat = None

    def _step(self, source: str, direction: str) -> None:
        self._controls.double_presses.end_gesture()
        if self.on_focus:
            self._begin(source, partial(self.focus.move, direction), STEP_EVERY_S)
        else:
            self._act(source, direction)

    def _look(self, source: str, direction: str) -> None:
        """The right stick scrolls where there is a focus, and otherwise moves the camera."""
        if self.on_focus:
            scroll = partial(self.focus.scroll, SCROLLS.get(direction, 0))
            self._repeat = _Repeat(source, scroll, SCROLL_EVERY_S, SCROLL_EVERY_S)
            scroll()
        else:
            self._act(source, ZOOMS[direction] if self.in_second_layer and direction in ZOOMS else f"orbit_{direction}")

    def _begin(self, source: str, act: Callable[[], object], every_s: float) -> None:
        self._repeat = _Repeat(source, act, every_s)
        act()

    def _stop_repeat(self, source: str) -> None:
        if self._repeat and self._repeat.source == source:
            self._repeat = None
