"""Every sentence that a player sees, in the player's language. docs/architecture.md says how to write one."""

from betafite.text.messages import _, listed, ngettext, pgettext, with_commas, words
from betafite.text.names import label, level_words, noun
from betafite.text.numbers import number
from components.message import N_

__all__ = [
    "N_",
    "_",
    "label",
    "level_words",
    "listed",
    "ngettext",
    "noun",
    "number",
    "pgettext",
    "with_commas",
    "words",
]
