"""The strip of every tick of the game, which scrolls, beside the count of rust and the ticks that are left."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from betafite.app.hud.descriptions import sentences
from betafite.app.hud.measures import ticks_of_night
from betafite.app.hud.tick_card import TickCard, TickNote
from betafite.app.pad.wording import said
from betafite.text import N_, _, ngettext
from components.events import Arrived, Budded
from components.level import Level, Machine
from components.position import Position
from components.tables import BlightKind, Goal
from ecs.forecast import Forecast
from render.rect import Rect
from render.ui import Button, Control, Ui, theme
from systems.spawning import arrivals_at, wave_at

TIGHTEST, WIDEST = 0.88, 1.5
"""How far the cards are squeezed or stretched, so that a whole game fills the strip without scrolling."""
COUNTER = theme.TextStyle(14, bold=True)
FIRST, NOW, FOLLOWED = (("strip", name) for name in ("first", "now", "followed"))
"""The keys under which the strip's scrolling is remembered."""


class StripLinks(NamedTuple):
    """What a game in play adds to the strip."""

    click: Callable[[int], object] | None = None
    forecast: Forecast | None = None
    furthest: int = -1
    """The last tick that redo can reach, or -1 if ticks can't be gone to."""
    chosen: int | None = None
    notes: Mapping[int, TickNote] = {}
    has_pencil: bool = False


def hovered_tick(ui: Ui) -> int | None:
    match ui.focus or ui.hovered:
        case ("tick", int(tick)):
            return tick
    return None


def last_tick(level: Level) -> int:
    """Dawn, or the hour."""
    assert level.machine
    return ticks_of_night(level.plate) if level.plate else level.machine.hour or 0


def timeline(ui: Ui, rect: Rect, level: Level, position: Position, links: StripLinks | None = None) -> None:
    machine, end, now, links = level.machine, last_tick(level), position.tick, links or StripLinks()
    assert machine

    @cache
    def card_of(tick: int) -> TickCard:
        wave = () if tick in (now, end) else _wave(machine, position, links.forecast, tick)
        buds = _buds(machine, position, links.forecast, tick) if now < tick < end else 0
        return TickCard(machine, tick, now, tick == end, wave, buds, links.notes.get(tick))

    @cache
    def width_of(tick: int) -> float:
        return card_of(tick).width(ui) + ui.px(2)

    rect, ticks = _counters(ui, rect, level, position).inset(0, -ui.px(6)), range(end + 1)
    if _how_many_fit(map(width_of, ticks), rect.width / TIGHTEST) < len(ticks):
        focused = hovered_tick(ui) if ui.focus else None
        rect, ticks = _scroll(ui, rect, width_of, end, now, links.chosen if focused is None else focused)
    x, stretch = rect.x, min(WIDEST, rect.width / sum(map(width_of, ticks)))
    for tick in ticks:
        _place(ui, Rect(x, rect.y, width_of(tick) * stretch - ui.px(2), rect.height), card_of(tick), links, end)
        x += width_of(tick) * stretch


def _wave(
    machine: Machine, position: Position, forecast: Forecast | None, tick: int
) -> tuple[tuple[BlightKind, int | None], ...]:
    """The forecast knows which vents the next tick finds taken, and whether the cap is reached."""
    if tick < position.tick:
        return tuple((kind, None) for kind in wave_at(machine, tick))
    if forecast and forecast.after.tick == tick:
        return tuple((event.kind, event.at.sector) for event in forecast.events if type(event) is Arrived)
    return arrivals_at(machine, forecast.after if forecast else position, tick)


def _buds(machine: Machine, position: Position, forecast: Forecast | None, tick: int) -> int:
    """After the next tick, every nest counts that is left, or that is due before then."""
    if tick % machine.spawn_every:
        return 0
    if forecast and forecast.after.tick == tick:
        return sum(isinstance(event, Budded) for event in forecast.events)
    known = forecast.after if forecast else position
    due = (kind for between in range(known.tick + 1, tick) for kind in wave_at(machine, between))
    return [*(each.kind for each in known.blight), *due].count(BlightKind.NEST)


