"""The banner of a lost game. It leaves the board in view, since the board is what explains the loss."""

from collections.abc import Callable, Mapping

from betafite.app.hud.descriptions import LOSSES
from components.tables import Reason
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Ui
from render.ui.widgets import Button, button_grid, card

TITLES = {
    Reason.DOSE: "Overdosed",
    Reason.NIGHT: "Dawn",
    Reason.GATE: "The gate has fallen",
    Reason.SEIZED: "Run down",
}


def loss_banner(ui: Ui, stage: Rect, reason: Reason, handlers: Mapping[str, Callable[[], object]]) -> None:
    room = stage.inset(ui.px(12))
    height = min(ui.length_of("loss"), room.height)
    rect = Rect.around(room.centre[0], room.bottom - height / 2, min(ui.em(400), room.width), height)
    card(ui, rect, theme.DANGER, theme.faded(theme.mixed(theme.PANEL, theme.DANGER_DARK, 0.5), 0.95))
    with ui.column("loss", rect, ui.px(12)) as column:
        column.text(TITLES[reason], theme.HEADING, theme.DANGER, "centre")
        column.text(f"Lost: {LOSSES[reason]}.", align="centre")
        column.gap(8)
        names = ("undo", "restart", "hint")
        button_grid(column, [Button(name.capitalize(), handlers[name], name, key=("lost", name)) for name in names])
        column.y -= ui.px(8)
