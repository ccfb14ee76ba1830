"""Whether a level can be lost with no rust on the machine and none to come, which feels like no loss at all."""

from math import inf

from betafite.solver.fight.simulator import TICK, Simulator
from components.level import Level, Machine
from components.position import Position
from components.tables import ACTS, BlightKind, Goal, full_crust
from ecs.world import World
from systems.spawning import wave_at

HARDEST_BLOW = ACTS["smash"].power
MOST_POSITIONS = 50_000


def can_be_lost_with_no_rust(level: Level) -> bool:
    """A wave that is due at the hour can do no harm, so until then it does not count as rust to come.

    Where the waves don't settle it, every line of play is tried. A level too large for that is a `ValueError`.
    """
    machine = level.machine
    if machine is None or machine.goal is Goal.CLEAR:
        return False
    if machine.hour is None:
        return not machine.waves[-1]
    last_wave = max((tick for tick in range(machine.hour) if wave_at(machine, tick)), default=0)
    # With more vents than the automata can stand on, a wave always leaves rust on the machine.
    spare_vent = len(machine.vents) > len(machine.automata)
    latest = machine.hour - bool(spare_vent and wave_at(machine, machine.hour))
    crust = sum(map(full_crust, wave_at(machine, last_wave)[: len(machine.vents)]))
    if spare_vent and crust > _most_harm(machine, latest - last_wave):
        return False
    return any(not each.blight and each.tick >= last_wave for each in _losses(machine, World(level).snapshot(), latest))


def _most_harm(machine: Machine, ticks: int) -> float:
    """A bound on the crust that can be taken off in so many ticks."""
    kinds = {each.kind for each in machine.blight}.union(*machine.waves)
    aided = machine.grinders or BlightKind.BLISTER in kinds or any(each.fittings for each in machine.automata)
    return inf if aided and ticks else HARDEST_BLOW * len(machine.automata) * ticks


def _losses(machine: Machine, start: Position, latest: int) -> list[Position]:
    """Every loss up to a tick, except where there is too much rust to destroy by then."""
    simulator = Simulator(machine)
    with simulator.world:
        positions = [simulator.without_plate(start)]
        seen = set(positions)
        for position in positions:
            if len(seen) > MOST_POSITIONS:
                raise ValueError("too large to search: let a wave come in the last tick, with more vents than automata")
            crust, ticks = sum(each.crust for each in position.blight), latest - position.tick
            if not position.ended and ticks and crust <= _most_harm(machine, ticks):
                orders = [order for each in position.automata for order in simulator.orders(position, each.id)]
                onward = {simulator.play(position, move)[0] for move in (*orders, TICK)} - seen
                seen |= onward
                positions += onward
    return [each for each in positions if each.ended and not each.won]
