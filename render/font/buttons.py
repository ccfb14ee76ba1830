"""A controller's buttons as characters, to stand in any sentence. `tests/pictures/button_font.py` draws them."""

from functools import cache
from pathlib import Path

import uharfbuzz as hb

FIRST = 0xE000
"""In Unicode's area for private use."""
_LABELLED = ("a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger")
_OTHERS = ("back", "start", "leftstick", "rightstick", "stick", "camera", "dpad", "left", "right", "up", "down")
GLYPHS = {
    name: chr(FIRST + index)
    for index, name in enumerate((*_LABELLED, *_OTHERS, *(f"{name} shape" for name in _LABELLED)))
}
"""By pyglet's names. `leftstick` is a press of the stick, and `stick` a push. A `shape` is Sony's sign for a button."""
AS_SPACES = str.maketrans(dict.fromkeys(GLYPHS.values(), " "))
FILE = Path(__file__).with_name("Buttons.ttf")


@cache
def button_font() -> hb.Font:
    return hb.Font(hb.Face(hb.Blob.from_file_path(FILE)))
