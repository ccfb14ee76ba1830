"""A measure's scale, from its budget on the left to its par on the right, with results marked on it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from betafite.app.hud.measures import measure_label, measure_shown
from betafite.app.hud.medals import SILVER, Metal, medal
from betafite.saves.friends import FriendsWin
from betafite.text import _, number
from components.tables import Mode
from plates.medal_scales import Scale
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.theme import Colour

FINE_TYPE = theme.TextStyle(13)
BADGE_WIDTH = 44
MOST_FRIENDS = 5


class Mark(NamedTuple):
    """A result, with a name to show beside its figure."""

    name: str
    value: float
    colour: Colour = theme.TEXT


def friends_marks(wins: Sequence[FriendsWin], measure: str) -> list[Mark]:
    """Each friend's best, for the few who did best."""
    ranked = sorted(wins, key=lambda win: win.reached[measure], reverse=True)
    bests = {win.name: Mark(win.name, win.reached[measure], theme.COOL) for win in ranked}
    return sorted(bests.values(), key=lambda mark: mark.value)[:MOST_FRIENDS]


def measure_block(
    column: Column, mode: Mode, name: str, scale: Scale | None, metal: Metal | None, marks: Sequence[Mark]
) -> Rect:
    """The medal, the measure's name and its scale. Returns the room under the medal, for a button."""
    ui, top = column.ui, column.y
    medal(ui, name, column.x + ui.px(18), top + ui.px(20), ui.px(36), metal)
    body = Column(ui, column.x + ui.px(BADGE_WIDTH), top, max(1, column.width - ui.px(BADGE_WIDTH)))
    title, head = measure_label(mode, name), body.row(ui.line_height(theme.SMALL_BOLD))
    left, right = head.cut_left(ui.width_of(title, theme.SMALL_BOLD) + ui.px(8))
    ui.text(title, left, theme.SMALL_BOLD)
    words, colour = _standing(mode, scale, metal)
    ui.text(words, right, FINE_TYPE, colour, "right")
    if scale:
        _labels(body, mode, scale, marks)
        track(ui, body.row(ui.px(14)), scale, marks)
        _ends(body, mode, scale)
    else:
        for mark in marks:
            body.text(_mark_words(mode, name, mark), FINE_TYPE, mark.colour)
    column.y = max(body.y, top + ui.px(40)) + ui.px(8)
    return Rect(column.x, top + ui.px(42), ui.px(36), ui.px(26))


def track(ui: Ui, rect: Rect, scale: Scale, marks: Sequence[Mark]) -> None:
    """Iron, then the stretch that earns silver, and a brass stud at the par."""
    thick, stud = max(2, rect.height * 0.3), rect.height
    line = Rect(rect.x, rect.centre[1] - thick / 2, rect.width - stud / 2, thick)
    ui.fill(line, theme.EDGE, thick)
    if scale.silver is not None:
        ui.fill(line.cut_left(_x_of(rect, scale, scale.silver) - rect.x)[1], theme.mixed(SILVER, theme.EDGE, 0.3))
    ui.icon("cog", rect.right - stud / 2, rect.centre[1], stud * 1.15, theme.BRASS)
    for mark in reversed(marks):
        dot = Rect.around(_x_of(rect, scale, mark.value), rect.centre[1], stud * 0.8, stud * 0.8)
        ui.fill(dot, theme.NIGHT, stud)
        ui.fill(dot.inset(stud // 10), mark.colour, stud)


def _x_of(rect: Rect, scale: Scale, value: float) -> float:
    return rect.x + rect.height / 2 + (rect.width - rect.height) * scale.share(value)


def _standing(mode: Mode, scale: Scale | None, metal: Metal | None) -> tuple[str, Colour]:
    if metal:
        return (_("Gold"), theme.BRASS_LIGHT) if metal is Metal.GOLD else (_("Silver"), SILVER)
    if scale and scale.silver is not None:
        return _("silver at {value}", value=measure_shown(mode, scale.measure, scale.silver)), theme.MUTED
    return "", theme.MUTED


def _mark_words(mode: Mode, measure: str, mark: Mark) -> str:
    return _("{name} {value}", name=mark.name, value=number(measure_shown(mode, measure, mark.value)))


def _labels(column: Column, mode: Mode, scale: Scale, marks: Sequence[Mark]) -> None:
    """Each stands over its mark, on the lowest line where it meets no other."""
    ui, ruler = column.ui, Rect(column.x, 0, column.width, column.ui.px(14))
    lines: list[list[tuple[Rect, str, Colour]]] = []
    for mark in marks:
        words = _mark_words(mode, scale.measure, mark)
        width = min(ui.width_of(words, theme.TINY) + ui.px(6), ruler.width)
        x = min(max(_x_of(ruler, scale, mark.value) - width / 2, ruler.x), ruler.right - width)
        span = Rect(x, 0, width, ui.line_height(theme.TINY))
        line = next((line for line in lines if not any(span.meets(other) for other, *_rest in line)), None)
        if line is None:
            lines.append(line := [])
        line.append((span, words, mark.colour))
    for line in reversed(lines):
        y = column.row(ui.line_height(theme.TINY)).y
        for span, words, colour in line:
            ui.text(words, span._replace(y=y), theme.TINY, colour, "centre")


def _ends(column: Column, mode: Mode, scale: Scale) -> None:
    ui, shown = column.ui, partial(measure_shown, mode, scale.measure)
    limit, par = shown(scale.limit), shown(scale.par)
    left = _("budget {limit}", limit=limit) if scale.budgeted else _("{limit} or more", limit=limit)
    right = _("par {par}, proven best", par=par) if scale.proven else _("par {par}", par=par)
    row = column.row(ui.line_height(FINE_TYPE))
    widths = [ui.width_of(text, FINE_TYPE) + ui.px(4) for text in (left, right)]
    ui.text(left, row, FINE_TYPE, theme.MUTED)
    row = row if sum(widths) <= row.width else column.row(row.height)
    ui.text(right, row, FINE_TYPE, theme.GLOW if scale.proven else theme.BRASS, "right")
