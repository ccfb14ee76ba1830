"""Keys: what each action is bound to, and the name of a key on any layout."""

import re
from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import NamedTuple

from pyglet.window import key

from betafite.app.platforms import HERE, Platform
from betafite.text import N_, _, language, pgettext

Bindings = Mapping[str, tuple[str, ...]]
"""The keys of each action that the player has rebound."""


class Binding(NamedTuple):
    label: str
    keys: tuple[str, ...]
    repeats: bool = False
    """It acts again and again while its key is held."""
    guarded: bool = False
    """A double press acts once, as the player could regret the second. With `repeats`, only at a question."""


ACTIONS = {
    "run": Binding(N_("Run the Darkroom clock, held"), ("Space",), guarded=True),
    "fast": Binding(N_("Fast clock, on or off"), ("F",)),
    "tick": Binding(N_("End the tick"), ("Enter",), guarded=True),
    "onward": Binding(N_("Go on to the next change"), ("N",), guarded=True),
    "undo": Binding(N_("Undo"), ("Z", "Ctrl+Z"), repeats=True),
    "redo": Binding(N_("Redo"), ("Y", "Ctrl+Y", "Ctrl+Shift+Z"), repeats=True, guarded=True),
    "restart": Binding(N_("Restart"), ("R",), guarded=True),
    "hint": Binding(N_("Hint"), ("H",), guarded=True),
    "left": Binding(N_("Cursor left, or anticlockwise"), ("Left",), repeats=True),
    "right": Binding(N_("Cursor right, or clockwise"), ("Right",), repeats=True),
    "up": Binding(N_("Cursor up, or outward"), ("Up",), repeats=True),
    "down": Binding(N_("Cursor down, or inward"), ("Down",), repeats=True),
    "choose": Binding(N_("Click at the cursor"), ("X",), guarded=True),
    "next_unit": Binding(N_("Next automaton"), ("A",)),
    "next_act": Binding(N_("Next act"), ("C",)),
    "next_piece": Binding(N_("Next piece of the tray"), ("V",)),
    "turn": Binding(N_("Turn the piece in hand"), ("T",)),
    "other_board": Binding(N_("Cursor to the plate or the machine"), ("B",)),
    "orbit_left": Binding(N_("Camera left"), ("Q",), repeats=True),
    "orbit_right": Binding(N_("Camera right"), ("E",), repeats=True),
    "orbit_up": Binding(N_("Camera up"), ("W",), repeats=True),
    "orbit_down": Binding(N_("Camera down"), ("S",), repeats=True),
    "zoom_in": Binding(N_("Zoom in"), ("+", "="), repeats=True),
    "zoom_out": Binding(N_("Zoom out"), ("-",), repeats=True),
    "home": Binding(N_("Camera home"), ("Home",)),
    "help": Binding(N_("Help"), ("F1",)),
    "cancel": Binding(N_("Cancel, or open the menu"), ("Esc",)),
    "fullscreen": Binding(N_("Full screen"), ("F11", "Alt+Enter")),
    # Last, so that a key which a player chose before these were added stays theirs.
    "plan_view": Binding(N_("Plan view, on or off"), ("P",)),
    "show_all": Binding(N_("Show the whole forecast, held"), ("D",)),
    "pencil": Binding(N_("Pencil for the plate, on or off"), ("G",)),
    "give_due": Binding(N_("Give what the pencil has due"), ("U",), guarded=True),
    "until_done": Binding(N_("Run until a piece is done"), ("M",), guarded=True),
    "lift_done": Binding(N_("Lift the pieces that are done"), ("L",), guarded=True),
    "earlier": Binding(N_("Earlier in the strip"), ("J",), repeats=True),
    "later": Binding(N_("Later in the strip"), ("K",), repeats=True),
    "add_phase": Binding(N_("Plan a phase"), ("I",), guarded=True),
    "play_plan": Binding(N_("Play the whole plan"), ("O",), guarded=True),
    "previous_piece": Binding(N_("Previous piece of the tray"), (",",)),
    "paste": Binding(N_("Open a copied code"), ("Ctrl+V",), guarded=True),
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


def keys_in_words(action: str, changed: Bindings, platform: Platform = HERE) -> str:
    """An action's keys as the player reads them, such as "Z or Ctrl+Z"."""
    return _in_words(keys_of(action, changed, platform), tuple(platform.key_caps.items()), language.translations)


@lru_cache(maxsize=256)
def _in_words(keys: tuple[str, ...], key_caps: tuple[tuple[str, str], ...], _translations: object) -> str:
    """Kept for each language, as each frame names many keys."""

    def word(match: re.Match[str]) -> str:
        name = dict(key_caps).get(match[0], match[0])
        return _key_labels().get(name, name)

    names = [re.sub("[A-Za-z]{2,}", word, name) for name in keys]
    return reduce(lambda first, second: _("{key} or {other}", key=first, other=second), names or [""])


def _key_labels() -> dict[str, str]:
    return {
        "Ctrl": pgettext("key", "Ctrl"),
        "Alt": pgettext("key", "Alt"),
        "Shift": pgettext("key", "Shift"),
        "Cmd": pgettext("key", "Cmd"),
        "Option": pgettext("key", "Option"),
        "Space": pgettext("key", "Space"),
        "Enter": pgettext("key", "Enter"),
        "Esc": pgettext("key", "Esc"),
        "Backspace": pgettext("key", "Backspace"),
        "Insert": pgettext("key", "Insert"),
        "Delete": pgettext("key", "Delete"),
        "Home": pgettext("key", "Home"),
        "End": pgettext("key", "End"),
        "Pageup": pgettext("key", "Page Up"),
        "Pagedown": pgettext("key", "Page Down"),
        "Left": pgettext("key", "Left"),
        "Right": pgettext("key", "Right"),
        "Up": pgettext("key", "Up"),
        "Down": pgettext("key", "Down"),
        "Num": pgettext("key", "Num"),
    }


def off_the_pad(name: str, changed: Bindings) -> str:
    """The key that one of the number pad stands for, unless the player has bound it."""
    return name if action_of(name, changed) else _PAD.get(name, name)


def keys_of(action: str, changed: Bindings, platform: Platform = HERE) -> tuple[str, ...]:
    """A default gives way where the player has bound its key to something else."""
    if action in changed:
        return changed[action]
    defaults = platform.default_keys.get(action, ACTIONS[action].keys)
    return tuple(name for name in defaults if not any(name in names for names in changed.values()))


def action_of(name: str, changed: Bindings, platform: Platform = HERE) -> str | None:
    return next((action for action in ACTIONS if name in keys_of(action, changed, platform)), None)


def rebound(changed: Bindings, action: str, name: str) -> dict[str, tuple[str, ...]]:
    """Binds a key. An action that would be left with none takes the old keys in exchange."""
    result = {**changed, action: (name,)}
    owner = action_of(name, changed)
    if owner and owner != action:
        result[owner] = tuple(each for each in keys_of(owner, changed) if each != name) or keys_of(action, changed)
    return result
