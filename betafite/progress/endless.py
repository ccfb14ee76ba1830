"""The rules of the endless run. Each function takes the streak, and returns it as it now stands."""

from msgspec.structs import replace

from betafite.saves.records import Streak


def after_win(streak: Streak) -> Streak:
    return replace(streak, length=streak.length + 1, best=max(streak.best, streak.length + 1))


def after_helped_win(streak: Streak) -> Streak:
    """The level is passed, and not counted."""
    return replace(streak, passed=streak.passed + 1)


def new_run(streak: Streak) -> Streak:
    """After a loss, or when the player gives up."""
    return Streak(streak.run + 1, 0, streak.best)
