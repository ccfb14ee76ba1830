"""The bar over every screen that shows the app's notices in turn. Screens lay out under it, so it covers nothing."""

from betafite.text import _, ngettext
from render.rect import Rect
from render.ui import Button, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT

LEAST_S = 7.0
S_PER_LETTER = 0.04
TALLEST_SHARE = 0.25
"""A notice that needs more of the window's height than this scrolls."""
PADDING = 11


class NoticeBar:
    def __init__(self, notices: list[str]) -> None:
        """Takes each notice off the front of `notices` once it has been read."""
        self._notices, self._shown_s, self._count = notices, 0.0, 0

    def advance(self, dt: float, at_rest: bool) -> bool:
        """Returns whether the bar has changed. It only goes `at_rest`, as the screen moves when it does."""
        if self._notices:
            self._shown_s += dt
            if at_rest and self._shown_s > LEAST_S + S_PER_LETTER * len(self._notices[0]):
                self._dismiss()
        before, self._count = self._count, len(self._notices)
        return before != self._count

    def reserve(self, ui: Ui) -> None:
        """Takes the bar's room out of `ui.whole`."""
        if self._notices:
            width = ui.size[0] - self._button().width(ui) - 3 * ui.px(PADDING)
            lines = len(ui.lines_of(self._notices[0], width, theme.SMALL))
            height = lines * ui.line_height(theme.SMALL) + 2 * ui.px(PADDING)
            ui.whole = ui.whole.cut_top(min(height, round(ui.size[1] * TALLEST_SHARE)))[1]

    def build(self, ui: Ui) -> None:
        if not self._notices:
            return
        rect, button, pad = Rect(0, 0, ui.size[0], ui.whole.y), self._button(), ui.px(PADDING)
        corner, words = rect.cut_right(button.width(ui) + pad)
        with ui.panel(rect):
            ui.fill(rect, theme.DANGER_DARK)
            ui.fill(rect.cut_bottom(ui.px(1))[0], theme.DANGER)
            with ui.column(("notice", self._notices[0]), words, pad) as column:
                column.text(self._notices[0], theme.SMALL)
            height = min(ui.em(BUTTON_HEIGHT), rect.height - pad)
            button.place(ui, Rect(corner.x, (rect.height - height) / 2, button.width(ui), height))

    def _button(self) -> Button:
        waiting = len(self._notices) - 1
        name = ngettext("{count} more", "{count} more", waiting) if waiting else _("Close")
        return Button(name, self._dismiss, key="dismiss notice")

    def _dismiss(self) -> None:
        del self._notices[:1]
        self._shown_s = 0
