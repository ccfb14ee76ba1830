"""A bot with one plan for every fight: stand on the gate, and plug the bridges that lead to ring 1.

Each automaton has a post, which moves as the gate and the bridges do, and it steps only toward that. A narrow beam
chooses when to step, and every blow, wind and crank. It never slews.
"""

from collections.abc import Sequence
from itertools import permutations, product

from betafite.generator.bots import given_boards
from betafite.generator.machines import ALL_SECTORS
from betafite.solver.effort import Effort
from betafite.solver.fight.beam import Beam, BeamSettings
from betafite.solver.fight.evaluation import Weights
from betafite.solver.fight.fixed_lays import fixed_lays
from betafite.solver.fight.plate_states import PlateState, no_plate
from betafite.solver.fight.simulator import Simulator
from components.commands import Command, Slew, Step
from components.level import Level, Machine
from components.machine import Place
from components.position import Position
from ecs.world import World
from systems.geometry import angle, next_line_up

PLUG_RINGS = (2, 1)
"""A bridge is plugged at its outer end or its inner one."""
PLATE_WORK = 20_000
STYLES = (BeamSettings(3, 2), BeamSettings(3, 2, Weights(outer_ring=0, far_from_gate=0)))


def gate_bot_wins(level: Level) -> bool:
    """The answer is the same every time. In Vigil the bot is told what to lay, and may put a lay off."""
    assert level.machine
    start = World(level).snapshot()
    plate = _plate_work(level, start)
    beams = [Beam(_Posted(level.machine, ring), start, Effort(), lambda *_: True) for ring in PLUG_RINGS]
    return any(beam.run([plate], style) for style, beam in product(STYLES, beams))


def posts(machine: Machine, position: Position, plug_ring: int) -> dict[int, Place]:
    """Each automaton's post, so that they walk least in all. One is the gate, and any that are spare flank it."""
    gate = next_line_up(machine.rings[0], position.tick)[1][0]
    bridges = sorted(next_line_up(machine.rings[1], position.tick)[1], key=lambda sector: angle(sector, gate))
    inner = sorted((Place(1, sector) for sector in ALL_SECTORS), key=lambda place: angle(place.sector, gate))
    places = list(dict.fromkeys([inner[0], *(Place(plug_ring, sector) for sector in bridges), *inner]))

    def walk(order: Sequence[Place]) -> int:
        return sum(_distance(each.at, post) for each, post in zip(position.automata, order, strict=True))

    best = min(permutations(places[: len(position.automata)]), key=walk)
    return {each.id: post for each, post in zip(position.automata, best, strict=True)}


class _Posted(Simulator):
    """Offers a search only the orders that keep to the plan."""

    def __init__(self, machine: Machine, plug_ring: int) -> None:
        super().__init__(machine)
        self._plug_ring = plug_ring
        self._posts: dict[tuple[int, tuple[Place, ...]], dict[int, Place]] = {}

    def orders(self, position: Position, unit: int) -> list[Command]:
        key = position.tick, tuple(each.at for each in position.automata)
        if key not in self._posts:
            self._posts[key] = posts(self.machine, position, self._plug_ring)
        post, orders = self._posts[key][unit], super().orders(position, unit)
        left: dict[Command, int] = {
            order: _distance(Place(*order.to), post) for order in orders if isinstance(order, Step)
        }
        now = next(_distance(each.at, post) for each in position.automata if each.id == unit)
        nearest = min([now - 1, *left.values()])
        return [order for order in orders if not isinstance(order, Slew) and left.get(order, nearest) == nearest]


def _distance(one: Place, other: Place) -> int:
    return angle(one.sector, other.sector) + 2 * abs(one.ring - other.ring)


def _plate_work(level: Level, start: Position) -> PlateState:
    if level.plate is None:
        return no_plate()
    return fixed_lays(level.plate, start, given_boards(level, Effort(PLATE_WORK)))
