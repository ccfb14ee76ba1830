"""`betafite solve --improve`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from betafite.cli.batch import run_batch
from betafite.cli.inputs import carries_code, level_path
from betafite.cli.printing import measures_text
from betafite.cli.searching import NOT_FOUND, is_image, searching
from betafite.drafts.toml_update import with_note
from betafite.saves.path_encoding import version_of
from betafite.solver.measure_cache import MeasureCache, Measures
from betafite.solver.par_storage import store_alternative
from betafite.solver.pars import better_wins
from betafite.text import N_, _
from components.level import Level
from plates.campaign import shipped
from plates.files.reading import BadInput, CheckFailed
from plates.level_files import parse_level, read_level, read_level_text, write_level_text
from plates.medal_scales import PROVEN_BEST

SHIPPED = N_(
    "{name}: that is a shipped level, and --improve writes only to a path. Copy {path} and improve the copy;"
    " or, for a file of your own with this name, write ./{name}"
)


def improve(names: Sequence[str], seconds: float) -> int:
    for name in names:
        if known := shipped().get(name.lower()):
            raise BadInput(_(SHIPPED, name=name, path=known.path))
    return run_batch(_("Improving"), partial(_improve, seconds=seconds, alone=len(names) == 1), names)


def _improve(name: str, seconds: float, alone: bool) -> Iterator[str]:
    """Each better win is stored as it is found, and what is proven at the end, so Ctrl+C loses nothing."""
    path, cache, unbeatable = _level_file(name), MeasureCache(), set[str]()
    with searching(seconds, alone) as effort:
        level = read_level(path)
        before = after = cache.pars(level)
        try:
            for commands in better_wins(level, effort, cache, unbeatable):
                after = cache.pars(store_alternative(path, commands, cache))
        finally:
            marked = _mark_proven(path, level, after, unbeatable)
    if not after:
        raise CheckFailed(_(NOT_FOUND, seconds=format(seconds, "g")))
    if after != before:
        text = N_("{name}: par {pars}; was {before}") if before else N_("{name}: par {pars}; was not proven")
    elif unbeatable == after.keys():
        text = N_("{name}: par {pars}; found nothing better, and no win can be")
    else:
        text = N_("{name}: par {pars}; found nothing better")
    yield _(text, name=name, pars=measures_text(after), before=measures_text(before))
    if marked:
        yield _("{name}: now marked as proven best: {pars}", name=name, pars=measures_text(marked))


def _level_file(name: str) -> Path:
    path = level_path(name)
    if path is None or carries_code(path):
        raise BadInput(_("{name}: --improve writes to a level file. Make one with `betafite add`", name=name))
    if is_image(path):
        raise BadInput(_("{name}: --improve writes to a level file. Make one with `betafite edit {name}`", name=name))
    return path


def _mark_proven(path: Path, searched: Level, pars: Measures, unbeatable: set[str]) -> Measures:
    """Brings the file's `proven_best` up to date, and returns the marks that are new.

    An old mark stays while it equals its par, since a longer search may have proven it.
    """
    level = parse_level(text := read_level_text(path), str(path))
    old = level.notes.get(PROVEN_BEST, {})
    if not pars or not isinstance(old, dict) or version_of(level) != version_of(searched):
        return {}
    marks = {name: par for name, par in pars.items() if name in unbeatable or old.get(name) == par}
    if marks != old:
        write_level_text(path, with_note(text, PROVEN_BEST, marks))
    return {name: par for name, par in marks.items() if old.get(name) != par}
