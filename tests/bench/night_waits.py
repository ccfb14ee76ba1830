"""How long the Long Night's screens keep the player waiting, with real workers and no window.

Beside each wait is the processor time of every process in it, which is about the most that an idle machine would take.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from multiprocessing import active_children
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from betafite.app import routes
from betafite.night.night import Night
from betafite.night.records import HOURS
from tests.bench.figure import Figure
from tests.support.driver import FRAME_S, Driver

SEEDS = 10
Waits = list[tuple[float, float]]


def measure() -> Iterator[Figure]:
    first, ahead, following, daily = [], [], [], []
    with TemporaryDirectory() as home:
        driver = Driver(Path(home))
        _open_daily(driver, daily)
        for seed in range(SEEDS):
            _first_cards(driver, seed, first)
        for _hour in range(HOURS - 1):
            _next_cards(driver, ahead, following)
        driver.close()
    yield _figure("the first cards drawn, from no worker running", first, 2)
    yield _figure("the next cards drawn, from the click on a reward", following, 0.2)
    yield _figure("making the cards for every pick, during a fight", ahead)
    yield _figure("the level of the day drawn, from the click", daily)


def _figure(work: str, waits: Waits, target: float | None = None) -> Figure:
    ours, processor = (f"median {median(each):.2f} s, worst {max(each):.2f} s" for each in zip(*waits, strict=True))
    met = max(waits)[0] <= target if target else None
    return Figure(work, ours, f"processor: {processor}", target=f"{target} s" if target else "", met=met)


@contextmanager
def _timed(driver: Driver, waits: Waits) -> Iterator[None]:
    before, started = _processor_s(driver), perf_counter()
    yield
    waits.append((perf_counter() - started, _processor_s(driver) - before))


def _processor_s(driver: Driver) -> float:
    """A worker's time is counted only once it has ended."""
    driver.app.workers.close()
    sleep(0.2)
    active_children()
    return sum(os.times()[:4])


def _run_until(driver: Driver, done: Callable[[], object]) -> None:
    while not done():
        driver.app.advance(FRAME_S)
        sleep(FRAME_S)


def _open_daily(driver: Driver, waits: Waits) -> None:
    driver.app.open(routes.Title())
    driver.app.draw()
    _run_until(driver, lambda: driver.app.saves.dailies.level(date.today()))
    driver.click("today")
    with _timed(driver, waits):
        driver.click("daily")
        driver.app.draw()


def _first_cards(driver: Driver, seed: int, waits: Waits) -> None:
    with _timed(driver, waits):
        driver.app.open(routes.NightInPlay(driver.app.saves.nights.begin(night := Night(seed))))
        _run_until(driver, lambda: night.ready)
        driver.app.draw()


def _next_cards(driver: Driver, ahead: Waits, following: Waits) -> None:
    night = driver.screen.night
    driver.click(("card", night.hour % len(night.choices)))
    with _timed(driver, ahead):
        _run_until(driver, lambda: not night.foreseen)
    for command in night.game.level.machine.proof:
        driver.screen.sender.give(command)
    driver.wait(1)
    driver.button(pick := [each.id for each in driver.app.build().controls if each.id[0] == "reward"][-1], True)
    with _timed(driver, following):
        driver.button(pick, False)
        _run_until(driver, lambda: night.ready)
        driver.app.draw()
