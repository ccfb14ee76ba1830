"""The machine in play: the mouse and the cursor over its stage, its marks and tips, and the buttons for acts."""

from functools import partial
from typing import cast

from betafite.app.hud import descriptions
from betafite.app.hud.badges import machine_badges
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.machine_input import MachineInput
from betafite.text import _, label
from betafite.text.abilities import about_act
from components.commands import Act, Command, Order, Slew, Step
from components.machine import Place
from components.position import Automaton
from components.tables import ACTS
from components.traits import Acts, among
from ecs.forecast import Forecast
from render.rect import Rect
from render.stage.marks import MachineMarks
from render.ui import Column, Control, Pointer, Ui, theme
from render.ui.placement import kept_inside
from render.ui.widgets import BUTTON_HEIGHT, Button, card, tile
from systems.unit_orders import SLEWS

CONTROL_ID = "machine"


class MachineView:
    def __init__(self, sender: CommandSender, stages: StageGroup) -> None:
        assert stages.machine and sender.level.machine
        self._sender, self._stages, self.stage, self.machine = sender, stages, stages.machine, sender.level.machine
        self.input = MachineInput(sender)
        self.showing_all = False
        self.previewed_tick: int | None = None
        """The future tick that is pointed at in the strip, which the board shows in place of this one."""
        self._marks = MachineMarks()
        self._pointed: Place | None = None
        self._resting_on: Place | None = None
        self._last_position = sender.position
        self._focused_offer: list[Command] = []

    def update(self, ui: Ui, has_cursor: bool) -> tuple[Command, ...]:
        """Notes what the mouse or the cursor is on, and returns the order that a click would give, if it is legal."""
        under = self.stage.pick(*ui.mouse) if ui.mouse else None
        # A command leaves the pointer on some cell by chance, and an order there is not forecast until it moves on.
        if self._last_position is not self._sender.position:
            self._last_position, self._resting_on, self.input.offer = self._sender.position, under, []
        elif under != self._resting_on:
            self._resting_on = None
        self._focus_offer(ui)
        hovered = under if ui.hovered == CONTROL_ID and not self._stages.orbiting else None
        self._pointed = self.input.cursor if has_cursor and not ui.focus else hovered
        on_button, on_cell = ui.focus or ui.hovered, None if self._pointed == self._resting_on else self._pointed
        order = cast(Command, on_button) if isinstance(on_button, Order) else self.input.sole_order(on_cell)
        return (order,) if order and not self._sender.refusal(order) else ()

    def mark(self, forecast: Forecast) -> None:
        legal = self.input.legal()
        steps = frozenset(place for place, orders in legal.items() if isinstance(orders[0], Step))
        targets, show_all = frozenset(legal) - steps, self.showing_all or self._stages.all_paths
        selected, tick = self.input.selected, self.previewed_tick
        self._marks = MachineMarks(forecast, selected, steps, targets, self._pointed, show_all, tick)
        self.stage.mark(self._marks)

    def build(self, ui: Ui, rect: Rect, forecast: Forecast) -> None:
        stages, zoom = self._stages, self._stages.camera.zoom
        ui.add(Control(CONTROL_ID, rect, press=stages.grab, drag=stages.drag, release=self._release, wheel=zoom))
        machine_badges(ui, self.stage, rect, self._sender.position, self._marks)
        if order := self.input.sole_order(self._pointed):
            ui.tip = descriptions.of_order(order)
        elif self._pointed:
            ui.tip = descriptions.of_place(self.machine, self._pointed, self._sender.forecast())

    def build_offer(self, ui: Ui) -> None:
        """Beside a target that suits several acts, the choice between them."""
        orders, actor = self.input.offer, self.input.automaton
        target = self._sender.position.unit(cast(Act, orders[0]).target) if orders else None
        if not (actor and target):
            return
        can_select = isinstance(target, Automaton) and target.winding > 0
        x, y = self.stage.locate(target.at, 0.4)
        pad, row, width, reach = ui.px(5), ui.em(BUTTON_HEIGHT), ui.em(140), self.stage.cell_pixels * 0.5
        height = (len(orders) + can_select) * (row + pad) + pad
        left = x - reach - width if self.stage.locate(actor.at)[0] > x + 1 else x + reach
        rect = kept_inside(Rect(left, y - height / 2, width, height), ui.whole)
        card(ui, rect, theme.BRASS)
        column = Column(ui, rect.x + pad, rect.y + pad, rect.width - 2 * pad)
        for order in orders:
            _act_button(ui, self._control_for(order, column.row(row, pad)), order.verb)
        if can_select:
            Button(_("Select it"), partial(self.input.select, target.id), key="select").place(ui, column.row(row))

    def build_acts(self, column: Column, automaton: Automaton) -> None:
        ui, usable = column.ui, self.input.usable_verbs()
        column.caption(_("{unit}’s acts", unit=label(automaton.kind)))
        row = partial(column.row, ui.em(30), ui.px(4))
        for verb in self.input.verbs:
            control = Control(verb, row(), partial(self.input.arm, verb), about_act(verb))
            _act_button(ui, control, verb, verb in usable, self.input.armed == verb)
        for by in sorted(SLEWS) if Slew.verb in among(automaton.components, Acts).verbs else ():
            control = self._control_for(Slew(automaton.id, by), row())
            _act_button(ui, control, Slew.verb, Slew.verb in usable, icon="clockwise" if by > 0 else "anticlockwise")

    def click_at_cursor(self) -> None:
        self.input.click(self.input.cursor)

    def cursor_point(self) -> tuple[float, float]:
        return self.stage.locate(self.input.cursor, 0.8)

    def _focus_offer(self, ui: Ui) -> None:
        """With the keyboard in use, an offer takes the focus, and closes when Escape takes that away."""
        if self.input.offer and ui.mouse is None and ui.memory.focus is None:
            if self._focused_offer is self.input.offer:
                self.input.offer = []
            else:
                self._focused_offer = self.input.offer
                ui.focus = ui.memory.focus = self.input.offer[0]

    def _control_for(self, order: Command, rect: Rect) -> Control:
        return Control(order, rect, partial(self.input.give, order), descriptions.of_order(order))

    def _release(self, pointer: Pointer) -> None:
        clicked = self._stages.let_go()
        if clicked and clicked.primary:
            self.input.click(self.stage.pick(clicked.x, clicked.y))
        elif clicked:
            self.input.cancel()


def _act_button(ui: Ui, control: Control, verb: str, usable: bool = True, armed: bool = False, icon: str = "") -> None:
    """An act's name, with its cost as pips of winding."""
    rect, name = control.rect, label(verb)
    tile(ui, control.id, rect, ui.add(control) and usable, armed)
    ink, inner = theme.TEXT if usable else theme.FAINT, rect.inset(ui.px(10), 0)
    ui.text(name, inner.cut_right(ui.em(13 * ACTS[verb].cost))[1], theme.BODY, ink)
    if icon:
        ui.icon(icon, inner.x + ui.width_of(name) + ui.em(16), rect.centre[1], ui.em(18), ink)
    for pip in range(ACTS[verb].cost):
        spot = Rect.around(inner.right - ui.em(5 + 13 * pip), rect.centre[1], ui.em(10), ui.em(12))
        ui.fill(spot, theme.faded(theme.SPRING_GOLD, 1 if usable else 0.3), ui.px(2))
