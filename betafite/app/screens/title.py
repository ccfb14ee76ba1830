"""The title, beside the last night of the campaign."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.screen import Screen
from betafite.app.screens import generated_levels
from betafite.app.screens.level_lists import next_after, shipped_level
from betafite.saves.records import LevelSession
from ecs.game import Game
from plates.campaign import shipped
from render.rect import Rect
from render.stage.machine import MachineStage
from render.ui import theme
from render.ui.builder import Ui
from render.ui.widgets import Button, button_grid

PANEL_WIDTH = 400


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        level = shipped_level(list(shipped())[-1])
        self._stage = MachineStage(level)
        self._stage.show(Game(level).position)

    def build(self, ui: Ui) -> None:
        panel, scene = ui.whole.cut_left(min(ui.em(PANEL_WIDTH), round(ui.size[0] * 0.48)))
        self._stage.frame(scene, ui.size)
        ui.scene(self._stage.draw)
        height = min(ui.length_of("title"), panel.height)
        with ui.panel(panel):
            ui.fill(panel.cut_right(ui.px(2))[0], theme.BRASS_DARK)
            with ui.column("title", Rect.around(*panel.centre, panel.width, height), ui.px(44)) as column:
                ui.text(
                    "Betafite",
                    column.row(ui.px(84)),
                    theme.Type(74 / ui.text_scale, bold=True),
                    theme.BRASS_LIGHT,
                    "centre",
                )
                column.text("Print the picture. Hold back the rust.", colour=theme.MUTED, align="centre")
                column.gap(30)
                button_grid(column, self._buttons(), stacked=True)

    def advance(self, dt: float, idle: bool) -> bool:
        self._stage.advance(dt, idle)
        return idle

    def close(self) -> None:
        self._stage.delete()

    def _buttons(self) -> list[Button]:
        app, streak = self._app, self._app.saves.streak
        endless = f"Endless run: {streak.length}, best {streak.best}" if streak.best else "Endless run"
        new_run = [Button("Start a new run", self._ask_for_new_run)] if streak.level else []
        return [
            Button("Play", self._play, primary=True),
            Button("Levels", partial(routes.gallery, app)),
            Button("Level of the day", partial(generated_levels.open_daily, app)),
            Button(endless, partial(generated_levels.open_endless, app), key="Endless run"),
            *new_run,
            Button("Editor", partial(routes.edit, app)),
            Button("How to play", partial(routes.help_pages, app)),
            Button("Settings", partial(routes.settings, app)),
            Button("Quit", app.quit),
        ]

    def _play(self) -> None:
        """The game that was left, or if that is won the next level, or else the first."""
        routes.play(self._app, self._open_session)

    def _open_session(self) -> LevelSession:
        first, saves = next(iter(shipped())), self._app.saves
        session = saves.resume() or saves.open_session(first, shipped_level(first))
        if session.game.position.won and (following := next_after(saves, session.key)):
            session.close()
            return saves.open_session(following.key, following.level)
        return session

    def _ask_for_new_run(self) -> None:
        note = f"Your streak of {self._app.saves.streak.length} ends for good. Your best streak is kept."
        confirm(self._app, "Start a new run?", note, "End this run", self._new_run)

    def _new_run(self) -> None:
        generated_levels.give_up(self._app)
        generated_levels.open_endless(self._app)
