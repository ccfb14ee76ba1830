"""A dialog for one line of text. It has keys of its own to click, for those who use only a mouse."""

from collections.abc import Callable
from functools import partial

from ecs.reading import BadInput
from render.app import App
from render.rect import Rect
from render.screen import Screen
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Control, Pointer
from render.ui.widgets import Button, button_grid, dialog, tile

LETTERS = ("1234567890-", "qwertyuiop'", "asdfghjkl()", "zxcvbnm,.?!")
"""With no slash or colon, so that a stray click can't send a file out of the player's folder."""
DIGITS = ("1234567890.-",)
LONGEST_LINE = 500
FIELD = "field"


class Prompt(Screen):
    covers = False

    def __init__(
        self,
        app: App,
        heading: str,
        note: str,
        text: str,
        take: Callable[[str], object],
        keys: tuple[str, ...] = LETTERS,
    ) -> None:
        """`take` is given the line once the dialog has closed. If it raises `BadInput`, the dialog comes back."""
        super().__init__()
        self._app, self._heading, self._note, self._take, self._keys = app, heading, note, take, keys
        self.text, self._caret, self._first_shown = text, len(text), 0
        self._all_selected = bool(text)
        self._fault = ""
        self._keys_shown, self._capital = keys is DIGITS, False
        self._listening = False
        """The key that opened the dialog may still type its letter."""

    def build(self, ui: Ui) -> None:
        with dialog(ui, "prompt", 520) as column:
            column.text(self._heading, theme.HEADING, theme.BRASS_LIGHT)
            column.text(self._fault or self._note, theme.SMALL, theme.DANGER if self._fault else theme.MUTED)
            column.gap(8)
            self._build_field(ui, column.row(ui.em(38), ui.px(10)))
            if self._keys_shown:
                self._build_keys(column)
            keys = Button("Keys", self._switch_keys, "grid", on=self._keys_shown)
            button_grid(column, [keys, Button("Cancel", self._app.pop), Button("OK", self._accept, primary=True)])

    def advance(self, dt: float, idle: bool) -> bool:
        self._listening = True
        return False

    def on_key(self, name: str) -> bool:
        self._listening = True
        if not self._typing or name in ("Tab", "Esc", "Enter", "Up", "Down", "F11"):
            return False
        carets = {"Left": self._caret - 1, "Right": self._caret + 1, "Home": 0, "End": len(self.text)}
        if name in carets:
            self._put_caret(carets[name])
        elif name == "Delete":
            self._replace(self._caret, self._caret + 1, "")
        elif name == "Ctrl+A":
            self._all_selected = True
        return True

    def on_text(self, text: str) -> None:
        if self._listening and self._typing:
            self._type(text)

    @property
    def _typing(self) -> bool:
        return self.memory.focus in (None, FIELD)

    def _type(self, text: str) -> None:
        if text == "\b":
            self._replace(max(0, self._caret - 1), self._caret, "")
        elif self._all_selected or len(self.text) < LONGEST_LINE:
            self._replace(self._caret, self._caret, text)
        self._capital = False

    def _replace(self, start: int, end: int, text: str) -> None:
        start, end = (0, len(self.text)) if self._all_selected else (start, end)
        self.text, self._fault = self.text[:start] + text + self.text[end:], ""
        self._put_caret(start + len(text))

    def _put_caret(self, at: int) -> None:
        self._caret, self._all_selected = min(max(0, at), len(self.text)), False

    def _accept(self) -> None:
        self._app.pop()
        try:
            self._take(self.text.strip())
        except BadInput as error:
            self._fault, self.memory.focus = str(error), None
            self._app.sounds.play("refuse")
            self._app.push(self)

    def _switch_keys(self) -> None:
        self._keys_shown = not self._keys_shown

    def _switch_capital(self) -> None:
        self._capital = not self._capital

    def _build_field(self, ui: Ui, rect: Rect) -> None:
        inner = rect.inset(ui.px(10), ui.px(6))
        first = max(min(self._first_shown, max(0, self._caret - 8)), self._caret - LONGEST_LINE)
        while first < self._caret and ui.width_of(self.text[first : self._caret]) > inner.width - ui.em(24):
            first += 1
        self._first_shown, shown = first, self.text[first : first + LONGEST_LINE]

        def point(pointer: Pointer) -> None:
            nearest = min(range(len(shown) + 1), key=lambda at: abs(inner.x + ui.width_of(shown[:at]) - pointer.x))
            self._put_caret(first + nearest)

        ui.add(Control(FIELD, rect, self._accept, press=point))
        ui.fill(rect, theme.WELL, ui.px(4))
        ui.outline(rect, theme.BRASS if self._typing else theme.EDGE, ui.px(4))
        if self._all_selected:
            ui.fill(inner.cut_left(ui.width_of(shown))[0], theme.faded(theme.COOL, 0.3))
        elif self._typing:
            x = inner.x + ui.width_of(self.text[first : self._caret])
            ui.fill(Rect(x, inner.y, ui.px(2), inner.height), theme.COOL)
        ui.text(shown, inner)

    def _build_keys(self, column: Column) -> None:
        ui, gap = column.ui, column.ui.px(4)
        height = ui.px(22) + ui.em(10)
        for row in self._keys:
            for letter, rect in zip(row, column.row(height, gap).columns(len(row), gap), strict=True):
                letter = letter.upper() if self._capital else letter
                _key(ui, rect, letter, partial(self._type, letter))
        shift, space, erase = column.row(height, ui.px(12)).columns(3, gap)
        if self._keys is LETTERS:
            _key(ui, shift, "Capital", self._switch_capital, self._capital)
            _key(ui, space, "Space", partial(self._type, " "))
        _key(ui, erase, "Erase", partial(self._type, "\b"))


def _key(ui: Ui, rect: Rect, label: str, action: Callable[[], None], on: bool = False) -> None:
    """It takes no focus: whoever has a keyboard has no need of it."""
    key = "key", label.lower()
    lit = ui.add(Control(key, rect, press=lambda _: action()))
    ui.text(label, rect, theme.SMALL, tile(ui, key, rect, lit, on), "centre")
