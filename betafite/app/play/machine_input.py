"""Turns clicks on the machine into orders: which automaton is selected, and what a click on a cell means."""

from betafite.app.play.command_sender import CommandSender
from betafite.text import _
from components.commands import ACT_COMMANDS, Act, Command, Step
from components.machine import Place
from components.position import Automaton, Blight
from components.traits import Acts, among
from systems.acts import ACT_RULES
from systems.geometry import shifted


class MachineInput:
    def __init__(self, sender: CommandSender) -> None:
        self._sender = sender
        self.selected: int | None = None
        self.armed: str | None = None
        """The act that a click on a target will use."""
        self.offer: list[Command] = []
        """The acts to choose between, after a click on a target with none armed."""
        self.cursor = sender.position.automata[0].at

    @property
    def automaton(self) -> Automaton | None:
        return next((each for each in self._sender.position.automata if each.id == self.selected), None)

    @property
    def payer(self) -> Automaton:
        """Who pays for a lay: the selected automaton if it can, or else the one on ring 1 with most winding."""
        automata = self._sender.position.automata
        return max(automata, key=lambda each: (each.can_pay_for_lay, each.id == self.selected, each.winding))

    @property
    def verbs(self) -> list[str]:
        """The selected automaton's acts that take a target."""
        verbs = among(self.automaton.components, Acts).verbs if self.automaton else ()
        return [verb for verb in verbs if verb in ACT_RULES]

    def usable_verbs(self) -> set[str]:
        return {order.verb for order in self._orders()}

    def legal(self) -> dict[Place, list[Command]]:
        """The selected automaton's legal orders, by the cell that is clicked for each."""
        position, found = self._sender.position, dict[Place, list[Command]]()
        for order in self._orders():
            if isinstance(order, Step) and self.armed is None:
                found[Place(*order.to)] = [order]
            elif isinstance(order, Act) and self.armed in (None, order.verb) and (unit := position.unit(order.target)):
                found.setdefault(unit.at, []).append(order)
        return found

    def sole_order(self, place: Place | None) -> Command | None:
        """The order that a click here gives at once. A running friend might be meant for selecting instead."""
        orders = self.legal().get(place, []) if place else []
        unit = self._sender.position.unit_at(place)
        maybe_selecting = isinstance(unit, Automaton) and unit.winding and not self.armed
        return orders[0] if len(orders) == 1 and not maybe_selecting else None

    def click(self, place: Place | None) -> None:
        offered, self.offer = self.offer, []
        unit = self._sender.position.unit_at(place)
        if place is None:
            self.selected, self.armed = self.selected if offered else None, None
        elif order := self.sole_order(place):
            self.give(order)
        elif orders := self.legal().get(place):
            self.offer = orders
        elif isinstance(unit, Automaton) and (not self.armed or unit.id == self.selected):
            self.select(unit.id)
        elif self.selected is not None:
            self.give(self._intended(self.selected, place, unit))
        elif unit:
            self._sender.complain(_("Select an automaton first, and then its target"))

    def give(self, order: Command) -> None:
        self.offer = []
        if self._sender.give(order):
            self.armed = None

    def select(self, unit_id: int) -> None:
        self.selected, self.armed, self.offer = unit_id, None, []
        if self.automaton:
            self.cursor = self.automaton.at
            self._sender.sounds.play("select")

    def select_next(self, by: int = 1) -> None:
        ids = [automaton.id for automaton in self._sender.position.automata]
        self.select(ids[(ids.index(self.selected) + by) % len(ids) if self.selected in ids else min(0, by)])

    def arm(self, verb: str | None) -> None:
        """Arming the armed act disarms it. An act with no legal target is not armed, and says why."""
        self.armed, self.offer = None if verb == self.armed else verb, []
        if self.armed and (targets := self.legal()):
            self.cursor = next(iter(targets))
        elif self.armed and self.selected is not None:
            self.give(self._intended(self.selected, self.cursor, None))
            self.armed = None

    def arm_next(self) -> None:
        usable = [None, *filter(self.usable_verbs().__contains__, self.verbs)]
        self.arm(usable[(usable.index(self.armed) + 1) % len(usable)] if self.armed in usable else None)

    def cancel(self) -> bool:
        """Drops the last thing chosen. Returns whether there was one."""
        if self.offer or self.armed:
            self.offer, self.armed = [], None
            return True
        had, self.selected = self.selected, None
        return had is not None

    def move_cursor(self, around: int, inward: int) -> None:
        assert self._sender.level.machine
        ring = min(len(self._sender.level.machine.rings), max(1, self.cursor.ring - inward))
        self.cursor = Place(ring, shifted(self.cursor.sector, around))

    def _orders(self) -> list[Command]:
        if self.selected is None or self._sender.position.ended:
            return []
        return self._sender.game.world.legal_orders(self.selected)

    def _intended(self, actor: int, place: Place, target: Automaton | Blight | None) -> Command:
        """The order most likely meant by a click that is not legal, so that the rules can say why."""
        if target is None and self.armed is None:
            return Step(actor, (place.ring, place.sector))
        verb = self.armed or [verb for verb in self.verbs if ACT_RULES[verb].hostile][-1]
        return ACT_COMMANDS[verb](actor, target.id if target else actor)
