"""What a fight's moves lead to, worked out by the real systems and cached.

The plate is left out. All that it asks of the machine is winding for its lays, which is a `Payment` here.
On open glass it also throws beams, for which stand-in crystals are laid, and is told where the shade fell.
"""

import esper
from msgspec import structs

from betafite.solver.fight.plate_states import Beams, Sectors
from components.commands import Command, Lay, Lift, Tick
from components.data import Data
from components.events import Shaded
from components.level import LARGEST_NUMBER, Machine, new_level
from components.machine import Clock, MedalCounts, Place, Unit
from components.plate import Budget, BudgetUsed, OpenGlass, Piece, Tray
from components.position import Blight, Position
from components.tables import WEDGES, PieceKind
from components.traits import Components, Crust, among, maybe_among
from ecs.world import World
from systems.lookup import put, the
from systems.plate_orders import place_piece

TICK, LIFT, NO_COUNTS, NOTHING_USED = Tick(), Lift("a1"), MedalCounts(), BudgetUsed()
MOST_CACHED = 100_000
TICKS_AHEAD = 7
STAND_INS = {sector: Piece(PieceKind.CRYSTAL, (cell,)) for cell, sector in enumerate(WEDGES)}


class Payment(Data):
    """An automaton pays for a lay. Which piece is laid is settled when the tick ends."""

    unit: int


Move = Command | Payment


class Simulator:
    """Use it inside `with simulator.world`. Its positions have their measures at zero, so all the ways to one meet."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        # Where the picture decides, the hour never comes.
        endless = structs.replace(machine, hour=machine.hour or LARGEST_NUMBER, proof=())
        self.world = World(new_level(machine=endless))
        with self.world:
            put(Tray(((PieceKind.CRYSTAL, 1),)))
            put(Budget(ms=0, dose=0, lays=LARGEST_NUMBER))
        self._current = self.world.snapshot()
        self._empty = structs.replace(self._current, automata=(), blight=())
        self._orders: dict[tuple[Position, int], list[Command]] = {}
        self._results: dict[tuple[Position, Move], tuple[Position, MedalCounts]] = {}
        self._ticks: dict[tuple[Position, Beams], tuple[Position, MedalCounts, Sectors]] = {}
        self._threats: dict[tuple[Blight, int], int] = {}
        self._climbs: dict[tuple[Components, int], Components] = {}

    def without_plate(self, position: Position) -> Position:
        others = tuple(each for each in position.others if maybe_among(each, Piece) is None)
        self._go_to(structs.replace(position, others=others))
        return self._snapshot()

    def orders(self, position: Position, unit: int) -> list[Command]:
        if (found := self._orders.get((position, unit))) is None:
            self._go_to(position)
            found = self._orders[position, unit] = self.world.legal_orders(unit)
        return found

    def play(self, position: Position, move: Move) -> tuple[Position, MedalCounts]:
        """Where a move leads, and what it adds to the measures."""
        if (found := self._results.get((position, move))) is None:
            if len(self._results) > MOST_CACHED:
                self._results, self._orders, self._ticks = {}, {}, {}
            self._go_to(position)
            for command in (Lay(PieceKind.CRYSTAL, ("a1",), move.unit), LIFT) if isinstance(move, Payment) else (move,):
                self.world.apply(command)
            counts = the(MedalCounts)
            found = self._results[position, move] = self._snapshot(), counts
        return found

    def end_tick(self, position: Position, beams: Beams) -> tuple[Position, MedalCounts, Sectors]:
        """As `play` for a tick, and with the sectors that rust shaded in it."""
        if (found := self._ticks.get((position, beams))) is None:
            self._go_to(position)
            if beams is not None:
                put(OpenGlass())
            stand_ins = [place_piece(STAND_INS[sector]) for sector in beams or ()]
            shade = sum([1 << event.sector for event in self.world.apply(TICK) if type(event) is Shaded])
            for entity in stand_ins:
                esper.delete_entity(entity, immediate=True)
            counts = the(MedalCounts)
            found = self._ticks[position, beams] = self._snapshot(), counts, shade
        return found

    def ticks_to_gate(self, blight: Blight, tick: int) -> int:
        """The ticks after this one that a blight needs to pass the gate if nothing hinders it, up to a limit."""
        if (blight, tick) not in self._threats:
            # Blight that differs only in id shares its cached climbs. Crust matters only to a grinder.
            crust = Crust(blight.crust if self.machine.grinders else 1)
            alike: dict[type, object] = {Unit: Unit(0, blight.kind), Crust: crust}
            alone = tuple([alike.get(type(each), each) for each in blight.components])
            self._threats[blight, tick] = TICKS_AHEAD
            for when in range(tick, min(tick + TICKS_AHEAD, self.machine.hour or tick + TICKS_AHEAD)):
                alone = self._climbed(alone, when) if among(alone, Place).ring else alone
                if not alone:
                    break
                if not among(alone, Place).ring:
                    self._threats[blight, tick] = when - tick
                    break
        return self._threats[blight, tick]

    def _climbed(self, blight: Components, tick: int) -> Components:
        """The blight after a tick alone on the machine. It has no components if it is gone."""
        if (blight, tick) not in self._climbs:
            self.world.restore(structs.replace(self._empty, others=(*self._empty.others, blight)))
            put(Clock(tick))
            self.world.apply(TICK)
            left = (each.components for each in self._snapshot().blight if each.id == 0)
            self._climbs[blight, tick] = next(left, ())
        return self._climbs[blight, tick]

    def _go_to(self, position: Position) -> None:
        if position != self._current:
            self.world.restore(position)
            self._current = position

    def _snapshot(self) -> Position:
        put(NO_COUNTS)
        put(NOTHING_USED)
        self._current = self.world.snapshot()
        return self._current
