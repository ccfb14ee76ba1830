"""The strip of the ticks ahead: the gate, each wave, the cap, and the hour or the night's end."""

from betafite.text.english import counted, way_round
from components.level import Level, Machine
from components.plate import BudgetUsed
from components.position import Position
from components.tables import TICK_MS
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Ui
from render.ui.controls import Control
from render.ui.widgets import likeness
from systems.clockwork import turns_at
from systems.geometry import next_line_up
from systems.spawning import wave_at
from systems.timing import steps_of_night

MOST_SHOWN = 3
MOST_NAMED = 6
LABEL = theme.Type(13)


def last_tick(level: Level) -> int:
    assert level.machine
    return steps_of_night(BudgetUsed(), level.plate.budget, TICK_MS) if level.plate else level.machine.hour or 0


def hovered_tick(ui: Ui) -> int | None:
    match ui.focus or ui.hovered:
        case ("tick", int(tick)):
            return tick
    return None


def timeline(ui: Ui, rect: Rect, level: Level, position: Position) -> None:
    machine, end, gap = level.machine, last_tick(level), ui.px(3)
    assert machine
    cap, rect = rect.cut_right(ui.em(60))
    count = len(position.blight)
    ui.explain("cap", cap, f"{count} rust on the machine. While there are {machine.cap}, no more come out of the vents")
    _stacked(ui, cap, "Rust cap", f"{count} / {machine.cap}", theme.RUST)
    finish, rect = rect.cut_right(ui.em(70))
    name, left = "Dawn" if level.plate else "The hour", end - position.tick
    ui.explain(
        "end", finish, f"{'The night ends' if level.plate else 'You win'} at tick {end}, in {counted(left, 'tick')}"
    )
    _stacked(ui, finish, name, f"in {left}" if left else "now", theme.BRASS_LIGHT)
    width = ui.em(62)
    for index in range(min(int(rect.width // (width + gap)), end - position.tick + 1)):
        slot = Rect(rect.x + index * (width + gap), rect.y - gap, width, rect.height + 2 * gap)
        _tick_card(ui, slot, machine, position.tick + index, index == 0, position.tick + index == end)


def _stacked(ui: Ui, rect: Rect, name: str, value: str, colour: theme.Colour) -> None:
    upper, lower = rect.cut_top(rect.height * 0.45)
    ui.text(name, upper, LABEL, theme.MUTED, "centre")
    ui.text(value, lower, theme.STRONG, colour, "centre")


def _tick_card(ui: Ui, rect: Rect, machine: Machine, tick: int, now: bool, last: bool) -> None:
    when, (gate,) = next_line_up(machine.rings[0], tick)
    wave = () if now else wave_at(machine, tick)
    facts = [f"the gate is open at {gate}" if when == tick else f"the gate is shut, and next opens at {gate}"]
    if wave:
        facts.append(f"{', '.join(wave[:MOST_NAMED])} due at the vents")
    if not now:
        facts += [f"ring {ring} turns {way_round(by)}" for ring, by in turns_at(machine, tick)]
    ending = "you win" if machine.hour else "the night ends, and the picture must be done"
    tip = f"Tick {tick}: {ending if last else '; '.join(facts)}. The board shows its open bridges"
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
        ui.text("now", lower, theme.SMALL, theme.BRASS_LIGHT, "centre")
    shown = wave if len(wave) <= MOST_SHOWN else wave[: MOST_SHOWN - 1]
    slots = lower.columns(min(len(wave), MOST_SHOWN)) if wave else []
    for kind, slot in zip(shown, slots, strict=False):
        likeness(ui, kind, *slot.centre, min(ui.em(30), slot.width * 1.35))
    if len(wave) > MOST_SHOWN:
        ui.text(f"+{len(wave) - len(shown)}", slots[-1].inset(-ui.px(4), 0), theme.TINY, theme.RUST, "centre")
