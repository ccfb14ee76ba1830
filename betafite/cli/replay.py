"""`betafite replay`. Only `--watch` imports anything that draws."""

import json
from collections.abc import Iterator

from betafite.cli.log_input import play_log
from betafite.cli.printing import measures_text, say
from betafite.text import N_, _, words
from betafite.text.credits import credited_title
from components.level import Level
from components.position import Position
from components.tables import Reason
from plates import logs
from plates.position_report import measures, report
from systems.cells import audit, render
from systems.units import describe

WON = {
    Reason.PICTURE: N_("{title} ({mode}): won, with the picture printed"),
    Reason.HOUR: N_("{title} ({mode}): won, with the gate held to the hour"),
    Reason.CLEARED: N_("{title} ({mode}): won, with the rust cleared"),
}
NOT_WON = {
    None: N_("{title} ({mode}): playing"),
    Reason.DOSE: N_("{title} ({mode}): lost, as the dose ran out"),
    Reason.NIGHT: N_("{title} ({mode}): lost, as the night ended"),
    Reason.GATE: N_("{title} ({mode}): lost, as rust reached the gate"),
    Reason.SEIZED: N_("{title} ({mode}): lost, as every automaton seized"),
    Reason.HOUR: N_("{title} ({mode}): lost, as rust was left at the hour"),
}
FAULTS = {"missed": N_("missed {cells}"), "spoiled": N_("spoiled {cells}")}


def replay(path: str, as_json: bool, watch: bool) -> None:
    if watch:
        from betafite.cli import windowed

        return windowed.watch(path)
    game = play_log(path, logs.replay)
    if as_json:
        say(json.dumps(report(game.level, game.position)))
    else:
        say(*_summary(game.level, game.position))


def _summary(level: Level, position: Position) -> Iterator[str]:
    verdict = WON[position.reason] if position.won and position.reason else NOT_WON[position.reason]
    yield _(verdict, title=credited_title(level), mode=level.mode)
    yield measures_text(({"tick": position.tick} if level.machine else {}) | measures(level, position))
    if level.plate:
        found = audit(level.plate.wanted, position.exposure)
        yield from ("", *render(position.exposure, position.masked), "", _("score {n}%", n=round(found.score * 100)))
        yield from (_(FAULTS[fault], cells=" ".join(cells)) for fault, cells in found.faults.items())
    if level.machine:
        yield from ("", *(f"{unit.id:3} {words(describe(unit))}" for unit in position.units))
