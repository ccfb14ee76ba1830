"""The frame of the editor's dialogs, and the one for a level's title, lesson and mode."""

from collections.abc import Callable, Sequence
from functools import partial

from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.editor.controller import EditorController
from betafite.app.screen import Screen
from betafite.text import N_, _, label
from components.tables import Mode
from plates.files.reading import BadInput
from render.ui import Column, Control, Ui, theme
from render.ui.widgets import Button, button_grid, dialog, model_picture, tile

MODES = {
    Mode.DARKROOM: ("crystal", N_("A plate. Crystals and friskets print a picture.")),
    Mode.ESCAPEMENT: ("hammer", N_("A machine. Automata hold the gate until the hour.")),
    Mode.VIGIL: ("canker", N_("Both. Print the picture while the rust climbs.")),
}
TEXT_FIELDS = {
    "title": (N_("Title"), N_("A good title hints at the level’s idea.")),
    "lesson": (N_("Lesson"), N_("One sentence that names the idea. The player reads it after winning.")),
    "author": (N_("Author"), N_("Your name, which is shown with the title.")),
}


class EditorDialog(Screen):
    """A heading, then whatever `body` puts in the column, then a row of buttons."""

    covers = False

    def __init__(self, heading: str, body: Callable[[Column], None], buttons: Sequence[Button], width: int = 500):
        super().__init__()
        self._heading, self._body, self._buttons, self._width = heading, body, buttons, width

    def build(self, ui: Ui) -> None:
        with dialog(ui, "editor", self._width) as column:
            column.text(self._heading, theme.HEADING, theme.BRASS_LIGHT)
            column.gap(8)
            self._body(column)
            if self._buttons:
                column.gap(6)
                button_grid(column, self._buttons)


class DetailsDialog(EditorDialog):
    def __init__(self, editor: EditorController) -> None:
        done = Button(_("Done"), editor.app.pop, primary=True, key="done")
        super().__init__(_("Title, lesson and mode"), self._build_fields, [done])
        self._editor = editor

    def on_key(self, name: str) -> bool:
        """Letters are for typing here, and no actions."""
        return len(name) == 1 and self.memory.focus in (None, *TEXT_FIELDS)

    def on_text(self, text: str) -> None:
        """Typing goes into the field that has the focus, which at first is the title."""
        if (field := str(self.memory.focus or "title")) in TEXT_FIELDS and text.strip(" \b"):
            self._ask(field)
            self._editor.app.top.on_text(text)

    def _build_fields(self, column: Column) -> None:
        ui, pad, draft = column.ui, column.ui.px(8), self._editor.draft
        for field, (caption, note) in TEXT_FIELDS.items():
            column.caption(_(caption))
            text = getattr(draft, field)
            lines = ui.lines_of(text or _(note), column.width - 2 * pad - ui.em(24))[:3] or ("",)
            rect = column.row(len(lines) * ui.line_height() + 2 * pad, ui.px(12))
            lit = ui.add(Control(field, rect, partial(self._ask, field)))
            ui.fill(rect, theme.WELL, ui.px(4))
            ui.outline(rect, theme.BRASS if lit else theme.EDGE, ui.px(4))
            ui.focus_ring(field, rect)
            ui.icon("pencil", rect.right - pad - ui.em(8), rect.centre[1], ui.em(16), theme.BRASS)
            inside = Column(ui, rect.x + pad, rect.y + pad, rect.width - 2 * pad)
            for line in lines:
                inside.text(line, colour=theme.TEXT if text else theme.FAINT)
        column.caption(_("Mode"))
        mode_tiles(column, lambda mode: self._editor.set(mode=mode), draft.mode)

    def _ask(self, field: str) -> None:
        editor, (caption, note) = self._editor, TEXT_FIELDS[field]

        def accept(text: str) -> None:
            if field == "title" and not text:
                raise BadInput(_("A level needs a title"))
            editor.set(**{field: text})

        editor.app.push(TextPrompt(editor.app, _(caption), _(note), getattr(editor.draft, field), accept))


def mode_tiles(column: Column, choose: Callable[[Mode], object], chosen: Mode | None = None) -> None:
    ui = column.ui
    side, pad = ui.px(56), ui.px(8)
    width = column.width - side - 3 * pad
    for mode, (model, meaning) in MODES.items():
        lines = ui.lines_of(_(meaning), width, theme.SMALL)
        rect = column.row(ui.line_height(theme.STRONG) + len(lines) * ui.line_height(theme.SMALL) + 2 * pad, ui.px(6))
        lit = ui.add(Control(mode, rect, partial(choose, mode), default=chosen is None))
        tile(ui, mode, rect, lit, on=mode is chosen)
        model_picture(ui, model, rect.x + pad + side / 2, rect.centre[1], side)
        beside = Column(ui, rect.x + side + 2 * pad, rect.y + pad, width)
        beside.text(label(mode), theme.STRONG)
        beside.text(_(meaning), theme.SMALL, theme.MUTED)
