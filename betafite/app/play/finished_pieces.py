"""Which pieces on a Darkroom plate have done all that they can, and how long the clock must run until one has."""

from betafite.app.hud.descriptions import cells_listed
from betafite.app.play.command_sender import CommandSender, CommandSink
from betafite.text import _
from components.commands import Lift, run_of
from components.grid import CELL_NAMES
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.tables import PieceKind
from systems.cells import reads_right
from systems.exposure import rates
from systems.plate_countdowns import steps_of_night, waits


def _reach(*cells: int) -> set[int]:
    """The cells that crystals on these would light."""
    return set(rates(frozenset(Piece(PieceKind.CRYSTAL, (cell,)) for cell in cells)))


def changes(plate: Plate, position: Position, dark: bool) -> dict[int, int]:
    """The steps until each cell that must go dark does so, or each that must stay clear spoils."""
    wanted = plate.wanted
    return {cell: wait for cell, wait in waits(plate, position).items() if wanted[cell] == dark}


def _in_time(plate: Plate, position: Position) -> dict[int, int]:
    """The cells that go dark before the night ends, as things lie. They are the ones that show a countdown."""
    night = steps_of_night(position.ledger, plate.budget)
    return {cell: wait for cell, wait in changes(plate, position, dark=True).items() if wait <= night}


def about_to_spoil(plate: Plate, position: Position) -> set[int]:
    return {cell for cell, wait in changes(plate, position, dark=False).items() if wait == 1}


def done_pieces(plate: Plate, position: Position) -> list[Piece]:
    """Crystals with nothing left to darken in time, or about to spoil a cell, and friskets of no more use.

    A frisket beside a cell that still wants light stays, since to lay it again would cost a lay.
    """
    if position.ended:
        return []
    darkening, spoiling = _in_time(plate, position).keys(), about_to_spoil(plate, position)
    working = {cell for cell in position.crystals if _reach(cell) & darkening and not _reach(cell) & spoiling}
    unfinished = (
        cell for cell, dark in enumerate(plate.wanted) if dark and not reads_right(dark, position.exposure[cell])
    )
    to_be_lit = _reach(*working, *unfinished)
    return [
        piece
        for piece in position.pieces
        if (working if piece.kind is PieceKind.CRYSTAL else to_be_lit).isdisjoint(piece.cells)
    ]


def steps_until_done(sender: CommandSender, plate: Plate, position: Position) -> int:
    """If the night or the dose would run out first, the steps to the last cell that goes dark in time. 0 if none."""
    darkening = _in_time(plate, position)
    if position.ended or not darkening:
        return 0
    each = [max(darkening.get(cell, 0) for cell in _reach(crystal)) for crystal in position.crystals]
    first = min([*filter(None, each), *(wait - 1 for wait in changes(plate, position, dark=False).values())])
    for steps in sorted({first, *darkening.values()}, reverse=True):
        if 0 < steps <= first:
            after = sender.forecast(run_of(steps), position=position).before
            if after.won or not after.ended:
                return steps
    return 0


def why_no_run(plate: Plate, position: Position) -> str:
    """For a game in play in which `steps_until_done` is 0."""
    if not position.crystals:
        return _("Nothing is changing: lay a crystal first")
    if cells := about_to_spoil(plate, position):
        return _("{cells} would spoil next: lift a crystal, or lay a frisket", cells=cells_listed(cells))
    if not changes(plate, position, dark=True):
        return _("Every crystal has done all that it can here")
    return _("No cell goes dark from here before the night or the dose runs out")


def lift_done(sender: CommandSender, plate: Plate, sink: CommandSink) -> None:
    if pieces := done_pieces(plate, sink.position):
        sink.give(*(Lift(CELL_NAMES[piece.cells[0]]) for piece in pieces))
    else:
        sender.complain(_("No piece is done yet"))
