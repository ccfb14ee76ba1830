"""The help's pages on the marks of the machine. Each picture is cut from a small fight, drawn by the real stage."""

from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image

from betafite.app.app import App
from betafite.text import N_, _
from components.level import Machine, Ring, StartingAutomaton, StartingBlight, new_level
from components.tables import AutomatonKind, BlightKind
from ecs.forecast import Forecaster
from ecs.game import Game
from render.export import LevelPicture
from render.stage.marks import MachineMarks
from render.ui import Column, theme

FIGHT = Machine(
    rings=(Ring((6,), 1), Ring((2,), -1, 2), Ring((12,), turn=1), Ring((9,), bridge_every=2, bridge_first=2)),
    vents=(6,),
    spawn_every=1,
    cap=9,
    waves=((BlightKind.SPORE,),),
    automata=(StartingAutomaton(AutomatonKind.HAMMER, (1, 12)), StartingAutomaton(AutomatonKind.PAWL, (2, 5), 0)),
    blight=(
        StartingBlight(BlightKind.CREEP, (1, 11)),
        StartingBlight(BlightKind.CANKER, (2, 4)),
        StartingBlight(BlightKind.SPORE, (2, 7)),
        StartingBlight(BlightKind.CREEP, (2, 8)),
    ),
    hour=8,
)
HAZARDS = Machine(
    rings=(Ring((12,)), Ring((3, 9)), Ring((6,))),
    vents=(6,),
    spawn_every=1,
    cap=9,
    waves=((),),
    grinders=((2, 12), (2, 6)),
    automata=(StartingAutomaton(AutomatonKind.HAMMER, (1, 3)), StartingAutomaton(AutomatonKind.PAWL, (2, 5))),
    blight=(
        StartingBlight(BlightKind.CANKER, (2, 12)),
        StartingBlight(BlightKind.GALL, (2, 3)),
        StartingBlight(BlightKind.BLISTER, (2, 6)),
        StartingBlight(BlightKind.NEST, (2, 9)),
    ),
    hour=8,
)
PICTURE = 200, 118
"""In pixels at 1280×720."""


class MarkExample(NamedTuple):
    middle: tuple[float, float]
    """The ring and sector in the middle of its picture."""
    cells_wide: float
    text: str


EXAMPLES = (
    MarkExample(
        (2.5, 12),
        3.4,
        N_(
            "A cell is named by its ring, counted from the hub, and its sector, as on a clock: 3·XII. An open bridge is"
            " gold, bears its sector, and belongs to the ring outside it: this is ring 3’s."
        ),
    ),
    MarkExample(
        (0.5, 6.3),
        3.4,
        N_(
            "The gate is ring 1’s bridge, and is green. If rust will pass it, the hub turns red and holds its disc. The"
            " other marks then show what the rest will do if you destroy it."
        ),
    ),
    MarkExample(
        (1.95, 6.95),
        4.4,
        N_(
            "Each rust has a letter. The orange disc with that letter is where it will stand after the tick, ring turns"
            " included. On a cell that is taken now, the disc is at the edge, and points in."
        ),
    ),
    MarkExample(
        (2, 4.1),
        3.4,
        N_("A white letter, as here, means that the rust will move. One that will stay wears its own disc instead."),
    ),
    MarkExample(
        (1, 11.5),
        3.4,
        N_(
            "A red arrow is a bite. The automaton’s gauge shows what all its bites cost, and adds “!” if it will seize."
        ),
    ),
    MarkExample(
        (1.5, 1.5),
        3.8,
        N_(
            "A dashed outline is not open yet: a bridge comes there next tick, or in as many ticks as it says. A small"
            " arrow shows which way its wheel steps."
        ),
    ),
    MarkExample(
        (3.3, 5.5), 3.4, N_("Chevrons show that a ring will turn and carry its pieces: one sector for each chevron.")
    ),
    MarkExample((4.5, 6.1), 3.4, N_("Rust in a dashed circle on the rim is about to come out of that vent.")),
)
HAZARD_EXAMPLES = (
    MarkExample(
        (2, 12),
        3.4,
        N_(
            "A grinder never turns with its ring. As a tick ends, whatever is on it loses 2: crust, or winding. Rust"
            " does not avoid it. The green figure is the crust that rust will lose."
        ),
    ),
    MarkExample(
        (2, 5.5),
        3.8,
        N_(
            "Rust with a cross will be destroyed. When a blister is, by any cause, it bursts: each piece beside it"
            " loses 2, and one burst may set off another."
        ),
    ),
    MarkExample(
        (1.5, 3),
        3.4,
        N_("Two curved arrows are a barge: after its bite, the gall changes places with the automaton."),
    ),
    MarkExample(
        (1.5, 9),
        3.4,
        N_("A nest buds whenever a wave is due, even an empty one. The bud is shown on the cell that it will take."),
    ),
)


