"""The side panel while the pencil is in hand: its tick, what the sketches come to, and a list of them."""

from collections.abc import Callable
from functools import partial

from betafite.app.hud.budgets import budgets
from betafite.app.hud.descriptions import sentences
from betafite.app.pad.wording import said
from betafite.app.play import pencil_text
from betafite.app.play.pencil import Pencil
from betafite.app.play.sketches import PendingSketch
from betafite.text import N_, _
from components.level import Plate
from components.position import Position
from components.tables import COLUMNS, ROWS
from render.rect import Rect
from render.ui import Button, Column, Control, Ui, theme
from render.ui.widgets import button_grid
from systems.cells import reads_right

NOTE = theme.TextStyle(14)
PRINT_CELL = 9
OUTCOME_LINES = 3
"""Room is kept for this many, so that the buttons below seldom move."""


def tick_chooser(column: Column, pencil: Pencil, key_for: Callable[[str], str]) -> None:
    assert pencil.tick is not None
    ui, tick, stepper = column.ui, pencil.tick, partial(Button, "", wordless=True, repeats=True)
    column.caption(_("Pencil"))
    left, rest = column.row(ui.em(30), ui.px(8)).cut_left(ui.em(34))
    right, middle = rest.cut_right(ui.em(34))
    earlier, later = (
        _("A tick earlier ({key})", key=key_for("earlier")),
        _("A tick later ({key})", key=key_for("later")),
    )
    stepper(partial(pencil.take_up, tick - 1), "left", earlier, key=("pencil", -1)).place(ui, left)
    stepper(partial(pencil.take_up, tick + 1), "right", later, key=("pencil", 1)).place(ui, right)
    ui.text(
        _("Dawn") if tick == pencil.dawn else _("Tick {tick}", tick=tick), middle, theme.STRONG, theme.COOL, "centre"
    )


def sketched_result(column: Column, pencil: Pencil, plate: Plate) -> None:
    ui, projection = column.ui, pencil.projection
    column.caption(_("The end, as sketched"))
    paper = Rect(column.x, column.y, (COLUMNS + 1) * ui.em(PRINT_CELL), (ROWS + 1) * ui.em(PRINT_CELL))
    _small_print(ui, paper, plate, projection.end)
    x, y = (column.x, paper.bottom + ui.px(8)) if ui.cramped else (paper.right + ui.px(8), paper.y)
    figures = Column(ui, x, y, column.x + column.width - x)
    budgets(figures, plate, projection.end, ids="sketched")
    column.y = max(paper.bottom + ui.px(6), figures.y - ui.px(4))
    least = column.y + OUTCOME_LINES * ui.line_height(NOTE)
    column.text(pencil_text.outcome(plate, projection), NOTE, theme.GLOW if projection.end.won else theme.TEXT)
    column.text(pencil_text.assumption(plate, projection), NOTE, theme.MUTED)
    if dead_end := pencil.watch.dead_end:
        late = _("Tick {tick} is too late.", tick=pencil.tick)
        column.text(sentences(late, dead_end.why) if dead_end.proven else dead_end.why, NOTE, theme.DANGER)
    column.y = max(column.y, least) + ui.px(6)


def sketch_lists(column: Column, pencil: Pencil) -> None:
    """The chosen tick's sketches, with buttons to change them, and then all of them."""
    column.caption(_("In this tick"))
    here = [each for each in pencil.pending if each.tick == pencil.tick]
    # The last to be changed comes first, so that it stays under the pointer as it is moved from tick to tick.
    here.sort(key=lambda each: -pencil.sketches.index(each.sketch))
    if not here:
        column.text(_("Lay or lift on the plate."), NOTE, theme.MUTED)
    for number, each in enumerate(here):
        _editing_row(column, pencil, each, number)
    column.gap(8)
    if pencil.sketches:
        column.caption(_("All sketches"))
        for number, each in enumerate(pencil.pending):
            _listed_row(column, pencil, each, number)
        column.gap(6)
        tip = _("Erases every sketch, also those that have been given")
        button_grid(column, [Button(_("Erase all"), pencil.clear, "cross", tip, key="erase all")], height=28)


def _editing_row(column: Column, pencil: Pencil, pending: PendingSketch, number: int) -> None:
    ui, button = column.ui, partial(Button, "", wordless=True)
    buttons = [
        button(partial(pencil.shift, pending, -1), "left", _("Moves it a tick earlier"), key=("sooner", number)),
        button(partial(pencil.shift, pending, 1), "right", _("Moves it a tick later"), key=("put off", number)),
        button(partial(pencil.erase, pending), "cross", _("Erases this sketch"), key=("erase", number)),
    ]
    slots, rest = column.row(ui.em(24), ui.px(2)).cut_right(ui.em(24) * len(buttons))
    for each, slot in zip(buttons, slots.columns(len(buttons), ui.px(2)), strict=True):
        each.place(ui, slot)
    words = Column(ui, rest.x, rest.y + ui.em(3), max(1, rest.width - ui.px(4)))
    words.text(pencil_text.of_sketch(pencil.plate, pending), NOTE, theme.DANGER if pending.refused else theme.TEXT)
    column.y = max(column.y, words.y)


def _listed_row(column: Column, pencil: Pencil, pending: PendingSketch, number: int) -> None:
    ui, key, meant_for = column.ui, ("sketch", number), pending.sketch[0]
    text, indent, line = pencil_text.of_sketch(pencil.plate, pending), ui.em(26), ui.line_height(NOTE)
    width = max(1, column.width - indent)
    row = column.row(line * len(ui.lines_of(text, width, NOTE)))
    late = _("It is late: it was for tick {tick}.", tick=meant_for) if meant_for < pending.tick else None
    tip = sentences(late, said(ui.buttons, N_("Click to sketch on tick {tick}."), tick=pending.tick))
    if ui.add(Control(key, row, partial(pencil.take_up, pending.tick), tip)) or pending.tick == pencil.tick:
        ui.fill(row, theme.IRON)
    ui.focus_ring(key, row)
    ui.text(str(pending.tick), Rect(row.x, row.y, indent, line), theme.TINY, theme.COOL, "centre")
    Column(ui, row.x + indent, row.y, width).text(text, NOTE, theme.DANGER if pending.refused else theme.TEXT)
    if pending.refused:
        column.text(pencil_text.why_not(pending.refused), theme.TextStyle(13), theme.DANGER)


def _small_print(ui: Ui, paper: Rect, plate: Plate, position: Position) -> None:
    """Dark cells are filled, missed ones are hollow, and spoiled ones are crossed."""
    side = ui.em(PRINT_CELL)
    x, y = paper.inset(side // 2)[:2]
    ui.fill(paper, theme.PAPER)
    ui.explain("sketched print", paper, _("The print as sketched. A hollow cell is not dark, and a cross is spoiled"))
    for cell, (dark, units) in enumerate(zip(plate.wanted, position.exposure, strict=True)):
        box = Rect(x + cell % COLUMNS * side, y + cell // COLUMNS * side, side, side)
        if dark and reads_right(dark, units):
            ui.fill(box, theme.INK)
        elif dark:
            ui.outline(box.inset(ui.px(1)), theme.FAINT)
        elif not reads_right(dark, units):
            ui.fill(box, theme.DANGER)
            ui.icon("cross", *box.centre, side, theme.INK)
