"""What differs between Linux, Windows and macOS, as plain values. `window/native` has the calls that differ."""

import sys
from collections.abc import Mapping
from typing import Literal, NamedTuple

# Importing `pyglet.window` fixes pyglet's options, which are chosen from here. So these repeat `pyglet.window.key`.
MOD_CTRL, MOD_ALT, MOD_SCROLLLOCK, FUNCTION = 1 << 1, 1 << 2, 1 << 8, 0xFFD2


class Platform(NamedTuple):
    dpi_scaling: Literal["real", "platform"] = "real"
    shadow_window: bool = False
    loop_interval_s: float | None = None
    altgr: int = 0
    """The modifiers that pyglet reports while AltGr is held."""
    more_modifier_keys: tuple[int, ...] = ()
    by_place: Mapping[int, str] = {}
    """By scancode, the QWERTY letter of a key that types no Latin one."""
    default_keys: Mapping[str, tuple[str, ...]] = {}
    text_keys: Mapping[str, str] = {}
    key_caps: Mapping[str, str] = {}
    """The keys that this system calls by another name."""
    file_manager: str = "xdg-open"


def _rows(rows: dict[int, str]) -> dict[int, str]:
    return {first + at: letter for first, row in rows.items() for at, letter in enumerate(row) if letter != " "}


LINUX = Platform(altgr=MOD_SCROLLLOCK, by_place=_rows({24: "QWERTYUIOP", 38: "ASDFGHJKL", 52: "ZXCVBNM"}))
# Only with a shadow window can pyglet ask for a core context. Letters are reported as Latin on every layout.
WINDOWS = Platform(shadow_window=True, altgr=MOD_CTRL | MOD_ALT, file_manager="explorer")
MACOS = Platform(
    # Cocoa gives screens in points, and "real" would divide a window's size by the screen's scale.
    dpi_scaling="platform",
    # On Apple silicon the loop is a timer, and with no interval that fires every 0.1 ms.
    loop_interval_s=1 / 240,
    more_modifier_keys=(FUNCTION,),
    # Cocoa's key codes plus one, as pyglet takes no scancode of 0.
    by_place=_rows({1: "ASDFHGZXCV BQWERYT", 32: "OU IP LJ K", 46: "NM"}),
    # The system takes F1 and F11, and laptops have no Home. Ctrl+F is also Ctrl+Cmd+F.
    default_keys={"fullscreen": ("Alt+Enter", "Ctrl+F"), "home": ("0", "Home"), "help": ("?", "F1")},
    text_keys={
        "Ctrl+Left": "start",
        "Ctrl+Right": "end",
        "Alt+Left": "word_left",
        "Alt+Right": "word_right",
        "Alt+Backspace": "erase_word",
    },
    key_caps={"Ctrl": "Cmd", "Alt": "Option"},
    file_manager="open",
)
HERE = {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)
