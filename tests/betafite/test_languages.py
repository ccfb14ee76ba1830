"""Choosing a language, and what a language changes: plurals, forms of words, numbers and where lines break."""

import json
import os
import plistlib
from pathlib import Path

import pytest

from betafite.home import chosen_language
from betafite.saves import SaveStore
from betafite.saves.records import Settings
from betafite.text import _, language, ngettext, number
from betafite.text.numbers import typed_number
from betafite.text.system_language import MACOS_PREFERENCES, VARIABLES, best_match, macos_languages, system_languages
from components.machine import Place
from components.tables import PieceKind
from render.font import fallback, lines
from tests.support.cases import CASES, cases
from tests.support.command import betafite
from tests.support.made_up_language import in_language

SHIPPED = ["de", "ru", "zh_Hans"]
GERMAN = """
msgid ""
msgstr "Language: de\\n"

msgctxt "name, inside a sentence"
msgid "crystal"
msgstr "Kristall|acc=den Kristall"

msgid "ring {ring}, sector {sector}"
msgstr "Ring {ring}|on=auf Ring {ring}"

msgid "Lay {piece} at {place}."
msgstr "Lege {piece:acc} {place:on}, {piece:dat}."

#, fuzzy
msgid "Close"
msgstr "Zu"

msgid "Cancel"
msgstr ""

msgid "{count} tick"
msgid_plural "{count} ticks"
msgstr[0] ""
msgstr[1] ""
"""


@pytest.fixture
def partly_german(tmp_path):
    (tmp_path / "de.po").write_text(GERMAN, "utf-8")
    language.use_catalogue(tmp_path / "de.po")
    yield
    language.use_catalogue(None)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE@euro"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "ru_UA.UTF-8"}, "ru"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "fr_FR:ru:en"}, "ru"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "en_GB:de"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": ""}, "de"),
        *(({"LANG": tag}, "zh_Hans") for tag in ("zh", "zh_CN.GBK", "zh_SG", "zh-Hans-HK")),
        *(({"LANG": tag}, None) for tag in ("zh_TW.UTF-8", "zh_HK", "zh-Hant", "fr_FR", "../de")),
    ],
)
def test_the_systems_language(monkeypatch, variables, code):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert best_match(system_languages(), ["en", *SHIPPED]) == code


def test_macos_keeps_its_languages_in_a_file(tmp_path):
    assert macos_languages(tmp_path) == []
    (path := tmp_path / MACOS_PREFERENCES).parent.mkdir(parents=True)
    path.write_bytes(plistlib.dumps({"AppleLanguages": ["fr-CH", "zh-Hans-CN"]}, fmt=plistlib.FMT_BINARY))
    assert best_match(macos_languages(tmp_path), language.available()) == "zh_Hans"


def test_each_language_is_listed_under_its_own_name():
    assert list(map(language.own_name, language.available())) == ["English", "Deutsch", "Русский", "简体中文"]


@pytest.mark.parametrize(("chosen", "said"), [(None, "ru"), ("de", "de"), ("en", None), ("tlh", "ru"), ("../de", "ru")])
def test_a_command_speaks_the_language_of_the_settings_or_else_the_systems(chosen, said):
    SaveStore().save_settings(Settings(language=chosen))
    with in_language("ru"):
        betafite("--version")
        assert (language.catalogue and language.catalogue.stem) == said


def test_damaged_settings_choose_no_language():
    (path := Path(os.environ["BETAFITE_HOME"], "saves", "settings.json")).parent.mkdir()
    for data in (b"", b"\xff", b'{"language": 3}', b"[" * 100_000):
        path.write_bytes(data)
        assert chosen_language() is None


def test_a_message_asks_for_a_form_and_gets_the_plain_one_if_there_is_none(partly_german):
    said = _("Lay {piece} at {place}.", piece=PieceKind.CRYSTAL, place=Place(2, 5))
    assert said == "Lege den Kristall auf Ring 2, Kristall."


def test_a_players_text_is_never_read_as_forms(partly_german):
    assert _("Lay {piece} at {place}.", piece="a|acc=b", place="{c}") == "Lege a|acc=b {c}, a|acc=b."


def test_what_is_empty_or_unsure_stays_english(partly_german):
    assert (_("Close"), _("Cancel"), ngettext("{count} tick", "{count} ticks", 2)) == ("Close", "Cancel", "2 ticks")


@pytest.mark.parametrize(("code", "shown"), [("en", "1,204.5"), ("de", "1.204,5"), ("ru", "1\u00a0204,5")])
def test_numbers_are_written_and_typed_in_the_languages_way(code, shown):
    with in_language(code):
        assert (number(1204.5), typed_number(shown[2:]), typed_number("204.5")) == (shown, 204.5, 204.5)


def test_russian_has_three_plurals():
    with in_language("ru"):
        said = [ngettext("{count} tick", "{count} ticks", count) for count in (1, 2, 5, 11, 21)]
    assert said == ["1 такт", "2 такта", "5 тактов", "11 тактов", "21 такт"]


@pytest.mark.parametrize("code", SHIPPED)
def test_json_files_and_statuses_are_the_same_in_every_language(tmp_path, code):
    log, bad = cases("games/*.jsonl")[0], CASES / "faults" / "only-the-alternative-wins.toml"
    commands = [
        ("levels", "--json"),
        ("replay", log, "--json"),
        ("verify", "cat", bad, CASES / "faults" / "bad-guide.toml", tmp_path / "none.toml", "--json"),
        ("generate", "darkroom", "--difficulty", "1"),
        ("solve", "first-light"),
        ("share", "first-light"),
        ("replay", tmp_path / "none.jsonl", "--json"),
    ]
    with in_language(code):
        translated = [betafite(*words)[:2] for words in commands]
    assert translated == [betafite(*words)[:2] for words in commands]
    assert json.loads(translated[0][1])


def test_chinese_needs_no_font_of_the_systems(monkeypatch):
    monkeypatch.setattr(fallback, "_system_fonts", None)
    assert lines.width_of("按 Enter 把晶石放在d5。", 20, True) > 7 * 20


@pytest.mark.parametrize("ems", range(4, 14))
def test_chinese_breaks_anywhere_but_at_its_punctuation_and_inside_a_latin_word(ems):
    text = "按 Enter 把晶石（小的）放在d5，再等“11.8”秒。 好！"  # noqa: RUF001
    broken = lines.wrapped(text, 20, False, ems * 20)
    assert "".join(broken).replace(" ", "") == text.replace(" ", "")
    assert not [line for line in broken if line[0] in lines.CLOSING or line[-1] in lines.OPENING]
    assert all(any(word in line for line in broken) for word in ("Enter", "d5", "11.8"))


def test_a_long_word_breaks_at_a_soft_hyphen_and_a_number_not_at_all():
    width = round(lines.width_of("Dunkelka", 20, False))
    assert lines.wrapped("Dunkel\u00adkammer in 1\u00a0204", 20, False, width) == ("Dunkel-", "kammer", "in 1\u00a0204")
    assert lines.width_of("Dunkel\u00adkammer", 20, False) == pytest.approx(lines.width_of("Dunkelkammer", 20, False))
