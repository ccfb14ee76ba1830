"""The dialogs that save a clip: its size and speed, and then its drawing."""

from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice, cancel_button
from betafite.app.screen import Screen
from betafite.app.watch.clip import SIZES, Clip
from betafite.app.watch.saving import save
from betafite.text import _
from components.level import Level
from plates.log_playback import Recording
from render.ui import Button, Ui, theme, widgets

SCALES, SPEEDS = (0.75, 1, 1.5), (0.5, 1, 2, 4)


class ClipOptionsScreen(Screen):
    covers = False

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__()
        self._app, self._recording = app, recording
        width, height = self.size = SIZES[recording.level.mode]
        self._sizes = [(round(width * scale), round(height * scale)) for scale in SCALES]
        self.speed = 1.0

    def build(self, ui: Ui) -> None:
        with widgets.dialog(ui, "clip", 480) as column:
            column.text(_("Save clip"), theme.HEADING, theme.BRASS_LIGHT)
            column.gap(8)
            column.caption(_("Size"))
            widgets.button_grid(column, [self._option("{}×{}".format(*size), "size", size) for size in self._sizes])
            column.caption(_("Speed"))
            widgets.button_grid(column, [self._option(_("{speed}×", speed=each), "speed", each) for each in SPEEDS])
            column.gap(10)
            cancel = Button(_("Cancel"), self._app.pop, key="cancel")
            widgets.button_grid(column, [cancel, Button(_("Save"), self._start, "film", primary=True, key="save")])

    def _option(self, text: str, name: str, value: object) -> Button:
        return Button(text, partial(setattr, self, name, value), on=getattr(self, name) == value, key=(name, value))

    def _start(self) -> None:
        app = self._app
        app.pop()
        app.push(ClipScreen(app, self._recording.level, Clip(self._recording, app.saves, self.size, self.speed)))


class ClipScreen(Choice):
    """It draws one picture in each frame, so that the window goes on answering."""

    def __init__(self, app: App, level: Level, clip: Clip) -> None:
        super().__init__(app, _("Making a clip…"), buttons=[cancel_button(app)])
        self._level, self._clip, self._drawing = level, clip, clip.draw()
        self.progress = 0

    def advance(self, dt: float, idle: bool) -> bool:
        self.progress = next(self._drawing, None)
        self._app.refresh()
        if self.progress is None:
            self._app.pop()
            save(self._app, self._app.saves.clips_folder, self._level, ".gif", self._clip.gif)
        return False

    def close(self) -> None:
        self._drawing.close()
