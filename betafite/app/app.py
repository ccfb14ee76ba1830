"""The game without its window: a stack of screens, the input that reaches them, and when to draw."""

from collections.abc import Callable
from contextlib import suppress
from math import dist
from pathlib import Path

from msgspec import structs
from pyglet.window import BaseWindow

from betafite.app import routes
from betafite.app.input.control_router import ControlRouter
from betafite.app.input.double_presses import DoublePressGuard
from betafite.app.input.key_router import KeyRouter
from betafite.app.input.keys import keys_in_words
from betafite.app.notice_bar import NoticeBar
from betafite.app.pad.glyphs import buttons_of
from betafite.app.pad.layout import Layout, layout_of
from betafite.app.pad.reader import PadReader
from betafite.app.pad.router import PadRouter
from betafite.app.screen import Screen
from betafite.app.ui_builder import UiBuilder, showing
from betafite.audio import Sounds
from betafite.audio.music.cues import Scene
from betafite.saves import SaveStore
from betafite.saves.records import Settings
from betafite.text import _
from betafite.text.language import use_language
from betafite.workers.pool import Pool
from render.ui import Pointer, Ui
from render.ui.renderer import UiRenderer

IDLE_AFTER_S = 12.0
AT_REST_AFTER_S = 1.5
MOUSE_NUDGE = 8
"""In pixels. A mouse that moves no further has been jogged, and does not take over from a controller."""
SAME_KEY = {"menu": "cancel", "play_phase": "tick"}
"""Actions that have a button of their own on a controller, and share a key."""


