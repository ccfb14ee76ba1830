"""One reward of a draft. A fitting is shown on the automaton that is pointed at, with all that it would change."""

from collections.abc import Callable, Hashable
from functools import partial

from betafite.app.night.changes import changes
from betafite.app.night.crew import names_of
from betafite.app.night.page import NOTE, to_foot
from betafite.app.night.pictures import show_member, show_reward
from betafite.night.night import Night
from betafite.night.records import Reward
from betafite.night.words import about_reward, reward_name
from betafite.text import _
from render.rect import Rect
from render.ui import Button, Column, Control, theme
from render.ui.widgets import card, tile

PICTURE = 184
Pick = tuple[int, int | None]
"""Which offer, and for a fitting which automaton."""


def pick_under(key: Hashable, night: Night) -> Pick | None:
    """What the control with this id offers. A fitting's own card stands for its first bearer."""
    match key:
        case ("offer" | "reward", int(index)):
            reward = night.choices[index]
            return index, next(iter(night.bearers(reward))) if isinstance(reward, Reward) and reward.fitting else None
        case ("reward", int(index), int(member)):
            return index, member
    return None


def offer_card(
    night: Night, index: int, reward: Reward, pointed: Pick | None, take: Callable[[int | None], object],
    column: Column, rect: Rect,
) -> None:  # fmt: skip
    ui, lit = column.ui, bool(pointed and pointed[0] == index)
    ui.add(Control(("offer", index), rect))
    card(ui, rect, theme.BRASS_LIGHT if lit else theme.BRASS_DARK)
    column.text(reward_name(reward), theme.HEADING, theme.BRASS_LIGHT, "centre")
    view = column.row(ui.px(PICTURE + 12), ui.px(8))
    ui.fill(view, theme.WELL, ui.px(5), to=theme.mixed(theme.WELL, theme.BRASS_DARK, 0.22))
    column.text(" ".join(about_reward(reward)), theme.SMALL, align="centre")
    column.gap(8)
    if not reward.fitting:
        show_reward(ui, reward, *view.centre, ui.px(PICTURE if reward.recruit else PICTURE - 30))
        take_it = Button(_("Take it"), partial(take, None), "check", on=True, key=("reward", index))
        take_it.place(ui, to_foot(column, rect, ui.em(34)))
        return
    after = {member: night.after(reward, member).crew[member] for member in night.bearers(reward)}
    shown = pointed[1] if pointed and lit and pointed[1] is not None else next(iter(after))
    part, body = view.cut_left(view.width * 0.42)
    show_reward(ui, reward, part.centre[0] + ui.px(6), part.centre[1], min(ui.px(84), part.width * 0.8))
    show_member(ui, after[shown], *body.centre, min(ui.px(PICTURE), body.width))
    differences = {member: changes(night.crew[member], fitted) for member, fitted in after.items()}
    column.caption(names_of(night.crew)[shown])
    # There is room for the longest table, so that the buttons stay where they are as the pointer goes along them.
    rows = [column.row(ui.line_height(NOTE)) for _row in range(max(map(len, differences.values())))]
    for row, (name, figures) in zip(rows, differences[shown], strict=False):
        right, left = row.cut_right(ui.width_of(figures, theme.SMALL_BOLD) + ui.px(6))
        ui.text(name, left, NOTE, theme.MUTED)
        ui.text(figures, right, theme.SMALL_BOLD, theme.GLOW, "right")
    column.gap(8)
    _bearers(column, rect, night, index, reward, take)


def _bearers(
    column: Column, rect: Rect, night: Night, index: int, reward: Reward, take: Callable[[int | None], object]
) -> None:
    ui, bearers, names = column.ui, night.bearers(reward), names_of(night.crew)
    words, row = to_foot(column, rect, ui.line_height(NOTE) + ui.px(54)).cut_top(ui.line_height(NOTE) + ui.px(2))
    ui.text(_("Give it to"), words, NOTE, theme.MUTED)
    for member, cell in zip(bearers, row.columns(len(bearers), ui.px(4)), strict=True):
        key, tip = (
            ("reward", index, member),
            _("Gives the {fitting} to {name}.", fitting=reward.fitting, name=names[member]),
        )
        tile(ui, key, cell, ui.add(Control(key, cell, partial(take, member), tip)), on=True)
        show_member(ui, night.crew[member], *cell.centre, min(cell.size) - ui.px(6))
