"""Rings round whatever a guide or a hint speaks of: a cell of either board, or some controls."""

from collections.abc import Hashable

from betafite.app.hud.stage_group import StageGroup
from components.commands import Slew
from components.grid import CELL_INDEX
from components.level import Level
from components.machine import Place
from components.tables import SECTORS
from plates.guides.steps import Point
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Ui

# The first part of the ids of the controls that a name stands for.
GROUPS = {"budgets": "budget", "roster": "automaton", "timeline": "tick", "phases": "phase"}


def point_at(ui: Ui, level: Level, stages: StageGroup, point: Point) -> None:
    """A point that the level does not have, as a typo in its notes may be, is passed over."""
    if isinstance(point, tuple):
        if level.machine and stages.machine and 0 <= point[0] <= len(level.machine.rings) and 1 <= point[1] <= SECTORS:
            side = stages.machine.cell_pixels * 1.15
            _ring(ui, Rect.around(*stages.machine.locate(Place(*point), 0.15), side, side), side)
    elif point in CELL_INDEX and stages.plate:
        _ring(ui, stages.plate.locate(CELL_INDEX[point]).inset(-ui.px(3)), ui.px(8))
    elif rects := [control.visible for control in ui.controls if _names(point, control.id) and control.visible.height]:
        left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
        right, bottom = max(rect.right for rect in rects), max(rect.bottom for rect in rects)
        _ring(ui, Rect(left, top, right - left, bottom - top).inset(-ui.px(4)), ui.px(8))


def _names(point: str, key: Hashable) -> bool:
    if point in GROUPS:
        return isinstance(key, tuple) and key[0] == GROUPS[point]
    return key == point or (isinstance(key, Slew) and point == Slew.verb)


def _ring(ui: Ui, rect: Rect, radius: float) -> None:
    ui.outline(rect.inset(-ui.px(2)), theme.NIGHT, radius + ui.px(2), 7)
    ui.outline(rect, theme.COOL, radius, 3)
