"""The pictures of the help pages. Each is a tiny level, played by the real systems and drawn by the real stages."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import structs
from PIL import Image, ImageDraw

from betafite.text import N_, _
from components.commands import Command, Lay, Run, Tick
from components.grid import CELL_INDEX, indices, target_of
from components.level import Machine, Plate, Ring, StartingAutomaton, StartingBlight, new_level, tray_keys
from components.tables import TICK_S, AutomatonKind, BlightKind, PieceKind
from ecs.forecast import Forecaster
from ecs.game import Game
from render.export import LevelPicture
from render.font.lines import draw_label
from render.stage.marks import MachineMarks
from render.ui import Column, theme

PLUS = ("d5", "d4", "c5", "e5", "d6")
BLOCK = (*PLUS, "c4", "e4", "c6", "e6")
TEE = ("d5", "d4", "c5", "d6")
CRYSTAL = Lay(PieceKind.CRYSTAL, ("d5",))

CROSS = ("d5", "c4", "e4", "c6", "e6")
SQUARE = tuple(f"{column}{row}" for column in "bcdef" for row in range(3, 8))


class Example(NamedTuple):
    dark: Sequence[str]
    """The cells that must go dark."""
    commands: Sequence[Command]
    old: Sequence[str] = ()
    flaws: tuple[str, ...] = ()


Examples = Mapping[str, Example]
"""By their captions."""
EXPOSURE_EXAMPLES: Examples = {
    N_("A dot in 3 s"): Example(PLUS[:1], (CRYSTAL, Run(3))),
    N_("A plus in 12 s"): Example(PLUS, (CRYSTAL, Run(12))),
    N_("A block in 48 s"): Example(BLOCK, (CRYSTAL, Run(48))),
}
FRISKET_EXAMPLES: Examples = {
    N_("Hatched cells must go dark"): Example(TEE, ()),
    N_("Uncovered, one is spoiled"): Example(TEE, (CRYSTAL, Run(12))),
    N_("A pip keeps it clear"): Example(TEE, (CRYSTAL, Lay(PieceKind.PIP, ("e5",)), Run(12))),
}
MINERAL_EXAMPLES: Examples = {
    N_("A prism, in 12 s"): Example(CROSS, (Lay(PieceKind.PRISM, ("d5",)), Run(12))),
    N_("A needle, in 12 s"): Example(("c5", "d5", "e5", "f5"), (Lay(PieceKind.NEEDLE, ("d5", "e5")), Run(12))),
    N_("Salt, in 12 s"): Example(
        [cell for cell in SQUARE if cell not in PLUS], (Lay(PieceKind.SALT, ("d5",)), Run(12)), old=SQUARE
    ),
    N_("A flaw"): Example(PLUS, (), flaws=("d5",)),
}
VIGIL_EXAMPLES: Examples = {
    N_("A dot in 1 tick"): Example(PLUS[:1], (CRYSTAL, Run(TICK_S))),
    N_("A plus in 4 ticks"): Example(PLUS, (CRYSTAL, Run(4 * TICK_S))),
    N_("A block in 16 ticks"): Example(BLOCK, (CRYSTAL, Run(16 * TICK_S))),
}

MACHINE = Machine(
    rings=(Ring((12,), bridge_step=1), Ring((3, 6, 9), turn=1, turn_every=2)),
    vents=(2, 7, 10),
    spawn_every=1,
    cap=4,
    waves=((BlightKind.SPORE,),),
    automata=(StartingAutomaton(AutomatonKind.HAMMER, (1, 5)), StartingAutomaton(AutomatonKind.LANCER, (1, 1), 0)),
    blight=(StartingBlight(BlightKind.CREEP, (1, 4)), StartingBlight(BlightKind.CANKER, (2, 8))),
    hour=8,
)

# What each label points at, its side of the picture, and how far down it stands.
LABELS = {
    N_("the gate"): ((0.5, 12), -1, 0.1),
    N_("a vent"): ((2.65, 9.65), -1, 0.3),
    N_("an open bridge"): ((1.5, 9), -1, 0.5),
    N_("rust, and its letter"): ((2, 8), -1, 0.8),
    N_("a seized automaton"): ((1, 1), 1, 0.1),
    N_("about to arrive"): ((2.75, 2.35), 1, 0.3),
    N_("about to bite"): ((1, 4), 1, 0.6),
    N_("its winding, and the cost"): ((1.3, 5), 1, 0.85),
}


def plate_pictures(column: Column, examples: Examples) -> None:
    ui, line = column.ui, column.ui.line_height(theme.SMALL)
    side = max(8, min(ui.px(690) // len(examples), int(column.width)))
    least = ui.em(190) if ui.cramped else column.width / len(examples) - ui.px(9)
    cells = column.grid(len(examples), least, side + line + ui.px(8), ui.px(8))
    for (caption, example), rect in zip(examples.items(), cells, strict=True):
        under, picture = rect.cut_bottom(line)
        ui.picture((caption, side), partial(_draw_plate, example, side), *picture.centre)
        ui.text(_(caption), under, theme.SMALL, theme.MUTED, "centre")


def machine_picture(column: Column) -> None:
    ui, labels = column.ui, tuple(map(_, LABELS))
    size = max(8, min(ui.px(900), int(column.width))), ui.px(328)
    ui.picture((labels, size), partial(_draw_machine, *size), *column.row(size[1], ui.px(10)).centre)


def vigil_picture(column: Column) -> None:
    caption = _("The Hammer has paid for a crystal, and must now hold the gate while the plus goes dark")
    _captioned(column, _draw_vigil, 520, 180, caption)


def open_glass_picture(column: Column) -> None:
    caption = _("The crystal in wedge VIII burns the canker in sector VIII, and the creep at 1·IV shades wedge IV")
    _captioned(column, _draw_open_glass, 800, 300, caption)


def _captioned(
    column: Column, draw: Callable[[tuple[int, int]], Image.Image], width: int, height: int, caption: str
) -> None:
    ui = column.ui
    size = max(8, min(ui.px(width), int(column.width))), ui.px(height)
    ui.picture((draw, size), partial(draw, size), *column.row(size[1], ui.px(4)).centre)
    column.text(caption, theme.SMALL, theme.MUTED, "centre")
    column.gap(8)


def _draw_open_glass(size: tuple[int, int]) -> Image.Image:
    plate = Plate(target=target_of(indices(("b7", "f7"))), crystals=1, night=30, dose=30, lays=2, open=True)
    game = Game(new_level("help", plate=plate, machine=structs.replace(MACHINE, hour=None)))
    game.apply(Lay(PieceKind.CRYSTAL, ("b7",), unit=1))
    with LevelPicture(game.level, size) as picture:
        assert picture.machine
        picture.show(game.position)
        picture.machine.mark(MachineMarks(Forecaster(game.level)(game.position)))
        return picture.image()


def _draw_vigil(size: tuple[int, int]) -> Image.Image:
    plate = Plate(target=target_of(indices(PLUS)), crystals=1, night=30, dose=30, lays=1)
    game = Game(new_level("help", plate=plate, machine=structs.replace(MACHINE, hour=None)))
    for command in (Lay(PieceKind.CRYSTAL, CRYSTAL.cells, unit=1), Tick()):
        game.apply(command)
    with LevelPicture(game.level, size) as picture:
        picture.show(game.position)
        return picture.image()


def _draw_plate(example: Example, side: int) -> Image.Image:
    """The five by five cells round d5."""
    target, old = target_of(indices(example.dark)), target_of(indices(example.old)) if example.old else ""
    tray = tray_keys(dict.fromkeys(PieceKind, 1))
    plate = Plate(target=target, old=old, flaws=example.flaws, night=60, dose=60, lays=2, **tray)
    game = Game(new_level("help", plate=plate))
    for command in example.commands:
        game.apply(command)
    with LevelPicture(game.level, (side * 2, side * 5 // 2)) as picture:
        assert picture.plate
        picture.show(game.position)
        first, last = (picture.plate.locate(CELL_INDEX[corner]) for corner in ("b3", "f7"))
        box = first.x, first.y, last.right, last.bottom
        return picture.image().resize((side, side), Image.Resampling.LANCZOS, box)


def _draw_machine(width: int, height: int) -> Image.Image:
    level = new_level("help", machine=MACHINE)
    position = Game(level).position
    with LevelPicture(level, (width, height)) as picture:
        assert picture.machine
        picture.show(position)
        picture.machine.mark(MachineMarks(Forecaster(level)(position)))
        image = picture.image()
        pen, pixels, ink = ImageDraw.Draw(image), max(8, height // 21), "#efe6d3"
        for text, (place, side, share) in LABELS.items():
            x, y = width / 2 + side * min(height * 0.66, width * 0.3), height * share
            pen.line([(x - side * pixels * 0.3, y), picture.machine.locate(place, 0.1)], ink, max(1, pixels // 12))
            draw_label(image, _(text), x, y, pixels, ink, leftward=side < 0)
        return image
