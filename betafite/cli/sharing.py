"""`betafite share`, `betafite add` and `betafite compare`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from betafite.cli.inputs import level_bytes, level_path, library, load_level, load_level_or_log, load_log
from betafite.cli.log_input import played
from betafite.cli.output_file import check_output, write_output
from betafite.cli.printing import DONE, FAILED, columns, failure, padded, say, warn
from betafite.progress.receiving import receive_win
from betafite.saves import SaveStore
from betafite.saves.library import OnClash, PackClash
from betafite.saves.path_encoding import version_of
from betafite.text import _, label, level_words, ngettext, words
from betafite.text.credits import credited_title
from components.level import Level
from components.message import printable
from plates import logs
from plates.codes import USUAL_LENGTH, game_code, level_code
from plates.files.reading import BadInput, CheckFailed
from plates.medal_scales import near_pars
from plates.packs import Pack, checked, is_pack, read_pack, unzipped
from plates.position_report import measure_names, measures
from plates.proofs import medals, pars
from plates.sources import ZIP, level_or_log, own_text


class Row(NamedTuple):
    name: str
    reached: Mapping[str, float]
    helped: bool


def share(level: str, player: str | None, output: Path | None) -> None:
    check_output(output, path := level_path(level))
    if isinstance(found := load_level_or_log(level), Level):
        code = level_code(found)
    else:
        name = (found.player or SaveStore().settings.player_name or "") if player is None else player
        code = game_code(played(found, logs.replay), name, found.helped)
    write_output(output, f"{code}\n".encode(), path)
    if len(code) > USUAL_LENGTH:
        length = float(len(code))
        warn(_("The code has {length} characters, which some chats would cut. Send it as a file.", length=length))


def add(names: Sequence[str], on_clash: str | None, player: str | None) -> int:
    highest = DONE
    for name in names:
        try:
            status = _add(name, OnClash[on_clash or "ASK"], player)
        except (BadInput, CheckFailed) as error:
            status, lines = failure(error)
            warn(*lines)
        highest = max(highest, status)
    return highest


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


def _add(name: str, on_clash: OnClash, player: str | None) -> int:
    if (path := level_path(name)) and is_pack(path):
        return _add_pack(read_pack(path), on_clash)
    data, source = level_bytes(name)
    if data.startswith(ZIP):
        return _add_pack(unzipped(data, source), on_clash)
    if isinstance(found := level_or_log(data, source), logs.Log):
        if not played(found, logs.replay).position.won:
            raise CheckFailed(_("{name}: this game is not won, so it has no score to keep", name=name))
        receive_win(SaveStore(), structs.replace(found, player=player or found.player), path)
        say(_("{name}: the win now stands beside the pars of {title}", name=name, title=level_words(found.level.title)))
        return DONE
    file, is_new = library().add_level(found, own_text(data))
    facts = {"title": credited_title(found), "name": f"{file.parent.name}/{file.stem}"}
    say(_("Added {title}, as {name}", **facts) if is_new else _("{title} is already here, as {name}", **facts))
    return DONE


def _add_pack(pack: Pack, on_clash: OnClash) -> int:
    pack = checked(pack)
    try:
        group, is_new = library().add_pack(pack, on_clash)
    except PackClash as clash:
        facts = {"source": pack.source, "title": clash.group.heading}
        text = _("{source}: another pack is here as {title}. Add this one with --replace or --keep-both", **facts)
        raise BadInput(text) from None
    for warning in pack.warnings:
        warn(_("warning: {warning}", warning=warning.message))
    if pack.left_out:
        warn(_("These levels are left out:"), *map(words, BadInput(*pack.left_out).messages()))
    if is_new:
        count = len(group.paths)
        say(ngettext("Added {title}: {count} level", "Added {title}: {count} levels", count, title=group.heading))
    else:
        say(_("{title} is already here", title=group.heading))
    return FAILED if pack.left_out else DONE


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
    table = [["", *map(label, names)], [_("par"), *(f"{par[name]:.10g}" if par else "-" for name in names)]]
    table += [[printable(row.name), *(cell(row.reached, name) for name in names)] for row in rows]
    widths = [max(map(columns, column)) for column in zip(*table, strict=True)]
    return ["   ".join(map(padded, row, widths)).rstrip() for row in table]
