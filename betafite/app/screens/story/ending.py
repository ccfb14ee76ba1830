"""The ending: the light is lit, and the boat comes in. The words wait for the reader, and the picture follows them."""

from math import exp

from betafite.app.app import App
from betafite.app.screen import Screen
from betafite.audio.music import cues
from betafite.story.ledger import ENDING
from betafite.story.pages import ENDING_ID
from betafite.text import _
from render.rect import Rect
from render.seascape import Moment, Seascape
from render.ui import Button, Ui, theme, widgets
from render.ui.controls import Control

MOMENTS = (
    Moment(),
    Moment(light=1),
    Moment(light=1, lamp=1),
    Moment(light=1, lamp=1, voyage=0.62),
    Moment(light=1, lamp=0.8, voyage=1, dawn=0.3, ashore=1),
    Moment(light=1, lamp=0.5, voyage=1, dawn=0.65, ashore=1),
    Moment(light=0.7, lamp=0.35, voyage=1, dawn=1, ashore=1),
)
"""One for each passage of `ENDING`."""
EASE_PER_S = Moment(light=1.8, lamp=0.7, voyage=0.6, dawn=0.6, ashore=0.3)
SETTLED = 0.004
WORDS, LAST_WORDS = theme.TextStyle(24), theme.TextStyle(64, bold=True)


class EndingScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._seascape = app, Seascape()
        self.passage, self.moment, self._seconds = 0, MOMENTS[0], 0.0

    @property
    def scene(self) -> cues.Scene:
        return cues.Scene(cues.ENDING)

    @property
    def question(self) -> str:
        """So that the second half of a double press does not pass a passage unread."""
        return ENDING[self.passage]

    def build(self, ui: Ui) -> None:
        ui.scene(lambda: self._seascape.draw(ui.size, self.moment, self._seconds))
        ui.add(Control("page", ui.whole, press=lambda pointer: self._go_on()))
        last = self.passage == len(ENDING) - 1
        row, room = ui.whole.inset(ui.px(12)).cut_bottom(ui.em(widgets.BUTTON_HEIGHT))
        style = (theme.DISPLAY if last else theme.BODY) if ui.cramped else LAST_WORDS if last else WORDS
        lines = ui.lines_of(_(ENDING[self.passage]), min(room.width, ui.em(900)), style)
        height = ui.line_height(style)
        for index, line in enumerate(lines):
            place = Rect(room.x, room.bottom - ui.px(20) - (len(lines) - index) * height, room.width, height)
            ui.text(line, place._replace(y=place.y + ui.px(2)), style, theme.NIGHT, "centre")
            ui.text(line, place, style, theme.BRASS_LIGHT if last else theme.TEXT, "centre")
        onward = Button(_("The end") if last else _("Continue"), self._go_on, "right", primary=True, key="continue")
        skip = [] if last else [Button(_("Skip"), self._leave, key="skip")]
        widgets.button_row(ui, row, [*skip, onward], from_right=True)

    def advance(self, dt: float, idle: bool) -> bool:
        before, goal = self.moment, MOMENTS[self.passage]
        parts = list(zip(before, goal, EASE_PER_S, strict=True))
        if self._app.settings.reduced_motion or all(abs(now - to) < SETTLED for now, to, _ease in parts):
            self.moment = goal
        else:
            self.moment = Moment(*(to + (now - to) * exp(-ease * dt) for now, to, ease in parts))
        moving = idle or self.moment != before
        if moving and not self._app.settings.reduced_motion:
            self._seconds += dt
        return moving

    def on_action(self, action: str) -> bool:
        if action == "cancel":
            self._leave()
        return action == "cancel"

    def _go_on(self) -> None:
        if self.passage < len(ENDING) - 1:
            self.passage += 1
        else:
            self._leave()

    def _leave(self) -> None:
        self._app.saves.mark_seen(ENDING_ID)
        self._app.pop()
