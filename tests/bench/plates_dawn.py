"""How soon a player who lays nothing hears that a shipped Vigil can no longer be finished by dawn."""

from collections.abc import Iterator
from time import process_time

from betafite.solver.plate.dead_ends import outlook, why_no_win
from components.level import Level
from components.position import Position
from ecs.game import Game
from ecs.plate_forecast import PlateForecaster
from tests.bench.figure import Figure
from tests.support.campaign import machine_levels


def measure() -> Iterator[Figure]:
    for name, level in machine_levels().items():
        if level.plate and not level.plate.open:
            yield _idle(name, level)


def _idle(name: str, level: Level) -> Figure:
    forecast, night = PlateForecaster(level), [Game(level).position]
    while not night[-1].ended:
        night.append(forecast(night[-1]).after)
    last_start, warned, proof = -1, None, None
    for position in night:
        started = process_time()
        found = outlook(level, position)
        if found.way:
            last_start = position.tick
        elif warned is None:
            warned, seconds = position.tick, process_time() - started
        if proof := found.proof:
            break
    assert warned is not None and proof
    return Figure(
        name,
        f"last start found: tick {last_start}",
        f"proven at tick {position.tick}, and with no wait at tick {_first_quick_proof(level, night)}",
        f"warned at tick {warned}, after {seconds:.2f} s",
        "the tick after the last start",
        warned == last_start + 1,
    )


def _first_quick_proof(level: Level, night: list[Position]) -> int:
    return next(position.tick for position in night if why_no_win(level, position))
