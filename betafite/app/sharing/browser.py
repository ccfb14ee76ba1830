"""The Open dialog: a code from the clipboard, or a file or a folder from the disk."""

import os
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from PIL import Image
from platformdirs import user_desktop_path, user_downloads_path

from betafite.app.app import App
from betafite.app.dialogs.choice import closing
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.screen import Screen
from betafite.app.sharing.opening import open_files, paste, path_of
from betafite.text import _
from components.message import printable
from plates.files.reading import BadInput
from render.ui import Button, Column, Ui, theme, widgets

ENDINGS = (".toml", ".zip", ".jsonl", ".txt")
MOST_LOOKED_AT = 10_000


class BrowserScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        places = {_("Downloads"): user_downloads_path(), _("Desktop"): user_desktop_path(), _("Home"): path_of("~")}
        self._places = {name: path for name, path in places.items() if os.path.isdir(path)}  # noqa: PTH112
        self._places[_("Your folder")] = app.saves.home
        self._go_to(app.saves.home)
        self.memory.focus = None

    def build(self, ui: Ui) -> None:
        app = self._app
        with widgets.dialog(ui, ("browser", self._folder), 720, grows=True) as column:
            column.text(_("Open a code or a file"), theme.HEADING, theme.BRASS_LIGHT)
            note = _(
                "A level, a pack, a win or a picture. You can also drop one on the window, or press {key}.",
                key=app.key_for("paste"),
            )
            column.text(note, theme.SMALL, theme.MUTED)
            column.gap(10)
            ways = [
                Button(_("Paste a code"), partial(closing, app, partial(paste, app)), primary=True, key="paste"),
                Button(_("Type a path"), self._ask_path, "pencil", key="path"),
                Button(_("Open your folder"), partial(app.show_folder, app.saves.home), key="folder"),
                Button(_("Cancel"), app.pop, key="cancel"),
            ]
            widgets.button_grid(column, ways)
            column.gap(6)
            column.caption(_("Look in"))
            places = [
                Button(name, partial(self._go_to, path), on=path == self._folder, key=("place", index))
                for index, (name, path) in enumerate(self._places.items())
            ]
            widgets.button_grid(column, places, height=30)
            column.text(printable(str(self._folder)), theme.SMALL, theme.MUTED)
            column.gap(6)
            self._build_entries(column)

    def _build_entries(self, column: Column) -> None:
        ui, folder = column.ui, self._folder
        buttons = [Button(_("Up a folder"), partial(self._go_to, folder.parent), "up", key="up")]
        if any(path.suffix.lower() == ".toml" for path in self._files):
            buttons.append(Button(_("Add all as a pack"), partial(self._open, folder), "plus", key="pack"))
        buttons += [
            Button(printable(each.name), partial(self._go_to, each), "right", key=each) for each in self._folders
        ]
        buttons += [Button(printable(each.name), partial(self._open, each), key=each) for each in self._files]
        near = ui.clip.inset(0, -2 * ui.em(30))  # A row more on either side, for the arrow keys to reach.
        for button, rect in zip(buttons, column.grid(len(buttons), ui.em(200), ui.em(30), ui.px(5)), strict=True):
            if near.meets(rect) or button.key in ("up", ui.focus):
                button.place(ui, rect)

    def _go_to(self, folder: Path) -> None:
        """The newest files come first, as what was just sent is what is wanted."""
        folders, files, endings = [], [], {*ENDINGS, *Image.registered_extensions()}
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in (each for each in islice(entries, MOST_LOOKED_AT) if not each.name.startswith(".")):
                with suppress(OSError):
                    if entry.is_dir():
                        folders.append(Path(entry))
                    elif Path(entry).suffix.lower() in endings:
                        files.append((-entry.stat().st_mtime, Path(entry)))
        self._folder, self._folders = folder, sorted(folders, key=lambda path: path.name.casefold())
        self._files, self.memory.focus = [path for _age, path in sorted(files)], "up"

    def _open(self, path: Path) -> None:
        open_files(self._app, [path])

    def _ask_path(self) -> None:
        def take(text: str) -> None:
            if not os.path.lexists(path := self._folder / path_of(text)):
                raise BadInput(_("There is no such file or folder."))
            self._go_to(path) if os.path.isdir(path) else self._open(path)  # noqa: PTH112 - it never raises

        self._app.push(TextPrompt(self._app, _("Open"), _("The full path of a file or a folder."), "", take))
