"""What a lay, a lift or a wait has to do with beams and shade."""

from collections.abc import Sequence
from itertools import takewhile

from betafite.solver.nudges.trace import TracedMove
from betafite.solver.rust_names import rust_fields
from betafite.text import N_, _
from components.events import Beamed, Laid, Shaded
from components.level import Plate
from components.plate import Piece
from components.tables import CLEAR, DARK, NUMERALS, TICK_MS, WEDGES
from systems.exposure import light_of, rates

Moves = Sequence[TracedMove]

FINISHES = N_("Light burns rust: a beam can finish {letter}, the {rust} at {place}, in this tick.")
BURNS = N_("Light burns rust: a beam can take crust off {letter}, the {rust} at {place}, in this tick.")
MASKS = N_("Rust on ring 1 casts shade, and shade acts as a frisket. At {sector} it can keep clear what would spoil.")
SHADES = N_(
    "Rust shades the wedge at {sector} in this tick, and nothing prints there. What lies there must lie longer."
)
STEERS = N_(
    "Rust shades the wedge at {sector} in this tick, and nothing prints there. Work elsewhere until it has gone."
)


def about_lay(plate: Plate, moves: Moves) -> tuple[list[str], bool]:
    """Sentences for a plan that starts with a lay, and whether they are the whole reason for it."""
    piece, now = moves[0].all(Laid)[0].piece, moves[0].before
    ticks = [move for move in takewhile(lambda move: piece in move.after.pieces, moves) if move.ms]
    if not ticks:
        return [], False
    if sectors := [sector for tick in ticks for sector in _masking(plate, piece, tick, ticks)]:
        return [_(MASKS, sector=NUMERALS[sectors[0] - 1])], True
    burnt = [rust for beam in ticks[0].all(Beamed) if beam.piece == piece for rust in beam.targets]
    if burnt:
        rust = min(burnt, key=lambda each: ticks[0].after.unit(each) is not None)
        said = _(BURNS if ticks[0].after.unit(rust) else FINISHES, **rust_fields(now, rust))
        given = {cell: rate * TICK_MS * len(ticks) for cell, rate in light_of(piece).items() if plate.wanted[cell]}
        if any(moves[-1].after.exposure[cell] - units < DARK for cell, units in given.items()):
            return [said], False
        return [said, _("The picture can spare a lay, and each lay is also a shot.")], True
    missed = {WEDGES[cell] for cell, dark in enumerate(plate.wanted) if dark and now.exposure[cell] < DARK}
    avoided = [shade.sector for shade in ticks[0].all(Shaded) if shade.sector in missed - _wedges(piece)]
    return [_(STEERS, sector=NUMERALS[sector - 1]) for sector in avoided[:1]], False


def about_wait(plate: Plate, tick: TracedMove) -> list[str]:
    now = tick.before
    if sectors := [
        sector for piece in now.pieces if piece in now.shining for sector in _masking(plate, piece, tick, [tick])
    ]:
        return [_(MASKS, sector=NUMERALS[sectors[0] - 1])]
    waiting = {
        WEDGES[cell]
        for piece in now.shining
        for cell in piece.cells
        if plate.wanted[cell] and now.exposure[cell] < DARK
    }
    shaded = [shade.sector for shade in tick.all(Shaded) if shade.sector in waiting]
    return [_(SHADES, sector=NUMERALS[sector - 1]) for sector in shaded[:1]]


def _masking(plate: Plate, piece: Piece, tick: TracedMove, ticks: Moves) -> list[int]:
    """The sectors shaded in `tick` in which this piece lights a `.` that `ticks` would spoil if nothing were shaded."""
    if piece not in tick.before.shining:
        return []

    def unshaded(cell: int) -> int:
        lit = (rates(each.before.minerals).get(cell, 0) for each in ticks if cell not in each.before.masked)
        return ticks[0].before.exposure[cell] + sum(lit) * TICK_MS

    clear = (cell for cell in light_of(piece) if not plate.wanted[cell] and ticks[-1].after.exposure[cell] <= CLEAR)
    saved = {WEDGES[cell] for cell in clear if unshaded(cell) > CLEAR}
    return [shade.sector for shade in tick.all(Shaded) if shade.sector in saved]


def _wedges(piece: Piece) -> set[int]:
    return {WEDGES[cell] for cell in piece.cells}
