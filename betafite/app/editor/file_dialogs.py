"""New, Open, Save and Save as. Nothing is replaced or thrown away without a question."""

import os
from functools import partial
from itertools import groupby
from pathlib import Path

from msgspec import structs

from betafite.app.dialogs.choice import closing, confirm
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.editor.controller import EditorController
from betafite.app.editor.dialogs import EditorDialog, mode_tiles
from betafite.app.editor.picture_dialogs import FitDialog
from betafite.app.editor.play_and_solve import start_solver
from betafite.app.hud.descriptions import sentences
from betafite.drafts.document import Autosave, LevelDocument, free_name, refuse_picture, typed_path
from betafite.drafts.draft import Draft
from betafite.drafts.review import ProofStatus
from betafite.progress.level_lists import shipped_level
from betafite.text import _, label, level_words, words
from components.tables import Mode
from plates.campaign import shipped
from plates.files.reading import BadInput
from plates.level_files import is_level_file, level_files
from plates.pictures import Fit, Picture, is_picture, picture_files, read_picture
from render.ui import Action, Column, theme
from render.ui.widgets import BUTTON_HEIGHT, Button, button_grid, button_row

WIDE_DIALOG = 720


def new_level(editor: EditorController, path: Path | None = None) -> None:
    app = editor.app

    def start(mode: Mode) -> None:
        app.pop()
        editor.switch_to(LevelDocument(Draft(mode, _("Untitled")), path))

    open_one = Button(_("Open a level"), partial(closing, app, partial(open_level, editor)), key="open")
    cancel = Button(_("Cancel"), app.pop, key="cancel")
    app.push(EditorDialog(_("What will you make?"), partial(mode_tiles, choose=start), [open_one, cancel]))


def offer_autosaves(editor: EditorController, otherwise: Action) -> None:
    """Offers back what a crash, or leaving the editor, left unsaved."""
    leave, autosaves = partial(closing, editor.app, otherwise), list(editor.autosaves.entries)

    def body(column: Column) -> None:
        column.text(_("This work is not saved. Until you discard it, it waits under Open."), theme.SMALL, theme.MUTED)
        column.gap(12)
        _autosave_rows(column, editor, autosaves, when_none_left=leave)

    editor.app.push(EditorDialog(_("Carry on where you left off?"), body, [Button(_("Not now"), leave, key="not now")]))


def open_level(editor: EditorController) -> None:
    app, folder, autosaves = editor.app, editor.app.saves.levels_folder, list(editor.autosaves.entries)
    own = [Button(path.stem, partial(_open, editor, path), key=path) for path in level_files(folder)]
    sections = {_("Your levels"): own}
    if pictures := [Button(path.name, partial(_open, editor, path), key=path) for path in picture_files(folder)]:
        sections[_("Pictures in your levels’ folder")] = pictures
    for chapter, levels in groupby(shipped().values(), key=lambda each: each.chapter):
        titles = {each.path: level_words(shipped_level(each.name).title) for each in levels}
        copies = [Button(title, partial(_open, editor, path, as_copy=True), key=path) for path, title in titles.items()]
        sections[_("A copy from {chapter}", chapter=level_words(chapter))] = copies

    def ask_path() -> None:
        note = _("The full path of a level file or a picture, or the name of one of your levels.")
        app.push(TextPrompt(app, _("Open"), note, "", lambda text: _open(editor, typed_path(folder, text), typed=True)))

    def body(column: Column) -> None:
        ui, type_path = column.ui, Button(_("Type a path"), ask_path, "pencil", key="path")
        button_grid(column, [type_path, Button(_("Cancel"), app.pop, key="cancel")])
        if autosaves:
            column.caption(_("Not saved"))
            _autosave_rows(column, editor, autosaves)
        for caption, buttons in sections.items():
            column.gap(8)
            column.caption(caption)
            for button, rect in zip(buttons, column.grid(len(buttons), ui.em(190), ui.em(30), ui.px(5)), strict=True):
                button.place(ui, rect)
            if not buttons:
                column.text(_("The levels that you save will be here."), theme.SMALL, theme.MUTED)

    app.push(EditorDialog(_("Open"), body, [], WIDE_DIALOG))


def start_from_picture(editor: EditorController, picture: Picture) -> None:
    """A new level, which has no file yet, so that Save never goes to the image."""
    document = LevelDocument(Draft(Mode.DARKROOM, picture.title or _("Untitled")))
    fit_picture(editor, document, picture, picture.first_fit())


def take_picture(editor: EditorController) -> None:
    """Paints the open level from an image."""
    app = editor.app

    def accept(text: str) -> None:
        picture = read_picture(app.saves.levels_folder / os.path.expanduser(text))  # noqa: PTH111 - as in typed_path
        fit_picture(editor, editor.document, picture, picture.first_fit())

    app.push(TextPrompt(app, _("From an image"), _("The full path of a picture, such as a PNG or a JPEG."), "", accept))


