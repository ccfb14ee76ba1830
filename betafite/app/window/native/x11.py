"""The window on X11."""

from collections.abc import Sequence
from ctypes import POINTER, addressof, byref, c_int, cast, create_string_buffer, string_at

from pyglet.libs.x11 import xlib
from pyglet.window import key
from pyglet.window.xlib import XA_ATOM

from betafite.app.window.native.base import GuardedWindow
from betafite.app.window.native.x11_drops import DropTarget

MAXIMISED = (b"_NET_WM_STATE_MAXIMIZED_HORZ", b"_NET_WM_STATE_MAXIMIZED_VERT")
ISO_MODIFIERS, ISO_LEFT_TAB = range(0xFE01, 0xFE14), 0xFE20
KEYMAP_BYTES, FIRST_KEYCODE = 32, 8


class X11GameWindow(GuardedWindow, DropTarget):
    @property
    def maximised(self) -> bool:
        data, count, _ = self.get_single_property(self._window, self._atom(b"_NET_WM_STATE"), XA_ATOM)  # type: ignore[arg-type]
        states = cast(data, POINTER(xlib.Atom))[:count]
        xlib.XFree(data)
        return all(self._atom(name) in states for name in MAXIMISED)

    def set_location(self, x: int, y: int) -> None:
        """With these hints a window manager puts the contents there, whatever the frame, and does not choose itself."""
        hints = xlib.XSizeHints(flags=xlib.USPosition | xlib.PWinGravity, x=x, y=y, win_gravity=xlib.StaticGravity)
        xlib.XSetWMNormalHints(self._x_display, self._window, byref(hints))
        xlib.XMoveWindow(self._x_display, self._window, x, y)

    def set_clipboard_text(self, text: str) -> None:
        super().set_clipboard_text(text)
        # pyglet hands out as many bytes as this has characters.
        self._clipboard_str = text.ljust(len(text.encode()), "\0")

    def get_clipboard_text(self) -> str:
        try:
            return super().get_clipboard_text().rstrip("\0")
        except UnicodeDecodeError:
            return ""

    def dispatch_platform_event(self, e: xlib.XEvent) -> None:
        if not (self._handle_key(e) or self.takes_drop(e)):
            super().dispatch_platform_event(e)

    def dispatch_platform_event_view(self, e: xlib.XEvent) -> None:
        if not self._handle_key(e):
            super().dispatch_platform_event_view(e)

    def _handle_key(self, event: xlib.XEvent) -> bool:
        """Returns whether the event was a key's, which pyglet then does not see."""
        if event.type not in (xlib.KeyPress, xlib.KeyRelease):
            return False
        # The input method, which joins dead keys, listens to the window, and not to the view that the pointer is over.
        event.xkey.window = self._window
        scancode, modifiers = event.xkey.keycode, self._translate_modifiers(event.xkey.state)
        symbol, text = self._look_up(event)
        if event.type == xlib.KeyRelease:
            if pressed := self.keys_down.pop(scancode, None):
                self.dispatch_event("on_key_release", pressed, modifiers)
            return True
        # Keys are known by scancode, as Shift can change a held key's symbol. Auto-repeat is dropped.
        if scancode and symbol not in ISO_MODIFIERS and scancode not in self.keys_down:
            self.keys_down[scancode] = _pyglet_symbol(symbol) or key.user_key(scancode)
            self.dispatch_event("on_key_press", self.keys_down[scancode], modifiers)
        if modifiers & (key.MOD_CTRL | key.MOD_ALT | key.MOD_WINDOWS):
            return True
        if symbol == key.BACKSPACE:
            self.dispatch_event("on_text_motion", key.MOTION_BACKSPACE)
        elif text:
            self.dispatch_event("on_text", text)
        return True

    def _look_up(self, event: xlib.XEvent) -> tuple[int, str]:
        """The keysym and the text. pyglet's own fails on a key that types two characters, as one in Arabic does."""
        symbol, buffer = xlib.KeySym(), create_string_buffer(256)
        xlib.XLookupString(event.xkey, buffer, len(buffer) - 1, byref(symbol), None)
        if xlib.XFilterEvent(event, self._window) or event.type == xlib.KeyRelease:
            return symbol.value, ""
        count = len(buffer.value)
        if self._x_ic:
            count = xlib.Xutf8LookupString(self._x_ic, event.xkey, buffer, len(buffer) - 1, None, byref(c_int()))
        return symbol.value, buffer.raw[:count].decode(errors="ignore")

    def _note_keys(self, keymap: bytes) -> None:
        """A key that is down when the focus comes is not pressed again by its auto-repeat."""
        down = (code for code in range(FIRST_KEYCODE, 8 * KEYMAP_BYTES) if keymap[code // 8] >> code % 8 & 1)
        self.keys_down = {code: self.keys_down.get(code) for code in down}

    def _on_windowless_event(self, event: xlib.XEvent) -> None:
        if event.type == xlib.KeymapNotify:
            self._note_keys(string_at(addressof(event) + xlib.XKeymapEvent.key_vector.offset, KEYMAP_BYTES))

    def _create(self) -> None:
        # pyglet fails on a fractional Xft.dpi, such as 144.5. The layout follows the window's size, and needs no dpi.
        self.screen.get_dpi = lambda: 96  # type: ignore[method-assign]
        self.display._window_map[0] = self._on_windowless_event  # type: ignore[attr-defined]
        super()._create()

    def _recreate(self, changes: Sequence[str]) -> None:
        """Full screen is a new X window, so the input context and the clipboard have to move to it."""
        if self._x_ic:
            xlib.XDestroyIC(self._x_ic)
            self._x_ic = None
        super()._recreate(changes)
        if self._clipboard_str is not None:
            self.set_clipboard_text(self.get_clipboard_text())

    def _map(self) -> None:
        if self._fullscreen:
            self.set_location(self.screen.x, self.screen.y)
        super()._map()
        # pyglet threw away every event while it waited.
        keymap = create_string_buffer(KEYMAP_BYTES)
        xlib.XQueryKeymap(self._x_display, keymap)
        self._note_keys(keymap.raw)

    def _update_exclusivity(self) -> None:
        """In full screen pyglet would throw the pointer into a corner, and keep it from other monitors."""

    def _atom(self, name: bytes) -> int:
        return int(xlib.XInternAtom(self._x_display, name, False))


def _pyglet_symbol(keysym: int) -> int | None:
    """pyglet's symbols are X11's keysyms, in lower case. Shift makes ISO_Left_Tab of Tab."""
    symbol = key.TAB if keysym == ISO_LEFT_TAB else ord(chr(keysym).lower()) if keysym < 128 else keysym
    return symbol if symbol in key._key_names else None
