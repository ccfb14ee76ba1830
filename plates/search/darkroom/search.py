"""Rounds of search: when to start afresh, with how many phases, and what to do with a win."""

from collections.abc import Iterator
from itertools import count
from math import ceil, isfinite

from components.level import Phase, Plate
from components.position import Position
from components.tables import STEP_MS
from plates.search.darkroom.boards import Boards
from plates.search.darkroom.bounds import obstacle
from plates.search.darkroom.dice import Dice
from plates.search.darkroom.schedule import Schedule, polished, tidied, wins
from plates.search.darkroom.tables import Tables
from plates.search.darkroom.task import Task
from plates.search.effort import Effort

LIMITS = {"seconds": "night", "dose": "dose", "lays": "lays"}
"""The budget that each measure uses up."""


def schedules(
    plate: Plate, position: Position | None, effort: Effort, step_ms: int = STEP_MS, seed: int = 0
) -> Iterator[list[Phase]]:
    """Different winning lists of phases, from a position or an empty plate, until the effort is spent."""
    if position and position.ended:
        return
    task, seen = Task(plate, position, step_ms), set()
    for schedule in _wins(task, effort, Dice(seed)):
        if schedule not in seen:
            seen.add(schedule)
            yield schedule.phases()


def improved_schedules(
    plate: Plate, measure: str, best: float, effort: Effort, step_ms: int = STEP_MS, seed: int = 0
) -> Iterator[list[Phase]]:
    """Winning lists of phases, each better than `best` and than the last in "seconds", "dose" or "lays"."""
    task, limit = Task(plate, None, step_ms), LIMITS[measure]
    scale, grain = (1, 1) if measure == "lays" else (1000 / STEP_MS, task.grain)

    def beat(used: float) -> None:
        setattr(task, limit, min(getattr(task, limit), (ceil(used / grain) - 1) * grain))

    if isfinite(best):
        beat(round(best * scale, 6))
    for found in _wins(task, effort, Dice(seed)):
        schedule = polished(task, found, limit)
        beat(schedule.measures(task)[limit])
        yield schedule.phases()
        if obstacle(task):
            return


def _wins(task: Task, effort: Effort, dice: Dice) -> Iterator[Schedule]:
    """The task's limits may be lowered between one win and the next, and the search goes on from where it is."""
    if obstacle(task) or task.start.max() <= 0:
        return
    tables = Tables(task)
    for phases, crowd, sweeps in _rounds(task, tables):
        boards = Boards(task, tables, phases, crowd, dice)
        for _ in range(sweeps):
            boards.sweep()
            for winner in boards.winners():
                schedule = boards.schedule(winner)
                if wins(task, schedule):
                    yield tidied(task, schedule)
                    if not effort.spend(10):
                        return
            if not effort.spend(15):
                return
            boards.learn()


def _rounds(task: Task, tables: Tables) -> Iterator[tuple[int, int, int]]:
    crystals = len(tables.crystals.slots)
    needed = min(task.lays, int((task.start > 0).sum()))
    for number in count():
        yield max(2, min(needed * 2, needed // crystals + 2 + number % 4)), 32, 30 * (number + 1) if number < 8 else 400
