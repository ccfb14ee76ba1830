"""The panels beside the plate: its tools and phases, what the glass says, and the tray and budgets."""

from functools import partial

from betafite.app.editor.desk import Desk
from betafite.app.editor.fields import Stepper, tool_box
from betafite.app.editor.plate_page import PlatePage
from betafite.app.hud.descriptions import listed, number
from betafite.drafts.review import Readings
from betafite.text.english import counted
from components.commands import LONGEST_RUN_S
from components.grid import can_turn, indices
from components.level import LARGEST_NUMBER
from components.tables import CELLS, SHAPES, STEP_MS, TICK_MS, PieceKind
from render.prints import print_picture
from render.ui import theme
from render.ui.builder import Column
from render.ui.widgets import Button, button_grid

PRINT_HEIGHT = 124
MARKS = {"Dot": 3, "Plus": 12, "Block": 48}
BUDGETS = {
    "night": (0.1, LONGEST_RUN_S, 0.1, "The seconds that the player has"),
    "dose": (0.1, LARGEST_NUMBER, 0.1, "The crystal-seconds that the player may use"),
    "lays": (1, LARGEST_NUMBER, 1, "How many times the player may lay a piece"),
}


def plate_tools(column: Column, page: PlatePage) -> None:
    desk = page.desk
    column.caption("Lay out a solution")
    tool_box(column, {kind: _piece_tip(kind) for kind in PieceKind}, "" if page.painting else page.hand.kind, page.take)
    column.gap(8)
    _phase(column, page)
    column.gap(6)
    column.caption("Or paint a picture")
    brush = Button("Brush", page.take_brush, "pencil", "Paint the cells that must end dark", on=page.painting)
    follows = desk.draft.painted is None

    def switch() -> None:
        desk.set(painted=desk.draft.picture if follows else None)
        page.painting = False

    tip = "While this is on, the picture is whatever the phases print. Painting turns it off"
    reading = Button("Read it off the glass", switch, "check" if follows else "", tip, on=follows)
    button_grid(column, [brush, reading], stacked=True)
    if level := desk.work.review.level:
        ui = column.ui
        rect = column.row(ui.px(PRINT_HEIGHT + 10))
        ui.explain("print", rect, "The print that a win will hang in the gallery")
        ui.picture((desk.draft.picture, ui.scale), partial(print_picture, level, ui.px(PRINT_HEIGHT)), *rect.centre)


def plate_facts(column: Column, desk: Desk) -> None:
    """The readings grow and shrink, so they come after every control."""
    column.caption("Tray and budgets")
    _limits(column, desk)
    if glass := desk.work.review.glass:
        column.gap(4)
        column.caption("On the glass")
        _readings(column, glass, len(desk.draft.picture))


def _piece_tip(kind: PieceKind) -> str:
    if kind is PieceKind.CRYSTAL:
        return "A crystal darkens its own cell first, and then those round it"
    masks = f"A frisket that masks {counted(len(SHAPES[kind]), 'cell')}"
    return f"{masks}. Click again to turn it" if can_turn(kind) else masks


def _phase(column: Column, page: PlatePage) -> None:
    seconds, in_ticks = page.phases[page.index].seconds, page.desk.draft.has_machine
    column.caption(f"Phase {page.index + 1} of {len(page.phases)}")
    step = (TICK_MS if in_ticks else STEP_MS) / 1000
    tip = f"How long this board is held, in steps of {number(step)} s. Click the number to type one"
    Stepper("Seconds", seconds, page.set_seconds, step, LONGEST_RUN_S, tip, step, step).place(page.desk.app, column)
    column.gap(2)
    marks = [
        Button(
            name,
            partial(page.set_seconds, held),
            tip=f"One crystal prints a {name.lower()} in {held} s",
            on=held == seconds,
        )
        for name, held in MARKS.items()
    ]
    ui = column.ui
    for button, rect in zip(marks, column.grid(len(marks), ui.em(52), ui.em(28), ui.px(4)), strict=True):
        button.place(ui, rect)
    column.gap(4)
    add = Button("Add", page.add_phase, "plus", "Adds a phase after this one, with the same board", key="add phase")
    remove = Button("Drop", page.remove_phase, "cross", "Takes this phase out", key="drop phase")
    button_grid(column, [add, remove])


def _readings(column: Column, glass: Readings, dark_cells: int) -> None:
    result = glass.result
    for word, cells in result.audit.faults.items():
        _reading(column, "warning", theme.DANGER, f"{word.capitalize()}: {listed(indices(cells))}")
    if result.match and dark_cells:
        _reading(column, "check", theme.GLOW, f"{counted(dark_cells, 'cell')} dark, and no fog")
    _reading(
        column, "clock", theme.BRASS, f"{number(result.seconds)} s, and a dose of {number(result.crystal_seconds)}"
    )
    demand = ", ".join(counted(glass.demand[kind], kind) for kind in PieceKind if kind in glass.demand)
    _reading(column, "lay", theme.BRASS, f"Needs {demand or 'no pieces'}")
    if glass.unmasked:
        saved = set(glass.unmasked.audit.spoiled) - set(result.audit.spoiled)
        if saved:
            _reading(column, "check", theme.GLOW, f"Unmasked, {listed(indices(saved))} would spoil")
        else:
            _reading(column, "warning", theme.RUST, "The friskets save no cell")


def _reading(column: Column, icon: str, colour: theme.Colour, text: str) -> None:
    ui, indent = column.ui, column.ui.em(21)
    ui.icon(icon, column.x + ui.em(7), column.y + ui.line_height(theme.SMALL) / 2, ui.em(14), colour)
    words = Column(ui, column.x + indent, column.y, max(1, column.width - indent))
    words.text(text, theme.SMALL)
    column.y = words.y + ui.px(2)


def _limits(column: Column, desk: Desk) -> None:
    draft = desk.draft
    limits = draft.limits
    pieces = {kind: (0, CELLS, 1, f"How many {kind}s may lie on the plate at once") for kind in PieceKind}

    def fix(key: str, value: float) -> None:
        desk.set(fixed=draft.fixed | {key: value})

    for key, (low, high, grain, meaning) in (pieces | BUDGETS).items():
        locked = key in draft.fixed
        tip = f"{meaning}. {'You have locked this' if locked else 'It follows the solution until you change it'}"
        stepper = Stepper(key.capitalize(), limits[key], partial(fix, key), low, high, tip, grain=grain, locked=locked)
        stepper.place(desk.app, column)
    tip = "Lets the tray follow the solution again, and each budget be what it uses plus a quarter"
    unlock = Button("Unlock all", partial(desk.set, fixed={}), tip=tip, enabled=bool(draft.fixed))
    button_grid(column, [unlock], height=28)
