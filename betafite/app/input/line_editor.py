"""One line of text being edited, with its caret and selection."""

import re
from typing import TYPE_CHECKING

from betafite.app.platforms import HERE, Platform

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

LONGEST_LINE = 500
TEXT_KEYS = {
    "Left": "left",
    "Right": "right",
    "Home": "start",
    "End": "end",
    "Ctrl+Left": "word_left",
    "Ctrl+Right": "word_right",
    "Ctrl+Home": "start",
    "Ctrl+End": "end",
    "Delete": "delete",
    "Ctrl+Delete": "delete_word",
    "Ctrl+Backspace": "erase_word",
    "Ctrl+A": "select_all",
    "Ctrl+C": "copy",
    "Ctrl+X": "cut",
    "Ctrl+V": "paste",
    "Ctrl+Insert": "copy",
    "Shift+Delete": "cut",
    "Shift+Insert": "paste",
}


def text_edit(name: str, shifted: bool, platform: Platform = HERE) -> str | None:
    """What a key does in a text box. With Shift, one that moves the caret selects."""
    edits, name = {**TEXT_KEYS, **platform.text_keys}, name.replace("Shift+", "").replace("Num ", "")
    return (edits.get(f"Shift+{name}") if shifted else None) or edits.get(name)


class LineEditor:
    def __init__(self, text: str) -> None:
        """It starts all selected, so that typing replaces it. The selection runs from `anchor` to `caret`."""
        self.text, self.anchor, self.caret = text, 0, len(text)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def move(self, to: int, selecting: bool = False) -> None:
        self.caret = min(max(0, to), len(self.text))
        self.anchor = self.anchor if selecting else self.caret

    def type(self, text: str) -> None:
        start, end = self.span
        text = text[: max(0, LONGEST_LINE - len(self.text) + end - start)]
        self.text = self.text[:start] + text + self.text[end:]
        self.move(start + len(text))

    def edit(self, edit: str, selecting: bool, clipboard: "BaseWindow") -> None:
        """One of the values of `TEXT_KEYS`, or "erase"."""
        start, end = self.span
        erasing = {"erase": "left", "delete": "right", "erase_word": "word_left", "delete_word": "word_right"}
        if edit in ("copy", "cut"):
            if start < end:
                clipboard.set_clipboard_text(self.text[start:end])
            if edit == "cut":
                self.type("")
        elif edit == "paste":
            lines = clipboard.get_clipboard_text().strip("\r\n").replace("\r\n", "\n")
            if pasted := "".join(filter(str.isprintable, re.sub(r"\s", " ", lines))):
                self.type(pasted)
        elif edit == "select_all":
            self.anchor, self.caret = 0, len(self.text)
        elif edit in erasing:
            if start == end:
                self.move(self._destination(erasing[edit]), selecting=True)
            self.type("")
        elif edit in ("left", "right") and start < end and not selecting:
            self.move(start if edit == "left" else end)
        else:
            self.move(self._destination(edit), selecting)

    def _destination(self, motion: str) -> int:
        words, caret = list(re.finditer(r"\w+", self.text)), self.caret
        return {
            "left": caret - 1,
            "right": caret + 1,
            "start": 0,
            "end": len(self.text),
            "word_left": max((word.start() for word in words if word.start() < caret), default=0),
            "word_right": min((word.end() for word in words if word.end() > caret), default=len(self.text)),
        }[motion]
