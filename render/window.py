"""The pyglet window: it turns events into calls on the app, and draws a frame only when one is needed."""

from collections.abc import Callable

import pyglet
from PIL import Image
from pyglet.display.base import Screen
from pyglet.event import EVENT_HANDLED
from pyglet.window import Window, key, mouse

from render.app import App
from render.keeping import Keeper, Settings
from render.ui.controls import Pointer
from render.ui.icons import icon_picture

FRAME_S = 1 / 60
ICON_SIDE = 48
LONGEST_STEP_S = 0.25
SMALLEST_START = (640, 400)
USUAL_SCREEN = (1920, 1080)


def starting_size(saved: tuple[int, int], screen: tuple[int, int]) -> tuple[int, int]:
    """The saved size, neither tiny nor larger than the screen. The default one grows on a screen of many pixels."""
    scale = (
        max(1.0, min(screen[0] / USUAL_SCREEN[0], screen[1] / USUAL_SCREEN[1]))
        if saved == Settings().window_size
        else 1
    )
    width, height = (
        min(max(round(side * scale), least), most)
        for side, least, most in zip(saved, SMALLEST_START, screen, strict=True)
    )
    return width, height


def _icon() -> pyglet.image.ImageData:
    picture = Image.new("RGBA", (ICON_SIDE, ICON_SIDE), "#c9a55f")
    picture.paste("#1b140a", (ICON_SIDE // 4, ICON_SIDE // 4), icon_picture("lay", ICON_SIDE // 2))
    picture.putalpha(icon_picture("cog", ICON_SIDE))
    return pyglet.image.ImageData(ICON_SIDE, ICON_SIDE, "RGBA", picture.tobytes(), -4 * ICON_SIDE)


class GameWindow:
    """pyglet gives the mouse in framebuffer pixels on every system, so nothing here scales for HiDPI."""

    def __init__(self, keeper: Keeper, screen: Screen) -> None:
        width, height = starting_size(keeper.settings.window_size, (screen.width, screen.height))
        config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        self.window = Window(width, height, "Betafite", resizable=True, config=config, screen=screen)
        self.app = App(keeper, self.window.get_framebuffer_size())
        self._hidden = False
        self.window.set_icon(_icon())
        self.window.push_handlers(self)

    def run(self, open_first_screen: Callable[[App], None]) -> None:
        try:
            open_first_screen(self.app)
            # Vsync does nothing on some displays, so the clock caps the frame rate.
            pyglet.clock.schedule_interval(self._frame, FRAME_S)
            pyglet.app.run(None)
            if not self.window.fullscreen and self.window.get_size() != self.app.settings.window_size:
                self.app.change_settings(window_size=self.window.get_size())
        finally:
            self.app.close()
            self.window.close()

    def on_resize(self, width: int, height: int) -> None:
        self.app.resize(*self.window.get_framebuffer_size())

    def on_expose(self) -> None:
        self.app.refresh()

    def on_hide(self) -> None:
        self._hidden = True
        self.app.let_go()

    def on_show(self) -> None:
        self._hidden = False
        self.app.refresh()

    def on_deactivate(self) -> None:
        self.app.let_go()
        # On X11 pyglet takes the next press of a key whose release it missed for a repeat.
        getattr(self.window, "pressed_keys", set()).clear()

    def on_close(self) -> bool:
        self.app.quit()
        return EVENT_HANDLED

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self.app.key_press(symbol, modifiers)
        return EVENT_HANDLED  # Or else pyglet closes the window on Esc.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.app.key_release(symbol)

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self.app.text(text)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self.app.text("\b")

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.mouse_move(x, self.app.size[1] - y)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.mouse_press(Pointer(x, self.app.size[1] - y, button == mouse.LEFT))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.mouse_release(Pointer(x, self.app.size[1] - y, button == mouse.LEFT))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.app.mouse_wheel(scroll_y)

    def _frame(self, dt: float) -> None:
        if self.app.done:
            pyglet.app.exit()
            return
        if self.window.fullscreen != self.app.settings.fullscreen:
            self.window.set_fullscreen(self.app.settings.fullscreen)
            self.on_resize(*self.window.get_size())
        if self.app.advance(min(dt, LONGEST_STEP_S)) and not self._hidden:
            self.app.draw()
            self.window.flip()
