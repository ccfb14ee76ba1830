"""The strip of the ticks ahead: the gate, each wave, the cap, and the hour or the night's end."""

from betafite.app.hud.descriptions import sentences
from betafite.text import N_, _, ngettext, noun
from components.level import Level, Machine
from components.plate import BudgetUsed
from components.position import Position
from components.tables import TICK_MS
from render.rect import Rect
from render.ui import Control, Ui, theme
from render.ui.widgets import model_picture
from systems.clockwork import turns_at
from systems.geometry import next_line_up
from systems.spawning import wave_at
from systems.timing import steps_of_night

MOST_SHOWN = 3
MOST_NAMED = 6
TURNS = {True: N_("Ring {ring} turns clockwise."), False: N_("Ring {ring} turns anticlockwise.")}


def hovered_tick(ui: Ui) -> int | None:
    match ui.focus or ui.hovered:
        case ("tick", int(tick)):
            return tick
    return None


def timeline(ui: Ui, rect: Rect, level: Level, position: Position) -> None:
    machine, gap, count = level.machine, ui.px(3), len(position.blight)
    assert machine
    end = steps_of_night(BudgetUsed(), level.plate.budget, TICK_MS) if level.plate else machine.hour or 0
    tip = _("Rust on the machine: {rust}. At {cap}, no more comes out of the vents", rust=count, cap=machine.cap)
    rect = _counter(ui, rect, "cap", _("Rust cap"), f"{count} / {machine.cap}", theme.RUST, tip)
    left = end - position.tick
    ending = _("The night ends at tick {tick}.", tick=end) if level.plate else _("You win at tick {tick}.", tick=end)
    tip = sentences(ending, ngettext("{count} tick is left.", "{count} ticks are left.", left))
    name, countdown = _("Dawn") if level.plate else _("The hour"), _("in {ticks}", ticks=left) if left else _("now")
    rect = _counter(ui, rect, "end", name, countdown, theme.BRASS_LIGHT, tip)
    width = ui.em(62)
    for index in range(min(int(rect.width // (width + gap)), left + 1)):
        slot = Rect(rect.x + index * (width + gap), rect.y - gap, width, rect.height + 2 * gap)
        _tick_card(ui, slot, machine, position.tick + index, index == 0, index == left)


def _counter(ui: Ui, strip: Rect, key: str, name: str, value: str, colour: theme.Colour, tip: str) -> Rect:
    """A figure under its name, at the right end of the strip. Returns the rest of the strip."""
    rect, rest = strip.cut_right(max(ui.em(65), ui.width_of(name, theme.TextStyle(13)) + ui.px(8)))
    upper, lower = rect.cut_top(rect.height * 0.45)
    ui.explain(key, rect, tip)
    ui.text(name, upper, theme.TextStyle(13), theme.MUTED, "centre")
    ui.text(value, lower, theme.STRONG, colour, "centre")
    return rest


def _tick_card(ui: Ui, rect: Rect, machine: Machine, tick: int, now: bool, last: bool) -> None:
    when, (gate,) = next_line_up(machine.rings[0], tick)
    wave = () if now else wave_at(machine, tick)
    if last and machine.hour:
        facts = [_("Tick {tick}: you win.", tick=tick)]
    elif last:
        facts = [_("Tick {tick}: the night ends, and the picture must be done.", tick=tick)]
    elif when == tick:
        facts = [_("Tick {tick}: the gate is open at {sector}.", tick=tick, sector=gate)]
    else:
        facts = [_("Tick {tick}: the gate is shut, and next opens at {sector}.", tick=tick, sector=gate)]
    if wave and not last:
        facts.append(_("Due at the vents: {kinds}.", kinds=", ".join(map(noun, wave[:MOST_NAMED]))))
    for ring, by in () if now or last else turns_at(machine, tick):
        facts.append(_(TURNS[by > 0], ring=ring))
    tip = sentences(*facts, _("The board shows its open bridges."))
    lit = ui.add(Control(("tick", tick), rect, lambda: None, tip))
    ui.fill(rect, theme.IRON if now or lit else theme.WELL, ui.px(4))
    ui.outline(rect, theme.BRASS if now or last else theme.EDGE, ui.px(4))
    upper, lower = rect.inset(ui.px(5), ui.px(2)).cut_top(ui.em(19))
    ui.text(str(tick), upper, theme.TINY, theme.BRASS_LIGHT if now else theme.MUTED)
    if last:
        ui.icon("flag" if machine.hour else "moon", *lower.centre, ui.em(20), theme.BRASS_LIGHT)
        return
    colour = theme.COOL if when == tick else theme.FAINT
    ui.text(str(gate), upper, theme.TINY, colour, "right")
    icon_x = upper.right - ui.width_of(str(gate), theme.TINY) - ui.em(8)
    ui.icon("gate" if when == tick else "shut", icon_x, upper.centre[1], ui.em(13), colour)
    if now:
        ui.text(_("now"), lower, theme.SMALL, theme.BRASS_LIGHT, "centre")
    shown = wave if len(wave) <= MOST_SHOWN else wave[: MOST_SHOWN - 1]
    slots = lower.columns(min(len(wave), MOST_SHOWN)) if wave else []
    for kind, slot in zip(shown, slots, strict=False):
        model_picture(ui, kind, *slot.centre, min(ui.em(30), slot.width * 1.35))
    if len(wave) > MOST_SHOWN:
        ui.text(f"+{len(wave) - len(shown)}", slots[-1].inset(-ui.px(4), 0), theme.TINY, theme.RUST, "centre")
