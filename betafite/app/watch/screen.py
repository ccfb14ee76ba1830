"""A log, played at its player's pace."""

from collections.abc import Callable
from functools import lru_cache, partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud import descriptions
from betafite.app.hud.badges import machine_badges, plate_badges
from betafite.app.hud.heading import heading, status_line, status_room
from betafite.app.hud.layout import ScreenLayout, bar, lay_out, side_panel
from betafite.app.hud.roster import roster
from betafite.app.hud.stage_group import StageGroup
from betafite.app.hud.timeline import timeline
from betafite.app.hud.tray import budgets, tray
from betafite.app.screen import Screen
from betafite.progress.level_lists import known_as
from components.commands import Run, run_of, whole_steps
from components.position import Position
from ecs.forecast import Forecast, Forecaster
from plates.recording import Recording
from plates.report import measures
from render.rect import Rect
from render.rendering_system import RenderingSystem
from render.stage.marks import MachineMarks, PlateMarks
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Control
from render.ui.widgets import Button, bubble, button_row, slider

SPEEDS = (0.5, 1, 2, 4, 8, 16)
LONGEST_STRIDE = 8


class WatchScreen(Screen):
    is_menu = False

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__()
        self._app, self.recording, self._level = app, recording, recording.level
        recording.go_to(0)
        self.stages = StageGroup(recording.level, recording.game.position)
        self._rendering = RenderingSystem(self.stages.show, app.sounds.play_events)
        recording.game.world.add_last(self._rendering)
        self._forecast = lru_cache(maxsize=4)(Forecaster(recording.level))
        self.playing, self.speed = True, 1.0
        self._seconds = 0.0

    def build(self, ui: Ui) -> None:
        level, layout, position = self._level, lay_out(ui, self._level.mode), self._position()
        if position != self.stages.shown:
            self.stages.show(position)
        forecast = self._forecast(position)
        self._build_boards(ui, layout, forecast)
        with bar(ui, layout.top) as rect:
            strip = heading(ui, rect, level, Button("Back", self._leave, "left", "Stops watching", wordless=True))
            if level.machine:
                timeline(ui, strip, level, position)
        with side_panel(ui, "left", layout.left) as column:
            if level.machine:
                roster(column, position.automata, forecast)
                column.gap(8)
            if not (level.machine and layout.right.height):
                self._build_plate(column, position, show_budgets=not layout.right.height)
            self._build_caption(column, position)
        if level.plate and layout.right.height:
            with side_panel(ui, "right", layout.right) as column:
                if level.machine:
                    tray(column, level.plate, position, compact=True)
                budgets(column, level.plate, position, compact=bool(level.machine))
                column.y -= ui.px(8)
        with bar(ui, layout.bottom) as rect:
            self._build_transport(ui, rect)

    def advance(self, dt: float, idle: bool) -> bool:
        recording = self.recording
        if self.playing and self._app.top is self:
            self._seconds += dt * self.speed
            before, due = recording.frame, recording.frame_at(self._seconds)
            for frame in range(max(recording.frame + 1, due - LONGEST_STRIDE), due + 1):
                recording.go_to(frame)
            self.playing = not recording.at_end
            if recording.frame != before or not self.playing or self._position() != self.stages.shown:
                self._app.refresh()
        return self.stages.advance(dt, idle, self._app.refresh)

    def on_action(self, action: str) -> bool:
        back, onward = partial(self._step, -1), partial(self._step, 1)
        handlers: dict[str, Callable[[], None]] = {
            "left": back,
            "undo": back,
            "right": onward,
            "redo": onward,
            "run": self._pause_or_play,
            "up": partial(self._shift_speed, 1),
            "down": partial(self._shift_speed, -1),
            "restart": partial(self._go_to, 0),
            "tick": self._play_on,
            "cancel": self._leave,
        }
        if action in handlers:
            handlers[action]()
        return action in handlers or self.stages.steer(action)

    def close(self) -> None:
        self.recording.game.world.remove(self._rendering)
        self.stages.delete()

    def _position(self) -> Position:
        """A run is logged when its hold ends, so it is shown running through the time just before."""
        recording = self.recording
        coming = recording.commands[recording.frame] if self.playing and not recording.at_end else None
        if not isinstance(coming, Run):
            return recording.game.position
        due = recording.times[recording.frame + 1]
        held = min(coming.seconds, due - recording.times[recording.frame])
        steps = int(whole_steps(coming.seconds) * min(1, 1 - (due - self._seconds) / held)) if held else 0
        return (
            self._forecast(recording.game.position, (run_of(steps),)).before if steps > 0 else recording.game.position
        )

    def _build_boards(self, ui: Ui, layout: ScreenLayout, forecast: Forecast) -> None:
        stages = self.stages
        stages.place(ui, layout, self._app.settings.reduced_motion)
        ui.add(
            Control(
                "stage",
                layout.stage,
                press=stages.grab,
                drag=stages.drag,
                release=lambda _: stages.let_go(),
                wheel=stages.camera.zoom,
            )
        )
        stages.home_button(ui, layout.stage, self._app.key_for("home"))
        if stages.machine and self._level.machine:
            stages.machine.mark(MachineMarks(forecast))
            machine_badges(ui, stages.machine, layout.stage, self._level.machine, forecast.before, forecast)
        if stages.plate:
            stages.plate.mark(PlateMarks(darkens=forecast.darkens, spoils=forecast.spoils))
            with ui.clipped(layout.flat_plate if stages.machine else layout.stage):
                plate_badges(ui, stages.plate, self._level, forecast.before)

    def _build_plate(self, column: Column, position: Position, show_budgets: bool) -> None:
        if plate := self._level.plate:
            column.caption("Tray")
            tray(column, plate, position, compact=bool(self._level.machine))
            if show_budgets:
                budgets(column, plate, position)
            column.gap(8)

    def _build_caption(self, column: Column, position: Position) -> None:
        recording = self.recording
        column.caption("Replay")
        column.text(f"Command {recording.frame:,} of {len(recording.commands):,}", theme.SMALL, theme.MUTED)
        if recording.frame:
            column.text(recording.commands[recording.frame - 1].verb.capitalize(), theme.STRONG)
        if position.won:
            column.text("Won", theme.HEADING, theme.GLOW)
            for name, value in measures(self._level, position).items():
                column.text(f"{descriptions.MEASURES[name]}: {descriptions.number(value)}", theme.SMALL)
        elif position.reason:
            column.text(f"Lost: {descriptions.LOSSES[position.reason]}", theme.STRONG, theme.DANGER)

    def _build_transport(self, ui: Ui, rect: Rect) -> None:
        key, recording = self._app.key_for, self.recording
        own_row, row = status_room(ui, rect)
        pause = "pause" if self.playing else "play"
        steering = [
            Button(
                "Step back", partial(self._step, -1), "previous", f"One command back ({key('left')})", wordless=True
            ),
            Button("Pause", self._pause_or_play, pause, f"{pause.capitalize()} ({key('run')})", wordless=True),
            Button("Step on", partial(self._step, 1), "next", f"One command on ({key('right')})", wordless=True),
            Button(f"{self.speed:g}×", self._next_speed, tip=f"Speed ({key('up')}, {key('down')})", key="speed"),
        ]
        for button in steering:
            button.repeats = button.label != "Pause"
        clip = Button(
            "Save clip", partial(self._app.open, routes.SaveClip(recording)), "film", "Saves a GIF", wordless=ui.cramped
        )
        tip = f"Takes over this game where it stands ({key('tick')})"
        play_on = Button(
            "Play on" if ui.cramped else "Play on from here", self._play_on, tip=tip, primary=True, key="on"
        )
        track = button_row(ui, button_row(ui, row, steering), [clip, play_on], from_right=True).inset(ui.px(8), 0)
        count = max(1, len(recording.commands))
        slider(
            ui,
            "timeline",
            track,
            recording.frame / count,
            lambda share: self._go_to(round(share * count)),
            max(0.02, 1 / count),
        )
        if own_row:
            status_line(ui, own_row, ui.tip)
        elif ui.tip:
            bubble(ui, ui.tip, (ui.mouse or rect.centre)[0], rect.y - ui.px(4), style=theme.SMALL)

    def _go_to(self, frame: int) -> None:
        self.recording.go_to(frame)
        self.playing, self._seconds = False, self.recording.times[self.recording.frame]

    def _step(self, by: int) -> None:
        self._go_to(self.recording.frame + by)

    def _pause_or_play(self) -> None:
        if self.recording.at_end:
            self._go_to(0)
        self.playing = not self.playing

    def _shift_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]

    def _next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def _leave(self) -> None:
        if len(self._app.screens) > 1:
            self._app.pop()
        else:
            self._app.open(routes.Title())

    def _play_on(self) -> None:
        """The level's saved game is restarted and played to here, so undo still leads back to it."""
        app, commands = self._app, self.recording.game.commands
        key, level = known_as(app.saves, self._level)
        helped = bool(commands) and not self.recording.unaided
        app.open(routes.Play(key, level, from_start=True, moves=tuple(commands), helped=helped))
