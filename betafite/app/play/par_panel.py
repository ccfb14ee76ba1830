"""The pars of a level in play, beside what has been used so far."""

from functools import partial

from betafite.app.hud.descriptions import sentences
from betafite.app.hud.measures import measure_label, measure_shown
from betafite.app.hud.medal_scale import Mark, track
from betafite.app.hud.medals import SILVER, Metal, metal_of
from betafite.app.play.controller import PlayController
from betafite.text import _, number
from components.position import Position
from components.tables import Mode
from plates.medal_scales import Scale, scales
from plates.position_report import measures
from render.ui import Column, theme

BADGES = {Metal.GOLD: ("star", theme.BRASS_LIGHT), Metal.SILVER: ("cog", SILVER), None: ("minus", theme.FAINT)}


def par_panel(column: Column, play: PlayController, position: Position) -> None:
    if play.pars:
        column.caption(_("So far / par"))
    used = measures(play.level, position)
    for name, scale in scales(play.level, play.pars).items():
        _measure(column, play.level.mode, scale, used[name], metal_of(play.record, name))
    if play.session.helped:
        column.text(_("Helped, so no medals. A restart clears this."), theme.TextStyle(14), theme.COOL)


def _measure(column: Column, mode: Mode, scale: Scale, used: float, metal: Metal | None) -> None:
    ui, shown, title = column.ui, partial(measure_shown, mode, scale.measure), measure_label(mode, scale.measure)
    rect, under = column.row(ui.line_height(theme.SMALL)), column.row(ui.px(9))
    standing = _("{name}: {now} so far, par {par}.", name=title, now=shown(used), par=shown(scale.par))
    proven = [_("No win can beat that.")] if scale.proven else []
    ui.explain(("par", scale.measure), rect.union(under), sentences(standing, *proven, _to_earn(mode, scale, metal)))
    icon, colour = BADGES[metal]
    ui.icon(icon, rect.x + ui.em(7), rect.centre[1], ui.em(14), colour)
    figures = f"{number(shown(used))} / {number(shown(scale.par))}"
    right, left = rect.cut_left(ui.em(20))[1].cut_right(ui.width_of(figures, theme.SMALL_BOLD) + ui.px(4))
    if scale.proven:
        seal, left = left.cut_right(ui.em(14))
        ui.icon("lock", *seal.centre, ui.em(12), theme.MUTED)
    ui.text(title, left, theme.SMALL, theme.MUTED)
    ui.text(figures, right, theme.SMALL_BOLD, align="right")
    track(ui, under.cut_left(ui.em(20))[1], scale, [Mark("", used)])


def _to_earn(mode: Mode, scale: Scale, metal: Metal | None) -> str:
    if metal:
        return _("You have the gold.") if metal is Metal.GOLD else _("You have the silver. Match the par for gold.")
    if scale.silver is None:
        return _("Match the par for gold.")
    return _("Silver at {value}, and gold at the par.", value=measure_shown(mode, scale.measure, scale.silver))
