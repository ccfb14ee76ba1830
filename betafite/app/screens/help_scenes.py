"""The pictures of the help pages. Each is a tiny level, played by the real systems and drawn by the real stage."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from components.commands import Command, Lay, Run
from components.grid import CELL_INDEX, indices, target_of
from components.level import FORMAT, Level, Machine, Plate, Ring, StartingAutomaton, StartingBlight
from components.tables import AutomatonKind, BlightKind, PieceKind
from ecs.forecast import Forecaster
from ecs.game import Game
from render.export import LevelPicture
from render.font import typeface
from render.stage.marks import MachineMarks

PLUS = ("d5", "d4", "c5", "e5", "d6")
BLOCK = (*PLUS, "c4", "e4", "c6", "e6")
CRYSTAL = Lay(PieceKind.CRYSTAL, ("d5",))
PIP = Lay(PieceKind.PIP, ("e5",))

# The cells that must go dark, and the commands that are played.
PLATE_SCENES: dict[str, tuple[Sequence[str], Sequence[Command]]] = {
    "A dot in 3 s": (PLUS[:1], (CRYSTAL, Run(3))),
    "A plus in 12 s": (PLUS, (CRYSTAL, Run(12))),
    "A block in 48 s": (BLOCK, (CRYSTAL, Run(48))),
    "Hatched cells must go dark": (("d5", "d4", "c5", "d6"), ()),
    "Unmasked, one is spoiled": (("d5", "d4", "c5", "d6"), (CRYSTAL, Run(12))),
    "A pip keeps it clear": (("d5", "d4", "c5", "d6"), (CRYSTAL, PIP, Run(12))),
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
    "the gate": ((0.5, 12), -1, 0.1),
    "a vent": ((2, 10), -1, 0.3),
    "an open bridge": ((1.5, 9), -1, 0.5),
    "rust, and its path": ((2, 8), -1, 0.8),
    "a seized automaton": ((1, 1), 1, 0.1),
    "about to arrive": ((2, 2), 1, 0.3),
    "about to bite": ((1, 4), 1, 0.6),
    "winding, in gold": ((1.3, 5), 1, 0.85),
}
LABEL_INK = "#efe6d3"


def plate_scene(name: str, side: int) -> Image.Image:
    """The five by five cells round d5."""
    dark, commands = PLATE_SCENES[name]
    plate = Plate(target=target_of(indices(dark)), crystals=1, friskets={PieceKind.PIP: 1}, night=60, dose=60, lays=2)
    game = Game(Level(format=FORMAT, title=name, plate=plate))
    for command in commands:
        game.apply(command)
    with LevelPicture(game.level, (side * 2, side * 5 // 2)) as picture:
        assert picture.plate
        picture.show(game.position)
        first, last = (picture.plate.locate(CELL_INDEX[corner]) for corner in ("b3", "f7"))
        return picture.image().resize(
            (side, side), Image.Resampling.LANCZOS, (first.x, first.y, last.right, last.bottom)
        )


def machine_scene(width: int, height: int) -> Image.Image:
    level = Level(format=FORMAT, title="The machine", machine=MACHINE)
    position = Game(level).position
    with LevelPicture(level, (width, height)) as picture:
        assert picture.machine
        picture.show(position)
        picture.machine.mark(MachineMarks(Forecaster(level)(position)))
        image = picture.image()
        pen, pixels = ImageDraw.Draw(image), max(8, height // 21)
        for label, (place, side, share) in LABELS.items():
            x, y = width / 2 + side * min(height * 0.66, width * 0.3), height * share
            pen.line(
                [(x - side * pixels * 0.3, y), picture.machine.locate(place, 0.1)], LABEL_INK, max(1, pixels // 12)
            )
            anchor = "lm" if side > 0 else "rm"
            pen.text((x, y), label, LABEL_INK, typeface(pixels, bold=True), anchor, stroke_width=2, stroke_fill="black")
        return image
