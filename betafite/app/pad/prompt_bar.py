"""What a controller adds to every screen: a bar that says what its buttons do, and their glyphs on the controls."""

from collections.abc import Hashable

from betafite.app.pad.focus import is_scroll_bar
from betafite.app.screen import Prompt, Screen
from betafite.text import _, pgettext
from render.rect import Rect
from render.ui import Control, Ui, theme

HEIGHT = 30
BADGE = theme.TextStyle(14)
LARGEST_TEXT = 1.5
"""Past this size too few prompts would fit."""
ACTION_OF: dict[Hashable, str] = {"add phase": "add_phase", "more": "hint"}
BADGED = {
    *("undo", "redo", "restart", "hint", "help", "menu", "tick", "run", "onward", "fast", "until_done", "lift_done"),
    *("pencil", "give_due", "add_phase", "play_phase", "play_plan", "home", "plan_view", "show_all", "turn"),
}
"""The actions whose controls, over a board, bear their buttons."""


def reserve(ui: Ui) -> None:
    """Takes the bar's room out of `ui.whole`."""
    ui.whole = ui.whole.cut_bottom(ui.px(HEIGHT * min(ui.text_scale, LARGEST_TEXT)))[1]


def build(ui: Ui, screen: Screen, second_layer: bool) -> None:
    focused = next((each for each in ui.controls if each.id == ui.focus), None)
    if focused and not focused.action:  # It only has a tip, and has drawn no ring itself.
        ui.focus_ring(focused.id, focused.visible)
    held, second_layer = f"{ui.buttons['more']}+", second_layer and not screen.is_menu

    def in_layer(action: str) -> str:
        """The button for an action, if it is in the layer that shows."""
        buttons = ui.buttons[action]
        return buttons.removeprefix(held) if buttons.startswith(held) == second_layer else ""

    badged = set[str]()
    for control in () if screen.is_menu else ui.controls:
        action = ACTION_OF.get(control.id, control.id)
        if isinstance(action, str) and action in BADGED and screen.offers(action) and control.visible.area:
            _badge(ui, control.visible, in_layer(action))
            badged.add(action)
    prompts = [each for each in _prompts(screen, focused) if each.actions[0] not in badged]
    if not screen.is_menu:
        prompts.insert(0, Prompt(("more",), pgettext("controller", "More")))
    shown = [("".join(map(in_layer, each.actions)), each.label) for each in prompts]
    if (screen.is_menu or focused) and any(map(is_scroll_bar, ui.controls)):
        shown.append((ui.buttons["camera"], _("Scroll")))
    elif second_layer and not (screen.is_menu or focused):
        shown.append((ui.buttons["camera"], _("Zoom")))
    _bar(ui, [(buttons, label) for buttons, label in shown if buttons])


def _prompts(screen: Screen, focused: Control | None) -> list[Prompt]:
    if not (screen.is_menu or focused):
        return screen.prompts()
    choose = [Prompt(("choose",), pgettext("controller", "Choose"))] if focused and focused.action else []
    pages = [Prompt(("previous_page", "next_page"), screen.pages)] if screen.pages else []
    back = [Prompt(("cancel",), _("Back"))] if screen.offers("cancel") or not screen.is_menu else []
    return [*choose, *back, *pages, *(screen.prompts() if screen.is_menu else ())]


def _badge(ui: Ui, on: Rect, button: str) -> None:
    if button:
        style = theme.TextStyle(BADGE.size * min(1, LARGEST_TEXT / ui.text_scale))
        height = ui.line_height(style) + ui.px(1)
        rect = Rect(on.x - ui.px(4), max(ui.whole.y, on.y - height / 2), ui.width_of(button, style) + ui.px(2), height)
        ui.fill(rect, theme.NIGHT, height / 3)
        ui.text(button, rect, style, theme.WHITE, "centre")


def _bar(ui: Ui, prompts: list[tuple[str, str]]) -> None:
    """Those that don't fit are left off the end."""
    rect = Rect(0, ui.whole.bottom, ui.size[0], ui.size[1] - ui.whole.bottom)
    shrunk = min(1, LARGEST_TEXT / ui.text_scale)
    large, small = theme.TextStyle(17 * shrunk), theme.TextStyle(15 * shrunk)
    with ui.panel(rect):
        ui.fill(rect, theme.NIGHT)
        rest = rect.inset(ui.px(12), 0)
        for buttons, label in prompts:
            left, right = ui.width_of(buttons, large) + ui.px(5), ui.width_of(label, small) + 1
            if left + right > rest.width:
                break
            ui.text(buttons, rest, large, theme.WHITE)
            ui.text(label, rest.cut_left(left)[1], small, theme.MUTED)
            rest = rest.cut_left(left + right + ui.px(18))[1]
