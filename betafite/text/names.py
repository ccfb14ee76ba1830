"""The names of the game's things, and a level's own words."""

from betafite.text import language
from betafite.text.phrase import phrase_of

LABEL, NOUN, LEVEL = "name, by itself", "name, inside a sentence", "level"
"""The contexts of these messages in the catalogue."""

NAMES = {
    "darkroom": ("Darkroom", "Darkroom"),
    "escapement": ("Escapement", "Escapement"),
    "vigil": ("Vigil", "Vigil"),
    "crystal": ("Crystal", "crystal"),
    "prism": ("Prism", "prism"),
    "needle": ("Needle", "needle"),
    "salt": ("Salt", "salt"),
    "pip": ("Pip", "pip"),
    "bar": ("Bar", "bar"),
    "rule": ("Rule", "rule"),
    "elbow": ("Elbow", "elbow"),
    "slab": ("Slab", "slab"),
    "hammer": ("Hammer", "Hammer"),
    "lancer": ("Lancer", "Lancer"),
    "pawl": ("Pawl", "Pawl"),
    "winder": ("Winder", "Winder"),
    "governor": ("Governor", "Governor"),
    "spore": ("Spore", "spore"),
    "creep": ("Creep", "creep"),
    "canker": ("Canker", "canker"),
    "scale": ("Scale", "scale"),
    "blister": ("Blister", "blister"),
    "seep": ("Seep", "seep"),
    "gall": ("Gall", "gall"),
    "nest": ("Nest", "nest"),
    "grinder": ("Grinder", "grinder"),
    "flaw": ("Flaw", "flaw"),
    "bearings": ("Bearings", "bearings"),
    "ratchet": ("Ratchet", "ratchet"),
    "flywheel": ("Flywheel", "flywheel"),
    "weight": ("Weight", "weight"),
    "plating": ("Plating", "plating"),
    "mainspring": ("Mainspring", "mainspring"),
    "barbs": ("Barbs", "barbs"),
    "pendulum": ("Pendulum", "pendulum"),
    "hook": ("Hook", "hook"),
    "spike": ("Spike", "spike"),
    "tongs": ("Tongs", "tongs"),
    "step": ("Step", "step"),
    "strike": ("Strike", "strike"),
    "wind": ("Wind", "wind"),
    "smash": ("Smash", "smash"),
    "thrust": ("Thrust", "thrust"),
    "shove": ("Shove", "shove"),
    "crank": ("Crank", "crank"),
    "slew": ("Slew", "slew"),
    "lay": ("Lay", "lay"),
    "lift": ("Lift", "lift"),
    "run": ("Run", "run"),
    "tick": ("Tick", "tick"),
    "undo": ("Undo", "undo"),
    "redo": ("Redo", "redo"),
    "restart": ("Restart", "restart"),
    "seconds": ("Night", "night"),
    "dose": ("Dose", "dose"),
    "lays": ("Lays", "lays"),
    "winding": ("Winding paid", "winding paid"),
    "seizures": ("Seizures", "seizures"),
}
"""Each mode, kind, command and measure, by the word that files use: as a label, and inside a sentence."""


def label(word: str) -> str:
    return phrase_of(language.translations.pgettext(LABEL, NAMES[word][0]))


def noun(word: str) -> str:
    return phrase_of(language.translations.pgettext(NOUN, NAMES[word][1]))


def level_words(text: str) -> str:
    """A level's title, chapter, lesson or guide. A player's own is not in the catalogue, and stays as it is."""
    return text and language.translations.pgettext(LEVEL, text)
