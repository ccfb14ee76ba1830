"""Follows the open level's file when another program changes it."""

import os
from functools import partial

from betafite.app.dialogs.choice import Choice
from betafite.app.editor.controller import EditorController, error_text
from betafite.app.hud.descriptions import sentences
from betafite.text import _
from plates.files.reading import BadInput
from render.ui import Button


def follow_file(editor: EditorController, dt: float) -> None:
    """It waits for a drag to end, which would otherwise share its step of undo."""
    document, app = editor.document, editor.app
    if not document.path or app.router.held or not document.watch.changed(document.path, dt):
        return
    file, before = document.path.name, document.draft
    if not os.path.isfile(document.path):  # noqa: PTH113 - is_file raises for a long name
        if document.source is not None:
            document.saved = None
            editor.autosave()
            editor.complain(_("{file} is gone from the disk. Save puts it back.", file=file))
        return
    try:
        clashes = document.follow()
    except BadInput as error:
        unread = _("{file} has changed and can’t be read, so the level stays as it was.", file=file)
        editor.complain(sentences(unread, error_text(error.named(file)).partition("\n")[0]))
        return
    editor.autosave()
    if clashes and document.saved:
        keep = Button(_("Keep mine"), app.refresh, primary=True, key="keep mine")
        take = Button(_("Take the file as it is"), partial(editor.change, document.saved), key="take theirs")
        note = _("You have changed some of the same things here. Its other changes are taken in. Undo goes back.")
        app.push(Choice(app, _("{file} has changed", file=file), note, [keep, take]))
    elif document.draft != before and document.unsaved:
        editor.say(_("{file} has changed, and is merged with your unsaved work. Undo goes back.", file=file))
    elif document.draft != before:
        editor.say(_("{file} has changed, and is read again. Undo goes back.", file=file))
