"""All the parts of a level in play, and which of them each action is for."""

from collections.abc import Callable
from functools import cached_property, partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.stage_group import StageGroup
from betafite.app.input.control_router import ARROWS
from betafite.app.play.coach import Coach
from betafite.app.play.darkroom import Darkroom
from betafite.app.play.machine_view import MachineView
from betafite.app.play.plate_input import payer
from betafite.app.play.plate_view import PlateView
from betafite.app.play.player import CommandSink, Player
from betafite.app.play.ticking import end_tick, tick_on
from betafite.saves.records import LevelSession
from components.commands import Command
from ecs.forecast import Forecast
from plates.proofs import pars
from render.ui.builder import Ui

Handlers = dict[str, Callable[[], object]]


class PlayController:
    def __init__(self, app: App, session: LevelSession) -> None:
        level = session.level
        self.app = app
        self.play = play = Player(session, app.sounds, lambda: session.key == app.saves.streak.level_key)
        self.stages = stages = StageGroup(level, play.position)
        self.darkroom = Darkroom(app, play, level.plate, stages) if level.plate and not level.machine else None
        self.machine = MachineView(play, stages) if level.machine else None
        self.plate = PlateView(play, stages, self._sink) if level.plate else None
        self.coach = Coach(app, play, stages, self._settle)
        self.medals = app.saves.record(session.key, level).medals
        self.cursor_on: MachineView | PlateView | None = self.machine or self.plate

    @cached_property
    def pars(self) -> dict[str, float]:
        return pars(self.play.level)

    @property
    def revising(self) -> bool:
        return bool(self.darkroom and self.darkroom.revision)

    @cached_property
    def handlers(self) -> Handlers:
        """What keys and buttons share."""
        play = self.play
        settling = {"undo": play.undo, "redo": play.redo, "restart": play.restart}
        handlers: Handlers = {name: partial(self._settled, then) for name, then in settling.items()}
        handlers |= {"hint": self.coach.ask, "help": partial(self.app.open, routes.Help())}
        if machine := self.machine:
            handlers |= {"tick": partial(end_tick, play), "onward": partial(tick_on, play)}
            handlers["next_unit"] = partial(self._by_keys, machine, machine.hand.select_next)
            handlers["next_act"] = partial(self._by_keys, machine, machine.hand.arm_next)
        if plate := self.plate:
            handlers |= {"turn": plate.hand.turn, "next_piece": plate.hand.take_next}
        if machine and plate:
            handlers["other_board"] = lambda: self._by_keys(plate if self.cursor_on is machine else machine)
        return handlers

    def on_action(self, action: str) -> bool:
        if action == "cancel":
            return self._cancel()
        if self.cursor_on and (action in ARROWS or action == "choose"):
            self._by_keys(self.cursor_on, partial(self.cursor_on.on_action, action))
        elif action in self.handlers:
            self.handlers[action]()
        else:
            return self.stages.steer(action) or bool(self.darkroom and self.darkroom.on_action(action))
        return True

    def advance(self, dt: float) -> None:
        if self.play.advance(dt):
            self.app.refresh()
        if self.darkroom:
            self.darkroom.advance(dt)
        self.coach.advance()

    def let_go(self) -> None:
        self.stages.let_go()
        if self.darkroom:
            self.darkroom.clock.stop()
        if self.plate:
            self.plate.hand.let_go()

    def build_boards(self, ui: Ui, layout: ScreenLayout, has_keys: bool) -> Forecast:
        """Returns the forecast, which follows whatever order the mouse or the cursor is on."""
        machine, plate = self.machine, self.plate
        if self.darkroom:
            self.darkroom.show_trial()
        self.stages.place(ui, layout, self.app.settings.reduced_motion)
        cursor_on = self.cursor_on if has_keys and self.app.router.by_keys and not ui.focus else None
        hovered: tuple[Command, ...] = machine.point(ui, cursor_on is machine) if machine else ()
        if plate:
            paying = payer(self.play.position, machine.hand.selected) if machine else None
            plate.hand.paying = paying.id if paying else None
            on_plate = plate.point(ui, cursor_on is plate)
            hovered = hovered or (on_plate if machine else ())
        forecast = self.play.forecast(*hovered)
        if machine:
            machine.build(ui, layout.stage, forecast)
        if plate and self.darkroom:
            plate.build(ui, layout.stage, *self.darkroom.changes())
        elif plate:
            plate.build(ui, layout.flat_plate, forecast.darkens, forecast.spoils)
        return forecast

    def _sink(self) -> CommandSink:
        return self.darkroom.sink() if self.darkroom else self.play

    def _by_keys(self, view: MachineView | PlateView, then: Callable[[], object] = lambda: None) -> None:
        self.cursor_on, self.app.router.by_keys = view, True
        then()
        view.stage.bring_into_view(*view.cursor_point())

    def _settle(self) -> None:
        if self.darkroom:
            self.darkroom.settle()

    def _settled(self, then: Callable[[], None]) -> None:
        self._settle()
        then()

    def _cancel(self) -> bool:
        """Drops the last thing that was begun, and returns whether there was one."""
        return bool(
            self.play.drop_question()
            or self.coach.dismiss()
            or (self.machine and self.machine.hand.cancel())
            or (self.plate and self.plate.hand.put_back())
            or (self.darkroom and self.darkroom.on_action("cancel"))
        )
