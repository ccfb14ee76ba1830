"""The title screen: the main menu, beside the machine of a late level whose picture is a clock."""

from datetime import date
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.daily import make_ahead
from betafite.app.screen import Screen
from betafite.progress.level_lists import shipped_level
from betafite.text import _
from betafite.text.dates import date_words
from ecs.game import Game
from render.rect import Rect
from render.stage.machine import MachineStage
from render.ui import Button, Ui, theme, widgets


def _panel_and_scene(ui: Ui) -> tuple[Rect, Rect]:
    return ui.whole.cut_left(min(ui.em(400), round(ui.size[0] * 0.48)))


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__()
        level = shipped_level("last-night")
        self._app, self._stage = app, MachineStage(level)
        self._stage.show(Game(level).position)

    def update(self, ui: Ui) -> None:
        self._stage.frame(_panel_and_scene(ui)[1], ui.size)

    def build(self, ui: Ui) -> None:
        ui.scene(self._stage.draw)
        panel, logo = _panel_and_scene(ui)[0], theme.TextStyle(74 / ui.text_scale, bold=True)
        menu = Rect.around(*panel.centre, panel.width, min(ui.length_of("title"), panel.height))
        with ui.panel(panel):
            ui.fill(panel.cut_right(ui.px(2))[0], theme.BRASS_DARK)
            with ui.column("title", menu, ui.px(44)) as column:
                ui.text("Betafite", column.row(ui.px(84)), logo, theme.BRASS_LIGHT, "centre")
                column.text(_("Print the picture. Hold back the rust."), colour=theme.MUTED, align="centre")
                column.gap(30)
                widgets.button_grid(column, self._buttons(), stacked=True)

    def advance(self, dt: float, idle: bool) -> bool:
        self._stage.advance(dt, idle)
        make_ahead(self._app, date.today())
        return idle

    def offers(self, action: str) -> bool:
        return action != "cancel"

    def on_action(self, action: str) -> bool:
        return action == "cancel"

    def close(self) -> None:
        self._stage.delete()

    def _buttons(self) -> list[Button]:
        app = self._app
        return [
            Button(_("Play"), partial(app.open, routes.Continue()), primary=True, key="play"),
            Button(_("Levels"), partial(app.open, routes.Gallery()), key="levels"),
            Button(_("Album"), partial(app.open, routes.Album()), key="album"),
            Button(_("The Long Night"), partial(app.open, routes.LongNight()), key="night"),
            Button(
                _("Today, {date}", date=date_words(date.today())), partial(app.open, routes.Calendar()), key="today"
            ),
            Button(_("A new level"), partial(app.open, routes.NewLevel()), key="new level"),
            Button(_("Open a code or a file"), partial(app.open, routes.Browse()), key="open"),
            Button(_("Editor"), partial(app.open, routes.Editor()), key="editor"),
            Button(_("How to play"), partial(app.open, routes.Help()), key="help"),
            Button(_("Settings"), partial(app.open, routes.SettingsDialog()), key="settings"),
            Button(_("Quit"), app.quit, key="quit"),
        ]
