"""Numbers, with the marks that the player's language puts in them."""

from betafite.text import language


def number(value: float) -> str:
    return with_marks(f"{value:,.1f}".removesuffix(".0"))


def with_marks(english: str) -> str:
    """A number as English writes it, with this language's marks for the thousands and the decimals."""
    thousands, decimals = _marks()
    return english.translate({ord(","): thousands, ord("."): decimals})


def typed_number(text: str) -> float:
    """A point is understood in every language. Raises `ValueError`."""
    return float(text.replace(_marks()[1], "."))


def _marks() -> tuple[str, str]:
    sample = language.translations.pgettext("this number, with your language's marks", "1,234.5")
    return sample[1:-5], sample[-2]
