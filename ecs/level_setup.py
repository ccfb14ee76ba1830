"""Makes the entities of a level's start in the current world."""

from functools import lru_cache

import esper

from components.grid import indices
from components.level import Level, Machine, Plate, starting_exposure
from components.machine import Clock, Grinder, MedalCounts, Place, SpawnState
from components.plate import BudgetUsed, Flaw, OpenGlass, Tray
from components.position import Verdict
from components.tables import GRINDER_HARM
from systems.cells import apply_target, new_cells, set_exposures
from systems.lookup import put
from systems.units import muster


def set_up_level(level: Level) -> None:
    for component in (Verdict(), Clock(), SpawnState(), MedalCounts(), BudgetUsed()):
        put(component)
    if level.plate:
        _set_up_plate(level.plate)
    if level.machine:
        _set_up_machine(level.machine)


def _set_up_plate(plate: Plate) -> None:
    cells = new_cells()
    if plate.old:
        set_exposures(starting_exposure(plate.old))
    for flaw in indices(plate.flaws):
        esper.add_component(cells[flaw], Flaw())
    if plate.open:
        put(OpenGlass())
    apply_target(plate.wanted)
    put(plate.budget)
    put(Tray(tuple(plate.tray.items())))


def _set_up_machine(machine: Machine) -> None:
    put(_first_equal(machine))
    for automaton in machine.automata:
        muster(automaton.kind, Place(*automaton.at), automaton.winding, automaton.fittings)
    for blight in machine.blight:
        muster(blight.kind, Place(*blight.at))
    for place in machine.grinders:
        esper.create_entity(Grinder(Place(*place), GRINDER_HARM))


@lru_cache(maxsize=64)
def _first_equal(machine: Machine) -> Machine:
    """`topology` is cached by the machine. It would compare a level that was read twice in full, at every move."""
    return machine
