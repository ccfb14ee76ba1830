"""Darkroom's own panel, and the buttons of its clock."""

from functools import partial

from betafite.app.hud.budgets import budgets
from betafite.app.hud.descriptions import cells_listed, sentences, why_lost
from betafite.app.hud.prints import show_target
from betafite.app.play.buttons import bar_button
from betafite.app.play.controller import PlayController
from betafite.app.play.darkroom_controls import DarkroomControls
from betafite.app.play.darkroom_plan import PhasePlan
from betafite.app.play.par_panel import par_panel
from betafite.app.play.phase_edit import PhaseEdit
from betafite.text import _, ngettext
from components.grid import CELL_NAMES, indices
from components.level import Plate
from components.position import Position
from components.tables import COLUMNS, DARK, ROWS
from render.rect import Rect
from render.ui import Action, Column, Ui, theme
from render.ui.widgets import BUTTON_HEIGHT, Button, button_grid
from systems.cells import audit

PICTURE_HEIGHT = 170
PREVIEW_CELL = 10
FEW_CELLS = 3


def clock_buttons(ui: Ui, play: PlayController, darkroom: DarkroomControls) -> list[Button]:
    button = partial(bar_button, play, wordless=ui.cramped)
    if darkroom.edit:
        plan = darkroom.plan
        leave = button("cancel" if plan.rewrites else "close", action=darkroom.interrupt, key="cancel")
        main = bar_button(play, "apply" if darkroom.replays else "play_phase", primary=True)
        return [leave, *([button("play_plan")] if plan.planned else []), main]
    clock, live = darkroom.clock, not play.sender.position.ended
    hold = clock.start, clock.stop
    return [
        button("lift_done", enabled=bool(darkroom.done)),
        button("until_done", enabled=live),
        button("fast", on=clock.fast, wordless=True),
        button("onward", enabled=live),
        bar_button(play, "run", action=clock.tap, hold=hold, primary=True, enabled=live, repeats=True),
    ]


def darkroom_panel(column: Column, play: PlayController) -> None:
    assert play.darkroom and play.level.plate
    ui, darkroom, plate = column.ui, play.darkroom, play.level.plate
    plan, edit = darkroom.plan, darkroom.edit
    if edit:
        _phase_editor(column, play, darkroom, edit)
        _outcome(column, plan, plate)
    position = plan.ending if edit else darkroom.clock.position
    column.caption(_("Budgets"))
    budgets(column, plate, position)
    column.gap(10)
    par_panel(column, play, position)
    if edit:
        return
    column.gap(12)
    if plan.planned and not position.ended:
        _outcome(column, plan, plate)
        button_grid(column, [bar_button(play, name) for name in ("play_phase", "play_plan")], stacked=True, height=32)
    else:
        column.caption(_("The picture"))
        x, y = column.row(ui.px(PICTURE_HEIGHT + 12)).centre
        show_target(ui, plate, x, y, ui.px(PICTURE_HEIGHT))


def _phase_editor(column: Column, play: PlayController, darkroom: DarkroomControls, edit: PhaseEdit) -> None:
    """The phase's length, and the buttons that change that, move the phase and delete it."""
    ui, index, key_for = column.ui, edit.index, play.app.key_for

    def stepper(seconds: float) -> Button:
        change = f"{seconds:+g}".replace("-", "−")
        tip = _("Changes this phase by {seconds} s", seconds=change)
        return Button(change, partial(edit.lengthen, seconds), tip=tip, repeats=True, key=("lengthen", seconds))

    def tool(key: str, icon: str, tip: str, action: Action, enabled: bool = True) -> Button:
        return Button(tip, action, icon, tip, enabled=enabled, wordless=True, key=key)

    def mover(key: str, icon: str, tip: str, to: int) -> Button:
        return tool(key, icon, tip, partial(edit.move, to), 0 <= to < len(edit.plan.phases))

    def row(*buttons: Button) -> None:
        cells = column.row(ui.em(BUTTON_HEIGHT - 7), ui.px(4)).columns(len(buttons), ui.px(4))
        for button, rect in zip(buttons, cells, strict=True):
            button.place(ui, rect)

    title = _("Phase {number}: {seconds} s", number=index + 1, seconds=edit.phase.seconds)
    column.text(title, theme.STRONG, theme.BRASS_LIGHT, "centre")
    for seconds in (0.1, 1):
        row(stepper(-seconds), stepper(seconds))
    to_change = _("Ends this phase at the next change ({key})", key=key_for("onward"))
    to_done = _("Ends this phase when a mineral is done ({key})", key=key_for("until_done"))
    row(
        tool("onward", "next", to_change, edit.last_until_next_change),
        tool("until_done", "flag", to_done, edit.last_until_done),
        bar_button(play, "lift_done", enabled=bool(darkroom.done), wordless=True),
    )
    row(
        mover("move earlier", "left", _("Moves this phase earlier"), index - 1),
        tool("delete phase", "cross", _("Deletes this phase"), darkroom.delete_phase),
        mover("move later", "right", _("Moves this phase later"), index + 1),
    )
    column.gap(4)


def _outcome(column: Column, plan: PhasePlan, plate: Plate) -> None:
    """What all the phases would print, and whether that wins."""
    ui, end = column.ui, plan.ending
    column.caption(_("After the last phase"))
    if end.won:
        column.text(_("This wins."), theme.SMALL, theme.GLOW, "centre")
    else:
        found, number = audit(plate.wanted, end.exposure), plan.reached + 1
        missed = ngettext(
            "This leaves {count} cell to darken.", "This leaves {count} cells to darken.", len(found.missed)
        )
        if 0 < len(found.missed) <= FEW_CELLS:
            missed = _("This leaves {cells} to darken.", cells=cells_listed(indices(found.missed)))
        spoiled = ngettext("It leaves {count} cell spoiled.", "It leaves {count} cells spoiled.", len(found.spoiled))
        stuck = _("The lays run out in phase {number}.", number=number) if number <= len(plan.phases) else ""
        stop = why_lost(end.reason) if end.reason else stuck
        column.text(sentences(missed if found.missed else "", spoiled if found.spoiled else "", stop), theme.SMALL)
    side = round(ui.px(PREVIEW_CELL))
    x, y = column.row(side * ROWS + ui.px(10), ui.px(2)).centre
    _preview(ui, Rect.around(x, y, side * COLUMNS, side * ROWS).whole(), plate, end)


def _preview(ui: Ui, rect: Rect, plate: Plate, position: Position) -> None:
    """A small print. A cell that is still wanted has a ring, and a spoiled one a cross."""
    side, found = rect.width / COLUMNS, audit(plate.wanted, position.exposure)
    ui.explain("preview", rect, _("The print that the phases give. A ring wants more light, and a cross is spoiled"))
    ui.fill(rect, theme.PAPER)
    for index, (name, units) in enumerate(zip(CELL_NAMES, position.exposure, strict=True)):
        cell = Rect(rect.x + index % COLUMNS * side, rect.y + index // COLUMNS * side, side, side)
        if name in found.spoiled:
            ui.fill(cell, theme.DANGER)
            ui.icon("cross", *cell.centre, side, theme.INK)
        elif name in found.missed:
            ui.fill(cell, theme.faded(theme.INK, 0.3 * units / DARK))
            ui.outline(cell.inset(side * 0.15), theme.INK, side)
        elif units >= DARK:
            ui.fill(cell, theme.INK)
