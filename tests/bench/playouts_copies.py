"""Prints the copies a second on each level file that is named. It runs on whichever `betafite` is first on the path."""

import json
import sys
from random import Random
from time import process_time

from betafite import Game, Restart, load_level

POSITIONS, TRIALS = 150, 8


def rate(path: str, read_position: bool) -> float:
    """Along random play, tries some legal commands, each on a copy of its own, as a bot does."""
    game, dice, seconds = Game(load_level(path)), Random(read_position), 0.0
    for _ in range(POSITIONS):
        if game.position.ended:
            game.apply(Restart())
        commands = dice.choices(sorted(game.legal_commands(), key=repr), k=TRIALS)
        started = process_time()
        for command in commands:
            trial = game.copy()
            trial.apply(command)
            if read_position:
                _ = trial.position
        seconds += process_time() - started
        game.apply(commands[0])
    return POSITIONS * TRIALS / seconds


if __name__ == "__main__":
    print(json.dumps([[rate(path, read) for path in sys.argv[1:]] for read in (False, True)]))
