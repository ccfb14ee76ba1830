"""The editor's small dialogs: a question, a list of things to do, and a level's title, lesson and mode."""

from collections.abc import Callable
from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.choice import closing
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.editor.desk import Desk
from betafite.app.editor.fields import text_field
from betafite.app.screen import Screen
from components.tables import Mode
from plates.files.reading import BadInput
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Action, Control
from render.ui.widgets import Button, button_grid, dialog, likeness, tile

MODES = {
    Mode.DARKROOM: ("crystal", "A plate. Crystals and masks print a picture."),
    Mode.ESCAPEMENT: ("hammer", "A machine. Automata hold the gate until the hour."),
    Mode.VIGIL: ("canker", "Both. Print the picture while the rust climbs."),
}


class NewLevel(Screen):
    covers = False

    def __init__(self, app: App, start: Callable[[Mode], object], open_one: Action) -> None:
        super().__init__()
        self._app, self._start, self._open_one = app, start, open_one

    def build(self, ui: Ui) -> None:
        app = self._app
        with dialog(ui, "new", 500) as column:
            column.text("What will you make?", theme.HEADING, theme.BRASS_LIGHT)
            column.gap(10)
            _modes(column, None, lambda mode: closing(app, partial(self._start, mode)))
            column.gap(6)
            button_grid(
                column, [Button("Open a level", partial(closing, app, self._open_one)), Button("Cancel", app.pop)]
            )


class Details(Screen):
    covers = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def build(self, ui: Ui) -> None:
        desk, draft = self._desk, self._desk.draft
        with dialog(ui, "details", 500) as column:
            column.caption("Title")
            ask = partial(self._ask, "Title", "A good title hints at the level’s idea.", draft.title, self._retitle)
            text_field(column, "title", draft.title, "No title", ask)
            column.caption("Lesson")
            note = "One sentence that names the idea. The player reads it after winning."
            ask = partial(self._ask, "Lesson", note, draft.lesson, lambda text: desk.set(lesson=text))
            text_field(column, "lesson", draft.lesson, "What the player will have learned", ask)
            column.caption("Mode")
            _modes(column, draft.mode, lambda mode: desk.set(mode=mode))
            column.gap(6)
            button_grid(column, [Button("Done", desk.app.pop, primary=True)])

    def on_key(self, name: str) -> bool:
        """Letters are for typing here, and no actions."""
        return len(name) == 1 and self.memory.focus in (None, "title", "lesson")

    def on_text(self, text: str) -> None:
        """Typing goes into the field that has the focus, which at first is the title."""
        app, field = self._desk.app, self.memory.focus or "title"
        control = next((each for each in app.build().controls if each.id == field), None)
        if field in ("title", "lesson") and text.strip(" \b") and control and control.action:
            control.action()
            app.top.on_text(text)

    def _ask(self, heading: str, note: str, text: str, take: Callable[[str], object]) -> None:
        self._desk.app.push(TextPrompt(self._desk.app, heading, note, text, take))

    def _retitle(self, title: str) -> None:
        if not title:
            raise BadInput("A level needs a title")
        self._desk.set(title=title)


def _modes(column: Column, chosen: Mode | None, choose: Callable[[Mode], object]) -> None:
    ui = column.ui
    face, pad = ui.px(56), ui.px(8)
    for mode, (kind, meaning) in MODES.items():
        lines = ui.lines_of(meaning, column.width - face - 3 * pad, theme.SMALL)
        height = ui.line_height(theme.STRONG) + len(lines) * ui.line_height(theme.SMALL)
        rect = column.row(height + 2 * pad, ui.px(6))
        control = Control(mode, rect, partial(choose, mode), default=chosen is None)
        tile(ui, mode, rect, ui.add(control), on=mode is chosen)
        likeness(ui, kind, rect.x + pad + face / 2, rect.centre[1], face)
        words = Column(ui, rect.x + face + 2 * pad, rect.y + pad, rect.width - face - 3 * pad)
        words.text(mode.capitalize(), theme.STRONG)
        words.text(meaning, theme.SMALL, theme.MUTED)
