"""The machine in play: the mouse and the cursor over its stage, and its marks and tips."""

from typing import cast

from betafite.app.hud.badges import machine_badges
from betafite.app.hud.place_tips import of_place
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.hud.unit_tips import of_order
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.machine_input import MachineInput
from betafite.app.play.stick_aim import place_in, sector_toward
from components.commands import Command, Order, Step
from components.machine import Place
from ecs.forecast import Forecast
from render.rect import Rect
from render.stage.marks import MachineMarks
from render.ui import Control, Pointer, Ui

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
            ui.tip = of_order(order, self._sender.position)
        elif self._pointed:
            ui.tip = of_place(self.machine, self._pointed, self._sender.forecast(), self._sender.level.plate)

    def click_at_cursor(self) -> None:
        self.input.click(self.input.cursor)

    def aim(self, toward: tuple[float, float], is_new_push: bool) -> None:
        sector = sector_toward(self.stage, len(self.machine.rings), toward, self.input.cursor.sector)
        self.input.cursor = place_in(sector, self.input, self._sender.position, is_new_push)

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

    def _release(self, pointer: Pointer) -> None:
        clicked = self._stages.let_go()
        if clicked and clicked.primary:
            self.input.click(self.stage.pick(clicked.x, clicked.y))
        elif clicked:
            self.input.cancel()
