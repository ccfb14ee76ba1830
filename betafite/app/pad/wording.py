"""Other words, while a controller is in use, for each message that speaks of the mouse or the keyboard.

A field is the name of an action, and stands for its button.
"""

from collections.abc import Mapping

from betafite.text import N_, _, level_words

MESSAGES = {
    "Click it again to turn it.": N_("{turn} turns it."),
    "Turns the piece in hand ({key}, or the right button)": N_("Turns the piece in hand ({key})"),
    "Brings the camera home ({key}). Drag the scene to orbit, and use the wheel to zoom": N_(
        "Brings the camera home ({key}). {camera} orbits, and with {more} zooms"
    ),
    "Click to go back to it. Redo leads forward again.": N_("{choose} goes back to it. Redo leads forward again."),
    "Click to redo up to it.": N_("{choose} redoes up to it."),
    "Click to sketch on it.": N_("Press {choose} to sketch on it."),
    "Click to sketch on tick {tick}.": N_("Press {choose} to sketch on it."),
    "Each run of the clock is a phase. Click one to change it": N_(
        "Each run of the clock is a phase. Choose one to change it"
    ),
    "Click to change it.": N_("Press {choose} to change it."),
    "Click to change it, or drag it.": N_("Press {choose} to change it."),
    "Drag along here to see the plate at any moment": N_("{left} and {right} show the plate at any moment"),
    "{piece}: click to lift, drag to move.": N_("{piece}: press {choose} to lift it, or hold {choose} to move it."),
    "Click a cell to lay the piece in hand. Click a piece to lift it, or drag it": N_(
        "{choose} lays the piece in hand, or lifts one. Hold it to move a piece"
    ),
    "Click a target to {act}": N_("Choose a target to {act}"),
    "Click a lit cell to step, or a target to act": N_("Choose a lit cell to step, or a target to act"),
    "Click an automaton to give it orders": N_("Choose an automaton to give it orders"),
    "Click the automaton that is to have the {fitting}.": N_("Choose the automaton that is to have the {fitting}."),
    "Every card can be won by this crew. To move a fitting, click it.": N_(
        "Every card can be won by this crew. To move a fitting, choose it."
    ),
    "Click to watch it.": N_("Press {choose} to watch it."),
}

HELP = {
    "In Darkroom, Until done runs the clock until": N_(
        "In Darkroom, Until done runs the clock until a mineral has done all that it can and gets a flag. Lift done"
        " lifts every piece with a flag.\n"
        "Each run is a phase in the strip on top. {add_phase} plans one without playing it, and {earlier} and {later}"
        " show the plate at any moment."
    ),
    "Each run is a phase in the strip on top. The plus": N_(
        "Each run is a phase in the strip on top. {add_phase} plans another without playing it. While a phase is open,"
        " lay and lift to change its pieces. Its panel ({panels}) sets its length, moves it and deletes it."
    ),
    "Drag along the line under the strip, or press": N_(
        "{earlier} and {later} open the phases, and show the plate at any moment. The panel shows the print after the"
        " last phase, and whether it wins."
    ),
    "Point at a tick to come, or reach it with": N_(
        "Reach a tick to come with {earlier} and {later}, to see the machine as it will be then. On a past tick,"
        " {choose} goes back to it. Redo still leads forward."
    ),
    "In Vigil, the pencil ({pencil}, or a click": N_(
        "In Vigil, the pencil ({pencil}) sketches lays and lifts on any tick. The panel shows the print and the budgets"
        " that would result. On a cell, a number with an arrow down is the tick of a lay, and with an arrow up, of a"
        " lift."
    ),
}
"""Paragraphs of the help, by how they begin."""

