"""The game without its window: a stack of screens, the input that reaches them, and when to draw."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import structs
from pyglet.image.atlas import AllocatorException
from pyglet.window import key

from betafite.app import routes
from betafite.app.input import keys
from betafite.app.input.control_router import ARROWS, ControlRouter
from betafite.app.input.double_presses import DoublePressGuard
from betafite.app.input.line_editor import Clipboard, LocalClipboard
from betafite.app.screen import Screen
from betafite.audio import Sounds
from betafite.saves import SaveStore
from betafite.saves.records import Settings
from render.ui import theme
from render.ui.atlas import Atlas
from render.ui.builder import Ui
from render.ui.controls import Pointer
from render.ui.renderer import UiRenderer
from render.ui.widgets import bubble

IDLE_AFTER_S = 12.0
NOTICE_S = 9.0
MOST_BUILDS = 4
PRESSING_KEYS = ("Enter", "Space")
GUARDED_ACTIONS = ("tick", "onward", "run", "choose", "hint", "restart")
"""The actions that a second press too many could make the player regret."""


class App:
    def __init__(
        self, saves: SaveStore, size: tuple[int, int], open_route: Callable[["App", routes.Route], None]
    ) -> None:
        self.saves = saves
        self._open_route = open_route
        self.size = size
        self.sounds = Sounds(saves.settings.volume)
        self.screens: list[Screen] = []
        self.router = ControlRouter(lambda: self.sounds.play("click"))
        self.notices: list[str] = []
        self.last_log: Path | None = None
        """The log of the game that was open last, for the message if the game fails."""
        self.done = False
        self.double_presses = DoublePressGuard()
        self._atlas, self._ui_renderer = Atlas(), UiRenderer()
        self._ui: Ui | None = None
        self.clipboard: Clipboard = LocalClipboard()
        self._held_keys: dict[int | None, str] = {}
        self._last_key: int | None = None
        self._repeating: tuple[Callable[[], object], float] | None = None
        self._on_text: Callable[[str], object] | None = None
        """Takes the text of the last key in place of the screen, while that key is down."""
        self._quiet_s = self._notice_s = self._repeat_in_s = 0.0

    @property
    def settings(self) -> Settings:
        return self.saves.settings

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def stale(self) -> bool:
        """Whether the next frame would differ from the last, motion aside."""
        return self._ui is None

    def change_settings(self, **changes: object) -> None:
        self.saves.save_settings(structs.replace(self.settings, **changes))
        self.sounds.volume = self.settings.volume
        self.refresh()

    def key_for(self, action: str) -> str:
        return " or ".join(map(keys.as_printed, keys.keys_of(action, self.settings.keys)))

    def refresh(self) -> None:
        """Asks for a new build."""
        self._ui = None

    def open(self, route: routes.Route) -> None:
        self._open_route(self, route)

    def push(self, screen: Screen) -> None:
        self.let_go()
        self.screens.append(screen)

    def pop(self) -> None:
        self.let_go()
        self.screens.pop().close()

    def go(self, make: Callable[[], Screen]) -> None:
        """Closes every screen, and with them their files, and only then opens the next."""
        while self.screens:
            self.pop()
        self.push(make())

    def let_go(self) -> None:
        """Ends every hold of a key or a button, whose release may never be seen."""
        self._held_keys.clear()
        self._repeating = self._on_text = None
        self.router.held = None
        if self.screens:
            self.top.pause()
        self.refresh()

    def quit(self) -> None:
        """Asks first if anything could not be written."""
        self.let_go()
        self.saves.retry()
        if self.saves.unwritten:
            self.open(routes.QuitWarning())
        else:
            self.quit_anyway()

    def quit_anyway(self) -> None:
        self.done = True

    def close(self) -> None:
        while self.screens:
            self.pop()
        self.sounds.close()

    def resize(self, width: int, height: int) -> None:
        self.size = max(1, width), max(1, height)
        self.refresh()

    def mouse_move(self, x: float, y: float) -> None:
        # Many moves can come between two frames, and the controls of the last build will do for them.
        self.router.move(x, y)
        self._stir()

    def mouse_press(self, pointer: Pointer) -> None:
        self._deliver(lambda: self._route_press(pointer))

    def mouse_release(self, pointer: Pointer) -> None:
        self._deliver(lambda: self.router.release(pointer))

    def mouse_wheel(self, clicks: float) -> None:
        self._deliver(lambda: self.router.wheel(clicks))

    def text(self, text: str) -> None:
        self._deliver(lambda: (self._on_text or self.top.on_text)(text))

    def key_press(self, symbol: int | None, modifiers: int = 0) -> None:
        self._on_text = None
        if name := keys.key_name(symbol, modifiers):
            screen, self._last_key, self._repeating = self.top, symbol, None
            self._deliver(lambda: self._route_key(name, bool(modifiers & key.MOD_SHIFT)))
            if self.screens and self.top is not screen:
                # The key that opens a text box types nothing in it, however long it is held.
                self._on_text = lambda text: None

    def key_release(self, symbol: int | None) -> None:
        if symbol == self._last_key or keys.key_name(symbol) is None:
            self._repeating = self._on_text = None
        if action := self._held_keys.pop(symbol, None):
            self._deliver(lambda: self.top.on_action_end(action))

    def advance(self, dt: float) -> bool:
        """Moves time on, and returns whether a frame should be drawn."""
        self._quiet_s += dt
        self.double_presses.advance(dt)
        awaiting = self._awaiting_input
        self._repeat_key(dt)
        self._advance_notices(dt)
        idle = self._quiet_s < IDLE_AFTER_S and not self.settings.reduced_motion
        moved = [screen.advance(dt, idle and screen is self.top) for screen in self._showing()]
        if self._awaiting_input != awaiting:
            self.double_presses.note_surprise()
        return any(moved) or self.stale

    def draw(self) -> None:
        self._ui_renderer.draw(self.build())

    def build(self) -> Ui:
        """The interface as it stands. It is built again until lengths and the hover have settled."""
        if self._ui is not None:
            return self._ui
        for _ in range(MOST_BUILDS):
            self._ui = ui = self._build_with_room()
            self.router.controls, self.router.memory = ui.controls, self.top.memory
            if ui.focus is not None and self.router.focused is None:
                self.top.memory.focus = None
            elif ui.settled and ui.hovered == self.router.hovered:
                break
        return ui

    def _deliver(self, handle: Callable[[], object]) -> None:
        self.build()
        handle()
        self._stir()

    def _stir(self) -> None:
        self._quiet_s = 0
        self.refresh()

    @property
    def _awaiting_input(self) -> tuple[Screen, str | None]:
        return self.top, self.top.question

    def _route_press(self, pointer: Pointer) -> None:
        self.router.move(pointer.x, pointer.y)
        control = self.router.hovered_control
        target, repeats = (self._awaiting_input, control and control.id), bool(control and control.repeats)
        if self.double_presses.allows(pointer.primary, target, repeats or not pointer.primary, pointer[:2]):
            self.router.press(pointer)

    def _is_slip(self, name: str, steering: bool) -> bool:
        """Whether a key's press is the second half of a double press."""
        action = keys.action_of(name, self.settings.keys)
        if steering and (name in PRESSING_KEYS or action == "choose"):
            repeats = bool(self.router.focused and self.router.focused.repeats)
        else:
            repeats = action == "run"
            if action not in GUARDED_ACTIONS:
                self.double_presses.end_gesture()
                return False
        return not self.double_presses.allows(name, self._awaiting_input, repeats)

    def _route_key(self, name: str, shifted: bool) -> None:
        screen, router = self.top, self.router
        steering = screen.is_menu or router.focused is not None
        if (edit := keys.text_edit(name, shifted)) and screen.on_edit(edit, shifted):
            self._hold(partial(screen.on_edit, edit, shifted), keys.CARET_EVERY_S)
            return
        if self._is_slip(name, steering) or screen.on_key(name):
            return
        name = keys.off_the_pad(name, self.settings.keys)
        action = keys.action_of(name, self.settings.keys)
        if name == "Tab":
            router.tab(-1 if shifted else 1)
        elif steering and name.lower() in ARROWS:
            router.arrow(name.lower())
        elif steering and (name in PRESSING_KEYS or action == "choose"):
            router.enter()
        elif action == "cancel" and steering and not screen.is_menu:
            screen.memory.focus = None
        elif action:
            self._held_keys[self._last_key] = action
            if screen.on_action(action):
                if action in keys.REPEATING:
                    self._hold(partial(self._repeat_action, action), keys.REPEAT_EVERY_S)
                return
            if action == "help":
                self.open(routes.Help())
            elif action == "fullscreen":
                self.change_settings(fullscreen=not self.settings.fullscreen)
            elif action == "cancel" and len(self.screens) > 1:
                self.pop()
        else:
            self._on_text = self._route_sign

    def _route_sign(self, text: str) -> None:
        """Windows names a key by what it is without Shift, so a sign such as a Swiss + shows only in its text."""
        self._on_text = None
        if not text.isalnum() and keys.action_of(text, self.settings.keys):
            self._route_key(text, False)

    def _hold(self, again: Callable[[], object], every_s: float) -> None:
        self._repeating, self._repeat_in_s = (again, every_s), keys.REPEAT_AFTER_S

    def _repeat_key(self, dt: float) -> None:
        """A held key acts again until it or a modifier comes up, or another key goes down."""
        self._repeat_in_s -= dt
        if self._repeating and self._repeat_in_s <= 0:
            again, self._repeat_in_s = self._repeating
            self._deliver(again)

    def _repeat_action(self, action: str) -> None:
        if self.top.can_repeat(action):
            self.top.on_action(action)
        else:
            self._repeating = None

    def _advance_notices(self, dt: float) -> None:
        if fresh := self.saves.take_notices():
            self.notices += fresh
            self.refresh()
        self._notice_s = self._notice_s + dt if self.notices else 0
        if self._notice_s > NOTICE_S:
            self.notices, self._notice_s = self.notices[1:], 0
            self.refresh()

    def _showing(self) -> list[Screen]:
        """The last screen that fills the window, and the last dialog over it."""
        first = max((index for index, screen in enumerate(self.screens) if screen.covers), default=0)
        return self.screens[first : first + 1] + self.screens[first + 1 :][-1:]

    def _build_with_room(self) -> Ui:
        """A full atlas is emptied, and made larger if this one build fills it again."""
        for attempt in range(MOST_BUILDS):
            try:
                return self._build_once()
            except AllocatorException:
                self._atlas = self._atlas.emptied(grow=attempt > 0)
        return self._build_once()

    def _build_once(self) -> Ui:
        ui, router = Ui(self._atlas, self.size, self.settings.text_scale), self.router
        for screen in self._showing():
            ui.controls, ui.memory = [], screen.memory
            if screen is self.top:
                ui.mouse, ui.hovered = None if router.by_keys else router.mouse, router.hovered
                ui.held, ui.focus = router.held.id if router.held else None, screen.memory.focus
            screen.update(ui)
            screen.build(ui)
        if self.notices:
            bubble(ui, self.notices[0], self.size[0] / 2, self.size[1] - ui.em(90), danger=True, style=theme.SMALL)
        return ui
