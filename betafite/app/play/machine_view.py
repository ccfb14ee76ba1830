"""The machine as the player works it: the mouse and keys over its stage, its marks, and the act buttons."""

from functools import partial
from typing import cast

from betafite.app.hud import descriptions
from betafite.app.hud.badges import machine_badges
from betafite.app.hud.stage_group import StageGroup
from betafite.app.input.control_router import ARROWS
from betafite.app.play.machine_input import MachineInput
from betafite.app.play.player import Player
from betafite.text.abilities import about_act
from betafite.text.english import way_round
from components.commands import Command, Order, Step
from components.machine import Place
from components.position import Automaton
from components.tables import ACTS
from ecs.forecast import Forecast
from render.rect import Rect
from render.stage.marks import MachineMarks
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Control, Pointer
from render.ui.widgets import BUTTON_HEIGHT, Button, card, kept_inside, tile

AREA = "machine"


class MachineView:
    def __init__(self, play: Player, stages: StageGroup) -> None:
        assert stages.machine and play.level.machine
        self._play, self._stages, self.stage, self._machine = play, stages, stages.machine, play.level.machine
        self.hand = MachineInput(play)
        self._pointed: Place | None = None
        self._resting_on: Place | None = None
        self._seen = play.position

    def point(self, ui: Ui, has_cursor: bool) -> tuple[Command, ...]:
        """Notes what the mouse or the cursor is on, and returns the order that a click would give, if it is legal."""
        under = self.stage.pick(*ui.mouse) if ui.mouse else None
        hovered = under if ui.hovered == AREA and not self._stages.orbiting else None
        self._pointed = self.hand.cursor if has_cursor else hovered
        # A command leaves the pointer on some cell by chance, and an order there is not forecast until it moves on.
        if self._seen is not self._play.position:
            self._seen, self._resting_on, self.hand.offering = self._play.position, under, None
        elif under != self._resting_on:
            self._resting_on = None
        on_button, on_cell = ui.focus or ui.hovered, None if self._pointed == self._resting_on else self._pointed
        order = cast(Command, on_button) if isinstance(on_button, Order) else self.hand.sole_order(on_cell)
        return (order,) if order and not self._play.refusal(order) else ()

    def build(self, ui: Ui, rect: Rect, forecast: Forecast) -> None:
        legal, position = self.hand.legal(), self._play.position
        steps = frozenset(place for place, orders in legal.items() if isinstance(orders[0], Step))
        self.stage.mark(MachineMarks(forecast, self.hand.selected, steps, frozenset(legal) - steps, self._pointed))
        stages = self._stages
        ui.add(
            Control(AREA, rect, press=stages.grab, drag=stages.drag, release=self._release, wheel=stages.camera.zoom)
        )
        machine_badges(ui, self.stage, rect, self._machine, position, forecast)
        if self._pointed:
            order = self.hand.sole_order(self._pointed)
            plain = descriptions.of_place(self._machine, self._pointed, self._play.forecast())
            ui.tip = descriptions.of_order(order, position) if order else plain

    def build_offer(self, ui: Ui) -> None:
        """Beside a target that suits several acts, the choice between them."""
        place, position = self.hand.offering, self._play.position
        orders = self.hand.legal().get(place, []) if place else []
        if not place or not orders:
            self.hand.offering = None
            return
        unit = position.unit_at(place)
        friend = unit if isinstance(unit, Automaton) and unit.winding else None
        x, y = self.stage.locate(place, 0.4)
        pad, row = ui.px(5), ui.em(BUTTON_HEIGHT)
        height = (len(orders) + bool(friend)) * (row + pad) + pad
        width, reach = ui.em(140), self.stage.cell_pixels * 0.5
        actor_x = self.stage.locate(self.hand.automaton.at)[0] if self.hand.automaton else x
        left = x - reach - width if actor_x > x + 1 else x + reach
        rect = kept_inside(Rect(left, y - height / 2, width, height), ui.whole)
        card(ui, rect, theme.BRASS)
        column = Column(ui, rect.x + pad, rect.y + pad, rect.width - 2 * pad)
        if ui.mouse is None and ui.memory.focus is None:
            ui.memory.focus, ui.settled = orders[0], False
        for order in orders:
            tip = descriptions.of_order(order, position)
            _act_button(ui, Control(order, column.row(row, pad), partial(self.hand.give, order), tip), order.verb)
        if friend:
            Button("Select it", partial(self.hand.select, friend.id)).place(ui, column.row(row))

    def build_acts(self, column: Column) -> None:
        ui, hand = column.ui, self.hand
        if hand.automaton is None:
            return
        column.caption(f"{hand.automaton.kind}’s acts")
        height, gap = ui.em(30), ui.px(4)
        for verb in hand.verbs:
            control = Control(verb, column.row(height, gap), partial(hand.arm, verb), about_act(verb))
            _act_button(ui, control, verb, hand.can(verb), hand.armed == verb)
        for slew in hand.slews():
            tip = descriptions.of_order(slew, self._play.position)
            control = Control(slew, column.row(height, gap), partial(hand.give, slew), tip)
            _act_button(ui, control, slew.verb, hand.can(slew.verb), icon=way_round(slew.by))

    def on_action(self, action: str) -> None:
        if action in ARROWS:
            self.hand.move_cursor(*ARROWS[action])
        elif action == "choose":
            self.hand.click(self.hand.cursor)

    def cursor_point(self) -> tuple[float, float]:
        return self.stage.locate(self.hand.cursor, 0.8)

    def _release(self, pointer: Pointer) -> None:
        clicked = self._stages.let_go()
        if clicked and clicked.primary:
            self.hand.click(self.stage.pick(clicked.x, clicked.y))
        elif clicked:
            self.hand.cancel()


def _act_button(ui: Ui, control: Control, verb: str, usable: bool = True, armed: bool = False, icon: str = "") -> None:
    """An act's name, with its cost as pips of winding."""
    rect = control.rect
    tile(ui, control.id, rect, ui.add(control) and usable, armed)
    ink, inner = theme.TEXT if usable else theme.FAINT, rect.inset(ui.px(10), 0)
    ui.text(verb.capitalize(), inner, theme.BODY, ink)
    if icon:
        ui.icon(icon, inner.x + ui.width_of(verb.capitalize()) + ui.em(16), rect.centre[1], ui.em(18), ink)
    for pip in range(ACTS[verb].cost):
        spot = Rect.around(inner.right - ui.em(5 + 13 * pip), rect.centre[1], ui.em(10), ui.em(12))
        ui.fill(spot, theme.faded(theme.SPRING_GOLD, 1 if usable else 0.3), ui.px(2))
