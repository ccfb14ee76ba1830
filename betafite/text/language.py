"""The language in use. English needs no catalogue, as each message's id is its English."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from betafite.text.system_language import best_match, system_languages

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

catalogue: Path | None = None
translations = NullTranslations()


def available() -> list[str]:
    """The codes of the languages that the game speaks, English first."""
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


@cache
def own_name(code: str) -> str:
    """What a language calls itself, so that one who is lost in another can find it."""
    from babel import Locale

    name = str(Locale.parse(code).languages.get(code, code))
    return name[0].upper() + name[1:]


def use_language(code: str | None) -> None:
    """For None, or a language that the game lacks, takes the first of the system's that it has, or else English."""
    codes = available()
    chosen = code if code in codes else best_match(system_languages(), codes) or ENGLISH
    use_catalogue(None if chosen == ENGLISH else CATALOGUES / f"{chosen}.po")


def use_catalogue(path: Path | None) -> None:
    """Takes a translation of `messages.pot`, as a .po file, or None for English. What it lacks stays English."""
    global catalogue, translations
    catalogue, translations = path, _compiled(path.read_bytes()) if path else NullTranslations()


@cache
def _compiled(text: bytes) -> GNUTranslations:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(text)))
    return GNUTranslations(BytesIO(compiled.getvalue()))
