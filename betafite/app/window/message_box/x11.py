"""Shows a picture in a plain X11 window. No dialog program is on every Linux, and a pyglet window needs OpenGL."""

from ctypes import byref
from typing import Any

from PIL import Image
from pyglet.libs.x11 import xlib

from betafite.app.window.message_box.picture import Box

CLOSING_KEYS = {0xFF0D, 0xFF8D, 0xFF1B, 0x20}
"""Return, the keypad's Enter, Escape and Space."""


def show_picture(title: str, picture: Image.Image, button: Box) -> None:
    """Returns when the window is closed, by a key, its frame or its button. With no display, returns at once."""
    if not (display := xlib.XOpenDisplay(None)):
        return
    screen, (width, height) = xlib.XDefaultScreen(display), picture.size
    x, y = (xlib.XDisplayWidth(display, screen) - width) // 2, (xlib.XDisplayHeight(display, screen) - height) // 2
    window = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), x, y, width, height, 0, 0, 0)
    fixed = xlib.PPosition | xlib.PMinSize | xlib.PMaxSize
    hints = xlib.XSizeHints(fixed, x, y, width, height, width, height, width, height)
    xlib.XSetWMNormalHints(display, window, byref(hints))
    xlib.XStoreName(display, window, title.encode())
    delete = xlib.Atom(xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False))
    xlib.XSetWMProtocols(display, window, byref(delete), 1)
    xlib.XSelectInput(display, window, xlib.ExposureMask | xlib.KeyPressMask | xlib.ButtonPressMask)
    xlib.XMapRaised(display, window)

    pixels, visual = picture.tobytes("raw", "BGRX"), xlib.XDefaultVisual(display, screen)
    depth = xlib.XDefaultDepth(display, screen)
    image = xlib.XCreateImage(display, visual, depth, xlib.ZPixmap, 0, pixels, width, height, 32, 0)
    event = xlib.XEvent()
    while not _closes(event, button, delete.value):
        xlib.XPutImage(display, window, xlib.XDefaultGC(display, screen), image, 0, 0, 0, 0, width, height)
        xlib.XNextEvent(display, byref(event))
    xlib.XCloseDisplay(display)


def _closes(event: Any, button: Box, delete: int) -> bool:
    if event.type == xlib.KeyPress:
        return xlib.XLookupKeysym(byref(event.xkey), 0) in CLOSING_KEYS
    if event.type == xlib.ButtonPress:
        return bool(button[0] <= event.xbutton.x <= button[2] and button[1] <= event.xbutton.y <= button[3])
    return bool(event.type == xlib.ClientMessage and event.xclient.data.l[0] == delete)
