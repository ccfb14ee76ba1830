"""The hand over the machine: which automaton is selected, and what a click on a cell means."""

from betafite.app.play.player import Player
from components.commands import ACT_COMMANDS, Act, Command, Slew, Step
from components.machine import Place
from components.position import Automaton, Blight
from components.traits import Acts, among
from systems.acts import ACT_RULES
from systems.geometry import shifted
from systems.unit_orders import SLEWS


class MachineInput:
    def __init__(self, play: Player) -> None:
        self._play = play
        self.selected: int | None = None
        self.armed: str | None = None
        """The act that a click on a target will use. With none, a target that suits several offers the choice."""
        self.offering: Place | None = None
        self.cursor = play.position.automata[0].at

    @property
    def automaton(self) -> Automaton | None:
        return next((each for each in self._play.position.automata if each.id == self.selected), None)

    @property
    def verbs(self) -> list[str]:
        """The selected automaton's acts that take a target."""
        return (
            [verb for verb in among(self.automaton.components, Acts).verbs if verb in ACT_RULES]
            if self.automaton
            else []
        )

    def legal(self) -> dict[Place, list[Command]]:
        """The selected automaton's legal orders, by the cell that is clicked for each."""
        position, found = self._play.position, dict[Place, list[Command]]()
        for order in self._orders():
            if isinstance(order, Step) and self.armed is None:
                found[Place(*order.to)] = [order]
            elif isinstance(order, Act) and self.armed in (None, order.verb) and (unit := position.unit(order.target)):
                found.setdefault(unit.at, []).append(order)
        return found

    def sole_order(self, place: Place | None) -> Command | None:
        """The order that a click here gives at once. A running friend might be meant for selecting instead."""
        orders = self.legal().get(place, []) if place else []
        unit = self._play.position.unit_at(place)
        maybe_selecting = isinstance(unit, Automaton) and unit.winding and not self.armed
        return orders[0] if len(orders) == 1 and not maybe_selecting else None

    def click(self, place: Place | None) -> None:
        offered, self.offering = self.offering, None
        unit = self._play.position.unit_at(place)
        if place is None:
            self.selected, self.armed = self.selected if offered else None, None
        elif order := self.sole_order(place):
            self.give(order)
        elif place in self.legal():
            self.offering = place
        elif isinstance(unit, Automaton) and (not self.armed or unit.id == self.selected):
            self.select(unit.id)
        elif self.automaton:
            self.give(self._attempt(self.automaton, place, unit))
        elif isinstance(unit, Blight):
            self._play.complain("Select an automaton first, and then its target")

    def give(self, order: Command) -> None:
        self.offering = None
        if self._play.give(order):
            self.armed = None

    def select(self, unit_id: int | None) -> None:
        self.selected, self.armed, self.offering = unit_id, None, None
        if self.automaton:
            self.cursor = self.automaton.at
            self._play.sounds.play("select")

    def select_next(self) -> None:
        ids = [automaton.id for automaton in self._play.position.automata]
        self.select(ids[(ids.index(self.selected) + 1) % len(ids)] if self.selected in ids else ids[0])

    def arm(self, verb: str) -> None:
        """An act with no legal target is not armed, and says why."""
        self.armed, self.offering = None if verb == self.armed else verb, None
        if not self.armed or not self.automaton:
            return
        if targets := self.legal():
            self.cursor = next(iter(targets))
        else:
            self.give(ACT_COMMANDS[verb](self.automaton.id, self.automaton.id))
            self.armed = None

    def arm_next(self) -> None:
        usable = [None, *(verb for verb in self.verbs if self.can(verb))]
        verb = usable[(usable.index(self.armed) + 1) % len(usable)] if self.armed in usable else None
        self.armed = None
        if verb:
            self.arm(verb)

    def can(self, verb: str) -> bool:
        return any(order.verb == verb for order in self._orders())

    def slews(self) -> list[Slew]:
        automaton = self.automaton
        return (
            [Slew(automaton.id, by) for by in sorted(SLEWS)]
            if automaton and Slew.verb in among(automaton.components, Acts).verbs
            else []
        )

    def cancel(self) -> bool:
        """Drops the last thing chosen. Returns whether there was one."""
        if self.offering or self.armed:
            self.offering = self.armed = None
            return True
        had, self.selected = self.selected, None
        return had is not None

    def move_cursor(self, around: int, inward: int) -> None:
        assert self._play.level.machine
        ring = min(len(self._play.level.machine.rings), max(1, self.cursor.ring - inward))
        self.cursor = Place(ring, shifted(self.cursor.sector, around))

    def _orders(self) -> list[Command]:
        if self.selected is None or self._play.position.ended:
            return []
        return self._play.game.world.legal_orders(self.selected)

    def _attempt(self, automaton: Automaton, place: Place, unit: Automaton | Blight | None) -> Command:
        """The order most likely meant by a click that is not legal, so that the rules can say why."""
        if unit is None and self.armed:
            return ACT_COMMANDS[self.armed](automaton.id, automaton.id)
        if unit is None:
            return Step(automaton.id, (place.ring, place.sector))
        on_blight = [verb for verb in self.verbs if ACT_RULES[verb].hostile]
        return ACT_COMMANDS[self.armed or on_blight[-1]](automaton.id, unit.id)
