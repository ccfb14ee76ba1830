"""The replay screen: a log, played at its player's pace."""

from functools import lru_cache, partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.badges import later_tick, machine_badges, plate_badges
from betafite.app.hud.bar_text import heading, status_line, status_room
from betafite.app.hud.budgets import budgets
from betafite.app.hud.cell_tips import of_cell
from betafite.app.hud.descriptions import why_lost
from betafite.app.hud.layout import ScreenLayout, bar, layout_of, side_panel
from betafite.app.hud.measures import measure_label, measure_shown
from betafite.app.hud.place_tips import of_place
from betafite.app.hud.roster import roster
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.hud.tick_strip import StripLinks, timeline
from betafite.app.hud.tick_summary import summary_block
from betafite.app.hud.tray import tray
from betafite.app.screen import Prompt, Screen
from betafite.audio.music.cues import Scene
from betafite.audio.scenes import danger_of
from betafite.progress.level_lists import known_as
from betafite.story.places import room_for_title
from betafite.text import _, label, pgettext
from components.commands import Run, run_of, whole_steps
from components.position import Position
from components.tables import Mode
from ecs.forecast import Forecast, Forecaster
from ecs.intents import shaded_sectors
from plates.log_playback import Recording
from plates.position_report import measures
from render.rect import Rect
from render.rendering_system import RenderingSystem
from render.stage.marks import MachineMarks, PlateMarks
from render.ui import Button, Column, Control, Ui, theme, widgets

SPEEDS = (0.5, 1, 2, 4, 8, 16)
STEPS = {"left": -1, "undo": -1, "right": 1, "redo": 1}
MOST_COMMANDS_A_FRAME = 8
"""Any more that are due in one frame are skipped to, with no motion or sound."""


