"""Editing a line of text."""

import pytest

from betafite.app.input.line_editor import LONGEST_LINE, LineEditor
from tests.support.driver import NoWindow


def edited(text, edits, clipboard):
    """An edit in capitals is made with Shift. The result shows the caret as | and the selection in brackets."""
    line = LineEditor(text)
    for edit in edits.split():
        line.edit(edit.lower(), edit.isupper(), clipboard)
    start, end = line.span
    return line.text[:start] + (f"[{line.text[start:end]}]" if start < end else "|") + line.text[end:]


@pytest.mark.parametrize(
    ("edits", "result"),
    [
        ("", "[één twee]"),
        ("left", "|één twee"),
        ("right right", "één twee|"),
        ("end word_left", "één |twee"),
        ("start word_right WORD_RIGHT", "één[ twee]"),
        ("end LEFT LEFT RIGHT", "één twe[e]"),
        ("start erase delete", "|én twee"),
        ("end erase_word", "één |"),
        ("start delete_word", "| twee"),
        ("erase", "|"),
        ("end WORD_LEFT cut start paste", "twee|één "),
        ("copy end copy cut paste", "één tweeéén twee|"),
        ("end select_all paste", "[één twee]"),
    ],
)
def test_edits(edits, result):
    assert edited("één twee", edits, NoWindow()) == result


def test_what_is_pasted_becomes_one_line_of_bounded_length():
    assert edited("old", "paste", NoWindow(text="a\r\nb\tc\0\x1b\n")) == "a b c|"
    assert edited("old", "end paste paste", NoWindow(text="x" * 9000)) == "old".ljust(LONGEST_LINE, "x") + "|"
