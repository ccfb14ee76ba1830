"""Wins of shipped levels, made without a screen."""

from betafite.progress.level_lists import shipped_level
from plates.proofs import stored_solutions


def solution_of(name):
    return next(iter(stored_solutions(shipped_level(name)).values()))


def store_win(saves, name):
    session = saves.open_session(name, shipped_level(name))
    for command in solution_of(name):
        session.apply(command, 0)
    session.close()