class WatchScreen(Screen):
    is_menu = False
    help_page = "replays"

    def __init__(self, app: App, recording: Recording, can_take_over: bool = True) -> None:
        super().__init__()
        self._can_take_over = can_take_over
        self._app, self.recording, self._level = app, recording, recording.level
        recording.go_to(0)
        self.stages = StageGroup(recording.level, recording.game.position, room_for_title(recording.level.title))
        self._rendering = RenderingSystem(
            self.stages.show, lambda events: app.sounds.play_events(events, self.stages.shown.blight)
        )
        recording.game.world.add_last(self._rendering)
        self._forecast = lru_cache(maxsize=4)(Forecaster(recording.level))
        self.playing, self.speed = True, 1.0
        self._seconds = 0.0
        self._theme = app.scene().theme
        """The music that was playing goes on, and follows the replay's danger."""
        self._marks, self._showing_all = MachineMarks(), False

    @property
    def mode(self) -> Mode:
        return self.recording.level.mode

    @property
    def scene(self) -> Scene:
        return Scene(self._theme, danger_of(self._level, self.stages.shown))

    def update(self, ui: Ui) -> None:
        stages, position = self.stages, self._position()
        stages.frame(ui, layout_of(ui, self._level), self._app.settings)
        if position != stages.shown:
            stages.show(position)
        forecast = self._forecast(position)
        if stages.machine:
            hover = None if stages.orbiting else ui.picked("stage", stages.machine.pick)
            show_all, tick = self._showing_all or stages.all_paths, later_tick(ui, position)
            self._marks = MachineMarks(forecast, hover=hover, show_all=show_all, previewed_tick=tick)
            stages.machine.mark(self._marks)
        if stages.plate:
            stages.plate.mark(
                PlateMarks(darkens=forecast.darkens, spoils=forecast.spoils, shaded=shaded_sectors(forecast))
            )

    def build(self, ui: Ui) -> None:
        level, layout, position = self._level, layout_of(ui, self._level), self.stages.shown
        forecast = self._forecast(position)
        self._build_boards(ui, layout, forecast)
        with bar(ui, layout.top) as rect:
            back = Button("", self._app.back, "left", _("Stops watching"), wordless=True, key="back")
            strip = heading(ui, rect, level, back)
            if level.machine:
                timeline(ui, strip, level, position, StripLinks(forecast=forecast))
        self._build_sides(ui, layout, forecast)
        with bar(ui, layout.bottom) as rect:
            self._build_transport(ui, rect)

    def advance(self, dt: float, idle: bool) -> bool:
        recording = self.recording
        if self.playing and self._app.top is self:
            self._seconds += dt * self.speed
            before, due = recording.frame, recording.frame_at(self._seconds)
            for frame in range(max(recording.frame + 1, due - MOST_COMMANDS_A_FRAME), due + 1):
                recording.go_to(frame)
            self.playing = not recording.at_end
            if recording.frame != before or not self.playing or self._position() != self.stages.shown:
                self._app.refresh()
        return self.stages.advance(dt, idle, self._app.refresh)

    def on_action(self, action: str) -> bool:
        if action in STEPS:
            self._step(STEPS[action])
        elif action in ("up", "down"):
            self._shift_speed(1 if action == "up" else -1)
        elif action in ("run", "choose"):
            self._pause_or_play()
        elif action == "restart":
            self._go_to(0)
        elif action in ("tick", "play_phase") and self._can_take_over:
            self._play_on()
        elif action == "show_all":
            self._showing_all = True
        else:
            return self.stages.steer(action)
        return True

    def prompts(self) -> list[Prompt]:
        playback = [
            Prompt(("choose",), _("Pause") if self.playing else pgettext("replay", "Play")),
            Prompt(("left", "right"), _("Commands")),
            Prompt(("up", "down"), _("Speed")),
            *([Prompt(("play_phase",), _("Play on from here"))] if self._can_take_over else []),
        ]
        looking = [
            Prompt(("cancel",), _("Back")),
            Prompt(("other_board",), _("Panels")),
            Prompt(("camera",), _("Camera")),
        ]
        return playback + looking if self.recording.commands else looking

    def on_action_end(self, action: str) -> None:
        if action == "show_all":
            self.pause()

    def pause(self) -> None:
        self._showing_all = False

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
        position = recording.game.position
        return self._forecast(position, (run_of(steps),)).before if steps > 0 else position

    def _build_boards(self, ui: Ui, layout: ScreenLayout, forecast: Forecast) -> None:
        stages = self.stages
        stages.draw(ui)
        orbit = Control("stage", layout.stage, press=stages.grab, drag=stages.drag, wheel=stages.camera.zoom)
        orbit.release = lambda pointer: stages.let_go()
        ui.add(orbit)
        stages.camera_buttons(ui, layout.stage, self._app.key_for, self._app.default_action)
        if stages.machine and self._level.machine:
            machine_badges(ui, stages.machine, layout.stage, forecast.before, self._marks)
            if self._marks.hover:
                ui.tip = of_place(self._level.machine, self._marks.hover, forecast, self._level.plate)
        if stages.plate:
            with ui.clipped(layout.flat_plate if stages.machine else layout.stage):
                plate_badges(ui, stages.plate, self._level, forecast)
            if stages.machine:
                ui.add(Control("plate", layout.flat_plate))
            if (cell := ui.picked("plate" if stages.machine else "stage", stages.plate.pick)) is not None:
                ui.tip = of_cell(self._level, forecast, cell)

    def _build_sides(self, ui: Ui, layout: ScreenLayout, forecast: Forecast) -> None:
        level, position = self._level, self.stages.shown
        with side_panel(ui, "left", layout.left) as column:
            if level.machine:
                roster(column, position.automata, forecast)
                column.gap(8)
            self._build_progress(column, position)
            if not layout.right.height:
                self._build_tray(column, position, compact=False)
            summary_block(column, level, forecast)
        if layout.right.height:
            with side_panel(ui, "right", layout.right) as column:
                self._build_tray(column, position, compact=bool(level.machine))

    def _build_tray(self, column: Column, position: Position, compact: bool) -> None:
        if plate := self._level.plate:
            tray(column, plate, position, compact=bool(self._level.machine))
            budgets(column, plate, position, compact)

    def _build_progress(self, column: Column, position: Position) -> None:
        done, commands = self.recording.frame, self.recording.commands
        column.caption(_("Replay"))
        if self.recording.player:
            column.text(_("Played by {name}", name=self.recording.player), theme.SMALL, theme.COOL)
        column.text(_("Command {done} of {all}", done=float(done), all=float(len(commands))), theme.SMALL, theme.MUTED)
        if done:
            column.text(label(commands[done - 1].verb), theme.STRONG)
        if position.won:
            column.text(_("Won"), theme.HEADING, theme.GLOW)
            for name, value in measures(self._level, position).items():
                title, shown = measure_label(self.mode, name), measure_shown(self.mode, name, value)
                column.text(_("{measure}: {value}", measure=title, value=shown), theme.SMALL)
        elif position.reason:
            column.text(_("Lost"), theme.HEADING, theme.DANGER)
            column.text(why_lost(position.reason), theme.SMALL)
        column.gap(8)

    def _build_transport(self, ui: Ui, rect: Rect) -> None:
        key, count = self._app.key_for, max(1, len(self.recording.commands))
        own_row, row = status_room(ui, rect)
        save_clip = partial(self._app.open, routes.SaveClip(self.recording))
        play_on = _("Play on") if ui.cramped else _("Play on from here")
        takes_over = _("Takes over this game where it stands ({key})", key=key("play_phase"))
        leaving = [Button(_("Save clip"), save_clip, "film", _("Saves a GIF"), wordless=ui.cramped, key="clip")]
        if self.recording.ends_in_a_win:
            save_print = partial(self._app.open, routes.SavePrint(self.recording))
            tip = _("Saves the developed print, with this win’s scores")
            leaving.insert(0, Button(_("Save print"), save_print, "down", tip, wordless=ui.cramped, key="print"))
        if self._can_take_over:
            leaving.append(Button(play_on, self._play_on, tip=takes_over, primary=True, key="play_on"))
        track = widgets.button_row(ui, widgets.button_row(ui, row, self._playback_buttons()), leaving, from_right=True)
        track, done, step = track.inset(ui.px(8), 0), self.recording.frame / count, max(0.02, 1 / count)
        widgets.slider(ui, "timeline", track, done, lambda share: self._go_to(round(share * count)), step)
        if own_row:
            status_line(ui, own_row, ui.tip)
        elif ui.tip:
            widgets.bubble(ui, ui.tip, (ui.mouse or rect.centre)[0], rect.y - ui.px(4), style=theme.SMALL)

    def _playback_buttons(self) -> list[Button]:
        key, stepper = self._app.key_for, partial(Button, "", wordless=True, repeats=True)
        pause = _("Pause ({key})", key=key("run")) if self.playing else _("Play ({key})", key=key("run"))
        speed = _("Speed ({faster}, {slower})", faster=key("up"), slower=key("down"))
        back, onward = _("One command back ({key})", key=key("left")), _("One command on ({key})", key=key("right"))
        return [
            stepper(partial(self._step, -1), "previous", back, key="previous"),
            Button("", self._pause_or_play, "pause" if self.playing else "play", pause, wordless=True, key="pause"),
            stepper(partial(self._step, 1), "next", onward, key="next"),
            Button(_("{speed}×", speed=self.speed), self._next_speed, tip=speed, repeats=True, key="speed"),
        ]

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

    def _play_on(self) -> None:
        """The level's saved game is restarted and played to here, so undo still leads back to it."""
        app, commands = self._app, self.recording.game.commands
        key, level = known_as(app.saves, self._level)
        helped = bool(commands) and not self.recording.unaided
        app.open(routes.Play(key, level, from_start=True, moves=tuple(commands), helped=helped))
