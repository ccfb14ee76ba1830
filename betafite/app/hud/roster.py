"""The roster: each automaton with its winding now and after the tick, and the kinds of rust that it faces."""

from collections.abc import Callable
from functools import partial

from betafite.app.hud.unit_tips import of_automaton
from betafite.text import N_, _, label
from betafite.text.abilities import about_fitting, about_traits
from components.level import Machine
from components.position import Automaton
from components.tables import BLIGHT, FULL_WINDING, GRINDER_HARM, BlightKind, full_crust
from components.traits import Buds, Drain, Stride, among, maybe_among
from ecs.forecast import Forecast
from render.rect import Rect
from render.ui import Action, Column, Control, Ui, theme
from render.ui.widgets import model_picture, tile

NOTE = theme.TextStyle(12)
SHRINKS_TO = 0.8
"""The share of its width that a note may be shrunk to, to fit beside a name."""
ORDERS_LEFT = ((N_("step"), N_("step, act"), N_("step, 2 acts")), (N_("done"), N_("act"), N_("2 acts")))
"""By whether an automaton has stepped, and then by how many acts it has left."""
FITTING_SIZE = 18
ROOMY_ROSTER = 3
"""With more automata than this, the selected one's acts take the place of the rust's legend."""


def name_of(automaton: Automaton, automata: tuple[Automaton, ...]) -> str:
    """Two of one kind are numbered."""
    twins = [each.id for each in automata if each.kind is automaton.kind]
    name = label(automaton.kind)
    return _("{name} {number}", name=name, number=twins.index(automaton.id) + 1) if len(twins) > 1 else name


def roster(
    column: Column,
    automata: tuple[Automaton, ...],
    forecast: Forecast,
    selected: int | None = None,
    select: Callable[[int], object] | None = None,
) -> None:
    ui = column.ui
    column.caption(_("Automata"))
    widest_name = max((ui.width_of(name_of(each, automata), theme.STRONG) for each in automata), default=0)
    # In a language with long words, the orders that are left need a line of their own.
    needed = widest_name + ui.width_of(_(ORDERS_LEFT[0][1]), NOTE) * SHRINKS_TO
    own_line = ui.em(13) if needed > column.width - ui.px(64) else 0
    for automaton, later in zip(automata, forecast.after.automata, strict=True):
        extra = own_line + (ui.em(FITTING_SIZE) if automaton.fittings else 0)
        rect, key = column.row(ui.em(36) + ui.px(12) + extra, ui.px(4)), ("automaton", automaton.id)
        action = partial(select, automaton.id) if select else None
        lit = ui.add(Control(key, rect, action, of_automaton(automaton, forecast)))
        tile(ui, key, rect, lit, on=automaton.id == selected)
        face, rest = rect.inset(ui.px(3)).cut_left(ui.px(46))
        model_picture(ui, automaton.kind, *face.centre, face.width, seized=not automaton.winding)
        upper, lower = rest.inset(ui.px(4), ui.px(2)).cut_top(ui.em(20))
        (under, gauge), name = lower.cut_top(extra), name_of(automaton, automata)
        ui.text(name, upper, theme.STRONG, theme.TEXT if automaton.winding else theme.MUTED)
        beside = upper.cut_left(ui.width_of(name, theme.STRONG) + ui.px(4))[1]
        left = _(ORDERS_LEFT[automaton.stepped][automaton.acts_left]) if automaton.winding else _("seized")
        note, parts = under.cut_top(own_line)
        ui.text(left, note if own_line else beside, NOTE, theme.MUTED, "right")
        _fittings(ui, parts, automaton, action)
        _gauge(ui, gauge, automaton.winding, later.winding)


def rust_legend(column: Column, machine: Machine) -> None:
    ui = column.ui
    present = {blight.kind for blight in machine.blight}.union(*machine.waves)
    present |= {BlightKind(buds.kind) for kind in present if (buds := maybe_among(BLIGHT[kind], Buds))}
    if present:
        column.caption(_("Rust"))
    for kind in filter(present.__contains__, BlightKind):
        row, rect = BLIGHT[kind], column.row(ui.em(36), ui.px(3))
        ui.explain(kind, rect, about_traits(row))
        face, rest = rect.cut_left(ui.px(36))
        model_picture(ui, kind, *face.centre, face.width)
        name, facts = rest.inset(ui.px(2), 0).cut_top(rest.height / 2)
        ui.text(label(kind), name, theme.SMALL_BOLD, theme.RUST)
        crust, bite, climb = full_crust(kind), among(row, Drain).winding, among(row, Stride).cells
        figures = _("crust {crust}, bite {bite}, climb {climb}", crust=crust, bite=bite, climb=climb)
        ui.text(figures, facts, theme.TextStyle(13), theme.MUTED)
    if machine.grinders:
        column.gap(3)
        column.text(_("A grinder takes {harm} from whatever is on it.", harm=GRINDER_HARM), NOTE, theme.MUTED)


def _fittings(ui: Ui, rect: Rect, automaton: Automaton, select: Action | None) -> None:
    for index, fitting in enumerate(automaton.fittings):
        slot, key = rect._replace(x=rect.x + index * rect.height * 1.3, width=rect.height), (fitting, automaton.id)
        tip = _("{name}: {effect}", name=label(fitting), effect=about_fitting(fitting))
        lit = ui.add(Control(key, slot, select, tip))
        ui.icon(fitting, *slot.centre, slot.height * 0.9, theme.WHITE if lit else theme.BRASS_LIGHT)
        ui.focus_ring(key, slot)


def _gauge(ui: Ui, rect: Rect, now: int, later: int) -> None:
    """Winding, as pips. A pip that the tick will take is crossed out, and one that it will give has a plus."""
    pips, figure = rect.cut_left(rect.width - ui.em(34))
    ui.text(str(now) if now == later else f"{now}→{later}", figure, theme.TINY, theme.SPRING_GOLD, "right")
    for index, slot in enumerate(pips.inset(0, max(0, rect.height - ui.em(12)) / 2).columns(FULL_WINDING, ui.px(3))):
        if index < now:
            ui.fill(slot, theme.SPRING_GOLD, ui.px(2), to=theme.mixed(theme.SPRING_GOLD, theme.RUST, 0.5))
        else:
            ui.fill(slot, theme.WELL, ui.px(2))
            ui.outline(slot, theme.EDGE, ui.px(2))
        if later <= index < now:
            ui.icon("cross", *slot.centre, slot.height * 1.1, theme.DANGER_DARK)
        elif now <= index < later:
            ui.icon("plus", *slot.centre, slot.height, theme.SPRING_GOLD)
