"""The map: the tower by night, cut open. A storey lights as its levels are won, and the road winds up through them."""

from collections.abc import Callable
from functools import partial
from random import Random

from betafite.app.screens.chapter_card import road_line
from betafite.progress.level_lists import GalleryEntry
from betafite.progress.road import Chapter, Road
from plates.campaign import main_road
from render import tower
from render.rect import Rect
from render.ui import Control, Ui, theme

ZENITH, HORIZON = (0.02, 0.03, 0.08, 1.0), (0.13, 0.19, 0.29, 1.0)
SEA, DEEP = (0.06, 0.11, 0.18, 1.0), (0.01, 0.02, 0.05, 1.0)
UNLIT = (0.16, 0.22, 0.36, 1.0)
STARS = 110
SIDE_PITCH = 11


class _Place:
    """Turns the tower's own units into the window's."""

    def __init__(self, rect: Rect) -> None:
        self.unit = min(rect.width / tower.WIDTH, rect.height / tower.HEIGHT)
        self.x, self.y = rect.x + tower.WIDTH * self.unit / 2, rect.bottom

    def point(self, across: float, up: float) -> tuple[float, float]:
        return self.x + across * self.unit, self.y - up * self.unit

    def room(self, storey: tower.Storey) -> Rect:
        return Rect(*self.point(-storey.half, storey.top), 2 * storey.half * self.unit, storey.height * self.unit)


def tower_map(
    ui: Ui, rect: Rect, road: Road, shown: Chapter, chosen: str | None, visit: Callable[[Chapter], None]
) -> Rect:
    """Returns the room that is left beside the tower."""
    width = min(rect.height * tower.WIDTH / tower.HEIGHT, rect.width * 0.42)
    plot, beside = rect.cut_left(width)
    place = _Place(plot)
    _night(ui, rect, place)
    if road.entries[main_road()[-1]].record.won:
        _beams(ui, place)
    height = round(tower.HEIGHT * place.unit)
    ui.picture(("tower", height), partial(tower.walls, place.unit), place.x, place.y - height / 2)
    for chapter, storey in zip(road.chapters, tower.STOREYS, strict=True):
        _storey(ui, place, chapter, storey)
    card = beside.inset(ui.px(12))._replace(x=beside.x, width=beside.width - ui.px(12))
    for chapter, storey in zip(road.chapters, tower.STOREYS, strict=True):
        room, key = place.room(storey), ("chapter", chapter.number)
        reach = Rect(plot.x, room.y, plot.width, room.height)
        lit = ui.add(Control(key, reach, partial(visit, chapter), repeats=True))
        if chapter is shown:
            road_line(ui, [(room.right, room.centre[1]), (card.x, room.centre[1])], ui.px(1), theme.BRASS_LIGHT)
        if lit or chapter is shown:
            ui.outline(room.inset(-ui.px(2)), theme.BRASS_LIGHT if chapter is shown else theme.BRASS, ui.px(3), 2)
        ui.focus_ring(key, room)
    for index, chapter in enumerate(road.chapters):
        _roads(ui, place, index, chapter, chosen)
    return card


def _night(ui: Ui, rect: Rect, place: _Place) -> None:
    sky, sea = rect.cut_top(place.point(0, tower.SEA_LEVEL)[1] - rect.y)
    ui.fill(sky, ZENITH, to=HORIZON)
    ui.fill(sea, SEA, to=DEEP)
    dice = Random(3)
    for _star in range(STARS):
        across, down, size = dice.random(), dice.random() ** 1.6, ui.px(dice.choice((1, 1, 2)))
        star = Rect(sky.x + across * sky.width, sky.y + down * sky.height, size, size)
        ui.fill(star, theme.faded(theme.PAPER, (1 - down) * dice.uniform(0.25, 0.9)), size)
    moon_x, moon_y = place.point(-132, 566)
    _glow(ui, moon_x, moon_y, 150 * place.unit, theme.faded(theme.COOL, 0.3))
    ui.icon("moon", moon_x, moon_y, 46 * place.unit, theme.PAPER)
    for _ripple in range(STARS):
        across, down = dice.random(), dice.random() ** 1.5
        ripple = Rect(sea.x + across * sea.width, sea.y + down * sea.height, ui.px(6 + 30 * down), ui.px(1))
        ui.fill(ripple, theme.faded(theme.COOL, dice.uniform(0.05, 0.22)))


