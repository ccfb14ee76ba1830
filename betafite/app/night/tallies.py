"""The hour, the rewinds and the cracks, which are on every screen of a night."""

from betafite.app.hud.layout import ScreenLayout, side_header
from betafite.app.night.pictures import CRACK_ICON, REWIND_ICON
from betafite.night.codes import day_of
from betafite.night.night import Night
from betafite.night.records import HOURS, MOST_CRACKS, Kit
from betafite.night.words import crew_name
from betafite.text import _, ngettext
from betafite.text.dates import date_words
from render.rect import Rect
from render.ui import Ui, theme

HEIGHT = 42
CAPTION = theme.TextStyle(12)


def _tallies(ui: Ui, rect: Rect, night: Night, after: Kit | None = None) -> None:
    """With `after`, a figure that a reward would change shows what it would become."""
    after = after or night.kit
    hour, rewinds, cracks = rect.columns(3, ui.px(4))
    tip = _("Hour {hour} of {hours}.", hour=night.hour, hours=HOURS)
    _tally(ui, hour, "clock", _("Hour"), f"{night.hour}/{HOURS}", tip, theme.TEXT)
    tip = ngettext(
        "{count} rewind is left. Going back past a tick, a restart and a hint's move each cost one.",
        "{count} rewinds are left. Going back past a tick, a restart and a hint's move each cost one.",
        night.rewinds,
    )
    changed, colour = after.rewinds != night.rewinds, theme.COOL if night.rewinds else theme.MUTED
    figure = f"{night.rewinds}→{after.rewinds}" if changed else str(night.rewinds)
    _tally(ui, rewinds, REWIND_ICON, _("Rewinds"), figure, tip, theme.GLOW if changed else colour)
    tip = _("Cracks: {cracks} of the {most} that end the night.", cracks=night.cracks, most=MOST_CRACKS)
    changed, colour = after.cracks != night.cracks, theme.DANGER if night.cracks else theme.MUTED
    figure = f"{night.cracks}→{after.cracks}" if changed else f"{night.cracks}/{MOST_CRACKS}"
    _tally(ui, cracks, CRACK_ICON, _("Cracks"), figure, tip, theme.GLOW if changed else colour)


def top_tallies(ui: Ui, bar: Rect, night: Night, after: Kit | None = None) -> Rect:
    """At the right of a page's top bar. Returns the rest of it."""
    room, rest = bar.cut_right(min(ui.em(270), bar.width * 0.3))
    _tallies(ui, room, night, after)
    return rest.cut_right(ui.px(8))[1]


def side_tallies(ui: Ui, layout: ScreenLayout, night: Night) -> ScreenLayout:
    """Over a fight's left panel. Returns the layout that is left."""
    with side_header(ui, layout, ui.em(HEIGHT)) as (room, rest):
        _tallies(ui, room, night)
    return rest


def name_of_night(seed: str) -> str:
    day = day_of(seed)
    return _("The night of {date}", date=date_words(day)) if day else _("Seed: {seed}", seed=seed)


def terms_of(seed: str, crew: str, rank: int) -> str:
    return _("{night} · {crew} · rank {rank}", night=name_of_night(seed), crew=crew_name(crew), rank=rank)


def _tally(ui: Ui, rect: Rect, icon: str, caption: str, figure: str, tip: str, colour: theme.Colour) -> None:
    ui.explain(("tally", icon), rect, tip)
    ui.fill(rect, theme.WELL, ui.px(5))
    ui.outline(rect, theme.EDGE, ui.px(5))
    row = rect
    # Where large text leaves no room for the caption, the icon and the tip name the figure.
    if ui.width_of(caption, CAPTION) <= rect.width - ui.px(4):
        upper, row = rect.inset(0, ui.px(2)).cut_top(rect.height * 0.4)
        ui.text(caption, upper, CAPTION, theme.MUTED, "centre")
    size = min(ui.em(16), rect.width * 0.25)
    inner = Rect.around(
        *row.centre, min(rect.width - ui.px(6), size * 1.3 + ui.width_of(figure, theme.STRONG)), row.height
    )
    ui.icon(icon, inner.x + size / 2, row.centre[1], size, colour)
    ui.text(figure, inner.cut_left(size * 1.25)[1], theme.STRONG, colour, "centre")
