"""One chapter on the map: its main road, its side road, and what opens a level that is shut."""

from collections.abc import Callable
from itertools import pairwise
from math import ceil

from betafite.app.screens.level_tile import print_place, tile_height
from betafite.progress.level_lists import GalleryEntry
from betafite.progress.road import OPEN_AT_ONCE, Chapter, Road
from betafite.text import _, level_words, ngettext
from plates.campaign import main_road, shipped
from render.rect import Rect
from render.ui import Column, Ui, theme

MAIN_PRINT, SIDE_PRINT = 98, 66
MAIN_WIDTH, SIDE_WIDTH = 100, 82
GAP = 12

BuildTile = Callable[[Ui, Rect, str], None]


def chapter_card(ui: Ui, rect: Rect, road: Road, chapter: Chapter, build_tile: BuildTile) -> None:
    ui.fill(rect, theme.faded(theme.PANEL, 0.8), ui.px(8), to=theme.faded(theme.WELL, 0.9))
    ui.outline(rect, theme.BRASS_DARK, ui.px(8))
    with ui.column(("chapter card", chapter.number), rect.inset(ui.px(2)), ui.px(14)) as column:
        column.text(_("CHAPTER {number}", number=chapter.number), theme.TINY, theme.BRASS)
        column.text(level_words(chapter.name), theme.HEADING if ui.cramped else theme.DISPLAY, theme.BRASS_LIGHT)
        if chapter.main:
            column.caption(_("Main road"))
            _main_road(column, chapter.main, build_tile)
        if chapter.side:
            column.caption(_("Side road"))
            if not all(entry.is_open for entry in chapter.side):
                column.text(_side_road_opens(road, chapter), theme.SMALL, theme.MUTED)
            width = max(ui.em(SIDE_WIDTH), column.width / max(4, len(chapter.side)) - ui.px(3))
            rects = column.grid(len(chapter.side), width, tile_height(ui, SIDE_PRINT), ui.px(2))
            for entry, place in zip(chapter.side, rects, strict=True):
                build_tile(ui, place, entry.key)


def why_shut(road: Road, key: str) -> str:
    if shipped()[key].side:
        return _side_road_opens(road, road.chapter_of(key))
    unwon = [name for name in main_road() if not road.entries[name].record.won]
    return ngettext(
        "Win {count} more level on the main road to open this one.",
        "Win {count} more levels on the main road to open this one.",
        unwon.index(key) + 1 - OPEN_AT_ONCE,
    )


def _side_road_opens(road: Road, chapter: Chapter) -> str:
    asked, held = chapter.medals_asked, road.medals
    if held >= asked:
        return _("Opens with the last level of this chapter’s main road.")
    if chapter.finale_is_open:
        return _("Opens at {asked} medals, silver or gold. You have {held}.", asked=asked, held=held)
    return _("Opens with the chapter’s last level, at {asked} medals. You have {held}.", asked=asked, held=held)


def _main_road(column: Column, entries: list[GalleryEntry], build_tile: BuildTile) -> None:
    """In two rows where they fit, joined by a line that is brass as far as it has been opened."""
    ui, gap = column.ui, column.ui.px(GAP)
    across = max(3, ceil(len(entries) / 2))
    width = max(ui.em(MAIN_WIDTH), (column.width + gap) / across - gap - 1)
    rects = column.grid(len(entries), width, tile_height(ui, MAIN_PRINT), gap)
    for (here, there), entry in zip(pairwise(rects), entries[1:], strict=True):
        start, end = print_place(ui, here).centre, print_place(ui, there).centre
        bend, left, right = here.bottom + gap / 2, there.x - gap / 3, here.right + gap / 3
        turns = [(right, start[1]), (right, bend), (left, bend), (left, end[1])] if there.y > here.y else []
        road_line(ui, [start, *turns, end], ui.px(3), theme.BRASS_DARK if entry.is_open else theme.IRON)
    for entry, rect in zip(entries, rects, strict=True):
        build_tile(ui, rect, entry.key)


def road_line(ui: Ui, points: list[tuple[float, float]], width: float, colour: theme.Colour) -> None:
    """Each stretch is level or upright."""
    for start, end in pairwise(points):
        ui.fill(Rect.around(*start, width, width).union(Rect.around(*end, width, width)), colour, width)
