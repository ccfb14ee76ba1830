"""Words that have grammatical forms, for languages whose nouns change with their place in a sentence."""

import re

FORM = re.compile(r"\|(\w+)=")


class Phrase(str):
    """Reads as its plain form. As a field of a message, `{piece:acc}` gives its form `acc` if it has one."""

    forms: dict[str, str]

    def __new__(cls, plain: str, forms: dict[str, str] | None = None) -> "Phrase":
        phrase = super().__new__(cls, plain)
        phrase.forms = forms or {}
        return phrase

    def __format__(self, form: str) -> str:
        return self.forms.get(form, str(self))


def forms_of(translation: str) -> tuple[str, dict[str, str]]:
    """The plain form and the others, of a translation such as `Kristall|acc=den Kristall`."""
    plain, *rest = FORM.split(translation)
    return plain, dict(zip(rest[::2], rest[1::2], strict=True))


def phrase_of(translation: str) -> str:
    return Phrase(*forms_of(translation)) if "|" in translation else translation
