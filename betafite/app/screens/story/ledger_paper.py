"""What the story's screens share: a room behind them, and the ledger's paper."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from betafite.app.hud.prints import show_print
from betafite.app.screen import Screen
from betafite.audio.music.cues import Scene
from betafite.progress.level_lists import shipped_level
from betafite.story.pictures import print_name
from betafite.text import _, level_words
from plates.campaign import CHAPTERS
from render.prints import ASPECT
from render.rect import Rect
from render.stage.empty_room import EmptyRoom
from render.stage.scenery.rooms import ROOMS
from render.ui import Column, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT

PROSE = theme.TextStyle(22)
SHEET = theme.mixed(theme.PAPER, theme.BRASS, 0.3)
FADED_INK = theme.mixed(theme.INK, theme.BRASS_DARK, 0.6)


class RoomScreen(Screen):
    """A screen that stands in one of the tower's rooms, with its music, above a bar for buttons."""

    def __init__(self) -> None:
        super().__init__()
        self._stage = EmptyRoom(ROOMS[self.chapter])

    @property
    def chapter(self) -> int:
        raise NotImplementedError

    @property
    def scene(self) -> Scene:
        return Scene(self.chapter)

    def update(self, ui: Ui) -> None:
        if self._stage.room is not ROOMS[self.chapter]:
            self._stage = EmptyRoom(ROOMS[self.chapter])
        self._stage.frame(bar_and_room(ui)[1], ui.size)

    def build(self, ui: Ui) -> None:
        ui.scene(self._stage.draw)

    def close(self) -> None:
        self._stage.delete()


def bar_and_room(ui: Ui) -> tuple[Rect, Rect]:
    return ui.whole.cut_bottom(ui.em(BUTTON_HEIGHT) + ui.px(16))


def chapter_name(chapter: int) -> str:
    return level_words(list(CHAPTERS.values())[chapter])


def chapter_number(chapter: int) -> str:
    return _("CHAPTER {number}", number=chapter + 1)


def caption_of(name: str) -> str:
    """A fight's print has no name but its level's title."""
    level = shipped_level(name)
    return print_name(level) or level_words(level.title)


def fitted(ui: Ui, key: Hashable, room: Rect, width: float) -> Rect:
    """In the middle of the room, and as tall as the column of this key, if that fits."""
    room = room.inset(ui.px(16))
    return Rect.around(*room.centre, min(ui.em(width), room.width), min(max(1, ui.length_of(key)), room.height)).whole()


@contextmanager
def paper(ui: Ui, key: Hashable, rect: Rect) -> Iterator[Column]:
    """A leaf of the ledger, on its boards."""
    ui.fill(rect.inset(-ui.px(7)), theme.mixed(theme.INK, theme.DANGER_DARK, 0.5), ui.px(6))
    with ui.panel(rect):
        ui.fill(rect, theme.mixed(theme.PAPER, SHEET, 0.45), to=SHEET)
        ui.outline(rect.inset(ui.px(10)), theme.faded(FADED_INK, 0.35))
        with ui.column(key, rect, ui.px(32)) as column:
            yield column


def mounted(column: Column, name: str, height: float) -> tuple[Rect, Column]:
    """A won print at the left of a column. Returns its place, and a column for what goes beside it."""
    ui = column.ui
    sheet = Rect(column.x, column.y, round(height * ASPECT), round(height))
    ui.fill(sheet.inset(-1)._replace(y=sheet.y + ui.px(1)), theme.faded(theme.INK, 0.4), ui.px(2))
    show_print(ui, shipped_level(name), *sheet.centre, sheet.height, developed=True)
    gap = max(ui.px(14), height * 0.09)
    return sheet, Column(ui, sheet.right + gap, sheet.y, max(1, column.width - sheet.width - gap))


def prose(column: Column, text: str, style: theme.TextStyle, colour: theme.Colour, centred: bool = False) -> None:
    """A story's text, which may have several paragraphs."""
    for paragraph in _(text).splitlines():
        column.text(paragraph, style, colour, "centre" if centred else "left")
        column.gap(style.size / 2)
