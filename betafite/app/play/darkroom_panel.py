"""Darkroom's own panel, and the buttons of its clock."""

from functools import partial

from betafite.app.hud.descriptions import sentences, why_lost
from betafite.app.hud.medals import show_print
from betafite.app.hud.tray_and_budgets import budgets
from betafite.app.play.buttons import bar_button
from betafite.app.play.controller import PlayController
from betafite.app.play.darkroom_controls import DarkroomControls
from betafite.app.play.par_panel import par_panel
from betafite.app.play.phase_edit import PhaseEdit
from betafite.text import _, ngettext
from components.level import Plate
from render.ui import Column, Ui, theme
from render.ui.widgets import Button, button_grid
from systems.cells import audit

PICTURE_HEIGHT = 170


def clock_buttons(ui: Ui, play: PlayController, darkroom: DarkroomControls) -> list[Button]:
    if darkroom.edit:
        cancel = bar_button(play, "cancel", action=darkroom.interrupt, wordless=ui.cramped)
        return [cancel, bar_button(play, "apply", primary=True)]
    clock, live = darkroom.clock, not play.player.position.ended
    hold = clock.start, clock.stop
    return [
        bar_button(play, "fast", on=clock.fast, wordless=ui.cramped),
        bar_button(play, "onward", enabled=live, wordless=ui.cramped),
        bar_button(play, "run", action=clock.tap, hold=hold, primary=True, enabled=live, repeats=True),
    ]


def darkroom_panel(column: Column, play: PlayController) -> None:
    assert play.darkroom and play.level.plate
    ui, edit = column.ui, play.darkroom.edit
    position = edit.ending if edit else play.darkroom.clock.position
    if edit:
        _phase_editor(column, edit, play.level.plate)
    column.caption(_("Budgets"))
    budgets(column, play.level.plate, position)
    column.gap(10)
    par_panel(column, play, position)
    if not edit:
        column.gap(12)
        column.caption(_("The picture"))
        x, y = column.row(ui.px(PICTURE_HEIGHT + 12)).centre
        show_print(ui, play.level, x, y, ui.px(PICTURE_HEIGHT), developed=True)


def _phase_editor(column: Column, edit: PhaseEdit, plate: Plate) -> None:
    """The phase's length, buttons to change that, and where the changed phases lead."""

    def button(seconds: float) -> Button:
        change = f"{seconds:+g}".replace("-", "−")
        tip = _("Changes this phase by {seconds} s", seconds=change)
        return Button(change, partial(edit.lengthen, seconds), tip=tip, repeats=True, key=("lengthen", seconds))

    column.caption(_("Changing phase {number}", number=edit.index + 1))
    column.text(_("{seconds} s", seconds=edit.phase.seconds), theme.HEADING, align="centre")
    for seconds in (0.1, 1):
        button_grid(column, [button(-seconds), button(seconds)])
    if edit.ending.won:
        column.text(_("This wins."), theme.SMALL, theme.GLOW)
    else:
        found, reason = audit(plate.wanted, edit.ending.exposure), edit.ending.reason
        missed = ngettext(
            "This leaves {count} cell to darken.", "This leaves {count} cells to darken.", len(found.missed)
        )
        spoiled = ngettext("It spoils {count} cell.", "It spoils {count} cells.", len(found.spoiled))
        column.text(sentences(missed, spoiled if found.spoiled else "", reason and why_lost(reason)), theme.SMALL)
    column.gap(12)
