"""Fallback is tested on Greek, Hebrew and Arabic, which DejaVu Sans has."""

import os
import subprocess
import sys
from unicodedata import combining

import numpy as np
import pytest
from PIL import Image

from render.font.fallback import chinese_font, own_font, system_font
from render.font.lines import draw_label, fitted, line_mask, width_of, wrapped
from render.font.shaping import shape

GREEK, HEBREW, ARABIC = "Ξύπνημα", "לילה", "مكتب"
needs_a_font = pytest.mark.skipif(
    not os.environ.get("CI") and not all(system_font(word, False) for word in (GREEK, HEBREW, ARABIC)),
    reason="No system font has these scripts",
)


def glyphs(text):
    return [glyph[:2] for glyph in shape(text, False).glyphs]


def inked_width(text):
    left, _, right, _ = line_mask(text, 100, False).getbbox()
    return right - left


@pytest.mark.parametrize("pair", ["AV", "To", "Ya"])
def test_a_pair_is_kerned_both_as_measured_and_as_drawn(pair):
    kern = sum(width_of(letter, 100, False) for letter in pair) - width_of(pair, 100, False)
    apart = inked_width("|".join(pair)) - width_of("|", 100, False)
    assert kern > 4
    assert apart - inked_width(pair) > kern / 2


@needs_a_font
@pytest.mark.parametrize("word", [GREEK, HEBREW, ARABIC])
def test_a_word_that_our_font_lacks_is_drawn_in_one_that_has_it(word):
    *foreign, _, latin = glyphs(f"{word} a") if word == GREEK else glyphs(f"a {word}")[::-1]
    assert latin[0] is own_font(False)
    assert len({font for font, _ in foreign} - {own_font(False)}) == 1
    assert all(glyph for _, glyph in foreign)
    assert len({line_mask(letter, 20, False).tobytes() for letter in word}) == len(set(word))


@needs_a_font
@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [("אב ג", "ג בא"), ("x אב 12 y", "x 12 בא y"), ("אב 1.5 xy!", "!xy 1.5 בא"), ("א (ב)", "(ב) א")],
)
def test_text_that_runs_from_the_right_is_put_in_order(typed, from_the_left):
    drawn = [font.glyph_to_string(glyph) for font, glyph in glyphs(typed)]
    assert drawn == [font.glyph_to_string(glyph) for each in from_the_left for font, glyph in glyphs(each)]


def test_punctuation_is_chinese_only_among_chinese():
    assert [font for font, _ in glyphs("a“夜")] == [own_font(False), chinese_font(False), chinese_font(False)]
    assert {font for font, _ in glyphs("a“b")} == {own_font(False)}


@needs_a_font
def test_a_word_that_our_fonts_lack_leaves_the_others_in_ours():
    assert [font for font, _ in glyphs(f"a夜 {GREEK}")][:2] == [own_font(False), chinese_font(False)]


@needs_a_font
def test_arabic_letters_are_joined():
    assert not set(glyphs(ARABIC)) & {glyphs(letter)[0] for letter in ARABIC}


def test_with_no_fonts_on_the_system_a_title_is_boxes_and_nothing_fails(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    code = "from render.font.lines import line_mask; assert line_mask('\\u591c\\U0010fffd', 20, True).getbbox()"
    subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"FONTCONFIG_FILE": tmp_path / "fonts.conf"}, check=True
    )


@pytest.mark.parametrize("text", ["夜の時計仕掛けと錆びた歯車" * 4, "นาฬิกาที่ไม่เคยหยุด" * 4, "e\u0301q\u0323" * 40])
def test_text_with_no_spaces_wraps_and_keeps_its_marks_on_their_letters(text):
    lines = wrapped(text, 17, False, 150)
    assert len(lines) > 2 and "".join(lines) == text
    assert all(width_of(line, 17, False) <= 151 and not combining(line[0]) for line in lines)


@pytest.mark.parametrize("text", ["", " ", "\u200d", "\ud800\n", "\u0301"])
def test_text_with_nothing_to_see_can_be_drawn(text):
    for width in (-5, 0, 100):
        assert line_mask(*fitted(text, 17, False, width), False).height > 17


@pytest.mark.parametrize("leftward", [False, True])
def test_a_label_runs_to_one_side_and_stays_in_the_picture(leftward):
    image = Image.new("RGB", (300, 60), "grey")
    draw_label(image, "A title that is much too long for this", 150, 30, 20, "red", leftward)
    rows, columns = np.nonzero((np.asarray(image) == (255, 0, 0)).all(-1))
    assert (
        (0 < columns.min() < 30 and columns.max() <= 150) if leftward else (columns.min() >= 150 > 299 - columns.max())
    )
    assert rows.min() < 30 < rows.max()
