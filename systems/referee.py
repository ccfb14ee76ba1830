"""The referee: it alone changes a unit's winding or crust, and it alone ends the game."""

from itertools import chain

import esper
from msgspec import Struct
from msgspec.structs import replace

from components.events import Chipped, Ended, WindingChanged
from components.level import Machine
from components.machine import Clock, MedalCounts, OrdersUsed, Place, Spring
from components.plate import Budget, BudgetUsed, Exposure, Glass, Target
from components.position import Verdict
from components.tables import FULL_WINDING, Goal, Outcome, Reason
from components.traits import Bursts, Crust
from components.update import Update
from systems.cells import reads_right
from systems.lookup import id_of, put, the


class Referee(Struct):
    """Makes the changes that other systems ask for during one update, and reports each as an event."""

    _update: Update

    def pay(self, unit: int, cost: int) -> None:
        """Takes the price of an order, which counts towards the medal as a bite does not."""
        counts = the(MedalCounts)
        put(MedalCounts(counts.paid + cost, counts.seizures))
        self.spend(unit, cost)

    def spend(self, unit: int, amount: int) -> None:
        """Takes winding, down to 0. Even an amount of 0 breaks the automaton's rest."""
        used = esper.component_for_entity(unit, OrdersUsed)
        if not used.rest_broken:
            esper.add_component(unit, replace(used, rest_broken=True))
        self._rewind(unit, -amount)

    def give(self, unit: int, amount: int) -> None:
        """Adds winding, up to the full spring."""
        self._rewind(unit, amount)

    def chip(self, unit: int, amount: int) -> None:
        """Takes crust off a blight, which is gone at once if none is left."""
        before = esper.component_for_entity(unit, Crust).left
        after = max(0, before - amount)
        self._update.events.append(Chipped(id_of(unit), before, after))
        if after:
            esper.add_component(unit, Crust(after))
            return
        if bursts := esper.try_component(unit, Bursts):
            self._update.bursting.append((id_of(unit), esper.component_for_entity(unit, Place), bursts.harm))
        esper.delete_entity(unit, immediate=True)

    def harm(self, unit: int, amount: int) -> None:
        """Takes crust or winding, whichever the unit has, and nothing lessens it."""
        if esper.has_component(unit, Crust):
            self.chip(unit, amount)
        else:
            self.spend(unit, amount)

    def finish(self, outcome: Outcome, reason: Reason) -> None:
        """Ends the game. The schedule then skips the systems that are left."""
        put(Verdict(outcome, reason))
        self._update.events.append(Ended(outcome, reason))
        self._update.game_over = True

    def _rewind(self, unit: int, change: int) -> None:
        before = esper.component_for_entity(unit, Spring).winding
        after = before + change
        if not 0 <= after <= FULL_WINDING:
            after = 0 if after < 0 else FULL_WINDING
        if after == before:
            return
        esper.add_component(unit, Spring(after))
        self._update.events.append(WindingChanged(id_of(unit), before, after))
        if after == 0:
            counts = the(MedalCounts)
            put(MedalCounts(counts.paid, counts.seizures + 1))


def picture_is_right() -> bool:
    glass = the(Glass)
    for cell in chain(glass.dark, glass.cells):
        dark = esper.component_for_entity(cell, Target).dark
        if not reads_right(dark, esper.component_for_entity(cell, Exposure).units):
            return False
    return True


def plate_verdict() -> tuple[Outcome, Reason] | None:
    used, budget = the(BudgetUsed), the(Budget)
    if used.dose > budget.dose:
        return Outcome.LOST, Reason.DOSE
    if picture_is_right():
        return Outcome.WON, Reason.PICTURE
    if used.ms >= budget.ms:
        return Outcome.LOST, Reason.NIGHT
    return None


def machine_verdict() -> tuple[Outcome, Reason] | None:
    machine = the(Machine)
    if machine.goal is Goal.CLEAR and not esper.get_component(Crust):
        return Outcome.WON, Reason.CLEARED
    for _, spring in esper.get_component(Spring):
        if spring.winding:
            break
    else:
        return Outcome.LOST, Reason.SEIZED
    if machine.hour is not None and the(Clock).tick >= machine.hour:
        return Outcome.WON if machine.goal is Goal.HOUR else Outcome.LOST, Reason.HOUR
    return None


class RefereeSystem(esper.Processor):
    def process(self, update: Update) -> None:
        verdict = plate_verdict() if update.ms else None
        if verdict is None and update.ends_tick:
            verdict = machine_verdict()
        if verdict:
            Referee(update).finish(*verdict)
