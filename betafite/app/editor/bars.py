"""The bars above and below the editor's board."""

from dataclasses import replace
from functools import partial

from betafite.app.editor import files
from betafite.app.editor.desk import Desk
from betafite.app.editor.proof import play_trial, start_search
from betafite.app.hud.heading import status_room
from betafite.drafts.review import Standing
from betafite.drafts.work import Work
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Ui
from render.ui.controls import Action, Control
from render.ui.widgets import BUTTON_HEIGHT, Button, button_row

HEADING_WIDTH = 190
SOLVE, BETTER_PARS = "Solve", "Better pars"


def top_bar(ui: Ui, rect: Rect, desk: Desk, open_menu: Action, open_details: Action) -> Rect:
    """Returns the room that is left for a strip."""
    row = Rect.around(*rect.centre, rect.width, ui.em(BUTTON_HEIGHT))
    tip = f"Save as, open, new, or leave ({desk.app.key_for('cancel')})"
    row = button_row(ui, row, [Button("Menu", open_menu, "menu", tip, wordless=True)])
    heading, row = row.cut_left(min(ui.em(HEADING_WIDTH), row.width * 0.33))
    _heading(ui, heading._replace(y=rect.y, height=rect.height).inset(ui.px(4), 0), desk.work, open_details)
    buttons = [
        Button("New", partial(files.new_level, desk), tip="Starts another level (Ctrl+N)"),
        Button("Open", partial(files.open_level, desk), tip="One of your levels, or a copy of the game’s (Ctrl+O)"),
        Button("Save", partial(files.save, desk), tip=f"Saves to {desk.work.path or 'your levels'} (Ctrl+S)"),
    ]
    row = button_row(ui, row, buttons[-1:] if ui.cramped else buttons, from_right=True)
    return row._replace(y=rect.y, height=rect.height).inset(ui.px(4), 0)


def bottom_bar(ui: Ui, rect: Rect, desk: Desk) -> Rect:
    """Returns the room that is left for a line of description."""
    work, key = desk.work, desk.app.key_for
    history = [
        Button(
            "undo", desk.undo, "undo", f"Undo ({key('undo')})", enabled=bool(work.past), wordless=True, repeats=True
        ),
        Button(
            "redo", desk.redo, "redo", f"Redo ({key('redo')})", enabled=bool(work.future), wordless=True, repeats=True
        ),
    ]
    ready, (label, seeks) = work.review.level is not None, _search_on_offer(work)
    solve = f"The solver looks for {seeks} ({key('hint')})"
    trial = f"Plays the level as a player would. A win proves it ({key('tick')})"
    search = Button(label, partial(start_search, desk), "hint", solve, enabled=ready, key="solve")
    play = Button("Test play", partial(play_trial, desk), "play", trial, primary=True, enabled=ready)
    own_row, row = status_room(ui, rect)
    rest = button_row(ui, button_row(ui, row, history), [play], from_right=True)
    place, between = rest.cut_right(max(replace(search, label=each).width(ui) for each in (SOLVE, BETTER_PARS)))
    search.place(ui, place)
    return own_row or between


def _search_on_offer(work: Work) -> tuple[str, str]:
    """The solver's button, and what it would look for."""
    if work.review.standing is Standing.PROVEN:
        return BETTER_PARS, "wins that set better pars"
    return SOLVE, "a win, and a tray and budgets" if work.draft.has_plate else "a win"


def _heading(ui: Ui, rect: Rect, work: Work, open_details: Action) -> None:
    style = theme.Type(20, bold=True)
    lit = ui.add(Control("details", rect, open_details, "Changes the title, the lesson or the mode"))
    ui.focus_ring("details", rect)
    title, state = rect.cut_top(rect.height * 0.58)
    room = title.cut_right(ui.em(22))[1]
    ui.text(work.draft.title, room, style, theme.WHITE if lit else theme.BRASS_LIGHT)
    x = room.x + min(room.width, ui.width_of(work.draft.title, style)) + ui.em(13)
    ui.icon("pencil", x, title.centre[1], ui.em(14), theme.WHITE if lit else theme.BRASS)
    kept = "not saved" if work.unsaved or not (work.path and work.source) else work.path.name
    ui.text(f"{work.draft.mode.capitalize()} · {kept}", state, theme.Type(14), theme.MUTED)