class App:
    """The window calls the input methods as events come, and `advance` and `draw` once a frame."""

    def __init__(self, saves: SaveStore, window: BaseWindow, open_route: Callable[["App", routes.Route], None]) -> None:
        self.saves, self._open_route = saves, open_route
        self.size, self.clipboard = window.get_framebuffer_size(), window
        self.sounds = Sounds(saves.settings.volume, saves.settings.music)
        self.workers = Pool()
        self.screens: list[Screen] = []
        self.notices: list[str] = []
        self._notice_bar = NoticeBar(self.notices)
        self.last_log: Path | None = None
        """The log of the game that was open last, for the message if the game fails."""
        self.file_manager: Callable[[Path], None] | None = None
        """Shows a folder on the desktop, if there is one. Raises `OSError`."""
        self.done = False
        self.double_presses = DoublePressGuard(lambda: (self.top, self.top.question))
        self.router = ControlRouter(self.double_presses, lambda: self.sounds.play("click"))
        self._keys = KeyRouter(self.screens, self.router, lambda: self.settings.keys, self.default_action)
        self.pad = PadRouter(self.screens, self.router, lambda: self.pad_layout, self.default_action, self._deliver)
        self.builder = UiBuilder(self.screens, self.router, self.pad, self._notice_bar)
        self._ui_renderer = UiRenderer()
        self._ui: Ui | None = None
        self._just_pressed = False
        """Nothing has changed since a mouse button went down."""
        self._since_input_s = 0.0

    @property
    def settings(self) -> Settings:
        return self.saves.settings

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def pad_layout(self) -> Layout:
        return layout_of(self.settings.buttons)

    @property
    def buttons(self) -> dict[str, str]:
        """The glyphs of each action's buttons. There are none unless a controller was used last."""
        return buttons_of(self.pad_layout, self.pad.in_use.has_shapes) if self.pad.in_use else {}

    def change_settings(self, **changes: object) -> None:
        self.saves.save_settings(structs.replace(self.settings, **changes))
        self.sounds.volume, self.sounds.music_volume = self.settings.volume, self.settings.music
        self.refresh()

    def change_language(self, code: str | None) -> None:
        self.change_settings(language=code)
        use_language(code)
        self.workers.close()
        self.notices.clear()
        for screen in self.screens:
            screen.on_new_language()

    def key_for(self, action: str) -> str:
        """The keys or the buttons of an action, by what was used last."""
        return self.buttons.get(action) or self.keys_for(action)

    def keys_for(self, action: str) -> str:
        return keys_in_words(SAME_KEY.get(action, action), self.settings.keys)

    def refresh(self) -> None:
        """Asks for the screens to be updated and built again before the next frame."""
        self._ui, self._just_pressed = None, False

    def open(self, route: routes.Route) -> None:
        self._open_route(self, route)

    def show_folder(self, folder: Path) -> None:
        with suppress(OSError):
            if self.file_manager:
                return self.file_manager(folder)
        self.notices.append(_("No file manager would open. The folder is {folder}", folder=str(folder)))

    def push(self, screen: Screen) -> None:
        self.let_go()
        self.screens.append(screen)

    def pop(self) -> None:
        self.let_go()
        self.screens.pop().close()

    def back(self) -> None:
        """To the screen underneath, or if there is none to the title."""
        if self.screens[1:]:
            self.pop()
        else:
            self.open(routes.Title())

    def close_screens(self) -> None:
        while self.screens:
            self.pop()

    def let_go(self) -> None:
        """Ends every hold of a key or a button, whose release may never be seen."""
        self._keys.reset()
        self.pad.let_go()
        self.router.held, self.router.controls = None, []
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
        self.close_screens()
        self.sounds.close()
        self.workers.close()

    def resize(self, width: int, height: int) -> None:
        self.size = max(1, width), max(1, height)
        self.refresh()

    def mouse_move(self, x: float, y: float) -> None:
        if self.pad.in_use and self.router.mouse and dist((x, y), self.router.mouse) <= MOUSE_NUDGE:
            return
        self._use_mouse()
        # Many moves can come between two frames, and the controls of the last build will do for them.
        if self.router.move(x, y):
            self.refresh()
        self._since_input_s = 0

    def mouse_press(self, pointer: Pointer) -> None:
        self._use_mouse()
        self._deliver(lambda: self.router.press(pointer))
        self._just_pressed = True

    def mouse_release(self, pointer: Pointer) -> None:
        # A tap can begin and end between two frames, and the controls that took its press will do for its release.
        if not self._just_pressed:
            self.build()
        self.router.release(pointer)
        self._note_input()

    def mouse_wheel(self, clicks: float) -> None:
        self._use_mouse()
        self._deliver(lambda: self.router.wheel(clicks))

    def key_press(self, symbol: int | None, modifiers: int = 0) -> None:
        self.lose_pad(self.pad.in_use)
        self.build()
        if self._keys.press(symbol, modifiers):
            self._note_input()

    def key_release(self, symbol: int | None) -> None:
        if self._keys.release(symbol):
            self._note_input()

    def text(self, text: str) -> None:
        self._keys.text(text)
        self._note_input()

    def lose_pad(self, pad: PadReader | None) -> None:
        """It has been pulled out, or put down for another device. Whatever it held is let go."""
        if pad and pad is self.pad.in_use:
            self.pad.use(None)
            self.refresh()

    def advance(self, dt: float) -> bool:
        """Moves time on, and returns whether a frame should be drawn."""
        self._since_input_s += dt
        self.double_presses.advance(dt)
        self.pad.advance(dt)
        asking = self.double_presses.context()
        if repeat := self._keys.advance(dt):
            self._deliver(repeat)
        self._advance_notices(dt)
        self.workers.advance(dt)
        idle = self._since_input_s < IDLE_AFTER_S and not self.settings.reduced_motion
        moved = [screen.advance(dt, idle and screen is self.top) for screen in showing(self.screens)]
        if self.double_presses.context() != asking:
            self.double_presses.note_surprise()
        self.sounds.play_music(self.scene)
        return any(moved) or self._ui is None

    def scene(self) -> Scene:
        """What the music follows: the highest screen that has a scene, or else the menus' theme."""
        return next(filter(None, (screen.scene for screen in reversed(self.screens))), Scene())

    def draw(self) -> None:
        self._ui_renderer.draw(self.build())

    def build(self) -> Ui:
        """The interface as it stands."""
        if self._ui is None:
            self._ui = self.builder.build(self.size, self.settings.text_scale, self.buttons)
        return self._ui

    def default_action(self, action: str) -> None:
        """What an action does where the screen does not take it."""
        if action == "help":
            self.open(routes.Help())
        elif action in ("fullscreen", "plan_view"):
            self.change_settings(**{action: not getattr(self.settings, action)})
        elif action == "paste":
            self.open(routes.Paste())
        elif action == "cancel":
            self.back()

    def _deliver(self, handle: Callable[[], object]) -> None:
        """For input that needs the controls as the input before it left them."""
        self.build()
        handle()
        self._note_input()

    def _use_mouse(self) -> None:
        """A controller leaves a focus behind, which would hide what the mouse is over."""
        if self.pad.in_use:
            self.lose_pad(self.pad.in_use)
            self.top.memory.focus = None

    def _note_input(self) -> None:
        self._since_input_s = 0
        self.refresh()

    def _advance_notices(self, dt: float) -> None:
        self.notices.extend(self.saves.take_notices())
        if self._notice_bar.advance(dt, self._since_input_s > AT_REST_AFTER_S and not self.router.held):
            self.refresh()