def _place(ui: Ui, rect: Rect, card: TickCard, links: StripLinks, end: int) -> None:
    key, tick, undone = ("tick", card.tick), card.tick, card.now < card.tick <= links.furthest
    memory = ui.memory

    def nudge(by: int) -> None:
        memory.focus = "tick", min(max(0, tick + by), end)

    going = None
    if tick < card.now <= links.furthest:
        going = said(ui.buttons, N_("Click to go back to it. Redo leads forward again."))
    elif undone and links.chosen is None:
        going = said(ui.buttons, N_("Click to redo up to it."))
    elif links.has_pencil and card.now < tick < end and not card.note:
        going = said(ui.buttons, N_("Click to sketch on it."))
    click = partial(links.click, tick) if links.click else None
    lit = ui.add(Control(key, rect, click, sentences(card.tip(), going), nudge=nudge))
    card.draw(ui, rect, lit, tick == links.chosen, undone)
    ui.focus_ring(key, rect.inset(ui.px(2)))


def _how_many_fit(widths: Iterable[float], room: float) -> int:
    return max(1, sum(1 for _total in takewhile(lambda total: total <= room, accumulate(widths))))


def _scroll(
    ui: Ui, rect: Rect, width_of: Callable[[int], float], end: int, now: int, followed: int | None
) -> tuple[Rect, range]:
    """Places the scroll buttons. Returns the room between them, and the ticks to show in it."""
    offsets, (earlier, rest) = ui.memory.offsets, rect.cut_left(ui.em(22))
    later, room = rest.cut_right(ui.em(22))

    def first_to_show(last: int) -> int:
        return last + 1 - _how_many_fit(map(width_of, range(last, -1, -1)), room.width)

    scrolled = offsets[FIRST] if offsets.get(NOW) == now else now - 1
    if followed is not None and offsets.get(FOLLOWED) != followed:
        scrolled = min(max(scrolled, first_to_show(followed)), followed)
    scrolled = max(0, min(scrolled, first_to_show(end)))
    first = round(scrolled)
    offsets.update({FIRST: scrolled, NOW: now, FOLLOWED: -1 if followed is None else followed})
    ticks = range(first, first + _how_many_fit(map(width_of, range(first, end + 1)), room.width))

    def move(by: float) -> None:
        offsets[FIRST] += by

    ui.add(Control(("wheel", "strip"), rect, wheel=lambda clicks: move(-clicks)))
    page, stepper = max(1, len(ticks) - 1), partial(Button, "", wordless=True, repeats=True)
    stepper(partial(move, -page), "left", _("Earlier ticks"), enabled=first > 0, key="earlier").place(ui, earlier)
    stepper(partial(move, page), "right", _("Later ticks"), enabled=end not in ticks, key="later").place(ui, later)
    return room.cut_left(ui.px(2))[1], ticks


def _counters(ui: Ui, strip: Rect, level: Level, position: Position) -> Rect:
    """The ticks that are left and the rust's count, at the right end of the strip. Returns the rest of it."""
    assert level.machine
    end, rust, cap = last_tick(level), len(position.blight), level.machine.cap
    left = end - position.tick
    ending = _("Dawn comes at tick {tick}.", tick=end) if level.plate else _("You win at tick {tick}.", tick=end)
    countdown = _("Dawn in {ticks}", ticks=left) if level.plate else _("Hour in {ticks}", ticks=left)
    if level.machine.goal is Goal.CLEAR:
        ending = _("You lose at tick {tick}, unless all rust is gone.", tick=end)
        countdown = _("Deadline in {ticks}", ticks=left)
    count = _("Rust {rust} / {cap}", rust=rust, cap=cap)
    rect, rest = strip.cut_right(
        max(ui.em(78), *(ui.width_of(each, COUNTER) for each in (countdown, count))) + ui.px(6)
    )
    upper, lower = rect.cut_top(rect.height / 2)
    ui.explain("end", upper, sentences(ending, ngettext("{count} tick is left.", "{count} ticks are left.", left)))
    tip = _("Rust on the machine: {rust}. At {cap}, no more arrives", rust=rust, cap=cap)
    ui.explain("cap", lower, tip)
    ui.text(countdown, upper, COUNTER, theme.BRASS_LIGHT, "right")
    ui.text(count, lower, COUNTER, theme.RUST, "right")
    return rest
