"""A new level for practice, by mode, difficulty and seed."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.screen import Screen
from betafite.generator import DIFFICULTIES
from betafite.night.codes import new_seed
from betafite.text import _, label
from components.tables import Mode
from render.ui import Button, Ui, theme, widgets


class NewLevelScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._mode, self._difficulty, self._seed = app, Mode.ESCAPEMENT, DIFFICULTIES[1], new_seed()

    def build(self, ui: Ui) -> None:
        app = self._app
        with widgets.dialog(ui, "new level", 520) as column:
            column.text(_("A new level"), theme.HEADING, theme.BRASS_LIGHT)
            column.text(_("The same mode, difficulty and seed give the same level."), theme.SMALL, theme.MUTED)
            column.gap(10)
            column.caption(_("Mode"))
            widgets.button_grid(column, [self._option(label(each), "_mode", each) for each in Mode])
            column.caption(_("Difficulty"))
            widgets.button_grid(column, [self._option(str(each), "_difficulty", each) for each in DIFFICULTIES])
            column.caption(_("Seed"))
            column.text(self._seed, theme.STRONG)
            column.gap(4)
            seeds = [
                Button(_("Another seed"), lambda: self._take_seed(new_seed()), "clockwise", key="new seed"),
                Button(_("Type a seed"), self._ask_for_seed, "pencil", key="seed"),
            ]
            widgets.button_grid(column, seeds)
            column.gap(10)
            play = partial(app.open, routes.Generated(self._mode, self._seed, self._difficulty))
            cancel = Button(_("Cancel"), app.pop, key="cancel")
            widgets.button_grid(column, [cancel, Button(_("Play"), play, "play", primary=True, key="play")])

    def _option(self, text: str, name: str, value: Mode | int) -> Button:
        return Button(text, partial(setattr, self, name, value), on=getattr(self, name) == value, key=("option", value))

    def _ask_for_seed(self) -> None:
        self._app.push(TextPrompt(self._app, _("Seed"), _("Any words will do."), self._seed, self._take_seed))

    def _take_seed(self, text: str) -> None:
        self._seed = text or self._seed
