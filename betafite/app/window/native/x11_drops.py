"""Files that are dropped on the window, by XDND. pyglet's own crashes on a drag that offers three types or fewer,
and never tells the source that the drop is over.
"""

import os
import re
from ctypes import POINTER, byref, cast, string_at
from urllib.parse import unquote_to_bytes

from pyglet.libs.x11 import xlib
from pyglet.window.xlib import XA_ATOM, XlibWindow


class DropTarget(XlibWindow):
    def _event_drag_enter(self, ev: xlib.XEvent) -> None:
        source, flags, *types = ev.xclient.data.l
        if flags & 1:  # There are more than the three that the message has room for.
            data, count, _ = self.get_single_property(source, self._xdnd_atoms["XdndTypeList"], XA_ATOM)
            types = cast(data, POINTER(xlib.Atom))[:count]
            xlib.XFree(data)
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version, self._xdnd_format = (
            source,
            flags >> 24,
            files if files in types else None,
        )

    def takes_drop(self, event: xlib.XEvent) -> bool:
        """Returns whether the event brought what was dropped, which pyglet then does not see."""
        atoms, answer = self._xdnd_atoms, event.xselection
        if event.type != xlib.SelectionNotify or answer.selection != atoms["XdndSelection"]:
            return False
        paths = self._dropped_paths(answer) if answer.property else []
        done = xlib.XEvent()
        done.xclient.type, done.xclient.format = xlib.ClientMessage, 32
        done.xclient.window, done.xclient.message_type = self._xdnd_source, atoms["XdndFinished"]
        done.xclient.data.l[:3] = [self._window, bool(paths), atoms["XdndActionCopy"] if paths else 0]
        xlib.XSendEvent(self._x_display, self._xdnd_source, False, xlib.NoEventMask, byref(done))
        xlib.XFlush(self._x_display)
        self.dispatch_event("on_file_drop", 0, 0, paths)
        return True

    def _dropped_paths(self, answer: xlib.XSelectionEvent) -> list[str]:
        """A browser's link is no file, and the game fetches nothing."""
        data, count, _ = self.get_single_property(answer.requestor, answer.property, answer.target)
        lines = string_at(data, count).rstrip(b"\0").splitlines()
        xlib.XFree(data)
        files = (re.fullmatch(rb"file:(?://[^/]*)?(/.*)", line.strip()) for line in lines)
        return [os.fsdecode(unquote_to_bytes(file[1]).replace(b"\0", b"")) for file in files if file]
