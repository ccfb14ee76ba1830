"""The editor's screen. It lays out the page in hand, and sends each key to the part that it is for."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import Choice
from betafite.app.editor import files
from betafite.app.editor.bars import bottom_bar, top_bar
from betafite.app.editor.desk import Desk
from betafite.app.editor.dialogs import Details
from betafite.app.editor.machine_page import MachinePage
from betafite.app.editor.machine_panels import machine_facts, machine_tools
from betafite.app.editor.plate_page import PlatePage
from betafite.app.editor.plate_panels import plate_facts, plate_tools
from betafite.app.editor.proof import play_trial, start_search
from betafite.app.editor.standing import remarks, standing_card
from betafite.app.hud.heading import status_line
from betafite.app.hud.layout import ScreenLayout, bar, lay_out, side_panel
from betafite.app.input.control_router import ARROWS
from betafite.app.screen import Screen
from betafite.drafts.draft import Draft
from betafite.drafts.work import Work
from components.tables import Mode
from plates.files.reading import BadInput
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Ui
from render.ui.widgets import Button, bubble

SIDE_WIDTH = 236
CARD_LINES = 2
FILE_KEYS: dict[str, Callable[[Desk], None]] = {
    "Ctrl+N": files.new_level,
    "Ctrl+O": files.open_level,
    "Ctrl+S": files.save,
}


class EditorScreen(Screen):
    is_menu = False

    def __init__(self, app: App, path: Path | None) -> None:
        """A file that does not read becomes a notice, and a new level that will not be saved over it."""
        super().__init__()
        work = Work(Draft(Mode.DARKROOM), path)
        if path and os.path.lexists(path):
            try:
                work = Work.opened(path)
            except BadInput as error:
                app.notices.append(str(error))
                work.path = None
        self._app, self.desk = app, Desk(app, work)
        self._greeted = self._on_plate = self._clicked_by_key = False
        self._pages: dict[bool, PlatePage | MachinePage] = {}
        self._paged = work

    @property
    def page(self) -> PlatePage | MachinePage:
        """Each piece of work starts with fresh pages, and each is made when it is first wanted."""
        desk = self.desk
        if self._paged is not desk.work:
            self.close()
            self._paged, self._on_plate = desk.work, False
        on_plate = desk.draft.has_plate and (self._on_plate or not desk.draft.has_machine)
        if on_plate not in self._pages:
            self._pages[on_plate] = PlatePage(desk) if on_plate else MachinePage(desk)
        return self._pages[on_plate]

    def build(self, ui: Ui) -> None:
        app, desk, page, layout = self._app, self.desk, self.page, _lay_out(ui)
        page.build_board(ui, layout, app.router.by_keys and app.top is self and not ui.focus)
        self._build_sides(ui, layout, page)
        with bar(ui, layout.top) as rect:
            page.build_strip(ui, top_bar(ui, rect, desk, self._open_menu, self._open_details))
        with bar(ui, layout.bottom) as rect:
            room = bottom_bar(ui, rect, desk)
            status_line(ui, room, self._status(ui))
        if desk.message:
            bubble(ui, desk.message.text, layout.stage.centre[0], layout.stage.bottom, desk.message.bad)

    def advance(self, dt: float, idle: bool) -> bool:
        if self._app.top is self:
            self.desk.advance(dt)
            self._greet()
        return self.page.advance(dt, idle)

    def on_key(self, name: str) -> bool:
        if name in FILE_KEYS:
            FILE_KEYS[name](self.desk)
        return name in FILE_KEYS

    def on_action(self, action: str) -> bool:
        action = "choose" if action == "run" else action
        if action in ARROWS or action == "choose":
            self._app.router.by_keys = True
            self._clicked_by_key |= action == "choose"
        if self.page.on_action(action):
            return True
        desk = self.desk
        handlers: dict[str, Callable[[], None]] = {
            "undo": desk.undo,
            "redo": desk.redo,
            "tick": partial(play_trial, desk),
            "hint": partial(start_search, desk),
            "other_board": partial(self._turn_to, plate=not self._on_plate),
            "cancel": self._open_menu,
        }
        if action in handlers:
            self.pause()  # A stroke that went on after an undo would join a step that is no longer there.
            handlers[action]()
        return action in handlers

    def can_repeat(self, action: str) -> bool:
        work = self.desk.work
        return bool({"undo": work.past, "redo": work.future}.get(action, True))

    def pause(self) -> None:
        for page in self._pages.values():
            page.let_go()

    def close(self) -> None:
        while self._pages:
            self._pages.popitem()[1].delete()

    def _greet(self) -> None:
        """A dialog can only come over this screen once it is on the stack."""
        if self._greeted:
            return
        self._greeted, desk = True, self.desk
        begin = self._app.refresh if desk.work.source else partial(files.new_level, desk, desk.work.path)
        if desk.drawer.works:
            self._app.push(files.UnsavedWork(desk, begin))
        else:
            begin()

    def _turn_to(self, plate: bool) -> None:
        self.pause()
        self._on_plate = plate

    def _open_details(self) -> None:
        self._app.push(Details(self.desk))

    def _open_menu(self) -> None:
        app, desk, path = self._app, self.desk, self.desk.work.path
        buttons = [
            Button("Resume", app.refresh, primary=True),
            Button("Title, lesson and mode", self._open_details),
            Button("New", partial(files.new_level, desk)),
            Button("Open", partial(files.open_level, desk)),
            Button("Save", partial(files.save, desk)),
            Button("Save as", partial(files.save_as, desk)),
            Button("Levels", partial(app.open, routes.Gallery(app.saves.key_of(path) if path else None))),
            Button("Settings", partial(app.open, routes.Settings())),
            Button("Title screen", partial(app.open, routes.Title())),
        ]
        if not desk.work.unsaved:
            note = "No changes to save"
        elif app.saves.unwritten:
            note = "Not saved, and your save folder can’t be written. Save as takes a full path to another place."
        else:
            note = "Not saved, but kept for you if you leave"
        app.push(Choice(app, desk.draft.title, note, buttons))

    def _build_sides(self, ui: Ui, layout: ScreenLayout, page: PlatePage | MachinePage) -> None:
        desk, board = self.desk, type(page).__name__
        with side_panel(ui, f"tools {board}", self._build_tabs(ui, layout.left)) as column:
            if isinstance(page, PlatePage):
                plate_tools(column, page)
            else:
                machine_tools(column, page)
        rest = self._build_standing(ui, layout.right, ui.length_of(f"facts {board}"))
        with side_panel(ui, f"facts {board}", rest) as column:
            if isinstance(page, PlatePage):
                plate_facts(column, desk)
            else:
                machine_facts(column, page)
            if ui.cramped:
                column.text(remarks(desk.draft, desk.work.review), theme.SMALL)

    def _build_standing(self, ui: Ui, side: Rect, taken: float) -> Rect:
        """The card grows only into room that the controls above leave free, and then scrolls. Returns their room."""
        draft, review = self.desk.draft, self.desk.work.review
        if ui.cramped:
            return standing_card(ui, side, draft, review)
        pad, line = ui.px(11), ui.line_height(theme.SMALL)
        least = ui.line_height(theme.STRONG) + CARD_LINES * line + 2 * pad
        lines = ui.lines_of(remarks(draft, review), side.width - 2 * pad, theme.SMALL)
        whole = least + max(0, len(lines) - CARD_LINES) * line
        foot, rest = side.cut_bottom(min(whole, max(least, side.height - taken)))
        with ui.panel(foot), ui.column("standing", foot) as column:
            ui.fill(foot.cut_left(ui.px(1))[0], theme.EDGE)
            standing_card(ui, column.row(whole), draft, review)
        return rest

    def _status(self, ui: Ui) -> str:
        """Whoever moves the cursor by keys is told the other keys, until they have clicked with one."""
        if not self._app.router.by_keys or ui.focus or self._clicked_by_key:
            return ui.tip or self.page.prompt
        key = self._app.key_for
        return (
            f"Arrows move, {key('choose')} clicks, {key('next_piece')} changes tool. Tab: panels. {key('cancel')}: back"
        )

    def _build_tabs(self, ui: Ui, side: Rect) -> Rect:
        """They stand above the panel, since each board's is scrolled by itself. Returns the rest of the side."""
        if self.desk.draft.mode is not Mode.VIGIL:
            return side
        rect, rest = side.cut_top(ui.em(30) + ui.px(14))
        tip = f"A Vigil has both boards ({self._app.key_for('other_board')})"
        with ui.panel(rect):
            ui.fill(rect.cut_right(ui.px(1))[0], theme.EDGE)
            left, right = rect.inset(ui.px(11), ui.px(4)).cut_bottom(ui.em(30))[0].columns(2, ui.px(4))
            Button("Machine", partial(self._turn_to, plate=False), tip=tip, on=not self._on_plate).place(ui, left)
            Button("Plate", partial(self._turn_to, plate=True), tip=tip, on=self._on_plate).place(ui, right)
        return rest


def _lay_out(ui: Ui) -> ScreenLayout:
    """The bars of a level, with wider panels between them."""
    layout = lay_out(ui, Mode.DARKROOM)
    middle = Rect(0, layout.stage.y, ui.size[0], layout.stage.height)
    side = min(ui.em(SIDE_WIDTH), round(middle.width * 0.31))
    left, rest = middle.cut_left(side)
    right, stage = rest.cut_right(side)
    return layout._replace(left=left, right=right, stage=stage)
