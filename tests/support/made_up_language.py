"""A made-up language: every message in Cyrillic letters and 40% longer, so that English and clipping both show."""

import os
import re
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from math import ceil
from string import ascii_lowercase
from unittest.mock import patch

from babel.messages.pofile import write_po

from betafite.extract_messages import gathered
from betafite.text import language

LONGER = 1.4
CYRILLIC = "абсдегзніјкьмпорятѕэичшхуз"
LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), CYRILLIC + CYRILLIC.upper())
FIELD = re.compile(r"(\{[^}]*\}|%\(\w+\)[rs]|%s)")
NOT_LANGUAGE = re.compile(
    r"\b([a-g]\d{0,2}|[A-Z]|[IVX]+|F\d+|Betafite|BETAFITE_HOME)\b|\S*[/\\]\S*|\S+\.(toml|gif|jsonl)\b"
)
"""Cells and columns, sectors, keys by their letter, the game's name, and paths."""


def made_up(text):
    return "".join(part if FIELD.fullmatch(part) else _stretched(part.translate(LETTERS)) for part in FIELD.split(text))


def _stretched(text):
    """Doubles letters, evenly, until the text is as much longer as it should be."""
    result = ""
    for done, character in enumerate(text, 1):
        result += character
        while character.isalpha() and len(result) < ceil(done * LONGER):
            result += character.lower()
    return result


@cache
def _catalogue():
    catalogue, file = gathered(), BytesIO()
    catalogue.locale, catalogue.fuzzy = "en", False
    for each in catalogue:
        if each.id:
            each.string = tuple(map(made_up, each.id)) if each.pluralizable else made_up(each.id)
    write_po(file, catalogue)
    return file.getvalue()


@contextmanager
def in_made_up_language(folder):
    """It passes for Esperanto, and for the system's language."""
    (folder / "eo.po").write_bytes(_catalogue())
    with patch.object(language, "CATALOGUES", folder), in_language("eo"):
        yield


@contextmanager
def in_language(code):
    with patch.dict(os.environ, LANGUAGE=code):
        language.use_language(None)
        try:
            yield
        finally:
            language.use_catalogue(None)


def english_in(text):
    return re.findall(r"[A-Za-z]+", NOT_LANGUAGE.sub("", text))


@cache
def _has_english(line):
    return bool(english_in(line))


def faults_on_screen(driver):
    """Each line on the screen that has English in it, is cut short, or runs out of the side of what holds it."""
    from render.ui.draw_list import DrawList

    faults, write = defaultdict(set), DrawList.text

    def checked(ui, text, rect, *more, **named):
        drawn = write(ui, text, rect, *more, **named)
        if _has_english(text):
            faults[ui].add(f"English: {text}")
        if drawn and (drawn.cut_short or drawn.rect.x < ui.clip.x - 1 or drawn.rect.right > ui.clip.right + 1):
            faults[ui].add(f"clipped: {text}")
        return drawn

    with patch.object(DrawList, "text", checked):
        driver.app.refresh()
        # A build may take several passes, and only the last is shown.
        return sorted(faults[driver.app.build()])


def faults_with_tips(driver):
    """The same, with the pointer on each control in turn."""
    faults = set(faults_on_screen(driver))
    for control in list(driver.app.build().controls):
        if control.tip and control.visible.height and control.visible.width:
            driver.app.mouse_move(*control.visible.centre)
            faults.update(faults_on_screen(driver))
    return sorted(faults)
