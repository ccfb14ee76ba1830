"""The buttons for the selected automaton's acts: in the side panel, and beside a target that suits several."""

from functools import partial
from typing import cast

from betafite.app.hud.unit_tips import of_act, of_order
from betafite.app.play.machine_input import MachineInput
from betafite.text import _, label
from components.commands import Act, Command, Slew
from components.position import Automaton, Position
from components.tables import NUMERALS, act_cost
from components.traits import Acts, among
from render.rect import Rect
from render.stage.machine import MachineStage
from render.ui import Column, Control, Ui, theme
from render.ui.placement import clear_place, kept_inside
from render.ui.theme import Colour
from render.ui.widgets import BUTTON_HEIGHT, Button, card, tile
from systems.geometry import shifted
from systems.unit_orders import SLEWS


def act_offer(ui: Ui, orders: MachineInput, stage: MachineStage, position: Position) -> None:
    """It stands clear of the cards that are built before it, such as a hint's."""
    offer, actor = orders.offer, orders.automaton
    target = position.unit(cast(Act, offer[0]).target) if offer else None
    if not (actor and target):
        return
    can_select = isinstance(target, Automaton) and target.winding > 0
    x, y = stage.locate(target.at, 0.4)
    pad, row, width, reach = ui.px(5), ui.em(BUTTON_HEIGHT), ui.em(140), stage.cell_pixels * 0.5
    height = (len(offer) + can_select) * (row + pad) + pad
    left = x - reach - width if stage.locate(actor.at)[0] > x + 1 else x + reach
    wanted, on_target = Rect(left, y - height / 2, width, height), Rect.around(x, y, reach, reach)
    rect = clear_place(wanted, ui.whole, [*ui.keep_clear, on_target], pad) or kept_inside(wanted, ui.whole)
    card(ui, rect, theme.BRASS)
    column = Column(ui, rect.x + pad, rect.y + pad, rect.width - 2 * pad)
    for order in offer:
        _act_button(ui, _control_for(orders, position, order, column.row(row, pad)), actor, order.verb)
    if can_select:
        Button(_("Select it"), partial(orders.select, target.id), key="select").place(ui, column.row(row))


def act_list(column: Column, orders: MachineInput, actor: Automaton, position: Position) -> None:
    ui, usable = column.ui, orders.usable_verbs()
    column.caption(_("{unit}’s acts", unit=label(actor.kind)))
    row = partial(column.row, ui.em(30), ui.px(4))
    for verb in orders.verbs:
        control = Control(verb, row(), partial(orders.arm, verb), of_act(verb, actor))
        _act_button(ui, control, actor, verb, verb in usable, orders.armed == verb)
    for by in sorted(SLEWS) if Slew.verb in among(actor.components, Acts).verbs else ():
        control = _control_for(orders, position, Slew(actor.id, by), row())
        spare = _act_button(ui, control, actor, Slew.verb, Slew.verb in usable)
        _slew_direction(ui, spare, actor.at.sector, by, theme.TEXT if Slew.verb in usable else theme.FAINT)


def _slew_direction(ui: Ui, rect: Rect, sector: int, by: int, ink: Colour) -> None:
    """Which way the ring turns, and the sector to which that carries the automaton."""
    icon, rest = rect.cut_left(ui.em(30))
    ui.icon("clockwise" if by > 0 else "anticlockwise", *icon.centre, ui.em(18), ink)
    ui.text(f"→{NUMERALS[shifted(sector, by) - 1]}", rest, theme.SMALL, ink)


def _control_for(orders: MachineInput, position: Position, order: Command, rect: Rect) -> Control:
    return Control(order, rect, partial(orders.give, order), of_order(order, position))


def _act_button(
    ui: Ui, control: Control, actor: Automaton, verb: str, usable: bool = True, armed: bool = False
) -> Rect:
    """An act's name, with what this automaton pays for it as pips of winding. Returns the room between the two."""
    rect, name, cost = control.rect, label(verb), act_cost(actor.components, verb)
    tile(ui, control.id, rect, ui.add(control) and usable, armed)
    ink, inner = theme.TEXT if usable else theme.FAINT, rect.inset(ui.px(10), 0)
    before_pips = inner.cut_right(ui.em(13 * cost))[1]
    ui.text(name, before_pips, theme.BODY, ink)
    for pip in range(cost):
        spot = Rect.around(inner.right - ui.em(5 + 13 * pip), rect.centre[1], ui.em(10), ui.em(12))
        ui.fill(spot, theme.faded(theme.SPRING_GOLD, 1 if usable else 0.3), ui.px(2))
    return before_pips.cut_left(ui.width_of(name))[1]
