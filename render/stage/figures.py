"""The machine at one instant of its motion: a position, with some events played part of the way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from components.events import (
    Acted,
    Arrived,
    Bit,
    Chipped,
    Climbed,
    Ended,
    Event,
    Laid,
    Stepped,
    Thrown,
    Ticked,
    Turned,
    WindingChanged,
)
from components.machine import Place
from components.position import Automaton, Position
from components.tables import AutomatonKind, BlightKind, Outcome, full_crust
from render.gl.mesh import Colour
from render.stage.cues import eased, there_and_back
from render.stage.dial import along, shorter_way, spot
from render.stage.shapes.materials import ALARM, EMBER, GOLD, GREEN, WHITE


@dataclass(slots=True)
class Figure:
    id: int
    kind: AutomatonKind | BlightKind
    ring: float
    sector: float
    strength: int
    """Its winding or crust."""
    slump: float = 0
    lift: float = 0
    size: float = 1
    flash: float = 0
    swing: float = 0
    """How far through its act it is."""
    lunge: float = 0
    """How far it has turned and leant towards `quarry`."""
    quarry: tuple[float, float] = (0, 0)


@dataclass(slots=True)
class Burst:
    at: tuple[float, float]
    ink: Colour
    progress: float
    flakes: bool = False
    size: float = 1


@dataclass(slots=True)
class Instant:
    tick: int
    figures: dict[int, Figure]
    ticking: float = 0
    """How far the bridges have swung towards the next tick."""
    turning: dict[int, float] = field(default_factory=dict)
    """The sectors by which each ring in motion has turned."""
    bursts: list[Burst] = field(default_factory=list)


def instant_of(position: Position, played: Iterable[tuple[Event, float]] = ()) -> Instant:
    figures = {}
    for unit in position.units:
        strength = unit.winding if isinstance(unit, Automaton) else unit.crust
        figures[unit.id] = Figure(unit.id, unit.kind, *unit.at, strength, slump=0 if strength else 1)
    instant = Instant(position.tick, figures)
    for event, progress in played:
        if isinstance(event, Arrived):
            figures[event.unit] = Figure(event.unit, event.kind, *event.at, full_crust(event.kind))
        if figure := figures.get(getattr(event, "unit", 0)):
            _move_figure(instant, figure, event, progress)
        else:
            _move_machine(instant, event, progress)
    return instant


def _move_machine(instant: Instant, event: Event, progress: float) -> None:
    match event:
        case Ticked(tick):
            instant.tick, instant.ticking = (tick, 0) if progress == 1 else (tick - 1, eased(progress))
        case Turned(ring, by):
            turned = shorter_way(by) * eased(progress)
            if progress < 1:
                instant.turning[ring] = turned
            for figure in instant.figures.values():
                if round(figure.ring) == ring:
                    figure.sector += turned
        case Ended():
            _burst(instant, verdict_burst(event, progress))


def verdict_burst(ended: Ended, progress: float) -> Burst:
    return Burst((0, 0), GOLD if ended.outcome is Outcome.WON else ALARM, progress, size=8)


def _move_figure(instant: Instant, figure: Figure, event: Event, progress: float) -> None:
    here, pulse = spot(figure.ring, figure.sector), there_and_back(progress)
    match event:
        case Stepped(_, path) | Climbed(_, path) | Thrown(_, path):
            figure.ring, figure.sector = along(path, eased(progress))
            figure.lift = _hop(event, path, progress)
        case Acted(_, _, target) | Bit(_, target, _):
            figure.swing = progress % 1
            if quarry := instant.figures.get(target or 0):
                figure.lunge, figure.quarry = min(1, 1.3 * pulse), spot(quarry.ring, quarry.sector)
        case WindingChanged(_, before, after):
            figure.strength = after
            figure.slump = _slump(before, after, progress)
            figure.flash = 0.25 * pulse if after > before else 0
            _burst(instant, Burst(here, GOLD if after > before else WHITE, progress, flakes=after < before, size=0.8))
        case Chipped(_, before, after):
            figure.strength, figure.flash = after or before, (1 - progress) ** 3
            figure.size = 1 + 0.2 * (1 - progress) ** 2 if after else 1 - eased(min(1, 1.6 * progress))
            _burst(instant, Burst(here, EMBER, progress, flakes=True, size=1.3))
            if not figure.size:
                del instant.figures[figure.id]
        case Arrived():
            figure.size = max(0.01, eased(progress) + 0.3 * pulse)
            _burst(instant, Burst(here, EMBER, progress))
        case Laid():
            _burst(instant, Burst(here, GREEN, progress))


def _slump(before: int, after: int, progress: float) -> float:
    """An automaton sinks as it seizes, and rises as it wakes."""
    if after == 0:
        return eased(progress)
    return 1 - eased(progress) if before == 0 else 0


def _burst(instant: Instant, burst: Burst) -> None:
    if burst.progress < 1:
        instant.bursts.append(burst)


def _hop(event: Event, path: Sequence[Place], progress: float) -> float:
    if isinstance(event, Thrown):
        return 0.6 * there_and_back(progress)
    return 0.14 * there_and_back(eased(progress) * (len(path) - 1) % 1) if isinstance(event, Stepped) else 0
