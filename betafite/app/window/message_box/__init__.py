"""A message box that needs no OpenGL, and so can say that there is none."""

import ctypes
import subprocess
import sys
from collections.abc import Sequence

TITLE = "Betafite"
MB_ICONERROR, MB_SETFOREGROUND = 0x10, 0x10000
# The text is an argument of the script, and so is never read as AppleScript.
ALERT = "on run argv", "display alert (item 1 of argv) message (item 2 of argv) as critical", "end run"


def show_message(paragraphs: Sequence[str]) -> None:
    """Returns when the player has closed it."""
    text = "\n\n".join(paragraphs)
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, MB_ICONERROR | MB_SETFOREGROUND)
    elif sys.platform == "darwin":
        script = [word for line in ALERT for word in ("-e", line)]
        subprocess.run(["/usr/bin/osascript", *script, TITLE, text], stdout=subprocess.DEVNULL, check=False)
    else:
        from betafite.app.window.message_box.picture import box_picture
        from betafite.app.window.message_box.x11 import show_picture

        show_picture(TITLE, *box_picture(paragraphs))
