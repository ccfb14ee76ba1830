"""Keys: what each action is bound to, and the name of a key on any layout."""

from collections.abc import Mapping
from typing import NamedTuple

from pyglet.window import key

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
    "redo": Binding("Redo", ("Y", "Ctrl+Y")),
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
    "zoom_in": Binding("Zoom in", ("=",)),
    "zoom_out": Binding("Zoom out", ("-",)),
    "home": Binding("Camera home", ("Home",)),
    "help": Binding("Help", ("F1",)),
    "cancel": Binding("Cancel, or open the menu", ("Esc",)),
    "fullscreen": Binding("Full screen", ("F11",)),
}
REPEATING = (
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
REPEAT_AFTER_S, REPEAT_EVERY_S = 0.4, 0.2

_SHORT_NAMES = {
    key.ESCAPE: "Esc",
    key.ENTER: "Enter",
    key.NUM_ENTER: "Enter",
    key.NUM_ADD: "=",
    key.NUM_SUBTRACT: "-",
    # X11's ISO_Left_Tab, which is what Shift makes of Tab.
    key.user_key(23): "Tab",
}
_MODIFIERS = {
    *(key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.LMETA, key.RMETA),
    *(key.LCOMMAND, key.RCOMMAND, key.LOPTION, key.ROPTION, key.LWINDOWS, key.RWINDOWS, key.CAPSLOCK),
}
# On X11 pyglet reports a key that types no Latin letter by its place, so it takes the letter of that place in QWERTY.
# Windows and macOS report Latin letters on every layout.
_X11_ROWS = {24: "QWERTYUIOP", 38: "ASDFGHJKL", 52: "ZXCVBNM"}
_BY_PLACE = {key.user_key(first + at): letter for first, row in _X11_ROWS.items() for at, letter in enumerate(row)}


def key_name(symbol: int, modifiers: int = 0) -> str | None:
    """A key as settings store it, such as `Ctrl+Z`. A modifier alone has no name."""
    if symbol in _MODIFIERS:
        return None
    name = _SHORT_NAMES.get(symbol) or _BY_PLACE.get(symbol)
    if name is None:
        name = chr(symbol).upper() if 32 < symbol < 127 else key.symbol_string(symbol).replace("_", " ").title()
    return f"Ctrl+{name}" if modifiers & (key.MOD_CTRL | key.MOD_COMMAND) else name


def keys_of(action: str, changed: Changed) -> tuple[str, ...]:
    return changed.get(action, ACTIONS[action].keys)


def action_of(name: str, changed: Changed) -> str | None:
    return next((action for action in ACTIONS if name in keys_of(action, changed)), None)


def rebound(changed: Changed, action: str, name: str) -> dict[str, tuple[str, ...]]:
    """Binds a key. An action that would be left with none takes the old keys in exchange."""
    result = {**changed, action: (name,)}
    robbed = action_of(name, changed)
    if robbed not in (None, action):
        assert robbed
        result[robbed] = tuple(each for each in keys_of(robbed, changed) if each != name) or keys_of(action, changed)
    return result
