"""What the two benchmarks of hints share: H is pressed in the app, with a real worker and no window.

A wait is processor time, the app's and the worker's added up, which is about the most that an idle machine would take.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time, sleep
from typing import NamedTuple

from betafite.app import routes
from betafite.solver.hints import Hint, find_hint
from components.commands import Command
from components.level import Level
from tests.bench.figure import Figure
from tests.support.driver import FRAME_S, Driver
from tests.support.strays import stray_games

LEVELS_OF_A_KIND = 8
TARGET_S, TARGET_SHARE = 1, 0.95


class Wait(NamedTuple):
    hint: Hint
    first_s: float
    last_s: float
    """Until the card shows the move, or the count of undos, that it ends with."""
    ended_s: float
    searched: bool
    python_s: float
    """For `find_hint`, in the same position."""


def hint_figures(way: str) -> Iterator[Figure]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    games = [
        (name, game.level, game.commands) for name, how, game in stray_games("bench", LEVELS_OF_A_KIND) if how == way
    ]
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        (start_s, waits), (_, more) = processes.map(_played, (games[::2], games[1::2]))
    waits += more
    moves, undos = sum(bool(each.hint.move) for each in waits), [each.hint.undo for each in waits if each.hint.undo]
    found = f"{moves} moves, and {len(undos)} ways back of {sum(undos)} undos in all"
    yield Figure(f"hints found after {way}, in {len(waits)} games", found)
    yield Figure("of those, proven to be the best", str(sum(each.hint.settled for each in waits)))
    yield _figure("until the card shows a hint", [each.first_s for each in waits])
    yield _figure("until it shows the hint that it ends with", [each.last_s for each in waits])
    cold = [each.last_s + start_s * each.searched for each in waits]
    yield _figure(f"the same, had the worker's {start_s:.2f} s start not come before", cold)
    yield _figure("until the search for a better one ends", [each.ended_s for each in waits])
    yield _figure("until `find_hint` returns", [each.python_s for each in waits])


def _played(games: list[tuple[str, Level, list[Command]]]) -> tuple[float, list[Wait]]:
    with TemporaryDirectory() as home:
        driver = Driver(Path(home))
        start_s, waits = _start_worker(driver), [_wait(driver, *game) for game in games]
        driver.close()
    return start_s, waits


def _figure(work: str, seconds: list[float]) -> Figure:
    within = sum(each <= TARGET_S for each in seconds)
    return Figure(
        work,
        f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s",
        result=f"{within} of {len(seconds)} within {TARGET_S} s",
        target=f"{TARGET_SHARE:.0%}",
        met=within >= TARGET_SHARE * len(seconds),
    )


def _start_worker(driver: Driver) -> float:
    """As a first wrong move does. Returns what that costs."""
    driver.open("first-light").click("a10")
    driver.wait_for(lambda: driver.app.workers.standby.process)
    driver.app.workers.standby.begin(os.getpid)
    driver.wait_for(driver.app.workers.standby.answer)
    return _worker_s(driver)


def _worker_s(driver: Driver) -> float:
    return int(Path(f"/proc/{driver.app.workers.standby.process.pid}/schedstat").read_text().split()[0]) / 1e9


def _python_s(level: Level, commands: list[Command]) -> float:
    began = process_time()
    find_hint(level, commands)
    return process_time() - began


def _wait(driver: Driver, name: str, level: Level, commands: list[Command]) -> Wait:
    driver.app.open(routes.Play(name, level, from_start=True, moves=tuple(commands)))
    assert driver.game.commands == commands
    card, shown = driver.screen.advice, {}
    driver.app.build()
    worker_began, app_s, began = _worker_s(driver), 0.0, process_time()
    driver.press("H")
    searched = card._search.running
    while True:
        driver.app.build()
        app_s += process_time() - began
        waited = app_s + _worker_s(driver) - worker_began
        if hint := card._hint:
            shown.setdefault((hint.move, hint.undo), waited)
        if not card._search.running:
            return Wait(hint, min(shown.values()), max(shown.values()), waited, searched, _python_s(level, commands))
        sleep(FRAME_S)
        began = process_time()
        card.advance()
