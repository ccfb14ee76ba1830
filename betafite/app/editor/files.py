"""Opening and saving. Nothing is replaced or thrown away without a question."""

import os
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from betafite.app.app import App
from betafite.app.dialogs.choice import closing, confirm
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.editor.desk import Desk
from betafite.app.editor.dialogs import NewLevel
from betafite.app.screen import Screen
from betafite.drafts.draft import Draft
from betafite.drafts.review import Standing
from betafite.drafts.work import Unsaved, Work, free_name, typed_path
from components.tables import Mode
from plates.campaign import shipped
from plates.files.reading import BadInput
from plates.level_files import is_level_file, level_files
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import BUTTON_HEIGHT, Button, button_grid, button_row, dialog


def new_level(desk: Desk, path: Path | None = None) -> None:
    def start(mode: Mode) -> None:
        desk.take_up(Work(Draft(mode), path))

    desk.app.push(NewLevel(desk.app, start, partial(open_level, desk)))


def open_level(desk: Desk) -> None:
    desk.app.push(OpenLevel(desk))


def save(desk: Desk) -> None:
    if desk.work.path:
        _reporting(desk, partial(_save_to, desk, desk.work.path))
    else:
        save_as(desk)


def save_as(desk: Desk) -> None:
    folder = desk.app.saves.levels_folder

    def take(text: str) -> None:
        if not text:
            raise BadInput("Give the file a name")
        _save_to(desk, typed_path(folder, text))

    def ask() -> None:
        desk.work.noted_level()
        note = "A name puts it among your levels, in the gallery. A full path puts it there instead."
        desk.app.push(TextPrompt(desk.app, "Save as", note, free_name(folder, desk.draft.title), take))

    _reporting(desk, ask)


