"""The bars above and below a level in play."""

from betafite.app.hud import descriptions
from betafite.app.hud.heading import heading, status_line, status_room
from betafite.app.hud.layout import bar
from betafite.app.hud.timeline import timeline
from betafite.app.play.controller import PlayController
from betafite.app.play.plate_input import HOW_TO_LAY
from render.rect import Rect
from render.ui.builder import Ui
from render.ui.controls import Action
from render.ui.widgets import Button, button_row

TOOLS = ("undo", "redo", "restart", "hint", "help")


def top_bar(ui: Ui, rect: Rect, controller: PlayController, menu: Button) -> None:
    with bar(ui, rect) as room:
        strip = heading(ui, room, controller.play.level, menu)
        if controller.darkroom:
            controller.darkroom.build_strip(ui, strip)
        else:
            timeline(ui, strip, controller.play.level, controller.play.position)


def bottom_bar(ui: Ui, rect: Rect, controller: PlayController, show_print: Action) -> None:
    """It shows the line on whatever is hovered over, so it is built after all else that has one."""
    if controller.play.position.won and not controller.revising:
        onward = [Button("See the print", show_print, "star", primary=True)]
    else:
        onward = controller.darkroom.buttons(ui) if controller.darkroom else _tick_buttons(ui, controller)
    with bar(ui, rect) as room:
        own_row, row = status_room(ui, room)
        between = button_row(
            ui, button_row(ui, row, [_tool(controller, name) for name in TOOLS]), onward, from_right=True
        )
        status_line(ui, own_row or between, ui.tip or _prompt(controller))


def _tool(controller: PlayController, name: str) -> Button:
    game = controller.play.game
    enabled = bool({"undo": game.node.parent, "redo": game.undone}.get(name, True))
    tip = f"{name.capitalize()} ({controller.app.key_for(name)})"
    return Button(
        name, controller.handlers[name], name, tip, enabled=enabled, wordless=True, repeats=name in ("undo", "redo")
    )


def _tick_buttons(ui: Ui, controller: PlayController) -> list[Button]:
    handlers, key = controller.handlers, controller.app.key_for
    live, danger = not controller.play.position.ended, descriptions.danger(controller.play.forecast())
    onward = f"Ends ticks until something needs an order ({key('onward')})"
    end = danger or f"The rust moves, and the clock goes on ({key('tick')})"
    return [
        Button("Skip ahead", handlers["onward"], "fast", onward, enabled=live, wordless=ui.cramped, key="onward"),
        Button(
            "End tick", handlers["tick"], "warning" if danger else "play", end, primary=True, enabled=live, key="tick"
        ),
    ]


def _prompt(controller: PlayController) -> str:
    if controller.play.position.ended:
        return ""
    if controller.machine is None:
        return HOW_TO_LAY
    hand = controller.machine.hand
    if hand.armed:
        return f"Click a target to {hand.armed}"
    if danger := descriptions.danger(controller.play.forecast()):
        return danger
    return "Click a lit cell to step, or a target to act" if hand.automaton else "Click an automaton to give it orders"
