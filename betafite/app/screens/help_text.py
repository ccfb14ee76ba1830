"""The help pages that are only paragraphs. A field is the name of an action, and stands for its key."""

from betafite.text import N_

PHASES = (
    N_(
        "Hold {run} to run the Darkroom clock. Next change ({onward}) runs until a cell comes right. Until done"
        " ({until_done}) runs until a mineral has done all that it can, and never spoils or fades a cell. Lift done"
        " ({lift_done}) lifts every piece that has a flag."
    ),
    N_(
        "Each run is a phase in the strip on top. The plus ({add_phase}) plans another without playing it. Click a"
        " phase, played or planned, to change its pieces or its length, and drag it to change the order."
    ),
    N_(
        "Drag along the line under the strip, or press {earlier} and {later}, to see the plate at any moment. The"
        " panel shows the print after the last phase, and whether it wins."
    ),
    N_(
        "Play next ({tick}) plays one planned phase, and Play all ({play_plan}) the whole plan. A change to a played"
        " phase is a draft until Apply plays the game again from the start, which one undo takes back."
    ),
)
TICKS = (
    N_(
        "The strip on top holds every tick of the game, and scrolls. Each tick has the gate's sector in blue, and its"
        " wave, with the vent under each arrival. A nest with a plus stands for buds."
        " Sectors are Roman numerals, and ticks never are."
    ),
    N_(
        "Point at a tick to come, or reach it with {earlier} and {later}, to see the machine as it will be then. Click"
        " a past tick to go back to it. Redo still leads forward."
    ),
    N_(
        "Skip ahead ({onward}) ends ticks until a wave arrives, a cell comes right, rust comes within reach, or the"
        " next tick would bite, grind, burst, shade, spoil or lose."
    ),
    N_(
        "In Vigil, the pencil ({pencil}, or a click on a tick to come) sketches lays and lifts on any tick. The panel"
        " shows the print and the budgets that would result. On a cell, a number with an arrow down is the tick of a"
        " lay, and with an arrow up, of a lift."
    ),
    N_(
        "Give due ({give_due}) gives this tick's sketches at once. A sketch is only a note: it is for you to hold the"
        " gate, and to have winding for each lay. On open glass it counts this tick's shade, and no later one."
    ),
)
PRINTS = (
    N_(
        "A win develops a print. On the main road, the first three levels that you have not won are open, and medals"
        " open the side roads. Undo has no limit, and each level keeps its own game, which is saved as you play."
    ),
    N_(
        "In each measure, a win earns silver for coming near the par and gold for matching it. Medals add up over"
        " your wins, and your best in each measure is kept, with a replay."
    ),
    N_(
        "A hint ({hint}) begins with a nudge, which is free. Once a move has been shown, a win develops the print but"
        " earns no medal, until you restart."
    ),
)
NIGHT = (
    N_(
        "The Long Night is a chain of fights for one crew. Each hour you take one commission, and a win earns one of"
        " its rewards. Every fight on offer can be won by the crew as it stands. Fittings can be moved between hours,"
        " at your own risk."
    ),
    N_(
        "Undo ({undo}) is free within a tick. To go back further, to restart ({restart}) or to have a hint ({hint})"
        " show a move costs a rewind, and you are always asked first."
    ),
    N_(
        "A lost fight that is not rewound cracks the clock and pays nothing. The third crack ends the night, and the"
        " last hour must be won. Medals in the campaign open more crews, and each dawn opens the next rank."
    ),
    N_("The night of the day and the level of the day are the same for everyone. The calendar opens earlier ones."),
)
REPLAYS = (
    N_(
        "A replay goes at its player's pace, with long pauses cut short. {run} pauses it, {left} and {right} step by"
        " one command, and {up} and {down} change the speed. The slider can be dragged to any point."
    ),
    N_(
        "Play on from here ({tick}) takes over the game where it stands, and undo leads back to the one that you had"
        " saved. A win that follows earns medals only if the replay was of a win of your own."
    ),
    N_("Save clip writes a looping GIF to the clips folder beside your saves."),
    N_("Save print writes a win’s print and scores to the prints folder. Drop that file here to watch the win."),
)
EDITOR = (
    N_(
        "Choose a tool on the left, and click or drag on the board. The tray, the budgets and the machine's clockwork"
        " are on the right. A Vigil has both boards, and {other_board} goes between them."
    ),
    N_(
        "A level is proven once it holds a win. Test play ({tick}) plays it as a player would, and a win there proves"
        " it. Solve ({hint}) has the solver look for one. The card in the corner says what is still wrong."
    ),
    N_("Finish ({fast}) shows the stored wins, tightens the budgets, and says what the level can be won without."),
    N_(
        "Every change can be undone, and a draft is kept as you work. The menu ({cancel}) saves, opens and begins"
        " levels, and sets the title and the lesson."
    ),
)
