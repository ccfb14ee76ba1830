"""One tick in the strip: its number, the gate's sector, and its wave with the vents."""

from typing import NamedTuple

from betafite.app.hud.descriptions import sentences
from betafite.text import N_, _, ngettext, with_commas
from components.level import Machine
from components.tables import NUMERALS, BlightKind, Goal
from render.rect import Rect
from render.ui import Ui, theme
from render.ui.widgets import model_picture
from systems.clockwork import turns_at
from systems.geometry import next_line_up

MOST_SHOWN = 4
LEAST_WIDTH, ARRIVAL_WIDTH = 37, 22
NUMERAL = theme.TextStyle(11, bold=True)
TURNS = {True: N_("Ring {ring} turns clockwise."), False: N_("Ring {ring} turns anticlockwise.")}


class TickNote(NamedTuple):
    """What the pencil has to say of a tick."""

    icon: str
    colour: theme.Colour
    text: str


class TickCard(NamedTuple):
    machine: Machine
    tick: int
    now: int
    is_last: bool
    wave: tuple[tuple[BlightKind, int | None], ...]
    """Each arrival, with the sector of its vent unless it is past."""
    buds: int
    """How many nests bud as it begins."""
    note: TickNote | None

    def width(self, ui: Ui) -> int:
        return ui.em(max(LEAST_WIDTH, ARRIVAL_WIDTH * min(len(self._arrivals()), MOST_SHOWN)))

    def tip(self) -> str:
        machine, tick = self.machine, self.tick
        when, (gate,) = next_line_up(machine.rings[0], tick)
        if self.is_last and machine.goal is Goal.CLEAR:
            facts = [_("Tick {tick} is the hour: you lose, unless all rust is gone by then.", tick=tick)]
        elif self.is_last and machine.hour:
            facts = [_("Tick {tick}: you win.", tick=tick)]
        elif self.is_last:
            facts = [_("Tick {tick} is dawn: the picture must be done before it begins.", tick=tick)]
        elif when == tick:
            facts = [_("Tick {tick}: the gate is open at {sector}.", tick=tick, sector=NUMERALS[gate - 1])]
        else:
            shut = _("Tick {tick}: the gate is shut, and next opens at {sector}.", tick=tick, sector=NUMERALS[gate - 1])
            facts = [shut]
        if due := [_("{kind} at {vent}", kind=kind, vent=NUMERALS[vent - 1]) for kind, vent in self.wave if vent]:
            facts.append(_("Due, if the vents are free: {arrivals}.", arrivals=with_commas(due)))
        if self.buds:
            facts.append(
                ngettext("{count} nest buds, if it has room.", "{count} nests bud, if they have room.", self.buds)
            )
        if self.note:
            facts.append(self.note.text)
        elif tick > self.now and not self.is_last:
            facts += [_(TURNS[by > 0], ring=ring) for ring, by in turns_at(machine, tick)]
        return sentences(*facts)

    def draw(self, ui: Ui, rect: Rect, lit: bool, chosen: bool, undone: bool) -> None:
        """A past tick has no frame, and one that redo can reach has its icon."""
        now, past, radius = self.tick == self.now, self.tick < self.now, ui.px(4)
        ui.fill(rect, theme.IRON if now or lit else theme.PANEL if past else theme.WELL, radius)
        if chosen or not past:
            edge = theme.COOL if chosen else theme.BRASS if now or self.is_last else theme.EDGE
            ui.outline(rect, edge, radius, 2 if chosen or now else 1)
        head, body = rect.inset(0, ui.px(1)).cut_top(ui.em(14))
        ink = theme.BRASS_LIGHT if now else theme.FAINT if past else theme.TEXT
        ui.text(str(self.tick), head.inset(ui.px(4), 0), theme.TINY, ink)
        if self.note or undone:
            icon, colour = self.note[:2] if self.note else ("redo", theme.BRASS)
            ui.icon(icon, head.right - ui.em(9), head.centre[1] + ui.px(1), ui.em(13), colour)
        if self.is_last:
            is_deadline = self.machine.goal is Goal.CLEAR
            icon = "warning" if is_deadline else "flag" if self.machine.hour else "moon"
            ui.icon(icon, *body.centre, ui.em(20), theme.DANGER if is_deadline else theme.BRASS_LIGHT)
            return
        gate, lower = body.cut_top(ui.em(12))
        self._draw_gate(ui, gate, past)
        if now:
            ui.text(_("now"), lower, theme.TINY, theme.BRASS_LIGHT, "centre")
        elif self.wave or self.buds:
            self._draw_wave(ui, lower)

    def _draw_gate(self, ui: Ui, rect: Rect, past: bool) -> None:
        when, (sector,) = next_line_up(self.machine.rings[0], self.tick)
        colour = theme.COOL if when == self.tick and not past else theme.FAINT
        icon, words = rect.cut_left(ui.px(2))[1].cut_left(ui.em(11))
        ui.icon("gate" if when == self.tick else "shut", *icon.centre, ui.em(10), colour)
        ui.text(NUMERALS[sector - 1], words, NUMERAL, colour)

    def _arrivals(self) -> list[tuple[BlightKind, str]]:
        """Each picture, with what stands under it: a vent's sector, or for the nests how many buds they add."""
        buds = [(BlightKind.NEST, f"+{self.buds}")] if self.buds else []
        return buds + [(kind, NUMERALS[vent - 1] if vent else "") for kind, vent in self.wave]

    def _draw_wave(self, ui: Ui, rect: Rect) -> None:
        wave = self._arrivals()
        shown = wave if len(wave) <= MOST_SHOWN else wave[: MOST_SHOWN - 1]
        slots = rect.columns(min(len(wave), MOST_SHOWN))
        for (kind, vent), slot in zip(shown, slots, strict=False):
            foot, picture = slot.cut_bottom(ui.em(11))
            model_picture(ui, kind, *picture.centre, ui.em(21), alpha=1 if vent else 0.4)
            if vent:
                ui.text(vent, foot, NUMERAL, theme.RUST, "centre")
        if len(wave) > MOST_SHOWN:
            ui.text(f"+{len(wave) - len(shown)}", slots[-1], theme.TINY, theme.RUST, "centre")
