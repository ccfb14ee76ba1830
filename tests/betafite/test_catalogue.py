"""The catalogue holds every message, whole, with one word for one thing."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from betafite.extract_messages import TEMPLATE, template
from betafite.text import _, language, listed, ngettext
from tests.support.command import ROOT

LOOKUPS = ("_", "N_", "message", "ngettext", "pgettext")
OTHER_WORDS = re.compile(r"\b(blights?|(un)?mask(s|ed|ing)?)\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def texts():
    with TEMPLATE.open("rb") as file:
        return [text for each in read_po(file) for text in (each.id if each.pluralizable else (each.id,))]


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_bytes() == template(), "run `uv run python -m betafite.extract_messages`"


def test_the_player_reads_rust_and_frisket_and_no_other_word_for_them(texts):
    assert [text for text in texts if OTHER_WORDS.search(re.sub(r"`[^`]*`|\{\w+\}", "", text))] == []


def test_every_field_has_a_name(texts):
    fields = {field for text in texts for _, field, _, _ in Formatter().parse(text) if field is not None}
    assert fields and all(map(str.isidentifier, fields))


def test_no_message_is_spliced_before_it_is_looked_up():
    sources = [
        path for folder in ("betafite", "components", "plates", "systems") for path in (ROOT / folder).rglob("*.py")
    ]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in LOOKUPS]
    spliced = [ast.unparse(call) for call in calls if isinstance(call.args[0], ast.JoinedStr | ast.BinOp)]
    assert len(calls) > 500 and spliced == []


def test_a_translation_has_its_own_plurals_and_what_it_lacks_stays_english(tmp_path):
    (tmp_path / "ru.po").write_text(
        'msgid ""\nmsgstr "Language: ru\\nContent-Type: text/plain; charset=utf-8\\n"\n\n'
        'msgid "{count} tick"\nmsgid_plural "{count} ticks"\n'
        'msgstr[0] "{count} one"\nmsgstr[1] "{count} few"\nmsgstr[2] "{count} many"\n'
    )
    language.use_catalogue(tmp_path / "ru.po")
    try:
        said = [ngettext("{count} tick", "{count} ticks", count) for count in (21, 3, 11)]
        assert (said, listed(["a1", "b1"])) == (["21 one", "3 few", "11 many"], "a1 and b1")
    finally:
        language.use_catalogue(None)


def test_a_players_braces_stay_text():
    assert _("Saved as {name}", name="{0} {x!r}") == "Saved as {0} {x!r}"
