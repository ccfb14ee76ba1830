"""The album: a leaf to a chapter, with its opening, and each won print beside the keeper's note."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.layout import bar
from betafite.app.screens.story import ledger_paper as ledger
from betafite.app.screens.story.pages import StoryScreen
from betafite.story.pages import Page, album_of
from betafite.text import _
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Button, Column, Ui, theme, widgets
from render.ui.controls import Control

PRINT_HEIGHT, ENTRY_WIDTH = 128, 380


class AlbumScreen(ledger.RoomScreen):
    def __init__(self, app: App) -> None:
        self._app, self._album = app, album_of(app.saves)
        self._leaf = self._album.chapters.index(self._album.latest)
        super().__init__()

    @property
    def chapter(self) -> int:
        return self._album.chapters[self._leaf]

    @property
    def pages(self) -> str:
        return _("Chapters")

    def turn_page(self, by: int) -> None:
        self._turn_to(self._leaf + by)

    def build(self, ui: Ui) -> None:
        super().build(ui)
        bottom, room = ledger.bar_and_room(ui)
        key, pages = ("leaf", self.chapter), self._album.pages_of(self.chapter)
        with ledger.paper(ui, key, ledger.fitted(ui, key, room, 980)) as column:
            column.text(ledger.chapter_number(self.chapter), theme.TINY, ledger.FADED_INK, "centre")
            column.text(ledger.chapter_name(self.chapter), theme.DISPLAY, theme.INK, "centre")
            for page in pages:
                if not page.is_print:
                    ledger.prose(column, page.text, theme.BODY, ledger.FADED_INK, centred=True)
            column.gap(10)
            self._build_prints(column, [page for page in pages if page.is_print])
        with bar(ui, bottom) as row:
            self._build_buttons(ui, row)

    def _build_prints(self, column: Column, pages: list[Page]) -> None:
        ui = column.ui
        across = max(1, int(column.width // ui.em(ENTRY_WIDTH)))
        for first in range(0, len(pages), across):
            cells = zip(pages[first : first + across], column.row(0).columns(across, ui.px(24)), strict=False)
            column.y = max(self._build_entry(ui, page, cell) for page, cell in cells) + ui.px(16)

    def _build_entry(self, ui: Ui, page: Page, top: Rect) -> float:
        """Returns where it ends."""
        height = ui.px(PRINT_HEIGHT)
        if page.id not in self._album.won:
            gap = Rect(top.x, top.y, height * ASPECT, height)
            ui.fill(gap, theme.faded(ledger.FADED_INK, 0.1))
            ui.outline(gap, theme.faded(ledger.FADED_INK, 0.4))
            return gap.bottom
        sheet, beside = ledger.mounted(Column(ui, top.x, top.y, top.width), page.id, height)
        beside.text(ledger.caption_of(page.id), theme.STRONG, theme.INK)
        ledger.prose(beside, page.text, theme.SMALL, theme.INK)
        entry = top._replace(height=max(sheet.bottom, beside.y) - top.y)
        if ui.add(Control(("print", page.id), entry, lambda: self._app.push(StoryScreen(self._app, [page])))):
            ui.outline(entry.inset(-ui.px(5)), ledger.FADED_INK, ui.px(4), 2)
        return entry.bottom

    def _build_buttons(self, ui: Ui, row: Rect) -> None:
        app, last = self._app, len(self._album.chapters) - 1
        left = [Button(_("Back"), app.back, "left", wordless=ui.cramped, key="back")]
        if self._album.has_ending:
            left.append(Button(_("The ending"), partial(app.open, routes.Ending()), "play", key="ending"))
        turns = [
            Button(label, partial(self._turn_to, leaf), icon, enabled=0 <= leaf <= last, repeats=True, key=icon)
            for label, icon, leaf in ((_("Earlier"), "previous", self._leaf - 1), (_("Later"), "next", self._leaf + 1))
        ]
        for turn in turns:
            turn.wordless = ui.cramped
        between = widgets.button_row(ui, widgets.button_row(ui, row, left), turns, from_right=True)
        ui.text(_("Album"), between, theme.STRONG, theme.BRASS_LIGHT, "centre")

    def _turn_to(self, leaf: int) -> None:
        self._leaf = min(max(leaf, 0), len(self._album.chapters) - 1)
