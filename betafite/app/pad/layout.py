"""Which button does what. A chord is a button's name in pyglet, after `more+` if it is in the second layer."""

from collections.abc import Mapping
from typing import NamedTuple

from betafite.text import N_

Layout = Mapping[str, str]
"""The chord of each of `PAD_ACTIONS`."""

MORE = "more+"
BUTTONS = (
    *("a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
    *("back", "start", "leftstick", "rightstick"),
)
DIRECTIONS = ("left", "right", "up", "down")
"""Those of the D-pad. Only in the second layer can they be bound."""
MENU_ACTIONS = ("choose", "cancel")
"""With the D-pad these work every menu, so nothing else may take their buttons."""


class PadAction(NamedTuple):
    label: str
    chord: str
    means: tuple[str, ...]
    """Actions of the screens. The first that the top screen offers and takes is the one that is done."""


PAD_ACTIONS = {
    "choose": PadAction(N_("Choose. Hold it to move a piece"), "a", ("choose",)),
    "cancel": PadAction(N_("Cancel, or go back"), "b", ("cancel",)),
    "use": PadAction(N_("Next act, or turn the piece"), "x", ("next_act", "turn", "erase")),
    "undo": PadAction(N_("Undo"), "y", ("undo", "space")),
    "previous": PadAction(
        N_("Previous automaton, piece or page"), "leftshoulder", ("previous_unit", "previous_piece", "previous_page")
    ),
    "next": PadAction(N_("Next automaton, piece or page"), "rightshoulder", ("next_unit", "next_piece", "next_page")),
    "clock": PadAction(N_("Run the clock, or end the tick"), "righttrigger", ("run", "tick")),
    "board": PadAction(N_("The other board, or the panels"), "back", ("other_board", "panels")),
    "menu": PadAction(N_("Menu"), "start", ("menu", "accept")),
    "home": PadAction(N_("Camera home"), "rightstick", ("home",)),
    "more": PadAction(N_("More buttons, held"), "lefttrigger", ("more",)),
    "onward": PadAction(N_("Go on to the next change"), "more+righttrigger", ("onward",)),
    "redo": PadAction(N_("Redo"), "more+y", ("redo",)),
    "hint": PadAction(N_("Hint"), "more+b", ("hint",)),
    "done": PadAction(N_("Until done, or every rust’s path"), "more+x", ("until_done", "show_all")),
    "lift_done": PadAction(N_("Lift the pieces that are done"), "more+a", ("lift_done",)),
    "fast": PadAction(N_("Fast clock, on or off"), "more+rightshoulder", ("fast",)),
    "plan": PadAction(N_("Plan a phase, or the pencil"), "more+up", ("add_phase", "pencil")),
    "play": PadAction(N_("Play the next phase, or give due"), "more+down", ("play_phase", "give_due")),
    "play_plan": PadAction(N_("Play the whole plan"), "more+leftshoulder", ("play_plan",)),
    "earlier": PadAction(N_("Earlier in the strip"), "more+left", ("earlier",)),
    "later": PadAction(N_("Later in the strip"), "more+right", ("later",)),
    "panels": PadAction(N_("To the panels and back"), "more+back", ("panels",)),
    "plan_view": PadAction(N_("Plan view, on or off"), "more+rightstick", ("plan_view",)),
    "restart": PadAction(N_("Restart"), "more+leftstick", ("restart",)),
    "help": PadAction(N_("Help"), "more+start", ("help",)),
}
DEFAULTS = {name: action.chord for name, action in PAD_ACTIONS.items()}
NEVER_CHORDS = (*MENU_ACTIONS, "more")


def layout_of(changed: Layout) -> Layout:
    """Changes that would leave an action out of reach, as an edited file's might, are passed over."""
    layout = {name: changed.get(name, chord) for name, chord in DEFAULTS.items()}
    return layout if _is_playable(layout) else DEFAULTS


def action_at(chord: str, layout: Layout) -> str | None:
    return next((name for name, bound in layout.items() if bound == chord), None)


def rebound(changed: Layout, name: str, chord: str) -> dict[str, str] | None:
    """The changes after binding a chord, whose action takes the old one in exchange. None if that can't be done."""
    before = layout_of(changed)
    owner, old = action_at(chord, before), before[name]
    if owner in MENU_ACTIONS and name not in MENU_ACTIONS:
        return None
    swaps = {old: chord, chord: old}
    if "more" in (name, owner):  # The button that is held can't be in its own layer.
        swaps |= {MORE + one: MORE + other for one, other in swaps.items()}
    after = {each: swaps.get(bound, bound) for each, bound in before.items()}
    return {each: bound for each, bound in after.items() if bound != DEFAULTS[each]} if _is_playable(after) else None


def _is_playable(layout: Layout) -> bool:
    chords = {*BUTTONS, *(MORE + button for button in (*BUTTONS, *DIRECTIONS) if button != layout["more"])}
    distinct = len(chords.intersection(layout.values())) == len(layout)
    return distinct and all(layout[name] in BUTTONS for name in NEVER_CHORDS)