class UnsavedWork(Screen):
    """Offers back what a crash, or leaving the editor, left unsaved."""

    covers = False

    def __init__(self, desk: Desk, otherwise: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._leave = desk, partial(closing, desk.app, otherwise)
        self._works = list(desk.drawer.works)

    def build(self, ui: Ui) -> None:
        with dialog(ui, "unsaved", 500) as column:
            column.text("Carry on where you left off?", theme.HEADING, theme.BRASS_LIGHT)
            column.text("This work is not saved. Until you discard it, it waits under Open.", theme.SMALL, theme.MUTED)
            column.gap(12)
            _unsaved_rows(column, self._desk, self._works, lead=True)
            column.gap(6)
            button_grid(column, [Button("Not now", self._leave)])

    def advance(self, dt: float, idle: bool) -> bool:
        if self._desk.app.top is self and not self._desk.drawer.works:
            self._leave()
        return False


class Mistakes(Screen):
    """What is wrong in a file. It stays up, to be read while the file is mended."""

    covers = False

    def __init__(self, app: App, lines: list[str]) -> None:
        super().__init__()
        self._app, self.lines = app, lines

    def build(self, ui: Ui) -> None:
        with dialog(ui, "mistakes", 720) as column:
            column.text("This file can’t be opened", theme.HEADING, theme.BRASS_LIGHT)
            for line in self.lines:
                column.gap(6)
                column.text(line, theme.SMALL)
            column.gap(12)
            button_grid(column, [Button("Close", self._app.pop, primary=True)])


class OpenLevel(Screen):
    covers = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._folder = desk, desk.app.saves.levels_folder
        self._own, self._works = level_files(self._folder), list(desk.drawer.works)

    def build(self, ui: Ui) -> None:
        desk = self._desk
        with dialog(ui, "open", 720) as column:
            column.text("Open", theme.HEADING, theme.BRASS_LIGHT)
            column.gap(8)
            button_grid(column, [Button("Type a path", self._ask, "pencil"), Button("Cancel", desk.app.pop)])
            if self._works:
                _section(column, "Not saved")
                _unsaved_rows(column, desk, self._works)
            _section(column, "Your levels")
            self._list(column, {path: path.stem for path in self._own}, as_copy=False)
            if not self._own:
                column.text("The levels that you save will be here.", theme.SMALL, theme.MUTED)
            for chapter, levels in groupby(shipped().values(), key=lambda each: each.chapter):
                _section(column, f"A copy from {chapter}")
                self._list(
                    column, {each.path: each.name.replace("-", " ").capitalize() for each in levels}, as_copy=True
                )

    def _list(self, column: Column, names: dict[Path, str], as_copy: bool) -> None:
        ui = column.ui
        for (path, name), rect in zip(
            names.items(), column.grid(len(names), ui.em(190), ui.em(30), ui.px(5)), strict=True
        ):
            Button(name, partial(self._pick, path, as_copy), key=path).place(ui, rect)

    def _pick(self, path: Path, as_copy: bool) -> None:
        try:
            self._open(path, as_copy)
        except BadInput as error:
            self._desk.app.push(Mistakes(self._desk.app, error.named(path.name).lines()))

    def _ask(self) -> None:
        def take(text: str) -> None:
            self._open(typed_path(self._folder, text))

        note = "The full path of a level file, or the name of one of your levels."
        self._desk.app.push(TextPrompt(self._desk.app, "Open", note, "", take))

    def _open(self, path: Path, as_copy: bool = False) -> None:
        """Raises `BadInput` for a single mistake, which fits under the typed path."""
        app = self._desk.app
        try:
            work = Work.opened(path, as_copy)
        except BadInput as error:
            if len(error.mistakes) == 1:
                raise
            app.push(Mistakes(app, error.named(path.name).lines()))
        else:
            app.pop()
            self._desk.take_up(work)


def _section(column: Column, caption: str) -> None:
    column.gap(8)
    column.caption(caption)


def _unsaved_rows(column: Column, desk: Desk, works: list[Unsaved], lead: bool = False) -> None:
    """A discarded one keeps its row, so that the next does not slide into its place."""
    ui, app = column.ui, desk.app
    for index, work in enumerate(works):
        row = column.row(ui.em(BUTTON_HEIGHT), ui.px(6))
        if not any(work is each for each in desk.drawer.works):
            ui.text("Discarded", row, theme.SMALL, theme.FAINT, "centre")
            continue
        note = f"Your changes to “{work.draft.title}” will be gone for good."
        ask = partial(confirm, app, "Discard this work?", note, "Discard", partial(desk.discard, work))
        discard = Button("Discard", ask, "cross", wordless=ui.cramped, key=("discard", index))
        rest = button_row(ui, row, [discard], from_right=True)
        resume = partial(closing, app, partial(desk.resume, work))
        Button(_label(work), resume, primary=lead and work is desk.drawer.works[0], key=("unsaved", index)).place(
            ui, rest
        )


def _label(work: Unsaved) -> str:
    return f"{work.draft.title} · {Path(os.fsdecode(work.path)).name if work.path else work.draft.mode.capitalize()}"


def _save_to(desk: Desk, path: Path) -> None:
    """Raises `BadInput`."""
    work = desk.work

    def write() -> None:
        work.save(path)
        desk.keep()
        listed = path.parent == desk.app.saves.levels_folder and is_level_file(path)
        where = f"{path.name}. It is in the gallery, under Yours" if listed else path
        caveat = "" if work.review.standing is Standing.PROVEN else ". It is not proven yet"
        desk.say(f"Saved as {where}{caveat}")

    if not work.would_replace(path):
        write()
        return
    changed = path.absolute() == work.path and work.source is not None
    note = f"{path.name} {'has changed on disk since you opened it' if changed else 'is there already'}."
    confirm(desk.app, "Replace this file?", note, "Replace it", partial(_reporting, desk, write))


def _reporting(desk: Desk, do: Callable[[], None]) -> None:
    try:
        do()
    except BadInput as error:
        desk.complain(str(error))