def fit_picture(editor: EditorController, document: LevelDocument, picture: Picture, first: Fit) -> None:
    def use(fit: Fit, solve: bool) -> None:
        if document is not editor.document:
            editor.switch_to(document)
        document.fitted = picture, fit
        if (cells := picture.cells(fit)) != editor.draft.picture:
            editor.change(structs.replace(editor.draft, painted=cells, phases=()))
        if solve and editor.review.status is not ProofStatus.PROVEN:
            start_solver(editor)

    editor.app.push(FitDialog(editor, picture, first, use))


def save(editor: EditorController) -> None:
    if editor.document.path:
        with editor.reporting_errors():
            _save_to(editor, editor.document.path)
    else:
        save_as(editor)


def save_as(editor: EditorController) -> None:
    app, folder = editor.app, editor.app.saves.levels_folder

    def accept(text: str) -> None:
        if not text:
            raise BadInput(_("Give the file a name"))
        _save_to(editor, typed_path(folder, text))

    with editor.reporting_errors():
        editor.document.level_with_notes()  # A blank plate is refused before a name is asked for.
        note = _("A name puts it among your levels, in the gallery. A full path puts it there instead.")
        app.push(TextPrompt(app, _("Save as"), note, free_name(folder, editor.draft.title), accept))


def _open(editor: EditorController, path: Path, as_copy: bool = False, typed: bool = False) -> None:
    """Lists a file's mistakes in a dialog. A lone one in a `typed` path is raised, to be shown under the text box."""
    app = editor.app
    try:
        opened = read_picture(path) if is_picture(path) else LevelDocument.opened(path, as_copy)
    except BadInput as error:
        if typed and len(error.mistakes) == 1:
            raise
        body = partial(_mistake_rows, error=error.named(path.name))
        close = Button(_("Close"), app.pop, primary=True, key="close")
        app.push(EditorDialog(_("This file can’t be opened"), body, [close], WIDE_DIALOG))
    else:
        app.pop()
        if isinstance(opened, Picture):
            start_from_picture(editor, opened)
        else:
            editor.switch_to(opened)


def _mistake_rows(column: Column, error: BadInput) -> None:
    for mistake in error.messages():
        column.text(words(mistake), theme.SMALL)
        column.gap(6)


def _autosave_rows(
    column: Column, editor: EditorController, autosaves: list[Autosave], when_none_left: Action | None = None
) -> None:
    """A discarded one keeps its row, so that the next does not slide under the pointer."""
    ui, app, remaining = column.ui, editor.app, editor.autosaves.entries

    def resume(autosave: Autosave) -> None:
        app.pop()
        remaining.remove(autosave)
        editor.switch_to(LevelDocument.resumed(autosave))

    def discard(autosave: Autosave) -> None:
        remaining[:] = [each for each in remaining if each is not autosave]
        editor.autosave()
        if when_none_left and not remaining:
            when_none_left()

    for index, autosave in enumerate(autosaves):
        row, title = column.row(ui.em(BUTTON_HEIGHT), ui.px(6)), level_words(autosave.draft.title)
        if not any(autosave is each for each in remaining):
            ui.text(_("Discarded"), row, theme.SMALL, theme.FAINT, "centre")
            continue
        note = _("Your changes to “{title}” will be gone for good.", title=title)
        ask = partial(confirm, app, _("Discard this work?"), note, _("Discard"), partial(discard, autosave))
        cross = Button(_("Discard"), ask, "cross", wordless=ui.cramped, key=("discard", index))
        where = Path(os.fsdecode(autosave.path)).name if autosave.path else label(autosave.draft.mode)
        is_default = when_none_left is not None and autosave is remaining[0]
        button = Button(f"{title} · {where}", partial(resume, autosave), primary=is_default, key=("unsaved", index))
        button.place(ui, button_row(ui, row, [cross], from_right=True))


def _save_to(editor: EditorController, path: Path) -> None:
    """Raises `BadInput`."""
    document = editor.document

    def write() -> None:
        document.save(path)
        editor.autosave()
        if path.parent == editor.app.saves.levels_folder and is_level_file(path):
            saved = _("Saved as {file}. It is in the gallery, under Yours.", file=path.name)
        else:
            saved = _("Saved as {file}.", file=path)
        editor.say(sentences(saved, None if editor.review.status is ProofStatus.PROVEN else _("It is not proven yet.")))

    refuse_picture(path)
    if not document.would_replace(path):
        write()
        return
    if path.absolute() == document.path and document.source is not None:
        note = _("{file} has changed on disk since you opened it.", file=path.name)
    else:
        note = _("{file} is there already.", file=path.name)
    confirm(editor.app, _("Replace this file?"), note, _("Replace it"), editor.reporting_errors()(write))
