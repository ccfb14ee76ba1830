"""A dialog for one line of text. It has an on-screen keyboard, for those who use only a mouse or a controller."""

from collections.abc import Callable
from functools import partial

from betafite.app.app import App
from betafite.app.input.keys import action_of
from betafite.app.input.line_editor import LONGEST_LINE, LineEditor
from betafite.app.screen import Prompt, Screen
from betafite.text import N_, _, pgettext, words
from plates.files.reading import BadInput
from render.rect import Rect
from render.ui import Button, Column, Control, Pointer, Ui, theme, widgets

LETTERS, DIGITS = N_("1234567890- qwertyuiop' asdfghjkl() zxcvbnm,.?!"), "1234567890.-"
"""The rows of keys. With no slash or colon, so that a stray click can't send a file out of the player's folder."""
FIELD = "field"


class TextPrompt(Screen):
    covers = False

    def __init__(
        self, app: App, heading: str, note: str, text: str, take: Callable[[str], object], keys: str = LETTERS
    ) -> None:
        """`take` is given the line once the dialog has closed. If it raises `BadInput`, the dialog comes back."""
        super().__init__()
        self._app, self._heading, self._note, self._take, self._keys = app, heading, note, take, keys
        self.line, self.memory.focus = LineEditor(text), FIELD
        self._error = ""
        self._keys_shown, self._capital = keys is DIGITS, False
        self._met_pad = False

    @property
    def pages(self) -> str:
        return _("Caret")

    def turn_page(self, by: int) -> None:
        self.line.move(min(max(self.line.caret + by, 0), len(self.line.text)), False)

    def prompts(self) -> list[Prompt]:
        space = [Prompt(("space",), pgettext("key", "Space"))] if self._keys is LETTERS else []
        return [Prompt(("erase",), _("Erase")), *space, Prompt(("accept",), _("OK"))]

    def on_action(self, action: str) -> bool:
        if action == "accept":
            self._accept()
        elif action == "erase" or (action == "space" and self._keys is LETTERS):
            self._type("\b" if action == "erase" else " ")
        return action in ("accept", "erase", "space")

    def update(self, ui: Ui) -> None:
        """A controller starts on the first of the keys."""
        if ui.buttons and not self._met_pad:
            self._met_pad = self._keys_shown = True
            ui.focus = self.memory.focus = "key", _(self._keys)[0].lower()

    def build(self, ui: Ui) -> None:
        with widgets.dialog(ui, "prompt", 520, grows=True) as column:
            column.text(self._heading, theme.HEADING, theme.BRASS_LIGHT)
            column.text(self._error or self._note, theme.SMALL, theme.DANGER if self._error else theme.MUTED)
            column.gap(8)
            self._build_field(ui, column.row(ui.em(38), ui.px(10)))
            keys = Button(_("Keys"), self._switch_keys, "grid", on=self._keys_shown, key="keys")
            cancel = Button(_("Cancel"), self._app.pop, key="cancel")
            widgets.button_grid(column, [keys, cancel, Button(_("OK"), self._accept, primary=True, key="ok")])
            if self._keys_shown:
                self._build_keys(column)

    def on_key(self, name: str) -> bool:
        to_full_screen = len(name) > 1 and action_of(name, self._app.settings.keys) == "fullscreen"
        return self._typing and not to_full_screen and name not in ("Tab", "Esc", "Enter", "Up", "Down")

    def on_text(self, text: str) -> None:
        if self._typing:
            self._type(text)

    def on_edit(self, edit: str, selecting: bool) -> bool:
        if self._typing:
            before = self.line.text
            self.line.edit(edit, selecting, self._app.clipboard)
            self._error = self._error if self.line.text == before else ""
        return self._typing

    @property
    def _typing(self) -> bool:
        return self.memory.focus in (None, FIELD)

    def _type(self, text: str) -> None:
        if text == "\b":
            self.line.edit("erase", False, self._app.clipboard)
        else:
            self.line.type(text)
        self._error, self._capital = "", False

    def _accept(self) -> None:
        self._app.pop()
        try:
            self._take(self.line.text.strip())
        except BadInput as error:
            self._error, self.memory.focus = " ".join(map(words, error.messages())), FIELD
            self._app.sounds.play("refuse")
            self._app.push(self)

    def _switch_keys(self) -> None:
        self._keys_shown = not self._keys_shown

    def _switch_capital(self) -> None:
        self._capital = not self._capital

    def _build_field(self, ui: Ui, rect: Rect) -> None:
        inner, line = rect.inset(ui.px(10), ui.px(6)), self.line
        # The line scrolls to keep the caret in sight, and remembers how far as a column does.
        first = max(min(int(ui.memory.offsets.get(FIELD, 0)), max(0, line.caret - 8)), line.caret - LONGEST_LINE)
        while first < line.caret and ui.width_of(line.text[first : line.caret]) > inner.width - ui.em(24):
            first += 1
        ui.memory.offsets[FIELD], shown = first, line.text[first : first + LONGEST_LINE]

        def x_of(at: int) -> float:
            return inner.x + ui.width_of(shown[: max(0, at - first)])

        def point(pointer: Pointer, selecting: bool = False) -> None:
            # A drag keeps the control of its press, so it looks up the scrolling of the moment.
            start = int(self.memory.offsets[FIELD])
            places = range(start, min(len(line.text), start + LONGEST_LINE) + 1)
            nearest = min(places, key=lambda at: abs(inner.x + ui.width_of(line.text[start:at]) - pointer.x))
            line.move(nearest, selecting)

        ui.add(Control(FIELD, rect, self._accept, press=point, drag=partial(point, selecting=True)))
        ui.fill(rect, theme.WELL, ui.px(4))
        ui.outline(rect, theme.BRASS if self._typing else theme.EDGE, ui.px(4))
        left, right = (min(x_of(at), inner.right) for at in line.span)
        if left < right:
            ui.fill(Rect(left, inner.y, right - left, inner.height), theme.faded(theme.COOL, 0.3))
        if self._typing or ui.buttons:
            ui.fill(Rect(x_of(line.caret), inner.y, ui.px(2), inner.height), theme.COOL)
        ui.text(shown, inner)

    def _build_keys(self, column: Column) -> None:
        ui, gap = column.ui, column.ui.px(4)
        height = ui.px(22) + ui.em(10)
        for row in _(self._keys).split():
            for letter, rect in zip(row, column.row(height, gap).columns(len(row), gap), strict=True):
                letter = letter.upper() if self._capital else letter
                _key(ui, rect, letter.lower(), letter, partial(self._type, letter))
        shift, space, erase = column.row(height, ui.px(12)).columns(3, gap)
        if self._keys is LETTERS:
            _key(ui, shift, "capital", _("Capital"), self._switch_capital, self._capital)
            _key(ui, space, "space", pgettext("key", "Space"), partial(self._type, " "))
        _key(ui, erase, "erase", _("Erase"), partial(self._type, "\b"))


def _key(ui: Ui, rect: Rect, name: str, label: str, action: Callable[[], None], on: bool = False) -> None:
    """Only a controller gives it the focus: whoever has a keyboard has no need of it."""
    key = "key", name
    lit = ui.add(Control(key, rect, action if ui.buttons else None, press=lambda pointer: action(), repeats=True))
    ui.text(label, rect, theme.SMALL, widgets.tile(ui, key, rect, lit, on), "centre")
