"""The screen on which a level is played. It lays out the parts, and sends each key to the one that it is for."""

from collections.abc import Callable
from functools import cached_property, partial

from components.commands import Command
from ecs.forecast import Forecast
from ecs.history import Moment
from ecs.report import measures
from plates.proofs import pars
from render import routes
from render.app import App
from render.boards import Boards
from render.hud import words
from render.hud.heading import heading, status_line, status_room
from render.hud.layout import Layout, bar, lay_out, side_panel
from render.hud.roster import roster, rust_legend
from render.hud.timeline import timeline
from render.hud.tray import budgets, par_table
from render.keeping import Sitting
from render.play.coach import Coach
from render.play.darkroom import Darkroom
from render.play.ending import loss_banner
from render.play.machine_view import MachineView
from render.play.plate_hand import payer
from render.play.plate_view import PlateView
from render.play.play import Play, Remark
from render.play.ticking import end_tick, tick_on
from render.rect import Rect
from render.rendering import RenderingSystem
from render.screen import Screen
from render.screens import runs
from render.screens.pause import PauseScreen
from render.screens.result import ResultScreen
from render.ui.builder import Column, Ui
from render.ui.pointing import ARROWS
from render.ui.widgets import Button, bubble, button_row

DEVELOP_AFTER_S = 0.8


