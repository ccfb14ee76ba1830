"""Makes the entities of a level's start in the current world."""

from components.level import Level, Machine, Plate
from components.machine import Clock, MedalCounts, Place, SpawnState
from components.plate import BudgetUsed, Tray
from components.position import Verdict
from systems.cells import apply_target, new_cells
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
    new_cells()
    apply_target(plate.wanted)
    put(plate.budget)
    put(Tray(tuple(plate.tray.items())))


def _set_up_machine(machine: Machine) -> None:
    put(machine)
    for automaton in machine.automata:
        muster(automaton.kind, Place(*automaton.at), automaton.winding)
    for blight in machine.blight:
        muster(blight.kind, Place(*blight.at))
