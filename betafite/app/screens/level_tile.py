"""A level as the gallery shows it: its print once it is won, and until then a bare plate with its pieces on it."""

from betafite.app.hud.medals import medal, metal_of
from betafite.app.hud.prints import show_print
from betafite.progress.level_lists import GalleryEntry
from betafite.text import _, level_words
from components.level import Level
from components.tables import MINERALS, Mode
from plates.position_report import measure_names
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Ui, theme, widgets

TITLE_TYPE, LONG_TITLE_TYPE = theme.TextStyle(14), theme.TextStyle(12)
MEDALS_HEIGHT = 24
GLASS = {Mode.DARKROOM: theme.GLOW, Mode.ESCAPEMENT: theme.BRASS, Mode.VIGIL: theme.COOL}


def tile_height(ui: Ui, print_height: float) -> int:
    return ui.px(print_height + MEDALS_HEIGHT + 10) + 2 * ui.line_height(TITLE_TYPE)


def print_place(ui: Ui, rect: Rect) -> Rect:
    """Where a tile has its print."""
    height = rect.height - tile_height(ui, 0)
    return Rect(rect.centre[0] - height * ASPECT / 2, rect.y + ui.px(6), height * ASPECT, height)


def level_tile(ui: Ui, rect: Rect, entry: GalleryEntry) -> None:
    picture = print_place(ui, rect)
    print_or_plate(ui, picture, entry)
    if entry.record.won and not entry.record.bests:
        widgets.chip(ui, _("helped"), picture.centre[0], picture.bottom - ui.px(6), theme.COOL, icon="hint")
    names = measure_names(entry.level)
    pitch = min(ui.px(23), rect.width / (len(names) + 0.4))
    for index, name in enumerate(names if entry.is_open else ()):
        x = picture.centre[0] + pitch * (index - (len(names) - 1) / 2)
        medal(ui, name, x, picture.bottom + ui.px(14), pitch * 0.9, metal_of(entry.record, name))
    tile_title(
        ui, rect, level_words(entry.level.title), theme.TEXT if entry.is_open else theme.MUTED, entry.level.author
    )


def tile_title(ui: Ui, rect: Rect, title: str, colour: theme.Colour, author: str = "") -> None:
    """On two lines, of which an author takes the second."""
    room = rect.inset(ui.px(3)).cut_bottom(2 * ui.line_height(TITLE_TYPE))[0]
    if author:
        upper, lower = room.cut_top(room.height / 2)
        ui.text(title, upper, TITLE_TYPE, colour, "centre")
        ui.text(_("by {author}", author=author), lower, LONG_TITLE_TYPE, theme.BRASS, "centre")
        return
    fits = len(ui.lines_of(title, room.width, TITLE_TYPE)) <= 2
    style = TITLE_TYPE if fits else LONG_TITLE_TYPE
    first, *others = ui.lines_of(title, room.width, style) or ("",)
    for line, half in zip((first, " ".join(others)), room.cut_top(room.height / 2), strict=True):
        ui.text(line, half, style, colour, "centre")


def print_or_plate(ui: Ui, rect: Rect, entry: GalleryEntry) -> None:
    if entry.record.won:
        return show_print(ui, entry.level, *rect.centre, rect.height, developed=True)
    tint, radius = GLASS[entry.level.mode], ui.px(4)
    ui.fill(rect, theme.mixed(theme.NIGHT, tint, 0.24 if entry.is_open else 0.06), radius, to=theme.NIGHT)
    ui.outline(rect, theme.mixed(theme.NIGHT, tint, 0.7) if entry.is_open else theme.EDGE, radius)
    if not entry.is_open:
        return ui.icon("lock", *rect.centre, rect.width * 0.32, theme.FAINT)
    kinds = _emblems(entry.level)
    for index, kind in enumerate(kinds):
        shift = (index - (len(kinds) - 1) / 2) * rect.width
        size = rect.width * (0.95 if len(kinds) == 1 else 0.7)
        widgets.model_picture(ui, kind, rect.centre[0] + shift * 0.26, rect.centre[1] + shift * 0.5, size)


def _emblems(level: Level) -> list[str]:
    """A mineral for a plate and an automaton for a machine, so that the mode can be told at a glance."""
    minerals = [kind for kind, count in level.plate.tray.items() if count and kind in MINERALS] if level.plate else []
    return [*minerals[-1:], *([level.machine.automata[0].kind] if level.machine else [])]
