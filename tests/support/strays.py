"""Seeded games that follow a level's stored win for a while, and then leave it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random

from components.commands import Command, Lay, Lift, Run, Tick
from components.grid import CELL_INDEX
from components.level import Level
from components.refusals import Refused
from components.tables import COLUMNS, SHINING
from ecs.game import Game
from plates.campaign import load_level, shipped
from plates.proofs import stored_solutions
from tests.support.random_play import legal_command

RANDOM_COMMANDS = 4
MOST_SLIPS = 3
SLIP_CHANCE = 0.4


def after_random_commands(dice: Random, level: Level) -> Game:
    game, _ = _part_played(dice, level)
    for _ in range(RANDOM_COMMANDS):
        if not game.position.ended:
            game.apply(legal_command(dice, game))
    return game


def after_slips(dice: Random, level: Level) -> Game:
    """A player who has the right idea: up to three moves are a little wrong or left out, and the turn is played on."""
    game, rest = _part_played(dice, level)
    slips = dice.randint(1, MOST_SLIPS)
    for command in rest:
        slipped = slips > 0 and dice.random() < SLIP_CHANCE
        slips -= slipped
        with suppress(Refused):
            for given in _slip(dice, game, command) if slipped else [command]:
                game.apply(given)
        if game.position.ended or (not slips and (isinstance(command, Run | Tick) or dice.random() < 0.3)):
            break
    return game


def is_off_the_line(game: Game) -> bool:
    """Whether it is not won, and no stored win passes through its position."""
    for win in stored_solutions(game.level).values():
        stored = Game(game.level)
        for command in win:
            if stored.position == game.position:
                return False
            stored.apply(command)
    return not game.position.won


def _part_played(dice: Random, level: Level) -> tuple[Game, list[Command]]:
    game, win = Game(level), list(next(iter(stored_solutions(level).values())))
    played = dice.randrange(max(1, len(win) * 3 // 4))
    for command in win[:played]:
        game.apply(command)
    return game, win[played:]


def _slip(dice: Random, game: Game, command: Command) -> list[Command]:
    match command:
        case Run():
            return [Run(max(0.1, round(command.seconds * dice.uniform(0.5, 1.3), 1)))]
        case Tick():
            return [command, command]
        case Lift():
            return []
    others = [each for each in _alike(game, command) if each != command]
    return [dice.choice(others)] if others and dice.random() < 0.75 else []


def _alike(game: Game, command: Command) -> Iterator[Command]:
    """Another order to the same automaton, or the same piece close by. What shines is kept to the picture."""
    for other in game.legal_commands():
        if not isinstance(command, Lay):
            if not isinstance(other, Lay) and getattr(other, "unit", None) == command.unit:
                yield other
        elif isinstance(other, Lay) and (other.piece, other.unit) == (command.piece, command.unit):
            here, there = (divmod(CELL_INDEX[each.cells[0]], COLUMNS) for each in (command, other))
            on_picture = all(game.level.plate.wanted[CELL_INDEX[cell]] for cell in other.cells)
            if max(abs(here[0] - there[0]), abs(here[1] - there[1])) <= 1 and (
                on_picture or other.piece not in SHINING
            ):
                yield other


def stray_games(seed: str, levels_of_a_kind: int) -> Iterator[tuple[str, str, Game]]:
    """The level's name, the way of straying and the game, for some shipped levels of each mode and format."""
    dice, kinds = Random(seed), defaultdict(list)
    for name in shipped():
        kinds[(level := load_level(name)).mode, level.format].append((name, level))
    for levels in kinds.values():
        for name, level in dice.sample(levels, min(levels_of_a_kind, len(levels))):
            for way, stray in (("slips", after_slips), ("random commands", after_random_commands)):
                yield name, way, next(filter(is_off_the_line, (stray(dice, level) for _ in count())))
