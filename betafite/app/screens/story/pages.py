"""The story between two levels: a page or two, each of which any press turns."""

from collections.abc import Sequence

from betafite.app.app import App
from betafite.app.hud.layout import bar
from betafite.app.screens.story import ledger_paper as ledger
from betafite.story.pages import PROLOGUE_ID, Page
from betafite.text import _
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Button, Ui, theme, widgets
from render.ui.controls import Control

PRINT_HEIGHT = 400
CHAPTER_TITLE = theme.TextStyle(46, bold=True)


class StoryScreen(ledger.RoomScreen):
    def __init__(self, app: App, pages: Sequence[Page]) -> None:
        self._app, self._pages = app, list(pages)
        super().__init__()

    @property
    def page(self) -> Page:
        return self._pages[0]

    @property
    def chapter(self) -> int:
        return self.page.chapter

    @property
    def question(self) -> str:
        """So that the second half of a double press does not turn the next page unread."""
        return self.page.id

    def build(self, ui: Ui) -> None:
        super().build(ui)
        bottom, room = ledger.bar_and_room(ui)
        self._take_clicks(ui, room)
        (self._build_print if self.page.is_print else self._build_opening)(ui, room)
        with bar(ui, bottom) as row:
            onward = Button(_("Continue"), self._turn, "right", primary=True, key="continue")
            skip = [Button(_("Skip"), self._skip, key="skip")] if self._pages[1:] else []
            rest = widgets.button_row(ui, row, [*skip, onward], from_right=True)
            if self.page.id not in self._app.saves.story.seen:
                ui.text(_("The album keeps every page."), rest, theme.SMALL, theme.MUTED)

    def on_action(self, action: str) -> bool:
        if action == "cancel":
            self._skip()
        return action == "cancel"

    def _take_clicks(self, ui: Ui, rect: Rect) -> None:
        """A column covers what is under it, so this is done in each too."""
        ui.add(Control("page", rect, press=lambda pointer: self._turn()))

    def _turn(self) -> None:
        if self._pages[1:]:
            self._app.saves.mark_seen(self._pages.pop(0).id)
        else:
            self._skip()

    def _skip(self) -> None:
        self._app.saves.mark_seen(*(page.id for page in self._pages))
        self._app.pop()

    def _build_opening(self, ui: Ui, room: Rect) -> None:
        page, prologue = self.page, self.page.id == PROLOGUE_ID
        rect = ledger.fitted(ui, page.id, room, 660)
        ui.fill(rect, theme.faded(theme.NIGHT, 0.6), ui.px(10))
        with ui.column(page.id, rect, ui.px(32)) as column:
            self._take_clicks(ui, rect)
            if not prologue:
                column.text(ledger.chapter_number(page.chapter), theme.SMALL_BOLD, theme.BRASS, "centre")
            title = _("The ledger") if prologue else ledger.chapter_name(page.chapter)
            column.text(title, theme.HEADING if ui.cramped else CHAPTER_TITLE, theme.BRASS_LIGHT, "centre")
            ui.fill(Rect.around(*column.row(ui.px(12), ui.px(12)).centre, ui.px(90), ui.px(1)), theme.BRASS_DARK)
            ledger.prose(column, page.text, _prose_style(ui), theme.TEXT, centred=True)

    def _build_print(self, ui: Ui, room: Rect) -> None:
        page = self.page
        with ledger.paper(ui, page.id, ledger.fitted(ui, page.id, room, 820)) as column:
            self._take_clicks(ui, room)
            height = min(ui.px(PRINT_HEIGHT), column.width * (0.26 if ui.cramped else 0.42) / ASPECT)
            sheet, beside = ledger.mounted(column, page.id, height)
            beside.gap(0 if ui.cramped else 96)
            beside.text(ledger.chapter_name(page.chapter), theme.SMALL, ledger.FADED_INK)
            beside.text(ledger.caption_of(page.id), theme.HEADING if ui.cramped else theme.DISPLAY, theme.INK)
            beside.gap(10)
            ledger.prose(beside, page.text, _prose_style(ui), theme.INK)
            column.y = max(sheet.bottom, beside.y)


def _prose_style(ui: Ui) -> theme.TextStyle:
    return theme.BODY if ui.cramped else ledger.PROSE
