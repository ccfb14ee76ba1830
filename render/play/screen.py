"""The screen on which a level is played: it lays out the table's parts, and leads on when the game ends."""

from collections.abc import Callable

from ecs.history import Moment
from render.app import App
from render.hud.layout import Layout, lay_out
from render.keeping import Sitting
from render.play.bars import bottom_bar, top_bar
from render.play.ending import loss_banner
from render.play.panels import side_panels
from render.play.play import Remark
from render.play.table import Table
from render.rendering import RenderingSystem
from render.screen import Screen
from render.screens import runs
from render.screens.pause import PauseScreen
from render.screens.result import ResultScreen
from render.ui.builder import Ui
from render.ui.widgets import Button, bubble

DEVELOP_AFTER_S = 0.8


class PlayScreen(Screen):
    is_menu = False

    def __init__(self, app: App, sitting: Sitting, on_win: Callable[[], None] | None = None) -> None:
        """With `on_win` this is a trial: a win calls that, and the menu key leads back to the screen underneath."""
        super().__init__()
        app.last_log = sitting.log_path
        self._app, self._sitting, self._on_win = app, sitting, on_win
        self.table = Table(app, sitting)
        self.play, self.boards = self.table.play, self.table.boards
        self._remark_at: tuple[Remark | None, tuple[float, float]] = None, (0, 0)
        self._greeted: Moment | None = None
        self._won_s = 0.0
        self._rendering = RenderingSystem(self.boards.show, app.sounds.play_events)
        sitting.game.world.add_last(self._rendering)

    @property
    def question(self) -> str | None:
        remark = self.play.remark
        return remark.text if remark and remark.asks else None

    def build(self, ui: Ui) -> None:
        table, position, layout = self.table, self.play.position, lay_out(ui, self.play.level.mode)
        forecast = table.build_boards(ui, layout, has_keys=self._app.top is self)
        table.coach.consider()
        name, icon = ("Back", "left") if self._on_win else ("Menu", "menu")
        menu = Button(name, self._open_menu, icon, f"{name} ({self._app.key_for('cancel')})", wordless=True)
        top_bar(ui, layout.top, table, menu)
        side_panels(ui, layout, table, forecast)
        self.boards.home_button(ui, layout.stage, self._app.key_for("home"))
        table.coach.build_card(ui, layout)
        if position.reason and not position.won and not table.revising:
            loss_banner(ui, layout.stage, position.reason, table.handlers)
        if table.machine:
            table.machine.build_offer(ui)
        bottom_bar(ui, layout.bottom, table, self._on_win or self._show_print)
        table.coach.build_pointers(ui)
        if self._app.top is self:
            self._build_remark(ui, layout)

    def advance(self, dt: float, idle: bool) -> bool:
        if self._app.top is self:
            self.table.advance(dt)
            self._greet_ending(dt)
        return self.boards.advance(dt, idle, self._app.refresh)

    def on_action(self, action: str) -> bool:
        if action == "tick" and self.play.position.won and not self.table.revising:
            # Just after a win it is one press too many, and must not skip the print.
            if self._greeted is self.play.game.moment:
                (self._on_win or self._show_print)()
            return True
        taken = self.table.on_action(action)
        if action == "cancel" and not taken:
            self._open_menu()
        return taken or action == "cancel"

    def can_repeat(self, action: str) -> bool:
        game = self.play.game
        return bool({"undo": game.moment.parent, "redo": game.undone}.get(action, True))

    def on_action_end(self, action: str) -> None:
        if action == "run" and self.table.darkroom:
            self.table.darkroom.clock.stop()

    def pause(self) -> None:
        self.table.let_go()

    def close(self) -> None:
        self.table.coach.dismiss()
        self._sitting.game.world.remove(self._rendering)
        self._app.last_log = self._sitting.log_path
        self._sitting.close()
        self.boards.delete()

    def _open_menu(self) -> None:
        if self._on_win:
            self._app.pop()
        else:
            self._app.push(PauseScreen(self._app, self._sitting, self.table.handlers["restart"]))

    def _greet_ending(self, dt: float) -> None:
        """A win is left on the board for a moment before its print comes up."""
        position, moment = self.play.position, self.play.game.moment
        if not position.ended or moment is self._greeted:
            self._won_s = 0
            return
        runs.note_ending(self._app, self._sitting)
        self._won_s += dt
        if not position.won or self._won_s >= DEVELOP_AFTER_S:
            self._greeted = moment
            if position.won:
                (self._on_win or self._show_print)()

    def _show_print(self) -> None:
        self._greeted = self.play.game.moment
        self._app.push(ResultScreen(self._app, self._sitting, self.table.pars, self.table.handlers))
        self.table.medals = self._app.keeper.record(self._sitting.key, self.play.level).medals

    def _build_remark(self, ui: Ui, layout: Layout) -> None:
        """A refusal stands where the player was looking when it came, and a question over the button that asked it."""
        remark, cursor_on = self.play.remark, self.table.cursor_on
        if remark and remark.asks:
            bubble(ui, remark.text, ui.size[0], layout.bottom.y, danger=True)
        elif remark:
            if self._remark_at[0] is not remark:
                self._remark_at = remark, ui.mouse or (cursor_on.cursor_point() if cursor_on else layout.stage.centre)
            x, y = self._remark_at[1]
            bubble(ui, remark.text, x, y - ui.px(8), danger=True)