class PlayScreen(Screen):
    is_menu = False

    def __init__(self, app: App, sitting: Sitting, on_win: Callable[[], None] | None = None) -> None:
        """With `on_win` this is a trial: a win calls that, and the menu key leads back to the screen underneath."""
        super().__init__()
        self._app, self._on_win = app, on_win
        app.last_log = sitting.log_path
        self.play = play = Play(sitting, app.sounds)
        level = play.level
        self.boards = boards = Boards(level, play.position)
        self.darkroom = Darkroom(app, play, level.plate, boards) if level.plate and not level.machine else None
        self.machine = MachineView(play, boards) if level.machine else None
        self.plate = (
            PlateView(play, boards, self.darkroom.giver if self.darkroom else lambda: play) if level.plate else None
        )
        self._coach = Coach(app, play, boards)
        self._cursor_on: MachineView | PlateView | None = self.machine or self.plate
        self._remark_at: tuple[Remark | None, tuple[float, float]] = None, (0, 0)
        self._medals = app.keeper.record(sitting.key, level).medals
        self._greeted: Moment | None = None
        self._won_s = 0.0
        self._rendering = RenderingSystem(boards.show, app.sounds.play_events)
        play.game.world.add_last(self._rendering)

    @cached_property
    def _pars(self) -> dict[str, float]:
        return pars(self.play.level)

    def build(self, ui: Ui) -> None:
        layout = lay_out(ui, self.play.level.mode)
        if self.darkroom:
            self.darkroom.show_trial()
        self.boards.place(ui, layout, self._app.settings.reduced_motion)
        forecast = self._build_boards(ui, layout)
        with bar(ui, layout.top) as rect:
            self._build_top(ui, rect)
        with side_panel(ui, "left", layout.left) as column:
            self._build_left(column, forecast, with_plate=not layout.right.height)
        if layout.right.width and layout.right.height:
            with side_panel(ui, "right", layout.right) as column:
                self._build_right(column)
        self._build_corner(ui, layout.stage)
        if self.machine:
            self.machine.build_offer(ui)
        with bar(ui, layout.bottom) as rect:
            self._build_bottom(ui, rect)
        self._coach.build(ui, layout.stage)
        self._build_remark(ui, layout)

    def advance(self, dt: float, idle: bool) -> bool:
        if self._app.top is self:
            if self.play.advance(dt):
                self._app.refresh()
            if self.darkroom:
                self.darkroom.advance(dt)
            self._coach.advance()
            self._greet_ending(dt)
        if self.boards.moving:
            self._app.refresh()  # Badges follow the camera.
        return self.boards.advance(dt, idle)

    def on_action(self, action: str) -> bool:
        if action == "cancel":
            self._cancel()
        elif self._cursor_on and (action in ARROWS or action == "choose"):
            self._by_keys(self._cursor_on)
            self._cursor_on.on_action(action)
        elif handler := self._handlers().get(action):
            handler()
        else:
            return self.boards.steer(action) or bool(self.darkroom and self.darkroom.on_action(action))
        return True

    def on_action_end(self, action: str) -> None:
        if action == "run" and self.darkroom:
            self.darkroom.clock.stop()

    def pause(self) -> None:
        self.on_action_end("run")
        self.boards.let_go()
        if self.plate:
            self.plate.hand.let_go()

    def close(self) -> None:
        self._coach.dismiss()
        self.play.game.world.remove(self._rendering)
        self._app.last_log = self.play.sitting.log_path
        self.play.sitting.close()
        self.boards.delete()

    def _handlers(self) -> dict[str, Callable[[], object]]:
        play = self.play
        settling = {"undo": play.undo, "redo": play.redo, "restart": play.restart, "hint": self._coach.ask}
        handlers: dict[str, Callable[[], object]] = {name: partial(self._settled, do) for name, do in settling.items()}
        if machine := self.machine:
            handlers |= {"tick": partial(end_tick, play), "onward": partial(tick_on, play)}
            handlers["next_unit"] = partial(self._by_keys, machine, machine.hand.select_next)
            handlers["next_act"] = partial(self._by_keys, machine, machine.hand.arm_next)
        if plate := self.plate:
            handlers |= {"turn": plate.hand.turn, "next_piece": plate.hand.take_next}
        if machine and plate:
            handlers["other_board"] = partial(self._by_keys, plate if self._cursor_on is machine else machine)
        return handlers

    def _by_keys(self, view: MachineView | PlateView, then: Callable[[], None] = lambda: None) -> None:
        self._cursor_on, self._app.pointing.by_keys = view, True
        then()

    def _settled(self, then: Callable[[], None]) -> None:
        if self.darkroom:
            self.darkroom.settle()
        then()

    def _cancel(self) -> None:
        if self.play.remark and self.play.remark.asks:
            self.play.remark = None
        elif not (
            self._coach.dismiss()
            or (self.machine and self.machine.hand.cancel())
            or (self.plate and self.plate.hand.put_back())
            or (self.darkroom and self.darkroom.on_action("cancel"))
        ):
            self._open_menu()

    def _open_menu(self) -> None:
        if self._on_win:
            self._app.pop()
        else:
            self._app.push(PauseScreen(self._app, self.play.sitting, self._handlers()["restart"]))

    def _greet_ending(self, dt: float) -> None:
        """A win is left on the board for a moment before its print comes up."""
        position, moment = self.play.position, self.play.game.moment
        if not position.ended or moment is self._greeted:
            self._won_s = 0
            return
        runs.note_ending(self._app, self.play.sitting.key, position)
        self._won_s += dt
        if not position.won or self._won_s >= DEVELOP_AFTER_S:
            self._greeted = moment
            if position.won:
                (self._on_win or self._show_print)()

    def _show_print(self) -> None:
        self._app.push(ResultScreen(self._app, self.play.sitting, self._pars, self._handlers()))
        self._medals = self._app.keeper.record(self.play.sitting.key, self.play.level).medals

    def _build_boards(self, ui: Ui, layout: Layout) -> Forecast:
        """The forecast follows whatever order the pointer is on."""
        machine, plate = self.machine, self.plate
        cursor_on = self._cursor_on if self._app.pointing.by_keys and self._app.top is self and not ui.focus else None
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

    def _build_top(self, ui: Ui, rect: Rect) -> None:
        name, icon = ("Back", "left") if self._on_win else ("Menu", "menu")
        menu = Button(name, self._open_menu, icon, f"{name} ({self._app.key_for('cancel')})", wordless=True)
        strip = heading(ui, rect, self.play.level, menu)
        if self.darkroom:
            self.darkroom.build_strip(ui, strip)
        else:
            timeline(ui, strip, self.play.level, self.play.position)

    def _build_left(self, column: Column, forecast: Forecast, with_plate: bool) -> None:
        level, machine = self.play.level, self.machine
        if machine and level.machine:
            roster(column, self.play.position.automata, forecast, machine.hand.selected, machine.hand.select)
            column.gap(8)
            machine.build_acts(column)
            column.gap(8 * bool(machine.hand.automaton))
            if with_plate:
                self._build_right(column)
            if not machine.hand.automaton or len(level.machine.automata) < 4:
                rust_legend(column, level.machine)
                column.gap(8)
        elif self.plate:
            column.caption("Tray")
            self.plate.build_tray(column, compact=False)
            if self.plate.hand.can_turn:
                tip = f"Turns the piece in hand ({self._app.key_for('turn')}, or the right button)"
                Button("Turn", self.plate.hand.turn, "clockwise", tip).place(column.ui, column.row(column.ui.em(32)))
        if machine and not machine.hand.automaton:
            par_table(column, self._pars, measures(level, self.play.position), self._medals)

    def _build_right(self, column: Column) -> None:
        level = self.play.level
        if self.darkroom and level.plate:
            revision = self.darkroom.revision
            position = revision.ending if revision else self.darkroom.clock.position
            self.darkroom.build_revision(column)
            column.caption("Budgets")
            budgets(column, level.plate, position)
            column.gap(10)
            par_table(column, self._pars, measures(level, position), self._medals)
        elif self.plate and level.plate:
            self.plate.build_tray(column, compact=True)
            budgets(column, level.plate, self.play.position, compact=not column.ui.text_scale > 1.25)
            column.y -= column.ui.px(8)

    def _build_corner(self, ui: Ui, stage: Rect) -> None:
        """The camera's button, and the way on from a game that has ended."""
        tip = (
            f"Brings the camera home ({self._app.key_for('home')}). Drag the scene to orbit, and use the wheel to zoom"
        )
        corner = stage.inset(ui.px(8)).cut_top(ui.em(28))[0].cut_right(ui.em(30))[0]
        Button("Camera home", self.boards.camera.home, "home", tip, wordless=True).place(ui, corner)
        position = self.play.position
        if position.reason and not position.won and not (self.darkroom and self.darkroom.revision):
            loss_banner(ui, stage, position.reason, self._handlers())

    def _build_bottom(self, ui: Ui, rect: Rect) -> None:
        handlers, key, game = (
            self._handlers() | {"help": partial(routes.help_pages, self._app)},
            self._app.key_for,
            self.play.game,
        )
        usable = {"undo": game.moment.parent is not None, "redo": game.undone is not None}
        tools = [
            Button(
                name,
                handlers[name],
                name,
                f"{name.capitalize()} ({key(name)})",
                enabled=usable.get(name, True),
                wordless=True,
            )
            for name in ("undo", "redo", "restart", "hint", "help")
        ]
        own_row, row = status_room(ui, rect)
        between = button_row(ui, button_row(ui, row, tools), self._time_buttons(ui), from_right=True)
        status_line(ui, own_row or between, ui.tip or self._prompt())

    def _time_buttons(self, ui: Ui) -> list[Button]:
        play, key = self.play, self._app.key_for
        if play.position.won and not (self.darkroom and self.darkroom.revision):
            return [Button("See the print", self._on_win or self._show_print, "star", primary=True)]
        if self.darkroom:
            return self.darkroom.buttons(ui)
        live, danger = not play.position.ended, words.danger(play.forecast())
        onward = f"Ends ticks until something needs an order ({key('onward')})"
        end = danger or f"The rust moves, and the clock goes on ({key('tick')})"
        return [
            Button("Tick on", partial(tick_on, play), "fast", onward, enabled=live, wordless=ui.cramped, key="onward"),
            Button(
                "End tick",
                partial(end_tick, play),
                "warning" if danger else "play",
                end,
                True,
                enabled=live,
                key="tick",
            ),
        ]

    def _prompt(self) -> str:
        if self.play.position.ended:
            return ""
        if self.machine is None:
            return "Click a cell to lay the piece in hand. Click a piece to lift it, or drag it"
        hand = self.machine.hand
        if danger := words.danger(self.play.forecast()):
            return danger
        if hand.armed:
            return f"Click a target to {hand.armed}"
        return (
            "Click a lit cell to step, or a target to act" if hand.automaton else "Click an automaton to give it orders"
        )

    def _build_remark(self, ui: Ui, layout: Layout) -> None:
        """A refusal stands where the player was looking when it came, and a question over the button that asked it."""
        remark = self.play.remark
        if remark is None:
            return
        if remark.asks:
            bubble(ui, remark.text, ui.size[0], layout.bottom.y, danger=True)
            return
        if self._remark_at[0] is not remark:
            by_cursor = self._cursor_on.cursor_point() if self._cursor_on else layout.stage.centre
            self._remark_at = remark, ui.mouse or by_cursor
        x, y = self._remark_at[1]
        bubble(ui, remark.text, x, y - ui.px(8), danger=True)
