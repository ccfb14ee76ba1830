"""What the rust would do if no more orders were given, found by ending ticks on a scratch world."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from betafite.solver.nudges.trace import TracedMove, trace
from betafite.solver.rust_names import rust_fields
from betafite.text import N_, _
from components.commands import Tick
from components.events import Arrived, Barged, Bit, Budded, Climbed
from components.level import Machine
from components.position import Automaton, Position
from components.tables import NUMERALS
from ecs.world import World
from systems.geometry import topology

TICKS_AHEAD = 6
GATE, SEIZURE, BITE, CROSSING, ARRIVAL = range(5)
"""The kinds of threat, worst first."""

PASSES = N_("Left alone, the {rust} passes the gate at {gate} as tick {tick} ends.")
CROSSES_AND_PASSES = N_(
    "Left alone, the {rust} comes in by the bridge at {bridge}, and passes the gate at {gate} as tick {tick} ends."
)
SEIZES = N_("Left alone, the {rust} bites the {unit}, which seizes as tick {tick} ends.")
BITES = N_("Left alone, the {rust} bites the {unit} as tick {tick} ends.")
CROSSES = N_("Left alone, the {rust} reaches ring {ring} by the bridge at {bridge} as tick {tick} ends.")
SEEPS = N_("Left alone, the {rust} reaches ring {ring}, needing no bridge, as tick {tick} ends.")
BARGES = N_("Left alone, the {rust} bites the {unit} and barges into its place as tick {tick} ends.")
MIND = N_("Mind {letter}, the {rust} at {place}.")


class Threat(NamedTuple):
    kind: int
    tick: int
    rust: int
    victim: int | None
    sentences: tuple[str, ...]


def main_threat(world: World, position: Position, rust: int | None, automaton: int | None) -> Threat | None:
    """A loss in this tick; or else the worst from this rust, or to this automaton at once; or else the worst."""

    def rank(threat: Threat) -> tuple[bool, bool, bool, int, int]:
        now = threat.tick == position.tick
        to_automaton = now and automaton is not None and threat.victim == automaton
        return not (now and threat.kind == GATE), threat.rust != rust, not to_automaton, threat.kind, threat.tick

    assert world.level.machine
    ticks = trace(world, position, [Tick()] * TICKS_AHEAD)
    return min(_threats(world.level.machine, position, ticks), key=rank, default=None)


def _threats(machine: Machine, position: Position, ticks: Sequence[TracedMove]) -> Iterator[Threat]:
    where = {rust.id: _(MIND, **rust_fields(position, rust.id)) for rust in position.blight}
    bridges: dict[int, str] = {}
    for move in ticks:
        tick, kinds = move.before.tick, {unit.id: unit.kind for unit in move.before.units}
        for climb in move.all(Climbed):
            rust, last = climb.unit, climb.path[-1]
            crossed = [to for start, to in pairwise(climb.path) if start.ring > to.ring > 0]
            if crossed and crossed[-1].sector in topology(machine, tick).bridges[crossed[-1].ring]:
                bridges[rust] = NUMERALS[crossed[-1].sector - 1]
            elif crossed:
                bridges.pop(rust, None)
            facts = {"rust": kinds[rust], "tick": tick, "bridge": bridges.get(rust)}
            if last.ring == 0:
                text = _(CROSSES_AND_PASSES if rust in bridges else PASSES, gate=NUMERALS[last.sector - 1], **facts)
                yield Threat(GATE, tick, rust, None, (where[rust], text))
            elif crossed:
                text = _(CROSSES if rust in bridges else SEEPS, ring=last.ring, **facts)
                yield Threat(CROSSING, tick, rust, None, (where[rust], text))
        for bite in move.all(Bit):
            victim = move.after.unit(bite.target)
            seizes = isinstance(victim, Automaton) and not victim.winding
            barges = any(each.unit == bite.unit for each in move.all(Barged))
            text = _(
                SEIZES if seizes else BARGES if barges else BITES,
                rust=kinds[bite.unit],
                unit=kinds[bite.target],
                tick=tick,
            )
            yield Threat(SEIZURE if seizes else BITE, tick, bite.unit, bite.target, (where[bite.unit], text))
        for new in move.all(Arrived):
            facts = {"rust": new.kind, "vent": NUMERALS[new.at.sector - 1], "tick": tick + 1}
            if isinstance(new, Budded):
                where[new.unit] = _(
                    "At tick {tick}, a {nest} buds a {rust} at {place}.", nest=kinds[new.nest], place=new.at, **facts
                )
            else:
                where[new.unit] = _("At tick {tick}, a {rust} is due at the vent at {vent}.", **facts)
            yield Threat(ARRIVAL, tick, new.unit, None, (where[new.unit],))
