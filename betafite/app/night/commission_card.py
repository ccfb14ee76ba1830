"""One commission: its machine, its rust, its picture, how hard it is and what it pays."""

from collections.abc import Callable

from betafite.app.hud.descriptions import goal
from betafite.app.hud.prints import show_target
from betafite.app.hud.tick_strip import last_tick
from betafite.app.night.page import NOTE, to_foot
from betafite.app.night.pictures import KIND_ICONS, REWIND_ICON, show_machine, show_reward
from betafite.night.cards import BRUTES
from betafite.night.records import Card, Reward, RewardKind
from betafite.night.words import about_kind, about_reward, grade_name, kind_name, reward_name
from betafite.text import _, label, level_words, ngettext
from betafite.text.abilities import about_traits
from components.level import Level
from components.tables import BLIGHT
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Button, Column, theme
from render.ui.widgets import button_row, card, model_picture

MACHINE_HEIGHT = 172
GRADE_COLOURS = (theme.GLOW, theme.BRASS_LIGHT, theme.RUST)


def commission_card(
    index: int,
    offered: Card,
    level: Level | None,
    look: Callable[[], object],
    take: Callable[[], object],
    column: Column,
    rect: Rect,
) -> None:
    """`level` is the card's, with the crew as it stands. Without it, the machine's place is left empty for now."""
    ui = column.ui
    card(ui, rect)
    _heading(column, index, offered)
    _machine(column, index, offered, level)
    column.text(level_words(offered.level.title), theme.STRONG)
    ticks = last_tick(offered.level)
    by_dawn = ngettext("Print the picture in {count} tick", "Print the picture in {count} ticks", ticks)
    column.text(by_dawn if offered.level.plate else goal(offered.level), NOTE, theme.MUTED)
    column.gap(3)
    for kind, cell in zip(offered.rust, column.grid(len(offered.rust), ui.px(36), ui.px(36), 0), strict=True):
        tip = _("{name}: {effect}", name=label(kind), effect=about_traits(BLIGHT[kind]))
        ui.explain(("rust", index, kind), cell, tip)
        model_picture(ui, kind, *cell.centre, cell.height)
    column.gap(3)
    if not offered.rewards:
        brutes = _("A few brutes, thick with crust. They call for heavy blows.")
        swarm = _("A swarm with little crust. It calls for beams and cheap blows.")
        column.text(brutes if BRUTES[0] in offered.rust else swarm, theme.SMALL)
        column.gap(6)
    column.caption(_("Pays one of") if offered.rewards else _("Pays"))
    for number, reward in enumerate(offered.rewards):
        _reward(column, (index, number), reward)
    if not offered.rewards:
        column.text(_("Dawn. This hour must be won."), theme.SMALL)
    column.gap(6)
    closer = _("Shows the machine at full size, with every tick to come")
    row = button_row(
        ui, to_foot(column, rect, ui.em(34)), [Button("", look, "plan", closer, wordless=True, key=("look", index))]
    )
    Button(_("Take it"), take, "play", about_kind(offered.kind), on=True, key=("card", index)).place(ui, row)


def _heading(column: Column, index: int, offered: Card) -> None:
    ui, colour = column.ui, GRADE_COLOURS[offered.grade - 1]
    row = column.row(ui.em(26))
    cogs, rest = row.cut_right(ui.em(17) * len(GRADE_COLOURS))
    icon, name = rest.cut_left(ui.em(27))
    ui.explain(("kind", index), rest, about_kind(offered.kind))
    ui.icon(KIND_ICONS[offered.kind], icon.x + ui.em(10), icon.centre[1], ui.em(20), theme.BRASS_LIGHT)
    words = Column(ui, name.x, name.y, max(1, name.width))
    words.text(kind_name(offered.kind), theme.TextStyle(19, bold=True), theme.BRASS_LIGHT)
    column.y = words.y + ui.px(6)
    ui.explain(("grade", index), cogs, _("{grade}. A harder card pays better.", grade=grade_name(offered.grade)))
    for number, slot in enumerate(cogs.columns(len(GRADE_COLOURS))):
        if number < offered.grade:
            ui.icon("cog", *slot.centre, ui.em(15), colour)
        else:
            ui.outline(Rect.around(*slot.centre, ui.em(11), ui.em(11)), theme.EDGE, ui.em(11))


def _machine(column: Column, index: int, offered: Card, level: Level | None) -> None:
    ui = column.ui
    view = column.row(ui.px(MACHINE_HEIGHT), ui.px(5)).whole()
    ui.fill(view, theme.WELL)
    if level:
        show_machine(ui, level, view)
    ui.outline(view, theme.EDGE)
    grade, pad = grade_name(offered.grade), ui.px(5)
    tag = view.cut_top(ui.line_height(theme.TINY) + pad)[0].cut_right(ui.width_of(grade, theme.TINY) + 3 * pad)[0]
    ui.fill(tag, theme.faded(theme.NIGHT, 0.88))
    ui.text(grade, tag, theme.TINY, GRADE_COLOURS[offered.grade - 1], "centre")
    if plate := offered.level.plate:
        height = ui.px(76)
        sheet = view.inset(pad).cut_bottom(height)[0].cut_left(round(height * ASPECT))[0]
        ui.explain(
            ("picture", index), sheet, _("The picture to print: {title}.", title=level_words(offered.level.title))
        )
        ui.fill(sheet.inset(-ui.px(2)), theme.NIGHT)
        show_target(ui, plate, *sheet.centre, height)


def _reward(column: Column, key: tuple[int, int], reward: Reward) -> None:
    ui = column.ui
    row = column.row(max(ui.px(28), ui.line_height(theme.SMALL)))
    ui.explain(("pays", *key), row, " ".join(about_reward(reward)))
    face, name = row.cut_left(ui.px(36))
    show_reward(ui, reward, face.x + ui.px(14), face.centre[1], ui.px(28))
    if reward.rewinds and reward.kind is not RewardKind.REWIND:
        extra, name = name.cut_right(ui.em(40))
        ui.icon(REWIND_ICON, extra.right - ui.em(8), extra.centre[1], ui.em(15), theme.COOL)
        ui.text(f"+{reward.rewinds}", extra, theme.SMALL_BOLD, theme.COOL)
    ui.text(
        _("Recruit: {name}", name=reward_name(reward)) if reward.recruit else reward_name(reward), name, theme.SMALL
    )
