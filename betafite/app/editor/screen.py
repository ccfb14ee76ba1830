"""The editor's screen. It lays out the plate's page or the machine's, and sends each key to the part that it is for."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from betafite.app.app import App
from betafite.app.editor.controller import EditorController, error_text
from betafite.app.editor.file_dialogs import new_level, offer_autosaves, open_level, save, start_from_picture
from betafite.app.editor.finishing import start_finishing
from betafite.app.editor.following import follow_file
from betafite.app.editor.machine_page import MachinePage
from betafite.app.editor.machine_panels import machine_settings, machine_tools
from betafite.app.editor.plate_page import PlatePage
from betafite.app.editor.plate_panels import plate_settings, plate_tools
from betafite.app.editor.play_and_solve import start_playtest, start_solver
from betafite.app.editor.status_card import status_card, status_text
from betafite.app.editor.toolbars import bottom_bar, open_menu, top_bar
from betafite.app.hud.bar_text import status_line
from betafite.app.hud.layout import ScreenLayout, bar, lay_out, side_panel
from betafite.app.input.control_router import ARROWS
from betafite.app.screen import Screen
from betafite.drafts.document import LevelDocument
from betafite.drafts.draft import Draft
from betafite.text import _
from components.tables import Mode
from plates.files.reading import BadInput
from plates.pictures import Picture, is_picture, read_picture
from render.rect import Rect
from render.ui import Ui, theme
from render.ui.widgets import Button, bubble

SIDE_WIDTH = 236
FILE_KEYS: dict[str, Callable[[EditorController], None]] = {"Ctrl+N": new_level, "Ctrl+O": open_level, "Ctrl+S": save}
SELECT_ALL = "Ctrl+A"
Page = PlatePage | MachinePage
PANELS: dict[type, tuple[Callable[..., None], Callable[..., None]]] = {
    PlatePage: (plate_tools, plate_settings),
    MachinePage: (machine_tools, machine_settings),
}
"""What fills the left panel and the right one."""


class EditorScreen(Screen):
    is_menu = False
    help_page = "editor"
    edits_levels = True

    def __init__(self, app: App, path: Path | None) -> None:
        """A file that does not read becomes a notice, and a new level that will not be saved over it."""
        super().__init__()
        document = LevelDocument(Draft(Mode.DARKROOM, _("Untitled")), path)
        self._picture: Picture | None = None
        """The image that the editor was opened on."""
        try:
            if path and is_picture(path):
                document.path = None
                self._picture = read_picture(path)
            elif path and os.path.lexists(path):
                document = LevelDocument.opened(path)
        except BadInput as error:
            app.notices.append(error_text(error))
            document.path = None
        self._app, self.controller = app, EditorController(app, document)
        self._greeted = self._plate_tab = self._clicked_by_key = False
        self._pages: dict[type, Page] = {}
        self._pages_document = document
        self._choose_page()

    @property
    def mode(self) -> Mode:
        return self.controller.draft.mode

    def update(self, ui: Ui) -> None:
        self._choose_page()
        self.page.update(ui, _layout(ui), self._app.router.by_keys and self._app.top is self and not ui.focus)

    def build(self, ui: Ui) -> None:
        editor, page, layout = self.controller, self.page, _layout(ui)
        page.build_board(ui, layout.stage)
        (tools, settings), name = PANELS[type(page)], type(page).__name__
        with side_panel(ui, f"tools {name}", self._build_tabs(ui, layout.left)) as column:
            tools(column, page)
        above_card = status_card(ui, layout.right, ui.length_of(f"settings {name}"), editor.draft, editor.review)
        with side_panel(ui, f"settings {name}", above_card) as column:
            settings(column, page)
            if ui.cramped:
                column.text(status_text(editor.draft, editor.review), theme.SMALL)
        with bar(ui, layout.top) as rect:
            page.build_strip(ui, top_bar(ui, rect, editor))
        with bar(ui, layout.bottom) as rect:
            line = bottom_bar(ui, rect, editor)
        message = editor.message if self._app.top is self else ""
        if message and ui.cramped:
            status_line(ui, line, message, editor.message_is_error)
            return
        status_line(ui, line, self._status_line(ui))
        if message:
            bubble(ui, message, layout.stage.centre[0], layout.stage.bottom, editor.message_is_error)

    def advance(self, dt: float, idle: bool) -> bool:
        if self._app.top is self:
            self.controller.advance(dt)
            if not self._greeted:
                self._greet()
            else:
                follow_file(self.controller, dt)
        return isinstance(self.page, MachinePage) and self.page.stages.advance(dt, idle, self._app.refresh)

    def on_key(self, name: str) -> bool:
        if name in FILE_KEYS:
            FILE_KEYS[name](self.controller)
        elif name == SELECT_ALL:
            self.page.select_all()
        return name in (*FILE_KEYS, SELECT_ALL)

    def on_action(self, action: str) -> bool:
        action = "choose" if action == "run" else action
        if action in ARROWS or action == "choose":
            self._app.router.by_keys = True
            self._clicked_by_key |= action == "choose"
        if self.page.on_action(action):
            return True
        editor = self.controller
        handlers: dict[str, Callable[[], None]] = {
            "undo": editor.undo,
            "redo": editor.redo,
            "tick": partial(start_playtest, editor),
            "hint": partial(start_solver, editor),
            "fast": partial(start_finishing, editor),
            "other_board": partial(self._choose_tab, not self._plate_tab),
            "cancel": partial(open_menu, editor),
        }
        if action in handlers:
            self.pause()  # A stroke that went on after an undo would join a step that is no longer there.
            handlers[action]()
        return action in handlers

    def can_repeat(self, action: str) -> bool:
        return bool({"undo": self.controller.document.past, "redo": self.controller.document.future}.get(action, True))

    def on_action_end(self, action: str) -> None:
        if action == "show_all":
            self.page.let_go()

    def on_new_language(self) -> None:
        self.controller.message = ""

    def pause(self) -> None:
        self.page.let_go()

    def close(self) -> None:
        while self._pages:
            self._pages.popitem()[1].delete()

    def _choose_page(self) -> None:
        """Each level starts with fresh pages, and each is made when it is first wanted."""
        editor = self.controller
        if self._pages_document is not editor.document:
            self.close()
            self._pages_document, self._plate_tab = editor.document, False
        kind = (
            PlatePage if editor.draft.has_plate and (self._plate_tab or not editor.draft.has_machine) else MachinePage
        )
        if kind not in self._pages:
            self._pages[kind] = kind(editor)
        self.page = self._pages[kind]

    def _greet(self) -> None:
        """Opens the first dialog, which can only come over this screen once it is on the stack."""
        self._greeted, editor = True, self.controller
        begin = self._app.refresh if editor.document.source else partial(new_level, editor, editor.document.path)
        if self._picture:
            start_from_picture(editor, self._picture)
        elif editor.autosaves.entries:
            offer_autosaves(editor, otherwise=begin)
        else:
            begin()

    def _choose_tab(self, plate: bool) -> None:
        self._plate_tab = plate

    def _status_line(self, ui: Ui) -> str:
        """Whoever moves the cursor by keys is told the other keys, until they have clicked with one."""
        if not self._app.router.by_keys or ui.focus or self._clicked_by_key:
            return ui.tip or self.page.prompt
        keys = {action: self._app.key_for(action) for action in ("choose", "next_piece", "cancel")}
        return _("Arrows move, {choose} clicks, {next_piece} changes tool. Tab: panels. {cancel}: back", **keys)

    def _build_tabs(self, ui: Ui, side: Rect) -> Rect:
        """Vigil's tabs stand above the panel, since each page's scrolls by itself. Returns the rest of the side."""
        if self.controller.draft.mode is not Mode.VIGIL:
            return side
        rect, rest = side.cut_top(ui.em(30) + ui.px(14))
        tip = _("A Vigil has both boards ({key})", key=self._app.key_for("other_board"))
        with ui.panel(rect):
            ui.fill(rect.cut_right(ui.px(1))[0], theme.EDGE)
            left, right = rect.inset(ui.px(11), ui.px(4)).cut_bottom(ui.em(30))[0].columns(2, ui.px(4))
            for plate, name, place in ((False, _("Machine"), left), (True, _("Plate"), right)):
                choose = partial(self._choose_tab, plate)
                Button(name, choose, tip=tip, on=plate == self._plate_tab, key=("tab", plate)).place(ui, place)
        return rest


def _layout(ui: Ui) -> ScreenLayout:
    """The bars of a level, with wider panels between them."""
    layout = lay_out(ui, Mode.DARKROOM)
    side = min(ui.em(SIDE_WIDTH), round(ui.size[0] * 0.31))
    left, rest = Rect(0, layout.stage.y, ui.size[0], layout.stage.height).cut_left(side)
    right, stage = rest.cut_right(side)
    return layout._replace(left=left, right=right, stage=stage)
