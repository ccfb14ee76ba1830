"""`betafite levels` and `betafite verify`."""

import json
from collections.abc import Sequence

from betafite.cli.batch import run_batch
from betafite.cli.terminal import DONE, measures_text, say, warn
from plates.campaign import level_path, load_level, shipped
from plates.files.reading import CheckFailed
from plates.level_files import located, read_level_text
from plates.note_warnings import warnings_of
from plates.proofs import NotProven, verify

LEVELS_WORTH_A_CORE = 24


def list_levels(as_json: bool) -> int:
    found = [(each, load_level(each.path)) for each in shipped().values()]
    if as_json:
        rows = [
            {"name": each.name, "mode": level.mode, "title": level.title, "path": str(each.path)}
            for each, level in found
        ]
        say(json.dumps(rows))
        return DONE
    width, chapter = max(len(each.name) for each, _ in found), None
    for each, level in found:
        if each.chapter != chapter:
            say(chapter := each.chapter)
        say(f"  {each.name:{width}}  {level.mode:10}  {level.title}")
    return DONE


def verify_levels(names: Sequence[str]) -> int:
    return run_batch("Verifying", _verify_level, names or list(shipped()), LEVELS_WORTH_A_CORE)


def _verify_level(name: str) -> str:
    level = load_level(name)
    for warning in warnings_of(level):
        warn(f"{name}: warning: {warning}")
    try:
        return f"{name}: proven; par {measures_text(verify(level))}"
    except NotProven as failure:
        if not failure.mistake.key:
            raise
        raise CheckFailed(*located(read_level_text(level_path(name)), [failure.mistake])) from None
