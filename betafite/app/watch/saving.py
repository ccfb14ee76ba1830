"""Saving a picture in the player's folder, and the dialog that shows what was saved."""

from collections.abc import Callable
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice
from betafite.app.screen import Screen
from betafite.app.watch.cards import WinCard, level_png
from betafite.text import _, words
from components.level import Level
from plates.files.reading import BadInput
from plates.files.writing import file_stem, write_whole
from plates.log_playback import Recording
from render.rect import Rect
from render.ui import Button, Ui, theme, widgets


def save_print(app: App, recording: Recording) -> None:
    note = _("The file carries this win. Dropped on the game’s window, it opens the replay.")
    save(app, app.saves.prints_folder, recording.level, ".png", WinCard(recording, app.saves).png, note)


def save_level_picture(app: App, level: Level) -> None:
    note = _("The file carries this level, and shows no spoiler. Dropped on the game’s window, it opens the level.")
    save(app, app.saves.prints_folder, level, ".png", lambda: level_png(level), note)


def save(app: App, folder: Path, level: Level, ending: str, make: Callable[[], bytes], note: str = "") -> None:
    """No picture replaces another."""
    stem = file_stem(level.title, "picture")
    try:
        data = make()
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for number in count(1) if not (path := folder / f"{stem}-{number}{ending}").exists())
        write_whole(path, data)
    except OSError as error:
        reason = _("It could not be saved in {folder}: {reason}", folder=folder, reason=error.strerror)
        app.push(Choice(app, _("Not saved"), reason))
    except BadInput as error:
        app.push(Choice(app, _("Not saved"), " ".join(map(words, error.messages()))))
    else:
        app.push(SavedScreen(app, path, Image.open(BytesIO(data)).convert("RGB"), note))


class SavedScreen(Screen):
    covers = False

    def __init__(self, app: App, path: Path, picture: Image.Image, note: str) -> None:
        super().__init__()
        self._app, self.path, self._picture, self._note = app, path, picture, note

    def build(self, ui: Ui) -> None:
        with widgets.dialog(ui, "saved", 640) as column:
            scale = min(
                column.width / self._picture.width, ui.size[1] * (0.3 if ui.cramped else 0.46) / self._picture.height
            )
            size = max(1, round(self._picture.width * scale)), max(1, round(self._picture.height * scale))
            centre = column.row(size[1], ui.px(12)).centre
            ui.picture((self, size), lambda: self._picture.resize(size, Image.Resampling.LANCZOS), *centre)
            ui.outline(Rect.around(*centre, *size).whole(), theme.EDGE)
            column.text(_("Saved as {path}", path=self.path), theme.SMALL, align="centre")
            column.text(self._note, theme.SMALL, theme.MUTED, "centre")
            column.gap(12)
            folder = Button(_("Open its folder"), lambda: self._app.show_folder(self.path.parent), key="folder")
            widgets.button_grid(column, [folder, Button(_("Close"), self._app.pop, primary=True, key="close")])