def _beams(ui: Ui, place: _Place) -> None:
    x, y = place.room(tower.STOREYS[-1]).centre
    ui.picture(("beams", place.unit), partial(tower.beams, place.unit), x, y, theme.faded(theme.GLOW, 0.9))


def _glow(ui: Ui, x: float, y: float, size: float, colour: theme.Colour) -> None:
    side = max(2, round(size))
    ui.picture(("glow", side), partial(tower.glow, side), x, y, colour)


def _storey(ui: Ui, place: _Place, chapter: Chapter, storey: tower.Storey) -> None:
    won = sum(entry.record.won for entry in chapter.main) / max(1, len(chapter.main))
    light = 0.55 + 0.45 * won if any(entry.is_open for entry in chapter.main) else 0
    make, tint = partial(tower.room, storey, place.unit), theme.mixed(UNLIT, theme.WHITE, light)
    ui.picture(("storey", chapter.number, place.unit), make, *place.room(storey).centre, tint)


def _roads(ui: Ui, place: _Place, index: int, chapter: Chapter, chosen: str | None) -> None:
    """The main road crosses each floor and climbs its far wall. The side road goes on, out along a gallery."""
    storey, way = tower.STOREYS[index], -1 if index % 2 else 1
    below, above = tower.STOREYS[max(0, index - 1)], tower.STOREYS[min(index + 1, len(tower.STOREYS) - 1)]
    start, end = -way * (min(below.half, storey.half) - 7), way * (min(storey.half, above.half) - 7)
    floor, count = storey.floor - tower.SLAB / 2, len(chapter.main)
    inner = storey.half - 7 if count * 15 > abs(end - start) else max(abs(start), abs(end)) - 14
    stops = [way * inner * (2 * at / (count - 1) - 1) if count > 1 else 0 for at in range(count)]
    line, opened = max(1.0, 2.4 * place.unit), [x for x, each in zip(stops, chapter.main, strict=True) if each.is_open]
    whole = [place.point(x, floor) for x in (start, *stops, end)]
    whole += [place.point(end, above.floor - tower.SLAB / 2)] * (above is not storey)
    road_line(ui, whole, line * 0.7, theme.EDGE)
    if opened:
        passed = chapter.main[-1].record.won
        road_line(ui, whole if passed else [whole[0], place.point(opened[-1], floor)], line, theme.BRASS)
    outside = [way * (storey.half + tower.WALL + 9 + SIDE_PITCH * at) for at in range(len(chapter.side))]
    if outside:
        colour = theme.BRASS if any(entry.is_open for entry in chapter.side) else theme.EDGE
        road_line(ui, [place.point(way * storey.half, floor), place.point(outside[-1], floor)], line * 0.7, colour)
    for xs, entries, size in ((stops, chapter.main, 11), (outside, chapter.side, 8)):
        for x, entry in zip(xs, entries, strict=True):
            _stop(ui, *place.point(x, floor), size * place.unit, entry, entry.key == chosen)


def _stop(ui: Ui, x: float, y: float, size: float, entry: GalleryEntry, chosen: bool) -> None:
    """A won level is a full lamp, an open one a ring, and a shut one a dot."""
    disc = Rect.around(x, y, *[size if entry.is_open else size * 0.55] * 2)
    if entry.is_open:
        _glow(ui, x, y, size * 3, theme.faded(theme.BRASS_LIGHT if entry.record.won else theme.GLOW, 0.55))
    if entry.record.won:
        ui.fill(disc, theme.WHITE, size, to=theme.BRASS)
    else:
        ui.fill(disc, theme.NIGHT if entry.is_open else theme.FAINT, size)
        if entry.is_open:
            ui.outline(disc, theme.GLOW, size, 2)
    if chosen:
        ui.icon("down", x, y - size * 0.5 - ui.px(9), ui.px(20), theme.NIGHT)
        ui.icon("down", x, y - size * 0.5 - ui.px(9), ui.px(15), theme.WHITE)
