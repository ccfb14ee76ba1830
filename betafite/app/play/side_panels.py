"""Fills the panels at the sides of a level in play, which differ with the mode."""

from betafite.app.hud.budgets import budgets
from betafite.app.hud.layout import ScreenLayout, side_panel
from betafite.app.hud.roster import ROOMY_ROSTER, name_of, roster, rust_legend
from betafite.app.hud.tick_summary import summary_block
from betafite.app.hud.tray import tray
from betafite.app.pad.wording import said
from betafite.app.play import pencil_panel
from betafite.app.play.act_buttons import act_list
from betafite.app.play.controller import PlayController
from betafite.app.play.darkroom_panel import darkroom_panel
from betafite.app.play.machine_view import MachineView
from betafite.app.play.par_panel import par_panel
from betafite.app.play.pencil import Pencil
from betafite.text import N_, _
from components.grid import can_turn
from components.tables import LAY_COST, Fitting
from render.ui import Column, Ui, theme
from render.ui.widgets import Button

NOTE = theme.TextStyle(14)
NEEDS = N_("Tick {tick} needs {cost} winding on ring 1"), N_("Tick {tick} needs {cost} winding: ring 1, or tongs")
NO_PAYER = N_("Nobody is running on ring 1 to pay for a lay"), N_("Nobody on ring 1, or with tongs, can pay")
"""Each by whether any automaton has tongs."""


def side_panels(ui: Ui, layout: ScreenLayout, play: PlayController) -> None:
    """Where large text leaves no room under Vigil's plate, its tray and budgets join the roster."""
    has_right = bool(layout.right.width and layout.right.height)
    pencil = play.pencil_in_hand
    with side_panel(ui, "sketches" if pencil else "left", layout.left) as column:
        if ui.cramped:
            play.advice.build_contents(column)
        if pencil:
            _pencil_panel(column, play, pencil, with_plate=not has_right)
        elif play.machine:
            _machine_panel(column, play, play.machine, with_plate=not has_right)
        else:
            column.caption(_("Tray"))
            _tray(column, play, compact=False)
    if has_right:
        with side_panel(ui, "right", layout.right) as column:
            if play.darkroom:
                darkroom_panel(column, play)
            else:
                _vigil_panel(column, play, compact=True)
                column.y -= ui.px(8)


def _machine_panel(column: Column, play: PlayController, view: MachineView, with_plate: bool) -> None:
    position, selected = play.sender.position, view.input.automaton
    roster(column, position.automata, play.forecast, view.input.selected, view.input.select)
    column.gap(8)
    if selected:
        act_list(column, view.input, selected, position)
        column.gap(8)
    if with_plate and play.plate:
        column.caption(_("Plate"))
        _vigil_panel(column, play, compact=False)
    summary_block(column, play.level, play.forecast)
    par_panel(column, play, position)
    if not selected or len(position.automata) <= ROOMY_ROSTER:
        column.gap(8)
        rust_legend(column, view.machine)


def _pencil_panel(column: Column, play: PlayController, pencil: Pencil, with_plate: bool) -> None:
    assert play.level.plate
    pencil_panel.tick_chooser(column, pencil, play.app.key_for)
    if with_plate:
        _vigil_panel(column, play, compact=False)
    pencil_panel.sketched_result(column, pencil, play.level.plate)
    pencil_panel.sketch_lists(column, pencil)


def _vigil_panel(column: Column, play: PlayController, compact: bool) -> None:
    assert play.machine and play.plate and play.pencil and play.level.plate
    position, payer = play.plate.position, play.machine.input.payer
    has_tongs = any(Fitting.TONGS in each.fittings for each in position.automata)
    _tray(column, play, compact=True)
    if play.level.plate.open and (tick := play.pencil.previewed):
        column.text(_("Tick {tick}, with no shade after this tick", tick=tick), NOTE, theme.COOL)
    elif (tick := play.pencil.shown_tick) is not None:
        cost = LAY_COST * sum(each.lays for each in play.pencil.projection.pending_at(tick))
        needs = _(NEEDS[has_tongs], tick=tick, cost=cost)
        column.text(needs if cost else _("No lay is sketched for tick {tick}", tick=tick), NOTE, theme.COOL)
    elif payer.can_pay_for_lay:
        name = name_of(payer, position.automata)
        column.text(_("{name} pays {cost} winding for each lay", name=name, cost=LAY_COST), NOTE, theme.BRASS_LIGHT)
    elif not position.ended:
        column.text(_(NO_PAYER[has_tongs]), NOTE, theme.DANGER)
    budgets(column, play.level.plate, position, compact)


def _tray(column: Column, play: PlayController, compact: bool) -> None:
    """A compact tray has no room for the Turn button, and a second click on the piece in hand turns it."""
    assert play.plate and play.level.plate
    ui, held = column.ui, play.plate.input
    tray(column, play.level.plate, play.plate.position, held.kind, held.take, compact)
    if can_turn(held.kind) and not compact:
        tip = said(ui.buttons, N_("Turns the piece in hand ({key}, or the right button)"), key=play.app.key_for("turn"))
        Button(_("Turn"), held.turn, "clockwise", tip, repeats=True, key="turn").place(ui, column.row(ui.em(32)))
