"""Making a proven fight harder with no search: change it a little, and keep the change if its proof still wins.

What is kept is rust that the proof deals with in passing, and that a player who sees less far ahead must pay for.
"""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from betafite.generator.machines import ALL_SECTORS, crust_of
from betafite.solver.effort import Effort
from components.commands import Act, Command
from components.events import Beamed
from components.level import Level, Machine, StartingBlight, new_level
from components.machine import Place
from components.refusals import Refused
from components.tables import BlightKind, full_crust
from ecs.world import World

COMMANDS_FOR_EACH_WORK = 5
MOST_AT_THE_START = 12
CHANGES_IN_A_STEP = 5
Script = list[tuple[Command, Place | None]]
"""Commands, each with where its target stands. Added blight changes ids, and not places."""


def tightened(rng: Random, level: Level, kinds: Sequence[BlightKind], effort: Effort) -> Level:
    """The level with more blight of these kinds, or less winding, and its proof to match. It spends all the effort."""
    assert level.machine
    machine, script = level.machine, _script(level)
    played = _replayed(level, script, effort)
    assert played, "the search and the systems disagree"
    proof, burns = played
    machine = structs.replace(machine, proof=())
    while not effort.exhausted:
        effort.spend()
        changed = rng.choice(CHANGES)(rng, machine, kinds)
        played = _replayed(new_level(plate=level.plate, machine=changed), script, effort) if changed else None
        # The last wave may come too late to matter, so it grows only by what the beams burn.
        if changed and played and (played[1] > burns or changed.waves[-1] == machine.waves[-1]):
            machine, (proof, burns) = changed, played
    return new_level(level.title, level.plate, structs.replace(machine, proof=tuple(proof)))


def a_little_harder(rng: Random, machine: Machine, kinds: Sequence[BlightKind]) -> Machine:
    """The machine with a little more in its waves, and no proof. More at the start often leaves no win at all."""
    waves = [list(wave) for wave in machine.waves]
    for wave in rng.choices(waves, k=CHANGES_IN_A_STEP):
        index = rng.randrange(len(machine.vents))
        if index < len(wave):
            wave[index] = _tougher(rng, wave[index], kinds) or wave[index]
        else:
            wave.append(_lighter_of_two(rng, kinds))
    return structs.replace(machine, waves=tuple(sorted(map(tuple, waves), key=crust_of)), cap=machine.cap + 1, proof=())


def _script(level: Level) -> Script:
    assert level.machine
    world, script = World(level), []
    for command in level.machine.proof:
        target = world.snapshot().unit(command.target) if isinstance(command, Act) else None
        script.append((command, target.at if target else None))
        world.apply(command)
    return script


def _replayed(level: Level, script: Script, effort: Effort) -> tuple[list[Command], int] | None:
    """The script as commands of this level, and the crust that its beams burn, if it wins."""
    world, commands, burns = World(level), [], 0
    try:
        with world:
            for command, place in script:
                if place and (target := world.snapshot().unit_at(place)):
                    command = structs.replace(command, target=target.id)
                commands.append(command)
                burns += sum(len(event.targets) for event in world.apply(command) if isinstance(event, Beamed))
    except Refused:
        return None
    finally:
        effort.spend(len(commands) // COMMANDS_FOR_EACH_WORK)
    return (commands, burns) if world.snapshot().won else None


def _one_more_at_the_start(rng: Random, machine: Machine, kinds: Sequence[BlightKind]) -> Machine | None:
    at = rng.randint(2, len(machine.rings)), rng.choice(ALL_SECTORS)
    taken = {*machine.grinders, *(each.at for each in machine.automata), *(each.at for each in machine.blight)}
    if at not in taken and len(machine.blight) < min(MOST_AT_THE_START, machine.cap - 1):
        return structs.replace(machine, blight=(*machine.blight, StartingBlight(_lighter_of_two(rng, kinds), at)))
    return None


def _tougher_at_the_start(rng: Random, machine: Machine, kinds: Sequence[BlightKind]) -> Machine | None:
    if not machine.blight:
        return None
    blight, index = list(machine.blight), rng.randrange(len(machine.blight))
    if kind := _tougher(rng, blight[index].kind, kinds):
        blight[index] = StartingBlight(kind, blight[index].at)
        return structs.replace(machine, blight=tuple(blight))
    return None


def _tougher_in_a_wave(rng: Random, machine: Machine, kinds: Sequence[BlightKind]) -> Machine | None:
    waves, number = list(machine.waves), rng.randrange(len(machine.waves))
    wave = list(waves[number])
    index = rng.randrange(len(wave))
    if kind := _tougher(rng, wave[index], kinds):
        wave[index] = kind
        waves[number] = tuple(wave)
        if _are_growing(waves) or not _are_growing(machine.waves):
            return structs.replace(machine, waves=tuple(waves))
    return None


def _are_growing(waves: Sequence[Sequence[BlightKind]]) -> bool:
    return list(waves) == sorted(waves, key=crust_of)


def _less_winding(rng: Random, machine: Machine, _: Sequence[BlightKind]) -> Machine | None:
    crew, index = list(machine.automata), rng.randrange(len(machine.automata))
    if crew[index].winding > 2:
        crew[index] = structs.replace(crew[index], winding=crew[index].winding - 1)
        return structs.replace(machine, automata=tuple(crew))
    return None


def _lighter_of_two(rng: Random, kinds: Sequence[BlightKind]) -> BlightKind:
    return min(rng.choice(kinds), rng.choice(kinds), key=full_crust)


def _tougher(rng: Random, kind: BlightKind, kinds: Sequence[BlightKind]) -> BlightKind | None:
    tougher = [each for each in kinds if full_crust(each) > full_crust(kind)]
    return rng.choice(tougher) if tougher else None


CHANGES = (*[_one_more_at_the_start] * 4, _tougher_at_the_start, _tougher_in_a_wave, _tougher_in_a_wave, _less_winding)
"""Each gives the changed machine, or None where the change does not fit. Some are listed more often than others."""
