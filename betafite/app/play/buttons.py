"""The buttons on the bars of a level in play."""

from functools import partial
from typing import Any

from betafite.app.play.controller import PlayController
from betafite.app.play.darkroom_clock import FAST
from betafite.text import N_, _
from render.ui.widgets import Button

BUTTONS = {
    "undo": (N_("Undo"), "undo", N_("Undo ({key})")),
    "redo": (N_("Redo"), "redo", N_("Redo ({key})")),
    "restart": (N_("Restart"), "restart", N_("Restart ({key})")),
    "hint": (N_("Hint"), "hint", N_("Hint ({key})")),
    "help": (N_("Help"), "help", N_("Help ({key})")),
    "menu": (N_("Menu"), "menu", N_("Menu ({key})")),
    "back": (N_("Back"), "left", N_("Back ({key})")),
    "skip": (N_("Skip ahead"), "fast", N_("Ends ticks until something needs an order ({key})")),
    "tick": (N_("End tick"), "play", N_("The rust moves, and the clock goes on ({key})")),
    "pencil": (N_("Pencil"), "pencil", N_("Sketches lays and lifts on the ticks to come ({key})")),
    "give_due": ("", "lay", N_("Gives the lays and lifts that are sketched for this tick ({key})")),
    "fast": (N_("Fast"), "fast", N_("Runs the held clock {times} times as fast ({key})")),
    "onward": (N_("Next change"), "next", N_("Runs until a cell comes right, and stops before one goes wrong ({key})")),
    "run": (N_("Hold to run"), "play", N_("Hold to run the clock; a tap is 0.1 s ({key})")),
    "until_done": (N_("Until done"), "flag", N_("Runs until a mineral has done all that it can ({key})")),
    "lift_done": (N_("Lift done"), "up", N_("Lifts every piece that has a flag: those are done ({key})")),
    "play_phase": (N_("Play next"), "play", N_("Plays the first planned phase ({key})")),
    "play_plan": (N_("Play all"), "fast", N_("Plays the whole plan ({key})")),
    "close": (N_("Close"), "cross", N_("Back to the game. The plan is kept ({key})")),
    "cancel": (N_("Cancel"), "cross", N_("Leaves the game as it was")),
    "apply": (N_("Apply"), "play", N_("Plays every phase again from the start, with your changes ({key})")),
}
"""The label, icon and tip of each button of the bars."""
ACTION_OF = {
    "back": "menu",
    "skip": "onward",
    "apply": "tick",
    "close": "cancel",
}
"""The action of each button that is not named after its own."""


def bar_button(play: PlayController, name: str, **fields: Any) -> Button:
    """One of `BUTTONS`. Unless `fields` say otherwise, it does what its key does, and its id is its name."""
    (text, icon, tip), action = BUTTONS[name], ACTION_OF.get(name, name)
    fields = {"action": partial(play.on_action, action), "key": name, **fields}
    return Button(_(text), icon=icon, tip=_(tip, key=play.app.key_for(action), times=FAST), **fields)
