"""The bars above and below the editor's board, and the menu that the top one opens."""

from dataclasses import replace
from functools import partial

from betafite.app import routes
from betafite.app.dialogs.choice import Choice
from betafite.app.editor.controller import EditorController
from betafite.app.editor.dialogs import DetailsDialog
from betafite.app.editor.file_dialogs import new_level, open_level, save, save_as
from betafite.app.editor.finishing import start_finishing
from betafite.app.editor.play_and_solve import start_playtest, start_solver
from betafite.app.hud.bar_text import status_room
from betafite.drafts.review import ProofStatus
from betafite.text import _, label, level_words
from render.rect import Rect
from render.ui import Control, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT, Button, button_row

HEADING_WIDTH = 190


def top_bar(ui: Ui, rect: Rect, editor: EditorController) -> Rect:
    """Returns the room that is left, for the phases or the timeline."""
    row = Rect.around(*rect.centre, rect.width, ui.em(BUTTON_HEIGHT))
    tip = _("Save as, open, new, or leave ({key})", key=editor.app.key_for("cancel"))
    row = button_row(ui, row, [Button(_("Menu"), partial(open_menu, editor), "menu", tip, wordless=True, key="menu")])
    heading, row = row.cut_left(min(ui.em(HEADING_WIDTH), row.width * 0.33))
    _heading(ui, heading._replace(y=rect.y, height=rect.height).inset(ui.px(4), 0), editor)
    buttons = _file_buttons(editor)
    row = button_row(ui, row, buttons[-1:] if ui.cramped else buttons, from_right=True)
    return row._replace(y=rect.y, height=rect.height).inset(ui.px(4), 0)


def bottom_bar(ui: Ui, rect: Rect, editor: EditorController) -> Rect:
    """Returns the room that is left, for the status line."""
    key, ready = editor.app.key_for, editor.review.level is not None
    own_row, row = status_room(ui, rect)
    step = partial(Button, wordless=True, repeats=True)
    tip = _("Undo ({key})", key=key("undo"))
    undo = step(label("undo"), editor.undo, "undo", tip, enabled=bool(editor.document.past), key="undo")
    tip = _("Redo ({key})", key=key("redo"))
    redo = step(label("redo"), editor.redo, "redo", tip, enabled=bool(editor.document.future), key="redo")
    row = button_row(ui, row, [undo, redo])
    tip = _("Plays the level as a player would. A win proves it ({key})", key=key("tick"))
    play = Button(_("Test play"), partial(start_playtest, editor), "play", tip, primary=True, enabled=ready, key="play")
    if editor.draft.has_plate:
        tip = _("The solver looks for a win, and a tray and budgets ({key})", key=key("hint"))
    else:
        tip = _("The solver looks for a win ({key})", key=key("hint"))
    solve = Button(_("Solve"), partial(start_solver, editor), "hint", tip, enabled=ready, key="solve")
    tip = _("The solver looks for wins that set better pars ({key})", key=key("hint"))
    improve = replace(solve, label=_("Better pars"), tip=tip)
    place, between = button_row(ui, row, [play], from_right=True).cut_right(max(solve.width(ui), improve.width(ui)))
    (improve if editor.review.status is ProofStatus.PROVEN else solve).place(ui, place)
    tip = _("The stored solutions, the lazy bots, and what is not needed ({key})", key=key("fast"))
    finish = Button(_("Finish"), partial(start_finishing, editor), "flag", tip, enabled=ready, key="finish")
    between = button_row(ui, between.cut_right(ui.px(6))[1], [replace(finish, wordless=ui.cramped)], from_right=True)
    return own_row or between


def open_menu(editor: EditorController) -> None:
    app, path = editor.app, editor.document.path
    buttons = [
        Button(_("Resume"), app.refresh, primary=True, key="resume"),
        Button(_("Title, lesson and mode"), lambda: app.push(DetailsDialog(editor)), key="details"),
        *_file_buttons(editor),
        Button(_("Save as"), partial(save_as, editor), key="save as"),
        Button(_("Copy code"), partial(_copy_code, editor), key="code"),
        Button(_("Make a pack"), partial(app.open, routes.MakePack()), key="pack"),
        Button(_("Levels"), partial(app.open, routes.Gallery(app.saves.key_of(path) if path else None)), key="levels"),
        Button(_("Settings"), partial(app.open, routes.SettingsDialog()), key="settings"),
        Button(_("Help"), partial(app.open, routes.Help()), key="help"),
        Button(_("Title screen"), partial(app.open, routes.Title()), key="title screen"),
    ]
    if not editor.document.unsaved:
        note = _("No changes to save")
    elif app.saves.unwritten:
        note = _("Not saved, and your save folder can’t be written. Save as takes a full path to another place.")
    else:
        note = _("Not saved, but kept for you if you leave")
    app.push(Choice(app, level_words(editor.draft.title), note, buttons))


def _copy_code(editor: EditorController) -> None:
    with editor.reporting_errors():
        editor.app.open(routes.CopyLevel(editor.document.level_with_notes()))


def _file_buttons(editor: EditorController) -> list[Button]:
    path, open_tip = editor.document.path, _("One of your levels, or a copy of the game’s (Ctrl+O)")
    save_tip = _("Saves to {file} (Ctrl+S)", file=path) if path else _("Saves to your levels (Ctrl+S)")
    return [
        Button(_("New"), partial(new_level, editor), tip=_("Starts another level (Ctrl+N)"), key="new"),
        Button(_("Open"), partial(open_level, editor), tip=open_tip, key="open"),
        Button(_("Save"), partial(save, editor), tip=save_tip, key="save"),
    ]


def _heading(ui: Ui, rect: Rect, editor: EditorController) -> None:
    """The level's title, over its mode and its file."""
    document, title, style = editor.document, level_words(editor.draft.title), theme.TextStyle(20, bold=True)
    tip = _("Changes the title, the lesson or the mode")
    lit = ui.add(Control("details", rect, lambda: editor.app.push(DetailsDialog(editor)), tip))
    ui.focus_ring("details", rect)
    upper, lower = rect.cut_top(rect.height * 0.58)
    room = upper.cut_right(ui.em(22))[1]
    ui.text(title, room, style, theme.WHITE if lit else theme.BRASS_LIGHT)
    x = room.x + min(room.width, ui.width_of(title, style)) + ui.em(13)
    ui.icon("pencil", x, upper.centre[1], ui.em(14), theme.WHITE if lit else theme.BRASS)
    file = document.path.name if document.path and document.source and not document.unsaved else _("not saved")
    by = [_("by {author}", author=editor.draft.author)] if editor.draft.author else []
    ui.text(" · ".join([label(editor.draft.mode), *by, file]), lower, theme.TextStyle(14), theme.MUTED)
