"""`betafite replay`. Only `--watch` imports anything that draws."""

import json
from collections.abc import Iterator
from pathlib import Path

from betafite.cli.progress import progress
from betafite.cli.terminal import DONE, measures_text, say, warn
from betafite.text import words
from components.level import Level
from components.position import Position
from plates.logs import read_log, replay
from plates.report import measures, report
from systems.cells import audit, render
from systems.units import describe


def replay_log(log: Path, as_json: bool, watch: bool) -> int:
    if watch:
        from betafite.cli import windowed

        return windowed.watch(log)
    read = read_log(log)
    with progress("Replaying") as show:
        game = replay(read, show)
    if read.warning:
        warn(read.warning)
    if as_json:
        say(json.dumps(report(read.level, game.position)))
    else:
        say(*_summary(read.level, game.position))
    return DONE


def _summary(level: Level, position: Position) -> Iterator[str]:
    verdict = f"{position.outcome}, {position.reason}" if position.ended else position.outcome
    yield f"{level.title} ({level.mode}): {verdict}"
    yield measures_text(({"tick": position.tick} if level.machine else {}) | measures(level, position))
    if level.plate:
        found = audit(level.plate.wanted, position.exposure)
        yield from ("", *render(position.exposure, position.masked), "", f"score {found.score:.0%}")
        yield from (f"{word} {' '.join(cells)}" for word, cells in found.faults.items())
    if level.machine:
        yield ""
        yield from (f"{unit.id:3} {words(describe(unit))}" for unit in position.units)
