"""Keys: what each action is bound to, and the name of a key on any layout."""

from collections.abc import Mapping
from typing import NamedTuple

from pyglet.window import key

from betafite.app.platforms import HERE, Platform

Changed = Mapping[str, tuple[str, ...]]


class Binding(NamedTuple):
    label: str
    keys: tuple[str, ...]


ACTIONS = {
    "run": Binding("Run the Darkroom clock, held", ("Space",)),
    "fast": Binding("Fast clock, on or off", ("F",)),
    "tick": Binding("End the tick", ("Enter",)),
    "onward": Binding("Go on to the next change", ("N",)),
    "undo": Binding("Undo", ("Z", "Ctrl+Z")),
    "redo": Binding("Redo", ("Y", "Ctrl+Y", "Ctrl+Shift+Z")),
    "restart": Binding("Restart", ("R",)),
    "hint": Binding("Hint", ("H",)),
    "left": Binding("Cursor left, or anticlockwise", ("Left",)),
    "right": Binding("Cursor right, or clockwise", ("Right",)),
    "up": Binding("Cursor up, or outward", ("Up",)),
    "down": Binding("Cursor down, or inward", ("Down",)),
    "choose": Binding("Click at the cursor", ("X",)),
    "next_unit": Binding("Next automaton", ("A",)),
    "next_act": Binding("Next act", ("C",)),
    "next_piece": Binding("Next piece of the tray", ("V",)),
    "turn": Binding("Turn the piece in hand", ("T",)),
    "other_board": Binding("Cursor to the plate or the machine", ("B",)),
    "orbit_left": Binding("Camera left", ("Q",)),
    "orbit_right": Binding("Camera right", ("E",)),
    "orbit_up": Binding("Camera up", ("W",)),
    "orbit_down": Binding("Camera down", ("S",)),
    "zoom_in": Binding("Zoom in", ("+", "=")),
    "zoom_out": Binding("Zoom out", ("-",)),
    "home": Binding("Camera home", ("Home",)),
    "help": Binding("Help", ("F1",)),
    "cancel": Binding("Cancel, or open the menu", ("Esc",)),
    "fullscreen": Binding("Full screen", ("F11", "Alt+Enter")),
}
REPEATING = (
    "undo",
    "redo",
    "left",
    "right",
    "up",
    "down",
    "orbit_left",
    "orbit_right",
    "orbit_up",
    "orbit_down",
    "zoom_in",
    "zoom_out",
)
REPEAT_AFTER_S, REPEAT_EVERY_S, CARET_EVERY_S = 0.4, 0.2, 0.04
TEXT_KEYS = {
    "Left": "left",
    "Right": "right",
    "Home": "start",
    "End": "end",
    "Ctrl+Left": "word_left",
    "Ctrl+Right": "word_right",
    "Ctrl+Home": "start",
    "Ctrl+End": "end",
    "Delete": "delete",
    "Ctrl+Delete": "delete_word",
    "Ctrl+Backspace": "erase_word",
    "Ctrl+A": "select_all",
    "Ctrl+C": "copy",
    "Ctrl+X": "cut",
    "Ctrl+V": "paste",
    "Ctrl+Insert": "copy",
    "Shift+Delete": "cut",
    "Shift+Insert": "paste",
}

_SHORT_NAMES = {
    key.ESCAPE: "Esc",
    key.ENTER: "Enter",
    key.NUM_ENTER: "Enter",
    key.NUM_ADD: "=",
    key.NUM_SUBTRACT: "-",
}
_MODIFIERS = {
    *(key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.LMETA, key.RMETA, key.MODESWITCH),
    *(key.LCOMMAND, key.RCOMMAND, key.LOPTION, key.ROPTION, key.LWINDOWS, key.RWINDOWS, key.CAPSLOCK),
}
# With Num Lock on, and always on macOS, the pad's arrows come as digits.
_PAD = {"Num 4": "Left", "Num 6": "Right", "Num 8": "Up", "Num 2": "Down", "Num 7": "Home"}
_PAD |= {f"Num {name}": name for name in _PAD.values()}


def key_name(symbol: int | None, modifiers: int = 0, platform: Platform = HERE) -> str | None:
    """A key as settings store it, such as `Ctrl+Shift+Z`. A modifier alone has no name, nor a chord of the system's.

    Cmd counts as Ctrl, and AltGr as Alt. Shift is named only in a chord, and not where it chose the sign.
    """
    if symbol is None or symbol in _MODIFIERS or symbol in platform.more_modifier_keys or modifiers & key.MOD_WINDOWS:
        return None
    name = _SHORT_NAMES.get(symbol) or platform.by_place.get(symbol >> 32)
    if name is None:
        name = chr(symbol).upper() if 32 < symbol < 127 else key.symbol_string(symbol).replace("_", " ").title()
    if platform.altgr and modifiers & platform.altgr == platform.altgr:
        modifiers = modifiers & ~platform.altgr | key.MOD_ALT
    chord = "Ctrl+" * bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND)) + "Alt+" * bool(modifiers & key.MOD_ALT)
    return chord + "Shift+" * bool(chord and modifiers & key.MOD_SHIFT and name[0].isalnum()) + name


def as_printed(name: str, platform: Platform = HERE) -> str:
    for ours, printed in platform.key_caps.items():
        name = name.replace(ours, printed)
    return name


def off_the_pad(name: str, changed: Changed) -> str:
    """The key that one of the number pad stands for, unless the player has bound it."""
    return name if action_of(name, changed) else _PAD.get(name, name)


def text_edit(name: str, shifted: bool, platform: Platform = HERE) -> str | None:
    """What a key does in a text box. With Shift, one that moves the caret selects."""
    edits, name = {**TEXT_KEYS, **platform.text_keys}, name.replace("Shift+", "").replace("Num ", "")
    return (edits.get(f"Shift+{name}") if shifted else None) or edits.get(name)


def keys_of(action: str, changed: Changed, platform: Platform = HERE) -> tuple[str, ...]:
    """A default gives way where the player has bound its key to something else."""
    if action in changed:
        return changed[action]
    defaults = platform.default_keys.get(action, ACTIONS[action].keys)
    return tuple(name for name in defaults if not any(name in names for names in changed.values()))


def action_of(name: str, changed: Changed, platform: Platform = HERE) -> str | None:
    return next((action for action in ACTIONS if name in keys_of(action, changed, platform)), None)


def rebound(changed: Changed, action: str, name: str) -> dict[str, tuple[str, ...]]:
    """Binds a key. An action that would be left with none takes the old keys in exchange."""
    result = {**changed, action: (name,)}
    robbed = action_of(name, changed)
    if robbed not in (None, action):
        assert robbed
        result[robbed] = tuple(each for each in keys_of(robbed, changed) if each != name) or keys_of(action, changed)
    return result
