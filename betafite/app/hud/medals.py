"""Medals, as the gallery and the win show them."""

from enum import Enum, auto

from betafite.saves.records import Record
from render.rect import Rect
from render.ui import Ui, theme

MEDAL_ICONS = {"seconds": "clock", "dose": "dose", "lays": "lay", "winding": "spring", "seizures": "check"}
SILVER = (0.8, 0.84, 0.9, 1.0)


class Metal(Enum):
    SILVER = auto()
    GOLD = auto()


def metal_of(record: Record, measure: str) -> Metal | None:
    return Metal.GOLD if measure in record.medals else Metal.SILVER if measure in record.silver else None


def medal(ui: Ui, name: str, x: float, y: float, size: float, metal: Metal | None) -> None:
    """Gold is a toothed wheel, silver a plain disc, and one still to earn an empty ring."""
    face = Rect.around(x, y, size * 0.76, size * 0.76)
    if metal is Metal.GOLD:
        ui.icon("cog", x, y, size, theme.BRASS_DARK)
        ui.fill(face, theme.BRASS_LIGHT, size, to=theme.BRASS)
    elif metal:
        ui.fill(face.inset(-size * 0.03), SILVER, size, to=theme.mixed(SILVER, theme.NIGHT, 0.35))
    else:
        ui.outline(face.inset(-size * 0.04), theme.faded(theme.FAINT, 0.7), size)
    ui.icon(MEDAL_ICONS[name], x, y, size * 0.52, theme.INK if metal else theme.FAINT)
