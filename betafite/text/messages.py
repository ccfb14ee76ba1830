"""Looking a message up in the catalogue, and filling in its fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache

from betafite.text import language
from betafite.text.names import noun
from betafite.text.numbers import number
from betafite.text.phrase import Phrase, forms_of, phrase_of
from components.machine import Place
from components.message import Message
from components.tables import NUMERALS

MOST_LISTED = 3
SECTOR_NAMES = dict(enumerate(NUMERALS, 1))
"""A refusal may speak of a sector that is off the dial, which stays a figure."""


def _(text: str, /, **facts: object) -> str:
    """One whole message. A fact that is a kind, a `Place`, a float or a `Message` is put into words too."""
    return _filled(text and language.translations.gettext(text), facts)


def ngettext(one: str, many: str, count: int, /, **facts: object) -> str:
    """As `_`, for a message whose wording hangs on `{count}`."""
    return _filled(language.translations.ngettext(one, many, count), {"count": count, **facts})


def pgettext(context: str, text: str, /, **facts: object) -> str:
    """As `_`, for English that means two things, such as Open."""
    return _filled(language.translations.pgettext(context, text), facts)


def words(message: Message) -> str:
    """A message from the rules or from a file's reader."""
    return _(message.text, **dict(message.facts))


def listed(names: Sequence[str]) -> str:
    """As in "a1, b1 and c1", or "a1, b1 and 3 more"."""
    if len(names) > MOST_LISTED:
        named, more = with_commas(names[: MOST_LISTED - 1]), len(names) - MOST_LISTED + 1
        return ngettext("{named} and {count} more", "{named} and {count} more", more, named=named)
    return _("{others} and {last}", others=with_commas(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def with_commas(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def _filled(text: str, facts: Mapping[str, object]) -> str:
    """Forms are split off before the fields are filled, so that a player's text is never read as one."""
    if not facts:
        return phrase_of(text)
    fields = {name: fact if type(fact) in (int, str) else _in_words(fact) for name, fact in facts.items()}
    if not _has_forms(text):
        return text.format_map(fields)
    fields |= {name: Phrase(said) for name, said in fields.items() if type(said) is str}
    plain, forms = forms_of(text)
    filled = plain.format_map(fields)
    return Phrase(filled, {name: form.format_map(fields) for name, form in forms.items()}) if forms else filled


@lru_cache(maxsize=2048)
def _has_forms(translation: str) -> bool:
    """Whether it gives grammatical forms, or may ask a field for one."""
    return bool(re.search(r"\||{\w+:", translation))


def _in_words(fact: object) -> object:
    match fact:
        case StrEnum():
            return noun(fact)
        case float():
            return number(fact)
        case Place():
            return _("ring {ring}, sector {sector}", ring=fact.ring, sector=SECTOR_NAMES.get(fact.sector, fact.sector))
        case Message():
            return words(fact)
    return fact
