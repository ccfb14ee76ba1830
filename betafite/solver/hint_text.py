"""What a hint says, and where it points."""

from collections.abc import Sequence

from betafite.solver.rust_names import rust_fields
from betafite.text import N_, _, ngettext, noun
from components.commands import Act, Command, Lay, Lift, Run, Slew, Step
from components.grid import CELL_INDEX, indices
from components.machine import Place
from components.plate import Piece
from components.position import Automaton, Blight, Position


def way_back(undo: int) -> str:
    return ngettext(
        "Undo the last command, and it can still be won.", "Undo {count} commands, and it can still be won.", undo
    )


def move_text(position: Position, move: Sequence[Command]) -> str:
    match move:
        case [Lift(cell=cell), Lay(piece=piece, cells=cells, unit=int(unit))]:
            text = N_("Move the {piece} from {cell} to {cells}, paid for by the {unit}.")
            return _(text, piece=piece, cell=cell, cells=" ".join(cells), unit=_unit(position, unit).kind)
        case [Lift(cell=cell), Lay(piece=piece, cells=cells)]:
            return _("Move the {piece} from {cell} to {cells}.", piece=piece, cell=cell, cells=" ".join(cells))
        case [Lay(piece=piece, cells=cells, unit=int(unit))]:
            text = N_("Lay the {piece} on {cells}, paid for by the {unit}.")
            return _(text, piece=piece, cells=" ".join(cells), unit=_unit(position, unit).kind)
        case [Lay(piece=piece, cells=cells)]:
            return _("Lay the {piece} on {cells}.", piece=piece, cells=" ".join(cells))
        case [Lift() as lift]:
            return _("Lift the {piece} from {cell}.", piece=_lifted(position, lift).kind, cell=lift.cell)
        case [Run(seconds=seconds)]:
            return _("Run the clock for {seconds} s.", seconds=seconds)
        case [Step(unit=unit, to=to)]:
            return _("Step the {unit} to {place}.", unit=_unit(position, unit).kind, place=Place(*to))
        case [Slew(unit=unit, by=by)] if by > 0:
            return _("Have the {unit} slew its ring clockwise.", unit=_unit(position, unit).kind)
        case [Slew(unit=unit)]:
            return _("Have the {unit} slew its ring anticlockwise.", unit=_unit(position, unit).kind)
        case [Act() as act] if isinstance(position.unit(act.target), Blight):
            text = N_("Have the {unit} use {act} on {letter}, the {rust} at {place}.")
            return _(text, unit=_unit(position, act.unit).kind, act=noun(act.verb), **rust_fields(position, act.target))
        case [Act() as act]:
            actor, target = _unit(position, act.unit), _unit(position, act.target)
            text = N_("Have the {unit} use {act} on the {target} at {place}.")
            return _(text, unit=actor.kind, act=noun(act.verb), target=target.kind, place=target.at)
    return _("End the tick.")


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


def _unit(position: Position, unit_id: int) -> Automaton | Blight:
    unit = position.unit(unit_id)
    assert unit
    return unit
