"""How long the Long Night's screens keep the player waiting, with real workers and no window."""

from collections.abc import Callable, Iterator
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


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as home:
        driver = Driver(Path(home))
        _first_cards(driver, "warm")  # The window has drawn the title by then, so its shaders are compiled.
        yield _figure("the first cards, from no worker running", [_first_cards(driver, n) for n in range(SEEDS)], 2)
        ahead, waits = zip(*(_next_cards(driver) for _hour in range(HOURS - 1)), strict=True)
        yield _figure("the next cards drawn, from the click on a reward", waits, 0.2)
        yield _figure("making the cards for every pick, during a fight", ahead)
        driver.close()


def _figure(work: str, seconds, target: float | None = None) -> Figure:
    ours = f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
    return Figure(work, ours, target=f"{target} s", met=max(seconds) <= target) if target else Figure(work, ours)


def _run_until(driver: Driver, done: Callable[[], object]) -> None:
    while not done():
        sleep(FRAME_S)
        driver.app.advance(FRAME_S)


def _first_cards(driver: Driver, seed: str | int) -> float:
    driver.app.workers.close()
    started, night = perf_counter(), Night(seed)
    driver.app.open(routes.NightInPlay(driver.app.saves.nights.begin(night)))
    driver.app.draw()
    _run_until(driver, lambda: night.ready)
    driver.app.draw()
    return perf_counter() - started


def _next_cards(driver: Driver) -> tuple[float, float]:
    night = driver.screen.night
    driver.click(("card", night.hour % len(night.choices)))
    started = perf_counter()
    _run_until(driver, lambda: not night.foreseen)
    ahead = perf_counter() - started
    for command in night.game.level.machine.proof:
        driver.screen.sender.give(command)
    driver.wait(1)
    driver.button(pick := [each.id for each in driver.app.build().controls if each.id[0] == "reward"][-1], True)
    started = perf_counter()
    driver.button(pick, False)
    _run_until(driver, lambda: night.ready)
    driver.app.draw()
    return ahead, perf_counter() - started
