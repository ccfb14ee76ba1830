"""`betafite levels`, `betafite verify` and `betafite generate`."""

import json
from collections.abc import Sequence
from pathlib import Path

from betafite.cli.batch import run_batch
from betafite.cli.output_file import check_output, write_output
from betafite.cli.printing import measures_text, say, warn
from betafite.text import _, label, level_words
from components.level import Level
from components.tables import Mode
from plates import proofs
from plates.campaign import Shipped, level_path, load_level, shipped
from plates.files.reading import CheckFailed
from plates.level_files import located, parse_level, read_level_text
from plates.note_warnings import warnings_of

LEVELS_WORTH_A_CORE = 24


def levels(as_json: bool) -> None:
    found = [(each, load_level(each.path)) for each in shipped().values()]
    if as_json:
        return say(json.dumps([_row(each, level) for each, level in found]))
    width, road = max(map(len, shipped())), None
    for each, level in found:
        if (each.chapter, each.side) != road:
            road, chapter = (each.chapter, each.side), level_words(each.chapter)
            say(_("{chapter}, side road", chapter=chapter) if each.side else chapter)
        say(f"  {each.name:{width}}  {label(level.mode):10}  {level_words(level.title)}")


def verify(names: Sequence[str]) -> int:
    return run_batch(_("Verifying"), _verify_level, names or list(shipped()), LEVELS_WORTH_A_CORE)


def generate(mode: str, seed: str, difficulty: int, output: Path | None) -> None:
    from betafite import generator
    from plates.level_writer import level_text

    check_output(output)
    write_output(output, level_text(generator.generate(Mode(mode), seed, difficulty)).encode())


def _row(each: Shipped, level: Level) -> dict[str, str]:
    place = {"chapter": each.chapter, "road": "side" if each.side else "main"}
    return {"name": each.name, "mode": level.mode, "title": level.title, "path": str(each.path)} | place


def _verify_level(name: str) -> str:
    text = read_level_text(path := level_path(name))
    level = parse_level(text, str(path))
    for warning in warnings_of(level, text):
        warn(_("{name}: warning: {warning}", name=name, warning=warning))
    try:
        return _("{name}: proven; par {pars}", name=name, pars=measures_text(proofs.verify(level)))
    except proofs.NotProven as failure:
        if not failure.mistake.key:
            raise
        raise CheckFailed(*located(text, [failure.mistake])) from None
