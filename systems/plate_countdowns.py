"""How long until something happens on the plate. Exposure is linear in time, so this is division, not stepping."""

import esper

from components.level import Plate
from components.plate import Budget, BudgetUsed, Exposure, Glass, Masked, Target
from components.position import Position
from components.tables import CLEAR, DARK, STEP_MS
from systems.exposure import crystal_count, current_rates, rates
from systems.lookup import the


def steps_to_change(dark: bool, units: int, rate: int) -> int | None:
    """The steps until a `#` cell is dark, or a `.` cell is spoiled: 0 if it is so now, None if it never will be."""
    short = (DARK if dark else CLEAR + 1) - units
    if short <= 0:
        return 0
    return -(-short // (rate * STEP_MS)) if rate else None


def steps_of_night(used: BudgetUsed, budget: Budget, step_ms: int = STEP_MS) -> int:
    """The steps, or ticks, that are left. The one that reaches the night is played in full, and may still win."""
    return -((used.ms - budget.ms) // step_ms)


def steps_to_overrun(used: BudgetUsed, budget: Budget, crystals: int) -> int:
    """The steps until the night is reached or the dose is passed."""
    night = steps_of_night(used, budget)
    return min(night, (budget.dose - used.dose) // (crystals * STEP_MS) + 1) if crystals else night


def steps_until_verdict(steps: int) -> int:
    """Cuts a run short at the step that ends the game, so that a run of any length is one pass of the systems."""
    steps = min(steps, steps_to_overrun(the(BudgetUsed), the(Budget), crystal_count()))
    lit = current_rates()
    all_dark, first_spoiled = 1, steps + 1
    for index, cell in enumerate(the(Glass).cells):
        dark, units = esper.component_for_entity(cell, Target).dark, esper.component_for_entity(cell, Exposure).units
        wait = steps_to_change(dark, units, 0 if esper.has_component(cell, Masked) else lit.get(index, 0))
        if dark and wait is None:
            return steps
        if wait is not None and dark:
            all_dark = max(all_dark, wait)
        elif wait is not None:
            first_spoiled = min(first_spoiled, wait)
    return all_dark if all_dark < first_spoiled else steps


def waits(plate: Plate, position: Position) -> dict[int, int]:
    """For each cell that is on its way, the steps until it is dark (a `#`) or spoiled (a `.`)."""
    wanted, masked = plate.wanted, position.masked
    lit = ((cell, rate) for cell, rate in rates(position.crystals).items() if cell not in masked)
    return {cell: wait for cell, rate in lit if (wait := steps_to_change(wanted[cell], position.exposure[cell], rate))}
