"""What a hint says, and where it points."""

from collections.abc import Sequence

from betafite.text.english import way_round, whereabouts
from components.commands import Act, Command, Lay, Lift, Run, Slew, Step
from components.grid import CELL_INDEX, indices
from components.machine import Place
from components.plate import Piece
from components.position import Automaton, Blight, Position
from components.tables import COLUMNS, ROWS, PieceKind

NO_WAY_BACK = "No position of this game is known to be winnable."
REGIONS = (
    ("top left", "top", "top right"),
    ("left", "middle", "right"),
    ("bottom left", "bottom", "bottom right"),
)


def way_back(undo: int) -> str:
    how_far = "the last command" if undo == 1 else f"{undo} commands"
    return f"Undo {how_far}, and it can still be won."


def nudge(position: Position, move: Sequence[Command]) -> str:
    """Names the piece or the part of the plate to think about, and not what to do with it."""
    match move[0]:
        case Lay(piece=PieceKind.CRYSTAL) as lay:
            return f"The {_region(indices(lay.cells)[0])} of the picture wants light."
        case Lay() as lay:
            return f"Something in the {_region(indices(lay.cells)[0])} of the plate needs shade before time moves."
        case Lift() as lift:
            piece = _lifted(position, lift)
            return f"A piece in the {_region(piece.cells[0])} of the plate has done its work there."
        case Run():
            return "The plate is set well. What does it still need?"
        case Step(unit=unit):
            return f"Is the {_name(position, unit)} where it will be needed?"
        case Slew(unit=unit):
            return f"The {_name(position, unit)} can move more than itself."
        case Act(unit=unit, target=target) if isinstance(position.unit(target), Blight):
            return f"Look at what the {_name(position, unit)} can reach."
        case Act(unit=unit):
            return f"The {_name(position, unit)} could spare some winding."
    return "Read the forecast: does anything more need an order?"


def move_text(position: Position, move: Sequence[Command]) -> str:
    match move:
        case [Lift() as lift, Lay() as lay]:
            return f"Move the {lay.piece} from {lift.cell} to {_laid(position, lay)}."
        case [Lay() as lay]:
            return f"Lay the {lay.piece} on {_laid(position, lay)}."
        case [Lift() as lift]:
            return f"Lift the {_lifted(position, lift).kind} from {lift.cell}."
        case [Run(seconds=seconds)]:
            return f"Run the clock for {seconds:.1f} s."
        case [Step(unit=unit, to=to)]:
            return f"Step the {_name(position, unit)} to {whereabouts(to)}."
        case [Slew(unit=unit, by=by)]:
            return f"Have the {_name(position, unit)} slew its ring {way_round(by)}."
        case [Act(unit=unit, target=target) as act]:
            whom = f"the {_name(position, target)} at {whereabouts(_unit(position, target).at)}"
            return f"Have the {_name(position, unit)} {act.verb} {whom}."
    return "End the tick."


def cells_of(position: Position, move: Sequence[Command]) -> tuple[int, ...]:
    """The cells of the piece lifted, and then of the piece laid."""
    lifted = [cell for each in move if isinstance(each, Lift) for cell in _lifted(position, each).cells]
    return (*lifted, *(cell for each in move if isinstance(each, Lay) for cell in indices(each.cells)))


def places_of(position: Position, move: Sequence[Command]) -> tuple[Place, ...]:
    """The place of the automaton that is given the order, and then of its goal or its target."""
    match move[-1]:
        case Step(unit=unit, to=to):
            return _unit(position, unit).at, Place(*to)
        case Act(unit=unit, target=target):
            return _unit(position, unit).at, _unit(position, target).at
        case Slew(unit=unit) | Lay(unit=int(unit)):
            return (_unit(position, unit).at,)
    return ()


def _lifted(position: Position, lift: Lift) -> Piece:
    piece = position.piece_at(CELL_INDEX[lift.cell])
    assert piece
    return piece


def _laid(position: Position, lay: Lay) -> str:
    return " ".join(lay.cells) + (f", paid for by the {_name(position, lay.unit)}" if lay.unit else "")


def _unit(position: Position, unit_id: int) -> Automaton | Blight:
    unit = position.unit(unit_id)
    assert unit
    return unit


def _name(position: Position, unit_id: int) -> str:
    unit = _unit(position, unit_id)
    return unit.kind if isinstance(unit, Blight) else unit.kind.capitalize()


def _region(cell: int) -> str:
    row, column = divmod(cell, COLUMNS)
    return REGIONS[int((row + 0.5) * 3 / ROWS)][int((column + 0.5) * 3 / COLUMNS)]
