"""Each shipped catalogue is whole, has the right fields and forms, and can be drawn with the game's fonts."""

from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from betafite.extract_messages import TEMPLATE
from betafite.text import language
from betafite.text.phrase import forms_of
from render.font import fallback
from render.font.lines import SOFT_HYPHEN

MOST_FONT_BYTES = 3_000_000

every_language = pytest.mark.parametrize("code", language.available()[1:])


@cache
def read(path):
    with path.open("rb") as file:
        return {(each.context, each.id): each for each in read_po(file) if each.id}


def messages(code):
    return read(language.CATALOGUES / f"{code}.po")


def as_tuple(texts):
    return (texts,) if isinstance(texts, str) else tuple(texts)


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


def names(*texts):
    return {name for text in texts for name, _ in fields(text)}


@every_language
def test_it_is_whole_and_has_nothing_left_over(code):
    done = {key for key, each in messages(code).items() if all(as_tuple(each.string)) and not each.fuzzy}
    assert done == set(read(TEMPLATE))


@every_language
def test_each_translation_has_the_fields_of_its_english(code):
    def differs(each):
        wanted, optional = names(*as_tuple(each.id)), {"count"} if each.pluralizable else set()
        return any(names(forms_of(text)[0]) | optional != wanted | optional for text in as_tuple(each.string))

    assert [each.id for each in messages(code).values() if differs(each)] == []


@every_language
def test_each_form_that_is_asked_for_is_given_somewhere(code):
    texts = [text for each in messages(code).values() for text in as_tuple(each.string)]
    given = {form for text in texts for form in forms_of(text)[1]}
    assert {form for text in texts for _, form in fields(text) if form} <= given


@every_language
@pytest.mark.parametrize("bold", [False, True])
def test_the_games_own_fonts_have_every_character(code, bold):
    used = {letter for each in messages(code).values() for text in as_tuple(each.string) for letter in text}
    fonts = fallback.own_font(bold), fallback.chinese_font(bold)
    lacking = {letter for letter in used if not any(font.get_nominal_glyph(ord(letter)) for font in fonts)}
    lacking -= {SOFT_HYPHEN, "\n"}
    assert lacking == set(), "see `tests/pictures/chinese_font.py`"


def test_the_fonts_are_small():
    folder = Path(fallback.__file__).parent
    assert 0 < sum(path.stat().st_size for path in folder.glob("*.[ot]tf")) <= MOST_FONT_BYTES
