"""Saves a clip, a frame at a time, so that the window goes on answering."""

from itertools import count
from pathlib import Path

from betafite.app.app import App
from betafite.app.screen import Screen
from betafite.app.watch.clip import Clip
from plates.files.writing import file_stem, write_whole
from plates.recording import Recording
from render.ui import theme
from render.ui.builder import Ui
from render.ui.widgets import Button, button_grid, dialog, meter


def unused_path(folder: Path, title: str) -> Path:
    """No clip replaces another."""
    stem = file_stem(title, "clip")
    return next(path for number in count(1) if not (path := folder / f"{stem}-{number}.gif").exists())


class ClipScreen(Screen):
    covers = False

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__()
        self._app, self._title, self._clip = app, recording.level.title, Clip(recording)
        self._drawing = self._clip.draw()
        self._share = 0.0
        self.report: str | None = None

    def build(self, ui: Ui) -> None:
        with dialog(ui, "clip", 480) as column:
            column.text("The clip" if self.report else "Making a clip…", theme.HEADING, theme.BRASS_LIGHT, "centre")
            column.gap(10)
            meter(ui, column.row(ui.px(8), ui.px(12)), self._share, theme.BRASS)
            column.text(self.report or "", align="centre")
            column.gap(12)
            button_grid(column, [Button("Done" if self.report else "Cancel", self._app.pop, primary=bool(self.report))])

    def advance(self, dt: float, idle: bool) -> bool:
        if self.report is None:
            share = next(self._drawing, None)
            self._share, self.report = (1, self._save()) if share is None else (share, None)
            self._app.refresh()
        return False

    def close(self) -> None:
        self._drawing.close()

    def _save(self) -> str:
        folder = self._app.saves.clips_folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = unused_path(folder, self._title)
            write_whole(path, self._clip.gif())
        except OSError as error:
            return f"It could not be saved in {folder}: {error.strerror}"
        return f"Saved as {path}"
