"""The card that says whether the level is proven, and if not, why not."""

from collections.abc import Iterator, Mapping

from betafite.app.hud.descriptions import why_lost
from betafite.app.hud.measures import length_text, measure_shown
from betafite.drafts.cautions import cautions
from betafite.drafts.draft import Draft
from betafite.drafts.review import Playthrough, ProofStatus, Review
from betafite.text import N_, _, ngettext, noun, with_commas, words
from components.tables import Mode
from render.rect import Rect
from render.ui import Ui, theme

LEAST_LINES = 2
HEADINGS = {
    ProofStatus.BLANK: ("pencil", N_("No picture yet"), theme.BRASS_LIGHT),
    ProofStatus.REFUSED: ("warning", N_("Not a level yet"), theme.RUST),
    ProofStatus.UNPROVEN: ("help", N_("Not proven"), theme.BRASS_LIGHT),
    ProofStatus.BROKEN: ("warning", N_("Proof broken"), theme.DANGER),
    ProofStatus.PROVEN: ("check", N_("Proven"), theme.GLOW),
}


def status_card(ui: Ui, side: Rect, controls_height: float, draft: Draft, review: Review) -> Rect:
    """It grows up from the foot of a side, but scrolls rather than cover a control. Returns the rest of the side."""
    icon, heading, colour = HEADINGS[review.status]
    pad, line, text = ui.px(11), ui.line_height(theme.SMALL), status_text(draft, review)
    height = ui.line_height(theme.STRONG) + 2 * pad
    if not ui.cramped:
        wanted = len(ui.lines_of(text, side.width - 2 * pad, theme.SMALL)) * line
        height += max(LEAST_LINES * line, min(wanted, round(side.height - controls_height - height)))
    rect, rest = side.cut_bottom(height)
    with ui.panel(rect):
        ui.fill(rect, theme.mixed(theme.PANEL, colour, 0.14), to=theme.mixed(theme.PANEL, colour, 0.04))
        ui.fill(rect.cut_top(ui.px(2))[0], theme.faded(colour, 0.7))
        with ui.column("status", rect, pad) as column:
            ui.explain("status", rect, text)
            badge, caption = column.row(ui.line_height(theme.STRONG)).cut_left(ui.em(23))
            ui.icon(icon, badge.x + ui.em(8), badge.centre[1], ui.em(17), colour)
            ui.text(_(heading), caption, theme.STRONG, colour)
            if not ui.cramped:
                column.text(text, theme.SMALL)
    return rest


def status_text(draft: Draft, review: Review) -> str:
    return " ".join((*_sentences(draft, review), *map(words, cautions(draft))))


def measures_line(mode: Mode, values: Mapping[str, float]) -> str:
    return with_commas(_par(mode, name, float(value)) for name, value in values.items())


def _sentences(draft: Draft, review: Review) -> Iterator[str]:
    if review.status is ProofStatus.REFUSED:
        yield _("{reason}.", reason=draft.obstacle)
        return
    if review.level is None:
        vigil = _("Under Plate, lay a crystal on the glass, or paint with the brush.")
        yield vigil if draft.has_machine else _("Lay a crystal on the glass, or paint with the brush.")
        return
    promoted = review.draft != draft
    misprinted = not draft.has_machine and review.printed and not review.printed.match
    if review.playthrough is None:
        yield _("Win it in a test play, or press Solve.")
    elif review.status is ProofStatus.PROVEN:
        yield _("Par: {pars}.", pars=measures_line(draft.mode, review.pars))
        if misprinted and not promoted:
            yield _("It wins before the phases end.")
    elif misprinted and draft.painted is None:
        yield _("The phases leave fog. Cover it with a frisket, change the seconds, or press Solve.")
    elif misprinted:
        yield _("The phases don’t print this picture. Mend them, or press Solve.")
    else:
        yield from _failure(review.playthrough, draft.has_machine)
    if promoted:
        yield _("The proof no longer wins, so saving puts a winning alternative in its place.")
    if lapsed := len(draft.alternatives) - promoted - len(review.level.alternatives):
        yield ngettext(
            "Saving leaves out {count} alternative that can’t win now.",
            "Saving leaves out {count} alternatives that can’t win now.",
            lapsed,
        )
    if review.idle_wins:
        yield _("Too easy: doing nothing wins.")


def _par(mode: Mode, name: str, par: float) -> str:
    if mode is Mode.VIGIL and name == "seconds":
        return length_text(mode, par)
    return _("{measure} {par}", measure=noun(name), par=measure_shown(mode, name, par))


def _failure(playthrough: Playthrough, in_ticks: bool) -> Iterator[str]:
    ending, refusal = playthrough.ending, playthrough.refusal
    if in_ticks:
        yield _("It stops at tick {tick}, short of a win.", tick=ending.tick)
    else:
        yield _("It stops at {seconds} s, short of a win.", seconds=ending.ledger.ms / 1000)
    if ending.reason:
        yield why_lost(ending.reason)
    elif refusal:
        yield _("A move is refused: {reason}.", reason=refusal)
    yield _("Undo, or prove it again.")
