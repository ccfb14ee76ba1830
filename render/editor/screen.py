"""The editor's screen. It lays out the page in hand, and sends each key to the part that it is for."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from components.tables import Mode
from ecs.reading import BadInput
from plates.drafts.draft import Draft
from plates.drafts.review import Standing
from plates.drafts.work import Work
from render import routes
from render.app import App
from render.editor import files
from render.editor.desk import Desk
from render.editor.dialogs import Choice, Details
from render.editor.machine_page import MachinePage
from render.editor.machine_panels import machine_facts, machine_tools
from render.editor.plate_page import PlatePage
from render.editor.plate_panels import plate_facts, plate_tools
from render.editor.proof import play_trial, start_search
from render.editor.standing import remarks, standing_card
from render.hud.heading import status_line, status_room
from render.hud.layout import Layout, bar, lay_out, side_panel
from render.rect import Rect
from render.screen import Screen
from render.screens.catalogue import key_of
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Control
from render.ui.pointing import ARROWS
from render.ui.widgets import BUTTON_HEIGHT, Button, bubble, button_row

SIDE_WIDTH = 236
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
        page.build_board(ui, layout, app.pointing.by_keys and app.top is self and not ui.focus)
        self._build_sides(ui, layout, page)
        with bar(ui, layout.top) as rect:
            page.build_strip(ui, self._build_top(ui, rect))
        with bar(ui, layout.bottom) as rect:
            self._build_bottom(ui, rect)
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
            self._app.pointing.by_keys = True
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
            handlers[action]()
        return action in handlers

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
        if desk.shelf.works:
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
            Button("Levels", partial(routes.gallery, app, key_of(path) if path else None)),
            Button("Settings", partial(routes.settings, app)),
            Button("Title screen", partial(routes.title, app)),
        ]
        note = "Not saved, but kept for you if you leave" if desk.work.unsaved else "No changes to save"
        app.push(Choice(app, desk.draft.title, note, buttons))

    def _build_sides(self, ui: Ui, layout: Layout, page: PlatePage | MachinePage) -> None:
        desk, board = self.desk, type(page).__name__
        with side_panel(ui, f"tools {board}", layout.left) as column:
            self._build_tabs(column)
            if isinstance(page, PlatePage):
                plate_tools(column, page)
            else:
                machine_tools(column, page)
        rest = standing_card(ui, layout.right, desk.draft, desk.work.review)
        with side_panel(ui, f"facts {board}", rest) as column:
            if isinstance(page, PlatePage):
                plate_facts(column, desk)
            else:
                machine_facts(column, page)
            if ui.cramped:
                column.text(remarks(desk.draft, desk.work.review), theme.SMALL)

    def _keys_line(self) -> str:
        key = self._app.key_for
        return (
            f"Arrows move, {key('choose')} clicks, {key('next_piece')} changes tool. Tab: panels. {key('cancel')}: back"
        )

    def _build_tabs(self, column: Column) -> None:
        if self.desk.draft.mode is Mode.VIGIL:
            ui, tip = column.ui, f"A Vigil has both boards ({self._app.key_for('other_board')})"
            left, right = column.row(ui.em(30), ui.px(10)).columns(2, ui.px(4))
            Button("Machine", partial(self._turn_to, plate=False), tip=tip, on=not self._on_plate).place(ui, left)
            Button("Plate", partial(self._turn_to, plate=True), tip=tip, on=self._on_plate).place(ui, right)

    def _build_top(self, ui: Ui, rect: Rect) -> Rect:
        """Returns the room that is left for a strip."""
        desk, work = self.desk, self.desk.work
        row = Rect.around(*rect.centre, rect.width, ui.em(BUTTON_HEIGHT))
        tip = f"Save as, open, new, or leave ({self._app.key_for('cancel')})"
        row = button_row(ui, row, [Button("Menu", self._open_menu, "menu", tip, wordless=True)])
        heading, row = row.cut_left(min(ui.em(SIDE_WIDTH - 46), row.width * 0.33))
        self._build_heading(ui, heading._replace(y=rect.y, height=rect.height).inset(ui.px(4), 0))
        buttons = [
            Button("New", partial(files.new_level, desk), tip="Starts another level (Ctrl+N)"),
            Button("Open", partial(files.open_level, desk), tip="One of your levels, or a copy of the game’s (Ctrl+O)"),
            Button("Save", partial(files.save, desk), tip=f"Saves to {work.path or 'your levels'} (Ctrl+S)"),
        ]
        row = button_row(ui, row, buttons[-1:] if ui.cramped else buttons, from_right=True)
        return row._replace(y=rect.y, height=rect.height).inset(ui.px(4), 0)

    def _build_heading(self, ui: Ui, rect: Rect) -> None:
        work, style = self.desk.work, theme.Type(20, bold=True)
        lit = ui.add(Control("details", rect, self._open_details, "Changes the title, the lesson or the mode"))
        ui.focus_ring("details", rect)
        title, state = rect.cut_top(rect.height * 0.58)
        room = title.cut_right(ui.em(22))[1]
        ui.text(work.draft.title, room, style, theme.WHITE if lit else theme.BRASS_LIGHT)
        x = room.x + min(room.width, ui.width_of(work.draft.title, style)) + ui.em(13)
        ui.icon("pencil", x, title.centre[1], ui.em(14), theme.WHITE if lit else theme.BRASS)
        kept = "not saved" if work.unsaved or not (work.path and work.source) else work.path.name
        ui.text(f"{work.draft.mode.capitalize()} · {kept}", state, theme.Type(14), theme.MUTED)

    def _build_bottom(self, ui: Ui, rect: Rect) -> None:
        desk, work, key = self.desk, self.desk.work, self._app.key_for
        history = [
            Button("undo", desk.undo, "undo", f"Undo ({key('undo')})", enabled=bool(work.past), wordless=True),
            Button("redo", desk.redo, "redo", f"Redo ({key('redo')})", enabled=bool(work.future), wordless=True),
        ]
        ready, proven = work.review.level is not None, work.review.standing is Standing.PROVEN
        first_win = "a win, and a tray and budgets" if work.draft.has_plate else "a win"
        seeks = "wins that set better pars" if proven else first_win
        solve = f"The solver looks for {seeks} ({key('hint')})"
        trial = f"Plays the level as a player would. A win proves it ({key('tick')})"
        proving = [
            Button(
                "Better pars" if proven else "Solve",
                partial(start_search, desk),
                "hint",
                solve,
                enabled=ready,
                key="solve",
            ),
            Button("Test play", partial(play_trial, desk), "play", trial, primary=True, enabled=ready),
        ]
        own_row, row = status_room(ui, rect)
        between = button_row(ui, button_row(ui, row, history), proving, from_right=True)
        teach = self._app.pointing.by_keys and not ui.focus and not self._clicked_by_key
        status_line(ui, own_row or between, self._keys_line() if teach else ui.tip or self.page.prompt)


def _lay_out(ui: Ui) -> Layout:
    """The bars of a level, with wider panels between them."""
    layout = lay_out(ui, Mode.DARKROOM)
    middle = Rect(0, layout.stage.y, ui.size[0], layout.stage.height)
    side = min(ui.em(SIDE_WIDTH), round(middle.width * 0.31))
    left, rest = middle.cut_left(side)
    right, stage = rest.cut_right(side)
    return layout._replace(left=left, right=right, stage=stage)