GUIDES = {
    "Click the marked cell to lay a crystal.": N_("Move to the marked cell, and press {choose} to lay a crystal."),
    "Hold Space, or the Run button, until the cell is dark.": N_("Hold {run} until the cell is dark."),
    "Rust is climbing to the gate. Click the Hammer, then the spore beside it, and choose Strike.": N_(
        "Rust is climbing to the gate. Press {choose} on the Hammer. Point {stick} at the spore beside it, press"
        " {choose}, and choose Strike."
    ),
    "Marks show what the rust will do next. Press Enter, or click End tick.": N_(
        "Marks show what the rust will do next. Press {tick} to end the tick."
    ),
    "Rust that passes the gate loses the game. With the Hammer selected, click the marked cell to step up to the other"
    " spore.": N_(
        "Rust that passes the gate loses the game. With the Hammer selected, choose the marked cell to step up to the"
        " other spore. {up} and {down} change the ring."
    ),
    "A step and an act fit in one tick: click the spore and Strike it.": N_(
        "A step and an act fit in one tick: choose the spore and Strike it."
    ),
    "End ticks until the hour, on the strip above, and you win. Z undoes any slip.": N_(
        "End ticks until the hour, on the strip above, and you win. {undo} undoes any slip."
    ),
    "Three dots and one crystal, which you can drag. Next change runs the clock just until a cell goes dark.": N_(
        "Three dots and one crystal: hold {choose} on it to move it. Next change ({onward}) runs the clock just until a"
        " cell goes dark."
    ),
    "Rust beside an automaton bites its winding, and the red vent lets in more. If every automaton runs down you lose,"
    " and Z takes it back.": N_(
        "Rust beside an automaton bites its winding, and the red vent lets in more. If every automaton runs down you"
        " lose, and {undo} takes it back."
    ),
    "Rings are joined only by open bridges, and these open one tick in three. Point at a tick above to see them"
    " then.": N_(
        "Rings are joined only by open bridges, and these open one tick in three. {later} shows them in a later tick."
    ),
    "Rust stops when it comes beside an automaton. If an arrow runs through the gate, get in its way, or undo with"
    " Z.": N_(
        "Rust stops when it comes beside an automaton. If an arrow runs through the gate, get in its way, or undo with"
        " {undo}."
    ),
    "Neighbours darken each other. Click each of the four to lift it.": N_(
        "Neighbours darken each other. Press {choose} on each of the four to lift it."
    ),
    "Now the pair. If you are stuck, H gives a hint.": N_("Now the pair. If you are stuck, {hint} gives a hint."),
    "If you are ever stuck, H gives a hint.": N_("If you are ever stuck, {hint} gives a hint."),
    "A Hammer with no winding is seized, and rust ignores it. A running neighbour can Wind it: click the one, then the"
    " other.": N_(
        "A Hammer with no winding is seized, and rust ignores it. A running neighbour can Wind it: choose the one, then"
        " the other."
    ),
    "Click the marked cell to lay the crystal. The Hammer pays 1 winding for each lay.": N_(
        "{other_board} goes to the plate and back. Press {choose} on the marked cell to lay the crystal. The Hammer"
        " pays 1 winding for each lay."
    ),
    "Press Enter to end the tick. One tick darkens the cell under a crystal.": N_(
        "Press {tick} to end the tick. One tick darkens the cell under a crystal."
    ),
    "One tick prints a dot. Click the crystal to lift it, which is free.": N_(
        "One tick prints a dot. Press {choose} on the crystal to lift it, which is free."
    ),
    "The spore is about to bite. Click the Hammer, then the spore, and choose Strike.": N_(
        "The spore is about to bite. On the machine ({other_board}), choose the Hammer, then the spore, and then"
        " Strike."
    ),
    "Rust always makes for the gate of the moment. Z takes back as many ticks as you like.": N_(
        "Rust always makes for the gate of the moment. {undo} takes back as many ticks as you like."
    ),
    "Only ring 1 can pay for a lay. Click the Hammer, then the marked cell.": N_(
        "Only ring 1 can pay for a lay. Choose the Hammer, then the marked cell."
    ),
    "With the Hammer selected, click the creep and choose Smash.": N_(
        "With the Hammer selected, choose the creep and then Smash."
    ),
    "Click the crystal to lift it.": N_("Press {choose} on the crystal to lift it."),
    "Right-click, T or the Turn button turns the piece in your hand.": N_("{turn} turns the piece in your hand."),
    "The rule is a frisket of three cells. To turn it, click it again in the tray, or press T.": N_(
        "The rule is a frisket of three cells. {next_piece} takes it from the tray, and {turn} turns it."
    ),
    "A frisket can be dragged to a new cell whenever the clock is stopped. That costs a lay.": N_(
        "Hold {choose} on a frisket to move it, whenever the clock is stopped. That costs a lay."
    ),
    "Each run is a phase. Click one up here to change it, and the rest are played again.": N_(
        "Each run is a phase. Go back to one with {earlier} to change it, and the rest are played again."
    ),
    "This is a needle. It covers two cells, and throws its light from its points, with little to either side. Turn, or"
    " T, stands it upright.": N_(
        "This is a needle. It covers two cells, and throws its light from its points, with little to either side."
        " {turn} stands it upright."
    ),
}


def said(buttons: Mapping[str, str], text: str, /, **facts: object) -> str:
    """As `_`, but in a controller's words if there are `buttons`."""
    if not buttons:
        return _(text, **facts)
    other = MESSAGES.get(text) or next((each for start, each in HELP.items() if text.startswith(start)), text)
    return _(other, **{**buttons, **facts})


def guide_words(buttons: Mapping[str, str], say: str) -> str:
    """A step of a guide. A player's own stays as it is."""
    return _(GUIDES[say], **buttons) if buttons and say in GUIDES else level_words(say)
