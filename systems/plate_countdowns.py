"""How long until something happens on the plate. Exposure is linear in time, so this is division, not stepping."""

import esper

from components.level import Plate
from components.plate import Budget, BudgetUsed, Exposure, Glass, Masked, Target
from components.position import Position
from components.tables import CLEAR, DARK, STEP_MS
from systems.cells import reads_right
from systems.exposure import crystal_count, current_rates, rates
from systems.lookup import the


def steps_to_change(dark: bool, units: int, rate: int) -> int | None:
    """The steps until a cell that reads wrong reads right, or the reverse. None if this rate never does that."""
    over = units - (DARK if dark else CLEAR + 1)
    if over < 0:
        return -(over // (rate * STEP_MS)) if rate > 0 else None
    return over // (-rate * STEP_MS) + 1 if rate < 0 else None


def steps_of_night(used: BudgetUsed, budget: Budget, step_ms: int = STEP_MS) -> int:
    """The steps, or ticks, that are left. The one that reaches the night is played in full, and may still win."""
    return -((used.ms - budget.ms) // step_ms)


def steps_to_overrun(used: BudgetUsed, budget: Budget, crystals: int) -> int:
    """The steps until the night is reached or the dose is passed."""
    night = steps_of_night(used, budget)
    return min(night, (budget.dose - used.dose) // (crystals * STEP_MS) + 1) if crystals else night


def steps_until_verdict(steps: int) -> int:
    """Cuts a run short at the step that ends the game, so that a run of any length is one pass of the systems."""
    if steps == 1:  # None is shorter.
        return 1
    steps = min(steps, steps_to_overrun(the(BudgetUsed), the(Budget), crystal_count()))
    lit = current_rates()
    all_right, first_wrong = 1, steps + 1
    for index, cell in enumerate(the(Glass).cells):
        dark, units = esper.component_for_entity(cell, Target).dark, esper.component_for_entity(cell, Exposure).units
        wait = steps_to_change(dark, units, 0 if esper.has_component(cell, Masked) else lit.get(index, 0))
        if reads_right(dark, units):
            first_wrong = min(first_wrong, wait or first_wrong)
        elif wait is None:
            return steps
        else:
            all_right = max(all_right, wait)
    return all_right if all_right < first_wrong else steps


def waits(plate: Plate, position: Position) -> dict[int, int]:
    """For each cell that is on its way, the steps until it changes from reading wrong to right, or the reverse."""
    wanted, masked = plate.wanted, position.masked
    lit = ((cell, rate) for cell, rate in rates(position.minerals).items() if cell not in masked)
    return {cell: wait for cell, rate in lit if (wait := steps_to_change(wanted[cell], position.exposure[cell], rate))}
