"""A dialog that saves a clip. It draws one picture in each frame, so that the window goes on answering."""

from itertools import count

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice, cancel_button
from betafite.app.watch.clip import Clip
from betafite.text import _
from plates.files.writing import file_stem, write_whole
from plates.log_playback import Recording


class ClipScreen(Choice):
    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__(app, _("Making a clip…"), buttons=[cancel_button(app)])
        self._clip, self._stem = Clip(recording), file_stem(recording.level.title, "clip")
        self._drawing = self._clip.draw()
        self.progress = 0

    def advance(self, dt: float, idle: bool) -> bool:
        self.progress = next(self._drawing, None)
        self._app.refresh()
        if self.progress is None:
            self._app.pop()
            self._app.push(Choice(self._app, _("The clip"), self._save()))
        return False

    def close(self) -> None:
        self._drawing.close()

    def _save(self) -> str:
        """No clip replaces another. Returns what to tell the player."""
        folder = self._app.saves.clips_folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = next(path for number in count(1) if not (path := folder / f"{self._stem}-{number}.gif").exists())
            write_whole(path, self._clip.gif())
        except OSError as error:
            return _("It could not be saved in {folder}: {reason}", folder=folder, reason=error.strerror)
        return _("Saved as {path}", path=path)
