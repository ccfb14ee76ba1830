"""Which pieces on a Darkroom plate have done all that they can, and how long the clock must run until one has."""

from typing import NamedTuple

from betafite.app.hud.descriptions import of_losses
from betafite.app.play.command_sender import CommandSender, CommandSink
from betafite.text import N_, _
from components.commands import Lift, run_of
from components.grid import CELL_NAMES
from components.level import Plate
from components.plate import Piece
from components.position import Position
from components.tables import PieceKind
from systems.cells import reads_right
from systems.exposure import kernel, light_of, rates
from systems.plate_countdowns import steps_of_night, steps_to_change, waits

WOULD_SPOIL = N_("{cells} would spoil next: lift a piece, or lay a frisket")
WOULD_FADE = N_("{cells} would fade next: lift the salt, or lay a frisket")


class Changes(NamedTuple):
    """The steps until each cell changes, as the pieces lie."""

    gains: dict[int, int]
    """The cells that come to read right: they go dark, or salt mends them."""
    losses: dict[int, int]
    """The cells that cease to: they spoil, or salt fades them."""
    in_time: dict[int, int]
    """The gains that come before the night ends. They are the ones that show a countdown."""

    @property
    def lost_next(self) -> set[int]:
        return {cell for cell, wait in self.losses.items() if wait == 1}


def changes(plate: Plate, position: Position) -> Changes:
    wanted, night, found = plate.wanted, steps_of_night(position.ledger, plate.budget), waits(plate, position)
    losses = {cell: wait for cell, wait in found.items() if reads_right(wanted[cell], position.exposure[cell])}
    gains = {cell: wait for cell, wait in found.items() if cell not in losses}
    return Changes(gains, losses, {cell: wait for cell, wait in gains.items() if wait <= night})


def done_pieces(plate: Plate, position: Position) -> list[Piece]:
    """Minerals with no cell left to put right in time, or about to put one wrong, and friskets of no more use.

    A mineral that guards a cell against a working one stays. So does a frisket beside a cell that is still to be put
    right, since to lay it again would cost a lay.
    """
    if position.ended:
        return []
    coming, wanted = changes(plate, position), plate.wanted
    harmless = [
        each for each in position.minerals if not coming.lost_next & (light_of(each).keys() - _helps(plate, each))
    ]
    working = frozenset(each for each in harmless if _helps(plate, each) & coming.in_time.keys())
    threatened = _threatened(plate, position, working, max(coming.in_time.values(), default=0))
    staying = working.union(each for each in harmless if _helps(plate, each) & threatened)
    wrong = (cell for cell, units in enumerate(position.exposure) if not reads_right(wanted[cell], units))
    unfinished = (cell for cell in wrong if wanted[cell] or plate.tray.get(PieceKind.SALT))
    to_be_reached = set(rates(staying)).union(*map(kernel, unfinished))
    return [
        piece
        for piece in position.pieces
        if (piece not in staying if piece in position.minerals else to_be_reached.isdisjoint(piece.cells))
    ]


def steps_until_done(sender: CommandSender, plate: Plate, position: Position) -> int:
    """If the night or the dose would run out first, the steps to the last cell that comes right in time. 0 if none."""
    coming = changes(plate, position)
    if position.ended or not coming.in_time:
        return 0
    each = [max((coming.in_time.get(cell, 0) for cell in _helps(plate, each)), default=0) for each in position.minerals]
    first = min([*filter(None, each), *(wait - 1 for wait in coming.losses.values())])
    for steps in sorted({first, *coming.in_time.values()}, reverse=True):
        if 0 < steps <= first:
            after = sender.forecast(run_of(steps), position=position).before
            if after.won or not after.ended:
                return steps
    return 0


def why_no_run(plate: Plate, position: Position) -> str:
    """For a game in play in which `steps_until_done` is 0."""
    coming = changes(plate, position)
    if position.minerals and coming.lost_next:
        spoiling = {cell for cell in coming.lost_next if not plate.wanted[cell]}
        return of_losses(spoiling or coming.lost_next, position, WOULD_SPOIL, WOULD_FADE)
    if position.minerals and not coming.gains:
        return _("Every mineral has done all that it can here")
    return why_no_change(plate, position)


def why_no_change(plate: Plate, position: Position) -> str:
    if not position.minerals:
        return _("Nothing is changing: lay a {piece} first", piece=next(iter(plate.tray), PieceKind.CRYSTAL))
    if position.minerals != position.shining:
        return _("No cell goes dark, or is mended, before the night or the dose runs out")
    return _("No cell goes dark from here before the night or the dose runs out")


def lift_done(sender: CommandSender, plate: Plate, sink: CommandSink) -> None:
    if pieces := done_pieces(plate, sink.position):
        sink.give(*(Lift(CELL_NAMES[piece.cells[0]]) for piece in pieces))
    else:
        sender.complain(_("No piece is done yet"))


def _helps(plate: Plate, mineral: Piece) -> set[int]:
    """The cells that it moves the way that they must go."""
    wanted = plate.wanted
    return {cell for cell, rate in light_of(mineral).items() if (rate > 0) == wanted[cell]}


def _threatened(plate: Plate, position: Position, minerals: frozenset[Piece], steps: int) -> set[int]:
    """The cells that read right, and that these minerals alone would put wrong within so many steps."""
    wanted, units, masked = plate.wanted, position.exposure, position.masked
    lit = ((cell, rate) for cell, rate in rates(minerals).items() if cell not in masked)
    flips = ((cell, steps_to_change(wanted[cell], units[cell], rate)) for cell, rate in lit)
    return {cell for cell, wait in flips if wait and wait <= steps and reads_right(wanted[cell], units[cell])}
