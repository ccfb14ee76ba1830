"""The dialog that puts fittings on an automaton and takes them off."""

from functools import partial

from betafite.app.editor.controller import EditorController
from betafite.app.editor.dialogs import EditorDialog
from betafite.drafts import machine_edits as edits
from betafite.text import _, label
from betafite.text.abilities import about_fitting
from components.level import StartingAutomaton
from components.machine import Place
from components.tables import MOST_FITTINGS, Fitting
from render.ui import Column, Control, theme
from render.ui.widgets import Button, model_picture, tile

WIDTH = 960
TILE_WIDTH = 280


def choose_fittings(editor: EditorController, place: Place) -> None:
    done = Button(_("Done"), editor.app.pop, primary=True, key="done")
    heading = _("Fittings for this {kind}", kind=edits.units_of(editor.draft.machine)[place].kind)
    editor.app.push(EditorDialog(heading, partial(_tiles, editor=editor, place=place), [done], WIDTH))


def _tiles(column: Column, editor: EditorController, place: Place) -> None:
    ui, automaton = column.ui, edits.units_of(editor.draft.machine)[place]
    assert isinstance(automaton, StartingAutomaton)
    count, pad, gap, side = len(automaton.fittings), ui.px(8), ui.px(6), ui.px(46)
    note = _("{count} of {most} chosen. Click one to put it on or take it off.", count=count, most=MOST_FITTINGS)
    column.text(note, theme.SMALL, theme.MUTED)
    column.gap(8)
    across = max(1, int((column.width + gap) // (ui.em(TILE_WIDTH) + gap)))
    width, fittings = (column.width + gap) / across - gap - 2 * pad - side - 1, list(Fitting)
    for first in range(0, len(fittings), across):
        row = fittings[first : first + across]
        lines = max(len(ui.lines_of(about_fitting(each), width, theme.SMALL)) for each in row)
        height = ui.line_height(theme.STRONG) + lines * ui.line_height(theme.SMALL) + pad
        for fitting, rect in zip(row, column.row(height, gap).columns(across, gap), strict=False):
            on = fitting in automaton.fittings
            free = on or count < MOST_FITTINGS
            toggle = partial(editor.edit_machine, edits.toggled_fitting, place, fitting)
            tile(ui, fitting, rect, ui.add(Control(fitting, rect, toggle)) and free, on)
            model_picture(ui, fitting, rect.x + (pad + side) / 2, rect.centre[1], side - pad, alpha=1 if free else 0.4)
            inside = Column(ui, rect.x + pad + side, rect.y + pad / 2, width)
            if on:
                middle = inside.y + ui.line_height(theme.STRONG) / 2
                ui.icon("check", rect.right - pad - ui.em(8), middle, ui.em(16), theme.GLOW)
            inside.text(label(fitting), theme.STRONG, theme.TEXT if free else theme.FAINT)
            inside.text(about_fitting(fitting), theme.SMALL, theme.MUTED if free else theme.FAINT)
