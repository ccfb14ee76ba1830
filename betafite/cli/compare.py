"""`betafite compare`."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from betafite.cli.columns import table
from betafite.cli.inputs import load_level, load_log
from betafite.cli.log_input import played
from betafite.cli.printing import DONE, failure, say, warn
from betafite.saves.path_encoding import version_of
from betafite.text import _, label
from betafite.text.credits import credited_title
from components.level import Level
from plates import logs
from plates.files.reading import BadInput, CheckFailed
from plates.medal_scales import near_pars
from plates.position_report import measure_names, measures
from plates.proofs import medals, pars


class Row(NamedTuple):
    name: str
    reached: Mapping[str, float]
    helped: bool


def compare(level: str, names: Sequence[str], as_json: bool) -> int:
    loaded, rows, highest = load_level(level), list[Row](), DONE
    for name in names:
        try:
            rows.append(_row(loaded, name))
        except (BadInput, CheckFailed) as error:
            status, lines = failure(error)
            warn(*lines)
            highest = max(highest, status)
    par = pars(loaded)
    if as_json:
        wins = [{"name": row.name, "measures": row.reached, **_medals(loaded, row, par)} for row in rows]
        say(json.dumps({"title": loaded.title, "author": loaded.author, "pars": par, "wins": wins}))
    elif rows:
        say(credited_title(loaded), "", *_table(loaded, par, rows))
    return highest


def _row(level: Level, name: str) -> Row:
    if version_of((log := load_log(name)).level) != version_of(level):
        facts = {"name": name, "title": log.level.title}
        raise BadInput(_("{name}: this game’s level, “{title}”, has other rules than the level given", **facts))
    if not (position := played(log, logs.replay).position).won:
        raise CheckFailed(_("{name}: this game is not won, so it has no score", name=name))
    player = log.player or str(name)
    return Row(_("{name} (helped)", name=player) if log.helped else player, measures(level, position), log.helped)


def _medals(level: Level, row: Row, par: Mapping[str, float]) -> dict[str, list[str]]:
    reached = {} if row.helped else row.reached
    gold = medals(reached, par)
    return {"gold": gold, "silver": [name for name in near_pars(level, reached, par) if name not in gold]}


def _table(level: Level, par: Mapping[str, float], rows: Sequence[Row]) -> list[str]:
    def cell(reached: Mapping[str, float], name: str) -> str:
        over = round(reached[name] - par.get(name, reached[name]), 3)
        beside = f" ({over:+.10g})" if over else " (=)" if par else ""
        return f"{reached[name]:.10g}{beside}"

    names = measure_names(level)
    heading, par_row = ["", *map(label, names)], [_("par"), *(f"{par[name]:.10g}" if par else "-" for name in names)]
    return table([heading, par_row, *([row.name, *(cell(row.reached, name) for name in names)] for row in rows)], gap=3)
