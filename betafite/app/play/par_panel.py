"""The pars of a level in play, beside what has been used so far."""

from betafite.app.hud.tray_and_budgets import par_table
from betafite.app.play.controller import PlayController
from betafite.text import _
from components.position import Position
from plates.position_report import measures
from render.ui import Column, theme


def par_panel(column: Column, play: PlayController, position: Position) -> None:
    par_table(column, play.mode, play.pars, measures(play.level, position), play.medals)
    if play.session.helped:
        column.text(_("Helped, so no medals. A restart clears this."), theme.TextStyle(14), theme.COOL)
