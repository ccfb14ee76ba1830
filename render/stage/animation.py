"""The machine in one frame of its animation: a position, with some events played part of the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from components import events as e
from components.machine import Place
from components.position import Automaton, Blight, Position
from components.tables import BLIGHT, AutomatonKind, BlightKind, Fitting, Outcome, full_crust
from components.traits import Seeps
from render.gl.mesh import Colour
from render.stage.dial import along, shorter_way, spot
from render.stage.shapes.materials import ALARM, BEAM, BLAST, EMBER, GOLD, GREEN, SKY, WHITE
from render.stage.timing import eased, there_and_back


@dataclass(slots=True, unsafe_hash=True)
class AnimatedUnit:
    """Only `frame_of` changes one, so after that it can be the key of a cache."""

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
    """How far it has turned and leant towards `target_at`."""
    target_at: tuple[float, float] = (0, 0)
    fittings: tuple[Fitting, ...] = ()


@dataclass(slots=True)
class Burst:
    """A ripple on the floor, or flying flakes."""

    at: tuple[float, float]
    colour: Colour
    progress: float
    flakes: bool = False
    size: float = 1


@dataclass(slots=True)
class MachineFrame:
    tick: int
    units: dict[int, AnimatedUnit]
    tick_progress: float = 0
    """How far the bridges have swung towards the next tick."""
    turning: dict[int, float] = field(default_factory=dict)
    """The sectors by which each ring in motion has turned."""
    bursts: list[Burst] = field(default_factory=list)
    beams: dict[int, float] = field(default_factory=dict)
    """How brightly the beam down each of these sectors is flaring."""
    grinding: dict[Place, float] = field(default_factory=dict)
    """How far the rollers of each of these grinders have spun."""


def at_rest(unit: Automaton | Blight) -> AnimatedUnit:
    if isinstance(unit, Automaton):
        return AnimatedUnit(
            unit.id, unit.kind, *unit.at, unit.winding, 0 if unit.winding else 1, fittings=unit.fittings
        )
    return AnimatedUnit(unit.id, unit.kind, *unit.at, unit.crust)


def frame_of(position: Position, played: Iterable[tuple[e.Event, float]] = ()) -> MachineFrame:
    """`played` holds events with their progress from 0 to 1."""
    frame = MachineFrame(position.tick, {unit.id: at_rest(unit) for unit in position.units})
    for event, progress in played:
        if isinstance(event, e.Arrived):
            frame.units[event.unit] = AnimatedUnit(event.unit, event.kind, *event.at, full_crust(event.kind))
        if unit := frame.units.get(getattr(event, "unit", 0)):
            _move_unit(frame, unit, event, progress)
        _move_machine(frame, event, progress)
    frame.bursts = [burst for burst in frame.bursts if burst.progress < 1]
    return frame


def _move_machine(frame: MachineFrame, event: e.Event, progress: float) -> None:
    match event:
        case e.Ticked(tick):
            frame.tick, frame.tick_progress = (tick, 0) if progress == 1 else (tick - 1, eased(progress))
        case e.Turned(ring, by):
            turned = shorter_way(by) * eased(progress)
            if progress < 1:
                frame.turning[ring] = turned
            for unit in frame.units.values():
                if round(unit.ring) == ring:
                    unit.sector += turned
        case e.Beamed(_, sector, targets) if progress < 1:
            frame.beams[sector] = there_and_back(progress) * (1 if targets else 0.35)
            for burnt in filter(None, map(frame.units.get, targets)):
                frame.bursts.append(Burst(spot(burnt.ring, burnt.sector), BEAM, progress, flakes=True))
        case e.Ground(_, at) if progress < 1:
            frame.grinding[at] = eased(progress)
            frame.bursts.append(Burst(spot(*at), WHITE, progress, flakes=True, size=1.1))
        case e.Burst(_, at, _):
            frame.bursts += [Burst(spot(*at), BLAST, progress, flakes, size=2.3) for flakes in (False, True)]
        case e.Ended():
            frame.bursts.append(ending_burst(event, progress))


def ending_burst(ended: e.Ended, progress: float) -> Burst:
    return Burst((0, 0), GOLD if ended.outcome is Outcome.WON else ALARM, progress, size=8)


def _move_unit(frame: MachineFrame, unit: AnimatedUnit, event: e.Event, progress: float) -> None:
    here, pulse = spot(unit.ring, unit.sector), there_and_back(progress)
    match event:
        case e.Stepped(_, path) | e.Climbed(_, path) | e.Thrown(_, path):
            unit.ring, unit.sector = along(path, eased(progress))
            if isinstance(event, e.Thrown):
                unit.lift = 0.6 * pulse
            elif isinstance(event, e.Stepped):
                unit.lift = 0.14 * there_and_back(eased(progress) * (len(path) - 1) % 1)
            elif Seeps() in BLIGHT[unit.kind] and path[-1].ring < path[0].ring:
                # It draws itself into a drop to cross a gap, and spreads where it lands.
                unit.size = 1 - 0.55 * there_and_back(unit.ring % 1)
                frame.bursts.append(Burst(spot(*path[-1]), ALARM, progress, size=0.8))
        case e.Barged(_, target, path):
            (unit.ring, unit.sector), victim = along(path, eased(progress)), frame.units[target]
            (victim.ring, victim.sector), victim.lift = along(path[::-1], eased(progress)), 0.9 * pulse
        case e.Pricked():
            unit.flash, unit.size = 0.4 * pulse, 1 + 0.12 * pulse
            frame.bursts.append(Burst(here, SKY, progress, flakes=True, size=1.2))
        case e.Ground():
            unit.lift = -0.12 * pulse
        case e.Acted(_, _, target) | e.Bit(_, target, _):
            unit.swing = progress % 1
            if other := frame.units.get(target or 0):
                unit.lunge, unit.target_at = min(1, 1.3 * pulse), spot(other.ring, other.sector)
        case e.WindingChanged(_, before, after):
            unit.strength = after
            was_seized, seized = before == 0, after == 0
            unit.slump = was_seized + (seized - was_seized) * eased(progress)
            unit.flash, colour = (0.25 * pulse, GOLD) if after > before else (0, WHITE)
            frame.bursts.append(Burst(here, colour, progress, flakes=after < before, size=0.8))
        case e.Chipped(_, before, after) if before == after:
            unit.size = 1 - 0.15 * pulse
            frame.bursts += [Burst(here, WHITE, progress, flakes, size=0.7) for flakes in (False, True)]
        case e.Chipped(_, before, after):
            unit.strength, unit.flash = after or before, (1 - progress) ** 3
            unit.size = 1 + 0.2 * (1 - progress) ** 2 if after else 1 - eased(min(1, 1.6 * progress))
            frame.bursts.append(Burst(here, EMBER, progress, flakes=True, size=1.3))
            if not unit.size:
                del frame.units[unit.id]
        case e.Budded(_, _, at, nest):
            parent, share = frame.units[nest], eased(progress)
            unit.ring = at.ring + (parent.ring - at.ring) * (1 - share)
            unit.sector = at.sector + shorter_way(parent.sector - at.sector) * (1 - share)
            unit.size, unit.lift, parent.size = 0.3 + 0.7 * share, 0.7 * pulse, 1 + 0.2 * pulse
        case e.Arrived():
            unit.size = max(0.01, eased(progress) + 0.3 * pulse)
            frame.bursts.append(Burst(here, EMBER, progress))
        case e.Laid():
            frame.bursts.append(Burst(here, GREEN, progress))
