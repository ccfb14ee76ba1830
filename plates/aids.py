"""A level's aids against rust: fittings, grinders and beams. Taking one out shows whether the level needs it."""

from collections.abc import Collection

import esper
from msgspec import structs

from components.level import Level
from components.machine import Grinder, OrdersUsed
from components.position import Position
from components.tables import ACTS, Fitting
from components.traits import Acts, SpareAct, among
from ecs.world import World
from systems.lookup import entity_of
from systems.units import fitted

BEAM, GRINDER = "beam", "grinder"
AIDS = (*map(str, Fitting), GRINDER, BEAM)


def aids_of(level: Level) -> set[str]:
    if level.machine is None:
        return set()
    present = {GRINDER: level.machine.grinders, BEAM: level.plate and level.plate.open}
    fittings = {str(fitting) for automaton in level.machine.automata for fitting in automaton.fittings}
    return fittings | {name for name, there in present.items() if there}


def acts_of(level: Level) -> list[str]:
    """Those that any of its automata has, by its kind or by a fitting."""
    automata = level.machine.automata if level.machine else ()
    verbs = {verb for each in automata for verb in among(fitted(each.kind, each.fittings), Acts).verbs}
    return [str(act) for act in ACTS if act in verbs]


def without_aids(level: Level, names: Collection[str]) -> Level:
    """Nobody carries a fitting that is named. With "grinder" there are none, and with "beam" the glass is closed."""
    if level.machine is None or aids_of(level).isdisjoint(names):
        return level
    automata = tuple(
        structs.replace(each, fittings=tuple(fitting for fitting in each.fittings if fitting not in names))
        for each in level.machine.automata
    )
    grinders = () if GRINDER in names else level.machine.grinders
    plate = structs.replace(level.plate, open=False) if level.plate and BEAM in names else level.plate
    return structs.replace(
        level, plate=plate, machine=structs.replace(level.machine, automata=automata, grinders=grinders)
    )


def position_without_aids(level: Level, position: Position, names: Collection[str]) -> Position:
    """A position of `level`, as one of the level `without_aids`."""
    world = World(level, position)
    with world:
        for grinder, _ in esper.get_component(Grinder) if GRINDER in names else ():
            esper.delete_entity(grinder, immediate=True)
        for automaton in position.automata:
            entity = entity_of(automaton.id)
            assert entity
            kept = [fitting for fitting in automaton.fittings if fitting not in names]
            old, new = set(fitted(automaton.kind, automaton.fittings)), set(fitted(automaton.kind, kept))
            for component in old - new:
                esper.remove_component(entity, type(component))
            for component in new - old:
                esper.add_component(entity, component)
            if SpareAct(used=True) in automaton.components and SpareAct() not in new:
                used = esper.component_for_entity(entity, OrdersUsed)
                esper.add_component(entity, structs.replace(used, acted=True))
        return world.snapshot()
