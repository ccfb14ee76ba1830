"""The pencil's words: each sketch, what they all come to, and their notes in the strip."""

from collections.abc import Sequence
from itertools import groupby

from betafite.app.hud.descriptions import of_losses, sectors_listed, sentences
from betafite.app.hud.tick_card import TickNote
from betafite.app.play.sketches import PendingSketch, Projection
from betafite.text import N_, _, listed, ngettext, words
from components.grid import CELL_NAMES
from components.level import Plate
from components.refusals import Refused, Rule
from components.tables import Reason
from ecs.forecast import Forecast
from render.ui import theme
from systems.cells import audit


def why_not(refused: Refused) -> str:
    return _("As sketched, the game is over by then") if refused.rule is Rule.GAME_OVER else words(refused.message)


def of_sketch(plate: Plate, pending: PendingSketch) -> str:
    cell = CELL_NAMES[pending.cell]
    if pending.piece is None:
        return _("lift {cell}", cell=cell)
    if beams := pending.beams(plate):
        return _(
            "lay {piece} {cell}, beam {sectors}",
            piece=pending.piece.kind,
            cell=cell,
            sectors=sectors_listed(beams),
        )
    if pending.lays:
        return _("lay {piece} {cell}", piece=pending.piece.kind, cell=cell)
    return _("lift {piece} {cell}", piece=pending.piece.kind, cell=cell)


def of_due(plate: Plate, due: Sequence[PendingSketch]) -> str:
    return _("The pencil has due: {sketches}.", sketches=listed([of_sketch(plate, each) for each in due]))


def outcome(plate: Plate, projection: Projection) -> str:
    """What the plate comes to if every sketch is given, and nothing else."""
    end = projection.end
    if end.won:
        return ngettext("The picture is done in {count} tick.", "The picture is done in {count} ticks.", end.tick)
    found, loss = audit(plate.wanted, end.exposure), projection.first_loss(plate)
    missed = ngettext("{count} cell is not dark.", "{count} cells are not dark.", len(found.missed))
    stale = audit(plate.wanted, projection.ticks[0].before.exposure).spoiled
    unmended = len(set(found.spoiled).intersection(stale))
    return sentences(
        _of_loss(*loss) if loss else None,
        _overdoses(end.tick - 1) if end.reason is Reason.DOSE else None,
        missed if found.missed else None,
        ngettext("{count} cell is still spoiled.", "{count} cells are still spoiled.", unmended) if unmended else None,
    )


def assumption(plate: Plate, projection: Projection) -> str:
    """On open glass the plate depends on the fight, which can be forecast for one tick only."""
    if not plate.open:
        return ""
    tick = projection.ticks[0].before.tick
    return _("This counts the shade of tick {tick}, and assumes none after it.", tick=tick)


def strip_notes(plate: Plate, projection: Projection) -> dict[int, TickNote]:
    """The ticks that have sketches, the first that leaves a cell wrong, and the one that wins or passes the dose."""
    notes = dict[int, TickNote]()

    def add(tick: int, icon: str, colour: theme.Colour, text: str) -> None:
        notes[tick] = TickNote(icon, colour, sentences(notes[tick].text if tick in notes else None, text))

    for tick, group in groupby(projection.pending, key=lambda each: each.tick):
        here = list(group)
        add(
            tick,
            "pencil",
            theme.COOL,
            _("Sketched: {sketches}.", sketches=listed([of_sketch(plate, each) for each in here])),
        )
        if refused := next(filter(None, (each.refused for each in here)), None):
            add(tick, "cross", theme.DANGER, _("One can't be given: {reason}.", reason=why_not(refused)))
    if loss := projection.first_loss(plate):
        add(loss[0].before.tick, "alert", theme.DANGER, sentences(_of_loss(*loss), assumption(plate, projection)))
    if projection.end.reason is Reason.DOSE:
        add(projection.end.tick - 1, "dose", theme.DANGER, _overdoses(projection.end.tick - 1))
    if projection.end.won:
        done = _("As sketched, the picture is done by now.")
        add(projection.end.tick, "star", theme.GLOW, sentences(done, assumption(plate, projection)))
    return notes


def _of_loss(forecast: Forecast, cells: frozenset[int]) -> str:
    spoils, fades = N_("Tick {tick} spoils {cells}."), N_("Tick {tick} fades {cells}.")
    return of_losses(cells, forecast.before, spoils, fades, tick=forecast.before.tick)


def _overdoses(tick: int) -> str:
    return _("Tick {tick} passes the dose.", tick=tick)
