"""The steps of a `guide` note, and what their keys may hold."""

import msgspec

from components.commands import Act, Command, Lay, Lift, Run, Step, Tick
from components.grid import CELL_INDEX
from components.level import Level
from components.position import Position
from components.tables import ACTS, SHAPES

Point = str | tuple[int, int]

CLOCK_VERBS = (Run.verb, Tick.verb)
VERBS = (Lay.verb, Lift.verb, Step.verb, *CLOCK_VERBS, *ACTS)
CLOCK_BUTTONS = ("run", "onward", "tick")
TOOLS = ("undo", "redo", "restart", "hint", "help")
PLATE_PANELS = ("budgets", "phases")
MACHINE_PANELS = ("roster", "timeline", "end", "cap")


class GuideStep(msgspec.Struct, frozen=True):
    """One sentence of a guide."""

    say: str
    point: Point | None = None
    """A cell, a place, or the name of a control."""
    until: str | None = None
    """The verb that ends this step."""

    def ends_with(self, command: Command, before: Position) -> bool:
        """Whether a command has this step's verb, and is given on whatever cell, piece or place it points at."""
        if command.verb != self.until:
            return False
        point = self.point
        match command:
            case Lay() if point in CELL_INDEX:
                return point in command.cells
            case Lay() if point in SHAPES:
                return point == command.piece
            case Lift() if isinstance(point, str) and (point in CELL_INDEX or point in SHAPES):
                piece = before.piece_at(CELL_INDEX[command.cell])
                return piece is not None and (point == piece.kind or CELL_INDEX.get(point) in piece.cells)
            case Step() | Act() if isinstance(point, tuple):
                unit = before.unit_at(point)
                if unit is None:
                    return isinstance(command, Step) and tuple(command.to) == point
                return unit.id == command.unit or (isinstance(command, Act) and unit.id == command.target)
        return True

    def is_met_by(self, lay: Lay) -> bool:
        """Whether it asks for a piece on a cell that this lay covers."""
        return self.until == Lay.verb and self.point in lay.cells

    @property
    def is_remark(self) -> bool:
        """Whether it tells of something, and asks for no move. That is judged by its keys, and not by its words."""
        if self.point in CELL_INDEX or self.point in CLOCK_BUTTONS:
            return False
        if self.point in (*TOOLS, *PLATE_PANELS, *MACHINE_PANELS, *ACTS):
            return True
        return self.until in (None, *CLOCK_VERBS) or (self.until == Lift.verb and self.point in SHAPES)


def guide_of(level: Level) -> list[GuideStep]:
    """Notes may hold anything, so a `guide` of another shape is simply not one. It stops at a step that can't end."""
    try:
        steps = msgspec.convert(level.notes.get("guide", []), list[GuideStep])
    except msgspec.ValidationError:
        return []
    for index, step in enumerate(steps):
        if step.until not in VERBS:
            return [*steps[:index], GuideStep(step.say, step.point)]
    return steps
