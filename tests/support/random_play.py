"""Seeded random levels, and random play on them."""

from itertools import product
from random import Random

from msgspec import structs

from components.commands import ACT_COMMANDS, Lay, Lift, Redo, Restart, Run, Slew, Step, Tick, Undo
from components.grid import CELL_NAMES, names_of, placements, rows_of, target_of
from components.level import Level, Machine, Plate, Ring, StartingAutomaton, StartingBlight
from components.tables import CELLS, FRISKETS, AutomatonKind, BlightKind, Fitting, Goal, Mode, PieceKind
from ecs.game import Game
from plates.logs import command_line, header_line

SECTORS = range(1, 13)


def random_level(dice: Random, mode: Mode, level_format: int = 1) -> Level:
    plate = None if mode is Mode.ESCAPEMENT else _plate(dice)
    machine = None if mode is Mode.DARKROOM else _machine(dice, None if plate else dice.randint(5, 20))
    if level_format == 2:
        plate, machine = plate and _deeper_plate(dice, plate, machine), machine and _deeper_machine(dice, machine)
    return Level(format=level_format, title="Random", plate=plate, machine=machine)


def legal_command(dice: Random, game: Game):
    """A command that the game accepts, with each verb as likely as another. An ended game is restarted."""
    by_verb = {}
    for command in game.legal_commands() or [Restart()]:
        by_verb.setdefault(command.verb, []).append(command)
    command = dice.choice(dice.choice(list(by_verb.values())))
    return Run(dice.randint(1, 60) / 10) if isinstance(command, Run) else command


def any_command(dice: Random):
    """A well-formed command, which most games would refuse."""
    unit, target = dice.randint(0, 7), dice.randint(0, 12)
    cells = tuple(dice.choices(CELL_NAMES[:9], k=dice.randint(1, 3)))
    return dice.choice(
        [
            Lay(dice.choice(list(PieceKind)), cells, dice.choice([None, unit])),
            Lift(cells[0]),
            Step(unit, (dice.randint(0, 4), dice.randint(0, 13))),
            Slew(unit, dice.randint(-2, 2)),
            *(act(unit, target) for act in ACT_COMMANDS.values()),
            *(Run(0.5), Tick(), Undo(), Redo()),
        ]
    )


def a_lay(dice: Random):
    """A piece in its true shape, which the tray, the board or the payer may still refuse."""
    kind = dice.choice([PieceKind.CRYSTAL, *PieceKind])
    cells = names_of(dice.choice(sorted(placements(kind))))
    return Lay(kind, tuple(dice.sample(cells, len(cells))), dice.choice([None, None, 1, 2]))


def long_vigil(level: Level, count: int, seed: int = 0):
    """Legal commands of which two in three are ticks. The night is made long, and each lost game is restarted."""
    level = structs.replace(level, plate=structs.replace(level.plate, night=3600.0, dose=1e6, lays=10_000))
    dice, game, commands = Random(seed), Game(level), []
    while len(commands) < count:
        orders = len(commands) % 3 == 0 or game.position.ended
        commands.append(_order(dice, game) if orders else Tick())
        game.apply(commands[-1])
    return level, commands


def recorded(level: Level, commands):
    """The lines of a log as the window writes it, with times and hashes."""
    game, lines = Game(level), [header_line(level)]
    for number, command in enumerate(commands):
        game.apply(command)
        lines.append(command_line(command, round(number * 0.73, 2), game.hash))
    return lines


def _order(dice, game):
    while isinstance(command := legal_command(dice, game), Tick) and len(game.legal_commands()) > 1:
        pass
    return command


def _plate(dice):
    dark = dice.sample(range(CELLS), dice.randint(1, 12))
    return Plate(
        target="\n".join(rows_of("".join("#" if cell in dark else "." for cell in range(CELLS)))),
        crystals=dice.randint(1, 4),
        friskets={kind: dice.randint(1, 2) for kind in dice.sample(FRISKETS, 2)},
        night=dice.randint(100, 600) / 10,
        dose=dice.randint(100, 900) / 10,
        lays=dice.randint(3, 20),
    )


def _machine(dice, hour):
    rings = tuple(_ring(dice, dice.randint(2, 6) if number else 1) for number in range(dice.randint(2, 4)))
    places = dice.sample(list(product(range(1, len(rings) + 1), SECTORS)), 9)
    places.sort(key=lambda place: place[0])
    kinds = [BlightKind.SPORE, BlightKind.CREEP, BlightKind.CANKER]
    return Machine(
        rings=rings,
        vents=tuple(dice.sample(SECTORS, dice.randint(1, 4))),
        spawn_every=dice.randint(1, 3),
        cap=dice.randint(2, 10),
        waves=tuple(tuple(dice.choices(kinds, k=dice.randint(0, 3))) for _ in range(3)),
        automata=tuple(StartingAutomaton(kind, places.pop(0), dice.randint(1, 6)) for kind in AutomatonKind),
        blight=tuple(StartingBlight(dice.choice(kinds), place) for place in places),
        hour=hour,
    )


def _deeper_plate(dice, plate, machine):
    minerals = {key: dice.randint(1, 2) for key in ("prisms", "needles", "salts")}
    old = target_of(dice.sample(range(CELLS), 15))
    return structs.replace(plate, **minerals, flaws=tuple(dice.sample(CELL_NAMES, 4)), old=old, open=bool(machine))


def _deeper_machine(dice, machine):
    kinds, places = list(BlightKind), list(product(range(1, len(machine.rings) + 1), SECTORS))
    return structs.replace(
        machine,
        waves=tuple(tuple(dice.choices(kinds, k=len(wave))) for wave in machine.waves),
        automata=tuple(structs.replace(each, fittings=dice.sample(list(Fitting), 3)) for each in machine.automata),
        blight=tuple(StartingBlight(dice.choice(kinds), each.at) for each in machine.blight),
        grinders=tuple(dice.sample(places, 4)),
        goal=dice.choice(list(Goal)) if machine.hour else Goal.HOUR,
    )


def _ring(dice, bridges):
    return Ring(
        bridges=tuple(dice.sample(SECTORS, bridges)),
        bridge_step=dice.randint(-2, 2),
        bridge_every=dice.randint(1, 3),
        bridge_first=dice.randint(0, 2),
        turn=dice.randint(-1, 2),
        turn_every=dice.randint(1, 3),
    )
