"""The crew, each automaton with its fittings, and the tray."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from betafite.app.night.page import card_rows
from betafite.app.night.pictures import show_member
from betafite.generator.machines import Member
from betafite.text import _, label
from betafite.text.abilities import about_fitting, about_traits
from components.tables import MOST_FITTINGS, Fitting, PieceKind
from render.rect import Rect
from render.ui import Column, Control, Ui, theme
from render.ui.widgets import card, model_picture, tile
from systems.units import fitted

PORTRAIT, SLOT = 74, 25


class Refitting(NamedTuple):
    """What a page adds where fittings can be moved."""

    held: tuple[int, Fitting] | None
    take: Callable[[int, Fitting], object]
    give: Callable[[int], object]


def names_of(crew: Sequence[Member]) -> list[str]:
    """Two of one kind are numbered."""
    kinds, seen, names = [member.kind for member in crew], Counter[str](), []
    for kind in kinds:
        seen[kind] += 1
        numbered = _("{name} {number}", name=label(kind), number=seen[kind])
        names.append(numbered if kinds.count(kind) > 1 else label(kind))
    return names


def crew_tiles(
    column: Column, crew: Sequence[Member], before: Sequence[Member] | None = None, refit: Refitting | None = None
) -> None:
    """Whatever `before` lacks is marked as new."""
    before = crew if before is None else before
    fillers = [
        partial(_member, index, name, member, before[index] if index < len(before) else None, refit)
        for index, (name, member) in enumerate(zip(names_of(crew), crew, strict=True))
    ]
    card_rows(column, "crew", fillers, least=160, widest=200, pad=5)


def tray_row(column: Column, tray: Mapping[PieceKind, int], before: Mapping[PieceKind, int] | None = None) -> None:
    ui, before = column.ui, tray if before is None else before
    cells = column.grid(len(tray), ui.px(36) + ui.em(28), max(ui.px(40), ui.em(24)), ui.px(4))
    for (kind, count), rect in zip(tray.items(), cells, strict=True):
        new = count != before.get(kind)
        ui.explain(
            ("tray", kind), rect, _("{name}: {count} in the tray of every Vigil.", name=label(kind), count=count)
        )
        card(ui, rect, theme.GLOW if new else theme.EDGE, theme.WELL)
        face, rest = rect.inset(ui.px(3)).cut_left(ui.px(34))
        model_picture(ui, kind, *face.centre, face.width)
        figure = f"+{count - before.get(kind, 0)}" if new else str(count)
        ui.text(figure, rest, theme.STRONG, theme.GLOW if new else theme.TEXT, "centre")


def _member(
    index: int, name: str, member: Member, was: Member | None, refit: Refitting | None, column: Column, rect: Rect
) -> None:
    ui, key = column.ui, ("member", index)
    held = refit.held if refit else None
    if refit and held and held[0] != index:
        tip = _("Moves the {fitting} to {name}.", fitting=held[1], name=name)
        tile(ui, key, rect, ui.add(Control(key, rect, partial(refit.give, index), tip)), on=True)
    else:
        ui.explain(
            key, rect, _("{name}: {effect}", name=name, effect=about_traits(fitted(member.kind, member.fittings)))
        )
        card(ui, rect, theme.EDGE if was == member else theme.GLOW)
    row = column.row(max(ui.px(PORTRAIT), ui.em(SLOT + 26)))
    face, rest = row.cut_left(ui.px(PORTRAIT - 2))
    show_member(ui, member, *face.centre, ui.px(PORTRAIT))
    upper, lower = Rect.around(*rest.centre, rest.width, ui.em(SLOT + 26)).cut_top(ui.em(26))
    ui.text(name, upper, theme.STRONG, theme.TEXT if was else theme.GLOW)
    slots = lower.cut_left(MOST_FITTINGS * ui.em(SLOT + 3))[0].columns(MOST_FITTINGS, ui.px(3))
    for slot in slots[len(member.fittings) :]:
        ui.fill(slot, theme.WELL, ui.px(5))
        ui.outline(slot, theme.IRON, ui.px(5))
    for slot, fitting in zip(slots, member.fittings, strict=False):
        _fitting(ui, slot, index, fitting, not (was and fitting in was.fittings), refit)


def _fitting(ui: Ui, slot: Rect, index: int, fitting: Fitting, new: bool, refit: Refitting | None) -> None:
    """While one is held, those of the other automata let a click through to their bearers."""
    key, held = ("fitting", index, fitting), refit.held if refit else None
    tip = _("{name}: {effect}", name=label(fitting), effect=about_fitting(fitting))
    take = partial(refit.take, index, fitting) if refit else None
    lit = (not held or held[0] == index) and ui.add(Control(key, slot, take, tip))
    colour = tile(ui, key, slot, lit and bool(take), brass=held == (index, fitting))
    ui.icon(fitting, *slot.centre, min(slot.size) * 0.76, theme.GLOW if new else colour)
    if new:
        ui.outline(slot, theme.GLOW, ui.px(5), 2)
