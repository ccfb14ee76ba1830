"""Builds the interface of a frame: each screen that shows is updated and laid out, and the bars go over them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress

from pyglet.image.atlas import AllocatorException

from betafite.app.input.control_router import ControlRouter
from betafite.app.notice_bar import NoticeBar
from betafite.app.pad import prompt_bar
from betafite.app.pad.router import PadRouter
from betafite.app.screen import Screen
from render.ui import Ui
from render.ui.atlas import Atlas

MOST_PASSES = 4


def showing(screens: Sequence[Screen]) -> list[Screen]:
    """The last screen that fills the window, and the last dialog over it."""
    first = max((index for index, screen in enumerate(screens) if screen.covers), default=0)
    return [*screens[first : first + 1], *screens[first + 1 :][-1:]]


class UiBuilder:
    def __init__(self, screens: Sequence[Screen], router: ControlRouter, pad: PadRouter, notices: NoticeBar) -> None:
        """`screens` is the app's own stack."""
        self._screens, self._router, self._pad, self._notices = screens, router, pad, notices
        self.atlas = Atlas()

    def build(self, size: tuple[int, int], text_scale: float, buttons: dict[str, str]) -> Ui:
        """One layout pass makes it, unless that changes the hover or a length."""

        def blank() -> Ui:
            ui = Ui(self.atlas, size, text_scale)
            ui.buttons = buttons
            return ui

        updated_for = None
        for _pass in range(MOST_PASSES):
            while updated_for != self._hover_and_focus:
                updated_for = self._hover_and_focus
                for screen in self._screens_on(ui := blank()):
                    screen.update(ui)
            ui = self._lay_out_with_room(blank)
            self._router.use(ui.controls, self._screens[-1].memory)
            if self._pad.in_use:
                self._pad.focus.place()
            if ui.settled and updated_for == self._hover_and_focus:
                break
        return ui

    def lay_out(self, ui: Ui) -> Ui:
        """One pass, which fills a blank `ui` and changes no screen."""
        for screen in self._screens_on(ui):
            screen.build(ui)
        self._notices.build(ui)
        if self._pad.in_use:
            prompt_bar.build(ui, self._screens[-1], self._pad.in_second_layer)
        return ui

    @property
    def _hover_and_focus(self) -> tuple[Screen, Hashable, Hashable]:
        return self._screens[-1], self._router.hovered, self._screens[-1].memory.focus

    def _screens_on(self, ui: Ui) -> Iterator[Screen]:
        """Each screen that shows, with `ui` made ready for it. Only the top one sees the pointer and the focus."""
        router = self._router
        self._notices.reserve(ui)
        if self._pad.in_use:
            prompt_bar.reserve(ui)
        for screen in showing(self._screens):
            ui.controls, ui.memory = [], screen.memory
            if screen is self._screens[-1]:
                ui.mouse, ui.hovered = None if router.by_keys else router.mouse, router.hovered
                ui.held, ui.focus = router.held.id if router.held else None, screen.memory.focus
            yield screen

    def _lay_out_with_room(self, blank: Callable[[], Ui]) -> Ui:
        """A full atlas is emptied, and made larger if this one pass fills it again."""
        for attempt in range(MOST_PASSES):
            with suppress(AllocatorException):
                return self.lay_out(blank())
            self.atlas = self.atlas.emptied(grow=attempt > 0)
        return self.lay_out(blank())
