"""The language in use. English needs no catalogue, as each message's id is its English."""

from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

catalogue: Path | None = None
translations = NullTranslations()


def use_catalogue(path: Path | None) -> None:
    """Takes a translation of `messages.pot`, as a .po file, or None for English. What it lacks stays English."""
    global catalogue, translations
    catalogue, translations = path, _compiled(path) if path else NullTranslations()


def _compiled(path: Path) -> GNUTranslations:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(path.read_bytes())))
    return GNUTranslations(BytesIO(compiled.getvalue()))
