"""The card that says whether the level is proven, and if not, why not."""

from betafite.app.hud.descriptions import LOSSES, MEASURES, number
from betafite.drafts.draft import Draft
from betafite.drafts.review import Attempt, Review, Standing
from betafite.text.english import counted
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui

HEADINGS = {
    Standing.BLANK: ("pencil", "No picture yet", theme.BRASS_LIGHT),
    Standing.UNPROVEN: ("help", "Not proven", theme.BRASS_LIGHT),
    Standing.BROKEN: ("warning", "Proof broken", theme.DANGER),
    Standing.PROVEN: ("check", "Proven", theme.GLOW),
}


def standing_card(ui: Ui, side: Rect, draft: Draft, found: Review) -> Rect:
    """It grows up from the foot of a side, so that no control moves under the mouse. Returns the rest of the side."""
    icon, heading, colour = HEADINGS[found.standing]
    pad, text = ui.px(11), remarks(draft, found)
    lines = () if ui.cramped else ui.lines_of(text, side.width - 2 * pad, theme.SMALL)
    rect, rest = side.cut_bottom(ui.line_height(theme.STRONG) + len(lines) * ui.line_height(theme.SMALL) + 2 * pad)
    with ui.panel(rect):
        ui.explain("standing", rect, text)
        ui.fill(rect, theme.mixed(theme.PANEL, colour, 0.14), to=theme.mixed(theme.PANEL, colour, 0.04))
        ui.fill(rect.cut_top(ui.px(2))[0], theme.faded(colour, 0.7))
        inside = Column(ui, rect.x + pad, rect.y + pad, rect.width - 2 * pad)
        badge, words = inside.row(ui.line_height(theme.STRONG)).cut_left(ui.em(23))
        ui.icon(icon, badge.x + ui.em(8), badge.centre[1], ui.em(17), colour)
        ui.text(heading, words, theme.STRONG, colour)
        for line in lines:
            ui.text(line, inside.row(ui.line_height(theme.SMALL)), theme.SMALL)
    return rest


def remarks(draft: Draft, found: Review) -> str:
    if found.level is None:
        return f"{'Under Plate, lay' if draft.has_machine else 'Lay'} a crystal on the glass, or paint with the brush."
    said = [_advice(draft, found)]
    promoted = found.draft != draft
    if promoted:
        said.append("The proof no longer wins, so saving puts a winning alternative in its place.")
    if lapsed := len(draft.alternatives) - promoted - len(found.level.alternatives):
        said.append(f"Saving leaves out {counted(lapsed, 'alternative')} that can’t win now.")
    if found.idle_wins:
        said.append("Too easy: doing nothing wins.")
    return " ".join(said)


def _advice(draft: Draft, found: Review) -> str:
    misprinted = not draft.has_machine and found.glass and not found.glass.result.match
    if found.attempt is None:
        return "Win it in a test play, or press Solve."
    if found.standing is Standing.PROVEN:
        pars = ", ".join(f"{MEASURES[name].lower()} {number(par)}" for name, par in found.pars.items())
        early = misprinted and found.draft == draft
        return f"Par: {pars}. It wins before the phases end." if early else f"Par: {pars}."
    if misprinted and draft.painted is None:
        return "The phases leave fog. Mask it, change the seconds, or press Solve."
    if misprinted:
        return "The phases don’t print this picture. Mend them, or press Solve."
    return f"{_failure(found.attempt, draft.has_machine)}. Undo, or prove it again."


def _failure(attempt: Attempt, in_ticks: bool) -> str:
    ending = attempt.ending
    when = f"At tick {ending.tick}" if in_ticks else f"At {number(ending.ledger.ms / 1000)} s"
    if ending.reason:
        return f"{when} {LOSSES[ending.reason]}"
    return f"{when} a move is refused. {attempt.refusal}" if attempt.refusal else f"{when} it stops, short of a win"
