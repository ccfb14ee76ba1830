"""The title, beside the last night of the campaign."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.screen import Screen
from betafite.progress.endless import new_run
from betafite.progress.level_lists import shipped_level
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
            Button("Play", partial(app.open, routes.Continue()), primary=True),
            Button("Levels", partial(app.open, routes.Gallery())),
            Button("Level of the day", partial(app.open, routes.Daily())),
            Button(endless, partial(app.open, routes.Endless()), key="Endless run"),
            *new_run,
            Button("Editor", partial(app.open, routes.Editor())),
            Button("How to play", partial(app.open, routes.Help())),
            Button("Settings", partial(app.open, routes.Settings())),
            Button("Quit", app.quit),
        ]

    def _ask_for_new_run(self) -> None:
        note = f"Your streak of {self._app.saves.streak.length} ends for good. Your best streak is kept."
        confirm(self._app, "Start a new run?", note, "End this run", self._new_run)

    def _new_run(self) -> None:
        self._app.saves.save_streak(new_run(self._app.saves.streak))
        self._app.open(routes.Endless())
