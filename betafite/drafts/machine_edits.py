"""Changes to a machine. Each returns a valid machine, or raises `BadInput` to tell the author why it can't."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec import structs

from components.level import Machine, Ring, StartingAutomaton, StartingBlight
from components.machine import Place
from components.message import message
from components.tables import MOST_AUTOMATA, MOST_FITTINGS, BlightKind, Fitting
from plates.files.reading import BadInput
from systems.geometry import shifted

T = TypeVar("T")
StartingUnit = StartingAutomaton | StartingBlight

NEW_RING = Ring((4, 8, 12), bridge_step=1)


def spliced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """With the item at `index` replaced by any number of others."""
    return *items[:index], *new, *items[index + 1 :]


def toggled(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Without the item if it is there, and otherwise with it at the end."""
    return spliced(items, items.index(item)) if item in items else (*items, item)


def units_of(machine: Machine) -> dict[Place | None, StartingUnit]:
    """The units that a machine starts with, by place. Their order gives them their ids."""
    return {Place(*unit.at): unit for unit in machine.automata + machine.blight}


def with_unit(machine: Machine, place: Place, unit: StartingUnit | None) -> Machine:
    """Puts a unit on a place, where it takes the id of whatever stood there. None empties the place."""
    return _with_units(machine, filter(None, (units_of(machine) | {place: unit}).values()))


def moved(machine: Machine, start: Place, goal: Place) -> Machine:
    """Moves a unit. One that stands at the goal changes places with it."""
    swap = {tuple(start): tuple(goal), tuple(goal): tuple(start)}
    units = units_of(machine).values()
    return _with_units(machine, (structs.replace(unit, at=swap.get(unit.at, unit.at)) for unit in units))


def moved_together(machine: Machine, places: Collection[Place], start: Place, goal: Place) -> Machine:
    """Moves the units on some places, each by as many rings and sectors as lie from `start` to `goal`."""
    rings, sectors = goal.ring - start.ring, goal.sector - start.sector
    units = [
        structs.replace(unit, at=(unit.at[0] + rings, shifted(unit.at[1], sectors))) if place in places else unit
        for place, unit in units_of(machine).items()
    ]
    if len({unit.at for unit in units if 1 <= unit.at[0] <= len(machine.rings)}) < len(units):
        raise BadInput(message("There is no room there for all of them"))
    return _with_units(machine, units)


def with_ring(machine: Machine, number: int, **changes: object) -> Machine:
    ring = structs.replace(machine.rings[number - 1], **changes)
    return structs.replace(machine, rings=spliced(machine.rings, number - 1, ring))


def with_ring_count(machine: Machine, count: int) -> Machine:
    """Rings are added and taken away at the rim. A ring takes its units and grinders with it."""
    machine = _with_units(machine, (unit for unit in units_of(machine).values() if unit.at[0] <= count))
    grinders = tuple(at for at in machine.grinders if at[0] <= count)
    return structs.replace(machine, rings=(machine.rings + (NEW_RING,) * count)[:count], grinders=grinders)


def toggled_bridge(machine: Machine, place: Place) -> Machine:
    """On ring 1 this moves the gate."""
    bridges = (place.sector,) if place.ring == 1 else toggled(machine.rings[place.ring - 1].bridges, place.sector)
    if not bridges:
        raise BadInput(message("Each ring needs a bridge: add another before you take this one away"))
    return with_ring(machine, place.ring, bridges=bridges)


def toggled_vent(machine: Machine, sector: int) -> Machine:
    if not (vents := toggled(machine.vents, sector)):
        raise BadInput(message("A machine needs a vent: add another before you take this one away"))
    return structs.replace(machine, vents=vents)


def toggled_grinder(machine: Machine, place: Place) -> Machine:
    return structs.replace(machine, grinders=toggled(machine.grinders, (place.ring, place.sector)))


def toggled_fitting(machine: Machine, place: Place, fitting: Fitting) -> Machine:
    automaton = units_of(machine)[place]
    assert isinstance(automaton, StartingAutomaton)
    if len(fittings := toggled(automaton.fittings, fitting)) > MOST_FITTINGS:
        raise BadInput(message("An automaton carries {most} fittings at most: take one off first", most=MOST_FITTINGS))
    return with_unit(machine, place, structs.replace(automaton, fittings=fittings))


def with_wave_count(machine: Machine, index: int, kind: BlightKind, count: int) -> Machine:
    """Sets how many of one kind a wave has. They join and leave at its end, so the others keep their order."""
    wave = machine.waves[index]
    spare = set([at for at, each in enumerate(wave) if each is kind][count:])
    wave = tuple(each for at, each in enumerate(wave) if at not in spare) + (kind,) * (count - wave.count(kind))
    return structs.replace(machine, waves=spliced(machine.waves, index, wave))


def with_wave_copies(machine: Machine, index: int, copies: int) -> Machine:
    """Two copies duplicate a wave, and none drops it."""
    if not (waves := spliced(machine.waves, index, *[machine.waves[index]] * copies)):
        raise BadInput(message("A machine needs a wave, though it may be empty"))
    return structs.replace(machine, waves=waves)


def _with_units(machine: Machine, units: Iterable[StartingUnit]) -> Machine:
    units = list(units)
    automata = tuple(unit for unit in units if isinstance(unit, StartingAutomaton))
    if len(automata) > MOST_AUTOMATA:
        raise BadInput(message("A machine holds {most} automata at most", most=MOST_AUTOMATA))
    if not any(automaton.winding for automaton in automata):
        raise BadInput(message("A machine needs at least one running automaton"))
    blight = tuple(unit for unit in units if isinstance(unit, StartingBlight))
    return structs.replace(machine, automata=automata, blight=blight)
