"""The panels at the sides of a level in play."""

from betafite.app.hud.layout import ScreenLayout, side_panel
from betafite.app.hud.medals import show_print
from betafite.app.hud.roster import name_of, roster, rust_legend
from betafite.app.hud.tray import budgets, par_table
from betafite.app.play.controller import PlayController
from betafite.app.play.darkroom import Darkroom
from betafite.app.play.machine_view import MachineView
from components.grid import can_turn
from components.position import Automaton, Position
from components.tables import LAY_COST
from ecs.forecast import Forecast
from plates.report import measures
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import Button

ROOMY_ROSTER = 3
NOTE = theme.Type(14)
PICTURE_HEIGHT = 170


def side_panels(ui: Ui, layout: ScreenLayout, controller: PlayController, forecast: Forecast) -> None:
    """Where large text leaves no room under Vigil's plate, its tray and budgets join the roster."""
    has_right = bool(layout.right.width and layout.right.height)
    with side_panel(ui, "left", layout.left) as column:
        if ui.cramped:
            controller.coach.build_words(column)
        if controller.machine:
            _machine_panel(column, controller, controller.machine, forecast, with_plate=not has_right)
        else:
            column.caption("Tray")
            _tray(column, controller, compact=False)
    if has_right:
        with side_panel(ui, "right", layout.right) as column:
            if controller.darkroom:
                _darkroom_panel(column, controller, controller.darkroom)
            else:
                _vigil_panel(column, controller, compact=True)
                column.y -= ui.px(8)


def _machine_panel(
    column: Column, controller: PlayController, view: MachineView, forecast: Forecast, with_plate: bool
) -> None:
    level, position, hand = controller.play.level, controller.play.position, view.hand
    assert level.machine
    roster(column, position.automata, forecast, hand.selected, hand.select)
    column.gap(8)
    if hand.automaton:
        view.build_acts(column)
        column.gap(8)
    if with_plate and level.plate:
        column.caption("Plate")
        _vigil_panel(column, controller, compact=False)
    _pars(column, controller, position)
    if not hand.automaton or len(position.automata) <= ROOMY_ROSTER:
        column.gap(8)
        rust_legend(column, level.machine)


def _darkroom_panel(column: Column, controller: PlayController, darkroom: Darkroom) -> None:
    ui, level = column.ui, controller.play.level
    assert level.plate
    position = darkroom.revision.ending if darkroom.revision else darkroom.clock.position
    darkroom.build_revision(column)
    column.caption("Budgets")
    budgets(column, level.plate, position)
    column.gap(10)
    _pars(column, controller, position)
    if not darkroom.revision:
        column.gap(12)
        column.caption("The picture")
        show_print(ui, level, *column.row(ui.px(PICTURE_HEIGHT + 12)).centre, ui.px(PICTURE_HEIGHT), developed=True)


def _vigil_panel(column: Column, controller: PlayController, compact: bool) -> None:
    assert controller.plate and controller.play.level.plate
    _tray(column, controller, compact=True)
    position = controller.play.position
    paying = position.unit(controller.plate.hand.paying)
    if isinstance(paying, Automaton) and paying.can_pay_for_lay:
        column.text(
            f"{name_of(paying, position.automata)} pays {LAY_COST} winding for each lay", NOTE, theme.BRASS_LIGHT
        )
    else:
        column.text("Nobody is running on ring 1 to pay for a lay", NOTE, theme.DANGER)
    budgets(column, controller.play.level.plate, controller.play.position, compact)


def _tray(column: Column, controller: PlayController, compact: bool) -> None:
    """A compact tray has no room for the button, and a second click on the piece in hand turns it."""
    assert controller.plate
    controller.plate.build_tray(column, compact)
    if can_turn(controller.plate.hand.kind) and not compact:
        tip = f"Turns the piece in hand ({controller.app.key_for('turn')}, or the right button)"
        Button("Turn", controller.plate.hand.turn, "clockwise", tip, repeats=True).place(
            column.ui, column.row(column.ui.em(32))
        )


def _pars(column: Column, controller: PlayController, position: Position) -> None:
    par_table(column, controller.pars, measures(controller.play.level, position), controller.medals)
    if controller.play.session.helped:
        column.text("Helped, so no medals. A restart clears this.", NOTE, theme.COOL)
