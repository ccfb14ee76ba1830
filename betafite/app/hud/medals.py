"""Medals, as the gallery and the win show them."""

from render.rect import Rect
from render.ui import Ui, theme

MEDAL_ICONS = {"seconds": "clock", "dose": "dose", "lays": "lay", "winding": "spring", "seizures": "check"}


def medal(ui: Ui, name: str, x: float, y: float, size: float, earned: bool) -> None:
    """An earned medal is a brass cog, and one still to earn is an empty ring."""
    if earned:
        ui.icon("cog", x, y, size, theme.BRASS_DARK)
        ui.fill(Rect.around(x, y, size * 0.76, size * 0.76), theme.BRASS_LIGHT, size, to=theme.BRASS)
    else:
        ui.outline(Rect.around(x, y, size * 0.84, size * 0.84), theme.EDGE, size)
    ui.icon(MEDAL_ICONS[name], x, y, size * 0.52, theme.INK if earned else theme.FAINT)
