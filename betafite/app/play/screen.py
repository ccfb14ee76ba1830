"""The screen on which a level is played: it lays out the table's parts, and leads on when the game ends."""

from collections.abc import Callable

from betafite.app.app import App
from betafite.app.hud.layout import ScreenLayout, lay_out
from betafite.app.play.bars import bottom_bar, top_bar
from betafite.app.play.controller import PlayController
from betafite.app.play.ending import loss_banner
from betafite.app.play.panels import side_panels
from betafite.app.play.pause import PauseScreen
from betafite.app.play.player import Remark
from betafite.app.play.result import ResultScreen
from betafite.app.screen import Screen
from betafite.progress import endless
from betafite.saves.records import LevelSession
from ecs.history import HistoryNode
from render.rendering_system import RenderingSystem
from render.ui.builder import Ui
from render.ui.widgets import Button, bubble

DEVELOP_AFTER_S = 0.8


class PlayScreen(Screen):
    is_menu = False

    def __init__(self, app: App, session: LevelSession, on_win: Callable[[], None] | None = None) -> None:
        """With `on_win` this is a trial: a win calls that, and the menu key leads back to the screen underneath."""
        super().__init__()
        app.last_log = session.log_path
        self._app, self._session, self._on_win = app, session, on_win
        self.controller = PlayController(app, session)
        self.play, self.stages = self.controller.play, self.controller.stages
        self._remark_at: tuple[Remark | None, tuple[float, float]] = None, (0, 0)
        self._greeted: HistoryNode | None = None
        self._won_s = 0.0
        self._rendering = RenderingSystem(self.stages.show, app.sounds.play_events)
        session.game.world.add_last(self._rendering)

    @property
    def question(self) -> str | None:
        remark = self.play.remark
        return remark.text if remark and remark.asks else None

    def build(self, ui: Ui) -> None:
        controller, position, layout = self.controller, self.play.position, lay_out(ui, self.play.level.mode)
        forecast = controller.build_boards(ui, layout, has_keys=self._app.top is self)
        controller.coach.consider()
        name, icon = ("Back", "left") if self._on_win else ("Menu", "menu")
        menu = Button(name, self._open_menu, icon, f"{name} ({self._app.key_for('cancel')})", wordless=True)
        top_bar(ui, layout.top, controller, menu)
        side_panels(ui, layout, controller, forecast)
        self.stages.home_button(ui, layout.stage, self._app.key_for("home"))
        controller.coach.build_card(ui, layout)
        if position.reason and not position.won and not controller.revising:
            loss_banner(ui, layout.stage, position.reason, controller.handlers)
        if controller.machine:
            controller.machine.build_offer(ui)
        bottom_bar(ui, layout.bottom, controller, self._on_win or self._show_print)
        controller.coach.build_pointers(ui)
        if self._app.top is self:
            self._build_remark(ui, layout)

    def advance(self, dt: float, idle: bool) -> bool:
        if self._app.top is self:
            self.controller.advance(dt)
            self._greet_ending(dt)
        return self.stages.advance(dt, idle, self._app.refresh)

    def on_action(self, action: str) -> bool:
        if action == "tick" and self.play.position.won and not self.controller.revising:
            # Just after a win it is one press too many, and must not skip the print.
            if self._greeted is self.play.game.node:
                (self._on_win or self._show_print)()
            return True
        taken = self.controller.on_action(action)
        if action == "cancel" and not taken:
            self._open_menu()
        return taken or action == "cancel"

    def can_repeat(self, action: str) -> bool:
        game = self.play.game
        return bool({"undo": game.node.parent, "redo": game.undone}.get(action, True))

    def on_action_end(self, action: str) -> None:
        if action == "run" and self.controller.darkroom:
            self.controller.darkroom.clock.stop()

    def pause(self) -> None:
        self.controller.let_go()

    def close(self) -> None:
        self.controller.coach.dismiss()
        self._session.game.world.remove(self._rendering)
        self._app.last_log = self._session.log_path
        self._session.close()
        self.stages.delete()

    def _open_menu(self) -> None:
        if self._on_win:
            self._app.pop()
        else:
            self._app.push(PauseScreen(self._app, self._session, self.controller.handlers["restart"]))

    def _greet_ending(self, dt: float) -> None:
        """A win is left on the board for a moment before its print comes up."""
        position, node = self.play.position, self.play.game.node
        if not position.ended or node is self._greeted:
            self._won_s = 0
            return
        self._count_in_streak()
        self._won_s += dt
        if not position.won or self._won_s >= DEVELOP_AFTER_S:
            self._greeted = node
            if position.won:
                (self._on_win or self._show_print)()

    def _count_in_streak(self) -> None:
        saves, streak = self._app.saves, self._app.saves.streak
        if self._session.key != streak.level_key:
            return
        if not self.play.position.won:
            saves.save_streak(endless.new_run(streak))
            self._app.notices.append(f"The endless run is over, with a streak of {streak.length}.")
        elif not self._session.helped:
            saves.save_streak(endless.after_win(streak))

    def _show_print(self) -> None:
        self._greeted = self.play.game.node
        self._app.push(ResultScreen(self._app, self._session, self.controller.pars, self.controller.handlers))
        self.controller.medals = self._app.saves.record(self._session.key, self.play.level).medals

    def _build_remark(self, ui: Ui, layout: ScreenLayout) -> None:
        """A refusal stands where the player was looking when it came, and a question over the button that asked it."""
        remark, cursor_on = self.play.remark, self.controller.cursor_on
        if remark and remark.asks:
            bubble(ui, remark.text, ui.size[0], layout.bottom.y, danger=True)
        elif remark:
            if self._remark_at[0] is not remark:
                self._remark_at = remark, ui.mouse or (cursor_on.cursor_point() if cursor_on else layout.stage.centre)
            x, y = self._remark_at[1]
            bubble(ui, remark.text, x, y - ui.px(8), danger=True)
