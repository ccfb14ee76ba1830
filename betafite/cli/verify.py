"""`betafite verify`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from betafite.cli.batch import run_batch
from betafite.cli.inputs import Held, held, level_bytes
from betafite.cli.printing import BAD_INPUT, DONE, FAILED, measures_text, say, warn
from betafite.text import _, words
from components.level import Level
from plates import proofs
from plates.campaign import shipped
from plates.files.reading import BadInput, CheckFailed
from plates.level_files import located
from plates.note_warnings import warnings_of
from plates.packs import is_manifest, is_pack, read_pack, unzipped
from plates.sources import ZIP, level_in, own_text

LEVELS_WORTH_A_CORE = 24


class Entry(NamedTuple):
    """A level to verify, or the reason why it can't be read."""

    name: str
    error: BadInput | None = None
    pack_author: str = ""


def verify(names: Sequence[str], as_json: bool) -> int:
    if names[1:]:  # As from `*.toml`, where the levels are named already.
        names = [name for name in names if not is_manifest(Path(name))] or names
    found = [each for name in names or shipped() for each in _unpacked(name)]
    if as_json:
        rows = [_row(*each) for each in found]
        say(json.dumps([row for _status, row in rows]))
        return max(status for status, _row in rows)
    errors = [each.error for each in found if each.error]
    for error in errors:
        warn(*map(words, error.messages()))
    levels = [each.name for each in found if not each.error]
    return max(run_batch(_("Verifying"), _verify_level, levels, LEVELS_WORTH_A_CORE), BAD_INPUT if errors else DONE)


def _unpacked(name: str) -> list[Entry]:
    """Each level of a pack, with the reason if it can't be read. Any other name stands for itself."""
    zipped = name.data if isinstance(name, Held) and name.data.startswith(ZIP) else None
    if not zipped and (isinstance(name, Held) or name.lower() in ("", *shipped()) or not is_pack(Path(name))):
        return [Entry(name)]
    try:
        pack = unzipped(zipped, name) if zipped else read_pack(Path(name))
    except BadInput as error:
        return [Entry(name, error)]
    for warning in pack.warnings:
        warn(_("warning: {warning}", warning=warning.message))
    levels = [Entry(held(f"{pack.source}/{file}", data), None, pack.author) for file, data in pack.levels]
    return [*levels, *(Entry(each.source or name, BadInput(each)) for each in pack.left_out)]


def _read(name: str) -> tuple[Level, str | None]:
    """With its text, unless it came as a code."""
    data, source = level_bytes(name)
    return level_in(data, source), own_text(data)


def _pars(level: Level, text: str | None) -> dict[str, float]:
    try:
        return proofs.verify(level)
    except proofs.NotProven as failure:
        if not (failure.mistake.key and text):
            raise
        raise CheckFailed(*located(text, [failure.mistake])) from None


def _verify_level(name: str) -> list[str]:
    level, text = _read(name)
    for warning in warnings_of(level, text):
        warn(_("{name}: warning: {warning}", name=name, warning=warning))
    return [_("{name}: proven; par {pars}", name=name, pars=measures_text(_pars(level, text)))]


def _row(name: str, error: BadInput | None, pack_author: str) -> tuple[int, dict[str, object]]:
    """The exit status for one level, and its JSON, which is in English."""
    row: dict[str, object] = {"name": name, "title": None, "author": None, "mode": None, "proven": False, "pars": {}}
    row |= {"warnings": [], "errors": []}
    try:
        if error:
            raise error
        level, text = _read(name)
        row |= {"title": level.title, "author": level.author or pack_author, "mode": level.mode}
        row |= {"warnings": list(map(str, warnings_of(level, text)))}
        return DONE, row | {"proven": True, "pars": _pars(level, text)}
    except BadInput as refusal:
        return BAD_INPUT, row | {"errors": refusal.lines()}
    except CheckFailed as failure:
        return FAILED, row | {"errors": [str(failure)]}
