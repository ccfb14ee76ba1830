"""Opening the gallery with 2,000 levels of the player's own, and the level of the day, drawn with no window.

Times are processor time, of the renderer's threads too, from the click to the end of the first frame.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from betafite.app import routes
from betafite.generator import daily
from betafite.saves import SaveStore
from plates.campaign import load_level, shipped
from plates.proofs import stored_solutions
from tests.bench.figure import Figure
from tests.support.driver import FRAME_S, Driver

LEVELS, PLAYED, DAYS = 2_000, 100, 3
GALLERY_S, DAILY_S = 0.3, 0.2


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as home:
        _fill(Path(home))
        # A new process has read no level yet, as when the game has just started.
        for visits in (_gallery, _daily):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                yield from process.submit(visits, Path(home)).result()


def _fill(home: Path) -> None:
    """Copies of the shipped levels, of which some have been won."""
    saves = SaveStore(home)
    for number, each in enumerate(islice(cycle(shipped().values()), LEVELS)):
        (path := saves.levels_folder / f"level-{number}.toml").write_bytes(each.path.read_bytes())
        if number % (LEVELS // PLAYED) == 0:
            session = saves.open_session(saves.key_of(path), level := load_level(path))
            for command in next(iter(stored_solutions(level).values())):
                session.apply(command, 0.0)
            session.close()
    for day in _days():
        saves.dailies.keep(day, daily(day))


def _days() -> list[date]:
    return [date.today() - timedelta(days) for days in range(DAYS)]


def _gallery(home: Path) -> list[Figure]:
    driver, figures = Driver(home), []
    for visit in ("first", "second"):
        _show_title(driver)
        for tab, words in (("levels", "the tower"), ("yours", f"{LEVELS:,} of their own"), ("others", "other games")):
            figures.append(_click(driver, tab, f"the gallery's {visit} visit: {words}", GALLERY_S))
    driver.close()
    return figures


def _daily(home: Path) -> list[Figure]:
    driver, figures = Driver(home), []
    for day in _days():
        _show_title(driver)
        driver.click("today")
        driver.screen.day = day
        _draw(driver)
        mode = driver.app.saves.dailies.level(day).mode
        figures.append(_click(driver, "daily", f"the level of the day, made ahead: {mode}", DAILY_S))
    driver.close()
    return figures


def _draw(driver: Driver) -> None:
    from pyglet import gl

    driver.app.draw()
    gl.glFinish()


def _show_title(driver: Driver) -> None:
    driver.app.open(routes.Title())
    driver.app.advance(FRAME_S)
    _draw(driver)


def _click(driver: Driver, control: str, work: str, target_s: float) -> Figure:
    driver.button(control, True)
    started = process_time()
    driver.button(control, False)
    driver.app.build()
    built = process_time() - started
    _draw(driver)
    seconds = process_time() - started
    return Figure(work, f"{seconds:.2f} s", f"{built:.2f} s before drawing", "", f"{target_s} s", seconds <= target_s)