def hazards_page(column: Column) -> None:
    _examples(column, HAZARDS, HAZARD_EXAMPLES)
    column.text(
        _(
            "Beams, grinders and bursts come before the rust moves. They are no bites or blows, so no plating or shell"
            " lessens them, and an automaton that they hurt does not rest."
        )
    )
    column.gap(7)
    column.text(
        _(
            "Where the goal is to destroy all rust, the hour is a deadline. You win by ending a tick with none on the"
            " machine, new arrivals included, and lose when the hour strikes."
        )
    )


def marks_page(app: App, column: Column) -> None:
    _examples(column, FIGHT, EXAMPLES)
    text = _(
        "Point at rust for its path, its place in the order and its reason, or hold {show_all} for every path."
        " {plan_view} looks straight down. Both have a button beside the machine.",
        show_all=app.key_for("show_all"),
        plan_view=app.key_for("plan_view"),
    )
    column.text(text, theme.SMALL)


def _examples(column: Column, fight: Machine, examples: tuple[MarkExample, ...]) -> None:
    ui = column.ui
    size, gap = (ui.px(PICTURE[0]), ui.px(PICTURE[1])), ui.px(10)
    across = max(1, int(column.width // (size[0] + ui.em(230))))
    width = (column.width + gap) / across - gap
    for first in range(0, len(examples), across):
        top = column.y
        for index, example in enumerate(examples[first : first + across]):
            left = column.x + index * (width + gap)
            draw = partial(_cut_out, fight, examples, example, size)
            ui.picture((example, size), draw, left + size[0] / 2, top + size[1] / 2)
            words = Column(ui, left + size[0] + gap, top, max(1, width - size[0] - gap))
            words.text(_(example.text), theme.TextStyle(14))
            column.y = max(column.y, words.y, top + size[1])
        column.gap(6)


def _cut_out(
    fight: Machine, examples: tuple[MarkExample, ...], example: MarkExample, size: tuple[int, int]
) -> Image.Image:
    image, middles, cell = _fight(fight, examples, min(size[0] * 6, 2400))
    (x, y), reach = middles[example], example.cells_wide * cell / 2
    up = reach * size[1] / size[0]
    return image.crop((x - reach, y - up, x + reach, y + up)).resize(size, Image.Resampling.LANCZOS)


@lru_cache(maxsize=1)
def _fight(
    fight: Machine, examples: tuple[MarkExample, ...], side: int
) -> tuple[Image.Image, dict[MarkExample, tuple[float, float]], float]:
    """The whole picture, the middle of each example in it, and the width of a cell."""
    level = new_level("help", machine=fight)
    position = Game(level).position
    with LevelPicture(level, (side, side * 11 // 10)) as picture:
        stage = picture.machine
        assert stage
        picture.show(position)
        stage.mark(MachineMarks(Forecaster(level)(position)))
        return picture.image(), {each: stage.locate(each.middle) for each in examples}, stage.cell_pixels
