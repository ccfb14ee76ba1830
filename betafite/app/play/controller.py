"""The half of the play screen that changes state: it sends each action to its part, and moves on when a game ends."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.layout import layout_of
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.input.control_router import ARROWS
from betafite.app.play.advice_card import AdviceCard
from betafite.app.play.board_cursor import BoardCursor
from betafite.app.play.command_sender import CommandSender, CommandSink
from betafite.app.play.darkroom_controls import DarkroomControls
from betafite.app.play.end_tick import may_pass_sketches
from betafite.app.play.machine_view import MachineView
from betafite.app.play.pause_menu import PauseScreen
from betafite.app.play.pencil import Pencil
from betafite.app.play.plate_view import PlateView
from betafite.app.play.result_screen import ResultScreen
from betafite.app.play.tick_controls import TickControls
from betafite.app.screen import Screen
from betafite.audio.music.cues import Scene
from betafite.audio.scenes import scene_of
from betafite.saves.records import LevelSession
from betafite.story.pages import ending_is_due
from betafite.story.places import room_of
from components.commands import Command
from components.tables import Mode
from ecs.history import HistoryNode
from ecs.intents import shaded_sectors
from plates.proofs import pars
from render.rendering_system import RenderingSystem
from render.ui import Ui

RESULT_AFTER_S = 0.8
ON_THE_MACHINE, ON_THE_PLATE = ("previous_unit", "next_unit", "next_act"), ("previous_piece", "next_piece", "turn")
"""A controller has one set of buttons for both, which goes by the board that has the cursor."""


class PlayController(Screen):
    """Owns the parts of a level in play. `PlayScreen` adds the drawing."""

    is_menu = False

    def __init__(self, app: App, session: LevelSession, on_win: Callable[[], None] | None = None) -> None:
        """With `on_win` this is a test play: a win calls that, and the menu key leads back to the screen underneath."""
        super().__init__()
        app.last_log = session.log_path
        self.app, self.session, self.level, self.on_win = app, session, session.level, on_win
        self.sender = sender = self._new_sender(session)
        self.stages = stages = StageGroup(self.level, sender.position, room_of(session.key))
        self.machine = machine = MachineView(sender, stages) if stages.machine else None
        self.darkroom = None if machine else DarkroomControls(sender, stages)
        self.pencil = Pencil(sender) if self.level.mode is Mode.VIGIL else None
        self.plate = PlateView(sender, stages, self._sink, self.pencil) if stages.plate else None
        self._may_give = partial(may_pass_sketches, sender, self.pencil)
        self.advice = self._new_advice(self._may_give)
        self.record = app.saves.record(session.key, self.level)
        self._watches = [each.watch for each in (self.advice, self.pencil) if each]
        self.cursor = BoardCursor(app, machine, self.plate)
        self.ticks = TickControls(app, sender, machine, self.pencil, self.cursor, self.memory) if machine else None
        self._ended_at: HistoryNode | None = None
        """The last win that has been dealt with."""
        self._won_s = 0.0
        self.help_page = "glass" if self.level.plate and self.level.plate.open else ""
        self._rendering = RenderingSystem(
            stages.show, lambda events: app.sounds.play_events(events, stages.shown.blight)
        )
        session.game.world.add_last(self._rendering)

    @cached_property
    def pars(self) -> dict[str, float]:
        return pars(self.level)

    @property
    def editing_phase(self) -> bool:
        return bool(self.darkroom and self.darkroom.edit)

    @property
    def pencil_in_hand(self) -> Pencil | None:
        return self.pencil if self.pencil and self.pencil.in_hand else None

    @property
    def question(self) -> str | None:
        return self.sender.question

    @property
    def mode(self) -> Mode:
        return self.level.mode

    @property
    def scene(self) -> Scene:
        return scene_of(self.session.key, self.level, self.stages.shown)

    @property
    def aims(self) -> bool:
        return self.cursor.board is self.machine

    @property
    def panel_start(self) -> Hashable:
        if self.editing_phase:
            return "lengthen", 1
        return ("lost", "undo") if self.sender.position.ended else None

    def aim(self, toward: tuple[float, float], is_new_push: bool) -> None:
        self.cursor.aim(toward, is_new_push)

    def offers(self, action: str) -> bool:
        if action in (*ON_THE_MACHINE, *ON_THE_PLATE):
            return self.aims == (action in ON_THE_MACHINE)
        if action == "run" and self.sender.position.won and not self.editing_phase:
            return False
        return action in ("choose", "panels", "home", "plan_view") or action in self._handlers()

    def takes_focus(self, key: Hashable) -> bool:
        """While acts are on offer, the focus stays among them."""
        offer = self.machine.input.offer if self.machine else []
        return not offer or key in (*offer, "select")

    def update(self, ui: Ui) -> None:
        """Finds the order under the mouse or the cursor, forecasts it, and marks the stages."""
        machine, plate, darkroom, layout = self.machine, self.plate, self.darkroom, layout_of(ui, self.level)
        if darkroom:
            darkroom.update()
        self.stages.frame(ui, layout, self.app.settings)
        if self.ticks:
            self.ticks.update(ui)
        cursor_on = self.cursor.board if self.app.top is self and self.app.router.by_keys else None
        on_machine = machine.update(ui, cursor_on is machine) if machine else ()
        on_plate = plate.update(ui, cursor_on is plate, machine.input.payer if machine else None) if plate else ()
        if self.pencil and machine and (ui.focus or ui.hovered) == "give_due":
            on_plate = self.pencil.due_orders(machine.input.selected)[0]
        self.forecast = forecast = self.sender.forecast(*(on_machine or on_plate) if machine else ())
        if machine:
            machine.mark(forecast)
        if plate:
            plate.mark(
                *darkroom.coming_changes() if darkroom else (forecast.darkens, forecast.spoils),
                shaded=shaded_sectors(forecast),
            )
        self.advice.update(acts_showing=bool(self.machine and self.machine.input.automaton))
        if (popup := self.sender.popup) and not popup.at:
            popup.at = ui.mouse or self.cursor.board.cursor_point()

    def advance(self, dt: float, idle: bool) -> bool:
        if self.app.top is self:
            self.sender.advance(dt)
            if self.darkroom and self.darkroom.advance(dt):
                self.app.refresh()
            self.advice.advance()
            for watch in self._watches:
                if watch.advance(dt):
                    self.app.refresh()
            self._notice_ending(dt)
        return self.stages.advance(dt, idle, self.app.refresh)

    def on_action(self, action: str) -> bool:
        if self.darkroom and action in ("undo", "redo", "restart", "hint") and action not in self.darkroom.handlers():
            self.darkroom.interrupt()
        if action in ARROWS:
            self.cursor.move(action)
        elif action == "choose":
            self.cursor.press()
        elif handler := self._handlers().get(action):
            handler()
        else:
            return self.stages.steer(action)
        return True

    def can_repeat(self, action: str) -> bool:
        """A held key must not answer the question that it has brought up."""
        return self.has_effect(action) and not (action == "redo" and self.question)

    def has_effect(self, action: str) -> bool:
        game = self.session.game
        if self.darkroom and action in self.darkroom.handlers():
            return True
        if pencil := self.pencil_in_hand:
            return bool({"undo": pencil.history.undoable, "redo": pencil.history.redoable}.get(action, True))
        return bool({"undo": game.node.parent, "redo": game.undone}.get(action, True))

    def on_action_end(self, action: str) -> None:
        if action == "run" and self.darkroom:
            self.darkroom.clock.stop()
        if action == "choose":
            self.cursor.release()
        if action == "show_all" and self.machine:
            self.machine.showing_all = False

    def on_new_language(self) -> None:
        self.advice.on_new_language()
        self.sender.close_popup()

    def pause(self) -> None:
        self.stages.let_go()
        self.on_action_end("run")
        self.on_action_end("show_all")
        if self.plate:
            self.plate.input.let_go()

    def close(self) -> None:
        for watch in self._watches:
            watch.follow(None)
        self.advice.dismiss_hint()
        self.session.game.world.remove(self._rendering)
        self.app.last_log = self.session.log_path
        self.session.close()
        self.stages.delete()

    def open_menu(self) -> None:
        if self.on_win:
            self.app.pop()
        else:
            self.app.push(PauseScreen(self.app, self.session, self.on_action))

    def show_result(self) -> None:
        self._ended_at = self.session.game.node
        if self.on_win:
            self.on_win()
        else:
            self.app.push(ResultScreen(self.app, self.session, self.pars, self.on_action))
            self.record = self.app.saves.record(self.session.key, self.level)
            if ending_is_due(self.app.saves, self.session.key):
                self.app.open(routes.Ending())

    def click_tick(self, tick: int) -> None:
        if self.ticks:
            self.ticks.click(tick)

    def _new_sender(self, session: LevelSession) -> CommandSender:
        return CommandSender(self.app, session)

    def _new_advice(self, may_give: Callable[[Sequence[Command]], bool]) -> AdviceCard:
        return AdviceCard(self.app, self.sender, self.stages, self.on_action, may_give)

    def _redo(self) -> None:
        if self._may_give(self.sender.undone_gesture()):
            self.sender.redo()

    def _sink(self) -> CommandSink:
        return self.darkroom.sink if self.darkroom else self.pencil_in_hand or self.sender

    def _handlers(self) -> dict[str, Callable[[], object]]:
        """What each action does just now."""
        sender = self.sender
        handlers: dict[str, Callable[[], object]] = {"undo": sender.undo, "redo": self._redo, "cancel": self._cancel}
        handlers |= {"restart": sender.restart, "hint": self.advice.ask, "help": partial(self.app.open, routes.Help())}
        handlers["menu"] = self.open_menu
        for part in (self.cursor, self.ticks, self.darkroom):
            handlers |= part.handlers() if part else {}
        if sender.position.won and not self.editing_phase:
            # Just after a win it is one press too many, and must not skip the result.
            handlers["tick"] = self.show_result if self._ended_at is sender.game.node else lambda: None
        return handlers

    def _cancel(self) -> None:
        """Drops the last thing that was begun. With nothing to drop, the key opens the menu."""
        if (
            self.sender.close_popup()
            or self.advice.dismiss_hint()
            or (self.machine and self.machine.input.cancel())
            or (self.plate and self.plate.input.put_back())
            or (self.pencil and self.pencil.put_down())
        ):
            return
        if self.darkroom and self.darkroom.edit:
            self.darkroom.interrupt()
        elif not self.app.pad.in_use:
            self.open_menu()

    def _notice_ending(self, dt: float) -> None:
        """A win stays on the board for a moment before its result."""
        if not self.sender.position.won or self.session.game.node is self._ended_at:
            self._won_s = 0
            return
        self._won_s += dt
        if self._won_s >= RESULT_AFTER_S:
            self.show_result()
