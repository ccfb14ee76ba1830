"""Numbers, with the marks that the player's language puts in them."""

from functools import lru_cache
from gettext import NullTranslations

from betafite.text import language


def number(value: float) -> str:
    return with_marks(f"{value:,.1f}".removesuffix(".0"))


def with_marks(english: str) -> str:
    """A number as English writes it, with this language's marks for the thousands and the decimals."""
    return english.translate(_marks(language.translations))


def typed_number(text: str) -> float:
    """A point is understood in every language. Raises `ValueError`."""
    return float(text.replace(_marks(language.translations)[ord(".")], "."))


@lru_cache(maxsize=1)
def _marks(translations: NullTranslations) -> dict[int, str]:
    """What stands for each of English's two marks."""
    sample = translations.pgettext("this number, with your language's marks", "1,234.5")
    return {ord(","): sample[1:-5], ord("."): sample[-2]}
