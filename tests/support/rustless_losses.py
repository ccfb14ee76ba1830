"""Whether a level can be lost with no rust on the machine and none to come, which feels like no loss at all."""

from betafite.solver.fight.simulator import TICK, Simulator
from components.level import Level, Machine
from components.position import Position
from components.tables import ACTS, Goal, full_crust
from ecs.world import World
from systems.spawning import wave_at

HARDEST_BLOW = ACTS["smash"].power
MOST_POSITIONS = 50_000


def can_be_lost_with_no_rust(level: Level) -> bool:
    """Where the waves don't settle it, every line of play is tried. A level too large for that is a `ValueError`."""
    machine = level.machine
    if machine is None or machine.goal is Goal.CLEAR:
        return False
    if machine.hour is None:
        return not machine.waves[-1]
    last_wave = max((tick for tick in range(machine.hour + 1) if wave_at(machine, tick)), default=0)
    if _outlasts_the_hour(machine, last_wave, machine.hour - last_wave):
        return False
    return any(not each.blight and each.tick >= last_wave for each in _losses(machine, World(level).snapshot()))


def _outlasts_the_hour(machine: Machine, tick: int, ticks_left: int) -> bool:
    """Whether a wave brings more crust than the automata can take off, with more vents than they can stand on."""
    wave = wave_at(machine, tick)[: len(machine.vents)]
    only_blows = not machine.grinders and not any(each.fittings for each in machine.automata)
    if not wave or len(machine.vents) <= len(machine.automata) or (ticks_left and not only_blows):
        return False
    return sum(map(full_crust, wave)) > HARDEST_BLOW * len(machine.automata) * ticks_left


def _losses(machine: Machine, start: Position) -> list[Position]:
    simulator = Simulator(machine)
    with simulator.world:
        positions = [simulator.without_plate(start)]
        seen = set(positions)
        for position in positions:
            if len(seen) > MOST_POSITIONS:
                raise ValueError("too large to search: let a wave be due at the hour, with more vents than automata")
            if not position.ended:
                orders = [order for each in position.automata for order in simulator.orders(position, each.id)]
                onward = {simulator.play(position, move)[0] for move in (*orders, TICK)} - seen
                seen |= onward
                positions += onward
    return [each for each in positions if each.ended and not each.won]
