"""Drops files on a window as a file manager does, by XDND: `python -m tests.support.dragging WINDOW TYPES FILE...`.

It offers that many types, and ends when the window says that the drop is over.
"""

import sys
from ctypes import POINTER, byref, c_ubyte, cast
from pathlib import Path

from pyglet.libs.x11 import xlib

ATOM, VERSION = 4, 5


def drag(target, type_count, paths):
    display = xlib.XOpenDisplay(None)
    source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def store(window, name, kind, bits, values):
        data = cast(values, POINTER(c_ubyte))
        xlib.XChangeProperty(display, window, name, kind, bits, xlib.PropModeReplace, data, len(values))

    def send(name, *data):
        event = xlib.XEvent()
        event.xclient.type, event.xclient.format = xlib.ClientMessage, 32
        event.xclient.window, event.xclient.message_type = target, atom(name)
        event.xclient.data.l[: 1 + len(data)] = [source, *data]
        xlib.XSendEvent(display, target, False, 0, byref(event))

    def wait_for(kind, name=None):
        event = xlib.XEvent()
        while event.type != kind or (name and event.xclient.message_type != atom(name)):
            xlib.XNextEvent(display, byref(event))
        return event

    types = [*(atom(f"text/x-other-{number}") for number in range(type_count - 1)), atom("text/uri-list")]
    store(source, atom("XdndTypeList"), ATOM, 32, (xlib.Atom * len(types))(*types))
    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
    send("XdndEnter", VERSION << 24 | (len(types) > 3), *types[:3])
    send("XdndPosition", 0, 400 << 16 | 400, xlib.CurrentTime, atom("XdndActionCopy"))
    assert wait_for(xlib.ClientMessage, "XdndStatus").xclient.data.l[1] & 1, "the window would not take it"
    send("XdndDrop", 0, xlib.CurrentTime)

    request, answer = wait_for(xlib.SelectionRequest).xselectionrequest, xlib.XEvent()
    text = "".join(f"{path.absolute().as_uri()}\r\n" for path in paths).encode()
    store(request.requestor, request.property, request.target, 8, (c_ubyte * len(text))(*text))
    answer.xselection.type = xlib.SelectionNotify
    for field in ("requestor", "selection", "target", "property", "time"):
        setattr(answer.xselection, field, getattr(request, field))
    xlib.XSendEvent(display, request.requestor, False, 0, byref(answer))
    wait_for(xlib.ClientMessage, "XdndFinished")


if __name__ == "__main__":
    drag(int(sys.argv[1]), int(sys.argv[2]), list(map(Path, sys.argv[3:])))
