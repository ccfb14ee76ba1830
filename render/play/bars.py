"""The bars above and below a level in play."""

from render.hud import words
from render.hud.heading import heading, status_line, status_room
from render.hud.layout import bar
from render.hud.timeline import timeline
from render.play.plate_hand import HOW_TO_LAY
from render.play.table import Table
from render.rect import Rect
from render.ui.builder import Ui
from render.ui.controls import Action
from render.ui.widgets import Button, button_row

TOOLS = ("undo", "redo", "restart", "hint", "help")


def top_bar(ui: Ui, rect: Rect, table: Table, menu: Button) -> None:
    with bar(ui, rect) as room:
        strip = heading(ui, room, table.play.level, menu)
        if table.darkroom:
            table.darkroom.build_strip(ui, strip)
        else:
            timeline(ui, strip, table.play.level, table.play.position)


def bottom_bar(ui: Ui, rect: Rect, table: Table, show_print: Action) -> None:
    """It shows the line on whatever is hovered over, so it is built after all else that has one."""
    if table.play.position.won and not table.revising:
        onward = [Button("See the print", show_print, "star", primary=True)]
    else:
        onward = table.darkroom.buttons(ui) if table.darkroom else _tick_buttons(ui, table)
    with bar(ui, rect) as room:
        own_row, row = status_room(ui, room)
        between = button_row(ui, button_row(ui, row, [_tool(table, name) for name in TOOLS]), onward, from_right=True)
        status_line(ui, own_row or between, ui.tip or _prompt(table))


def _tool(table: Table, name: str) -> Button:
    game = table.play.game
    enabled = bool({"undo": game.moment.parent, "redo": game.undone}.get(name, True))
    tip = f"{name.capitalize()} ({table.app.key_for(name)})"
    return Button(
        name, table.handlers[name], name, tip, enabled=enabled, wordless=True, repeats=name in ("undo", "redo")
    )


def _tick_buttons(ui: Ui, table: Table) -> list[Button]:
    handlers, key = table.handlers, table.app.key_for
    live, danger = not table.play.position.ended, words.danger(table.play.forecast())
    onward = f"Ends ticks until something needs an order ({key('onward')})"
    end = danger or f"The rust moves, and the clock goes on ({key('tick')})"
    return [
        Button("Skip ahead", handlers["onward"], "fast", onward, enabled=live, wordless=ui.cramped, key="onward"),
        Button(
            "End tick", handlers["tick"], "warning" if danger else "play", end, primary=True, enabled=live, key="tick"
        ),
    ]


def _prompt(table: Table) -> str:
    if table.play.position.ended:
        return ""
    if table.machine is None:
        return HOW_TO_LAY
    hand = table.machine.hand
    if hand.armed:
        return f"Click a target to {hand.armed}"
    if danger := words.danger(table.play.forecast()):
        return danger
    return "Click a lit cell to step, or a target to act" if hand.automaton else "Click an automaton to give it orders"
