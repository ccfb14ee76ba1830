"""The buttons of each action, as text: each button is a character of `render.font.buttons`."""

from betafite.app.pad.layout import DIRECTIONS, MORE, PAD_ACTIONS, Layout
from render.font.buttons import GLYPHS


def glyph(button: str, shapes: bool) -> str:
    return GLYPHS.get(f"{button} shape" if shapes else button) or GLYPHS[button]


def chord_glyphs(chord: str, layout: Layout, shapes: bool) -> str:
    held = f"{glyph(layout['more'], shapes)}+" if chord.startswith(MORE) else ""
    return held + glyph(chord.removeprefix(MORE), shapes)


def buttons_of(layout: Layout, shapes: bool) -> dict[str, str]:
    """By the screens' actions. `stick`, `camera` and `dpad` stand for the parts that can't be rebound."""
    fixed = {name: GLYPHS[name] for name in (*DIRECTIONS, "stick", "camera", "dpad")}
    bound = {
        action: chord_glyphs(layout[name], layout, shapes)
        for name, each in PAD_ACTIONS.items()
        for action in each.means
    }
    return fixed | bound
