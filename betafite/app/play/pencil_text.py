"""The pencil's words: each sketch, what they all come to, and their notes in the strip."""

from collections.abc import Sequence
from itertools import groupby

from betafite.app.hud.descriptions import cells_listed, sentences
from betafite.app.hud.tick_card import TickNote
from betafite.app.play.sketches import PendingSketch, Projection
from betafite.text import _, listed, ngettext, words
from components.grid import CELL_NAMES
from components.level import Plate
from components.refusals import Refused, Rule
from components.tables import Reason
from render.ui import theme
from systems.cells import audit


def why_not(refused: Refused) -> str:
    return _("As sketched, the game is over by then") if refused.rule is Rule.GAME_OVER else words(refused.message)


def of_sketch(pending: PendingSketch) -> str:
    cell = CELL_NAMES[pending.cell]
    if pending.piece is None:
        return _("lift {cell}", cell=cell)
    if pending.lays:
        return _("lay {piece} {cell}", piece=pending.piece.kind, cell=cell)
    return _("lift {piece} {cell}", piece=pending.piece.kind, cell=cell)


def of_due(due: Sequence[PendingSketch]) -> str:
    return _("The pencil has due: {sketches}.", sketches=listed([of_sketch(each) for each in due]))


def outcome(plate: Plate, projection: Projection) -> str:
    """What the plate comes to if every sketch is given, and nothing else."""
    end = projection.end
    if end.won:
        return ngettext("The picture is done in {count} tick.", "The picture is done in {count} ticks.", end.tick)
    found, spoiling = audit(plate.wanted, end.exposure), next((each for each in projection.ticks if each.spoils), None)
    missed = ngettext("{count} cell is not dark.", "{count} cells are not dark.", len(found.missed))
    return sentences(
        _spoils(spoiling.before.tick, spoiling.spoils) if spoiling else None,
        _overdoses(end.tick - 1) if end.reason is Reason.DOSE else None,
        missed if found.missed else None,
    )


def strip_notes(projection: Projection) -> dict[int, TickNote]:
    """The ticks that have sketches, the first that spoils a cell, and the one that wins or passes the dose."""
    notes = dict[int, TickNote]()

    def add(tick: int, icon: str, colour: theme.Colour, text: str) -> None:
        notes[tick] = TickNote(icon, colour, sentences(notes[tick].text if tick in notes else None, text))

    for tick, group in groupby(projection.pending, key=lambda each: each.tick):
        here = list(group)
        add(tick, "pencil", theme.COOL, _("Sketched: {sketches}.", sketches=listed([of_sketch(each) for each in here])))
        if refused := next(filter(None, (each.refused for each in here)), None):
            add(tick, "cross", theme.DANGER, _("One can't be given: {reason}.", reason=why_not(refused)))
    if spoiling := next((each for each in projection.ticks if each.spoils), None):
        add(spoiling.before.tick, "alert", theme.DANGER, _spoils(spoiling.before.tick, spoiling.spoils))
    if projection.end.reason is Reason.DOSE:
        add(projection.end.tick - 1, "dose", theme.DANGER, _overdoses(projection.end.tick - 1))
    if projection.end.won:
        add(projection.end.tick, "star", theme.GLOW, _("As sketched, the picture is done by now."))
    return notes


def _spoils(tick: int, cells: frozenset[int]) -> str:
    return _("Tick {tick} spoils {cells}.", tick=tick, cells=cells_listed(cells))


def _overdoses(tick: int) -> str:
    return _("Tick {tick} passes the dose.", tick=tick)
