"""`betafite solve`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import monotonic

from betafite.cli.batch import run_batch, run_job
from betafite.cli.inputs import carries_code, level_path, load_level
from betafite.cli.output_file import check_output, write_output
from betafite.cli.printing import measures_text, say, warn
from betafite.cli.progress_bar import progress
from betafite.solver.effort import Effort, NoWin
from betafite.solver.solve import known_word, search
from betafite.text import N_, _
from components.level import Level
from plates.aids import without_aids
from plates.campaign import shipped
from plates.files.reading import BadInput, CheckFailed
from plates.level_files import is_level_file, read_level
from plates.logs import log_of
from plates.position_report import measures
from plates.proofs import play_to_win

NOT_FOUND = N_("found no win in {seconds} s. There may still be one: try more --seconds")
SHIPPED = N_(
    "{name}: that is a shipped level, and --improve writes only to a path. Copy {path} and improve the copy;"
    " or, for a file of your own with this name, write ./{name}"
)


EACH = "each"


def solve(
    names: Sequence[str], seconds: float, output: Path | None, improve: bool, without: Sequence[str] | None = None
) -> int:
    alone, words = len(names) == 1, [word.strip().lower() for text in without or () for word in text.split(",")]
    if words and improve:
        raise BadInput(_("betafite solve: --without and --improve do not go together"))
    if EACH in words:
        if output or words[1:]:
            raise BadInput(_("betafite solve: `--without each` takes no other word, and writes no log"))
        return max(_report_on(name, seconds) for name in names)
    try:
        banned = frozenset(map(known_word, words))
    except ValueError as error:
        raise BadInput(f"betafite solve: --{error}") from None
    job = partial(_solve_without, banned=banned) if banned else _solve
    if improve:
        for name in names:
            if known := shipped().get(name.lower()):
                raise BadInput(_(SHIPPED, name=name, path=known.path))
        return run_batch(_("Improving"), partial(_improve, seconds=seconds, alone=alone), names)
    if not alone and output:
        raise BadInput(_("betafite solve: -o holds one log, so name one level"))
    if not alone:
        return run_batch(_("Solving"), partial(job, seconds=seconds, alone=False), names)
    status, lines = run_job(partial(job, seconds=seconds, alone=True, output=output), names[0])
    warn(*lines)
    return status


def _solve(name: str, seconds: float, alone: bool, output: Path | None = None) -> str:
    """A level that is solved `alone` has its progress shown and its log written."""
    path = level_path(name)
    check_output(output, path)
    if path and _is_picture(path):
        from betafite.cli.picture_input import solve_picture

        with _searching(seconds, alone) as effort:
            level, commands = solve_picture(path, effort, show=alone)
    else:
        level = load_level(name)
        with _searching(seconds, alone) as effort:
            commands = search(level, None, effort)
    if commands is None:
        raise CheckFailed(_(NOT_FOUND, seconds=format(seconds, "g")))
    if alone:
        write_output(output, log_of(level, commands), path)
    reached = measures(level, play_to_win(level, commands).position)
    return _("{name}: won with {measures}", name=name, measures=measures_text(reached))


def _solve_without(name: str, seconds: float, alone: bool, banned: frozenset[str], output: Path | None = None) -> str:
    """With no fitting, grinder or beam it is another level, and the log holds that one."""
    level, path, listed = without_aids(_level_only(name), banned), level_path(name), ", ".join(sorted(banned))
    check_output(output, path)
    with _searching(seconds, alone) as effort:
        try:
            commands = search(level, None, effort, banned)
        except NoWin as proof:
            raise CheckFailed(_("cannot be won without {words}. {proof}", words=listed, proof=proof)) from None
    if commands is None:
        raise CheckFailed(_("found no win without {words} in {seconds} s", words=listed, seconds=format(seconds, "g")))
    if alone:
        write_output(output, log_of(level, commands), path)
    reached = measures_text(measures(level, play_to_win(level, commands).position))
    return _("{name}: not needed: {words}. Won with {measures}", name=name, words=listed, measures=reached)


def _report_on(name: str, seconds: float) -> int:
    """Prints a line for each lazy bot, and for each thing that the level gives the player. These share the time."""
    from betafite.drafts import checks

    def report(name: str) -> str:
        level = _level_only(name)
        for bot in checks.bots_for(level):
            text = N_("{name}: bot “{bot}” wins") if checks.bot_wins(level, bot) else N_("{name}: bot “{bot}” loses")
            say(_(text, name=name, bot=_(checks.BOT_NAMES[bot])))
        for word in (means := checks.means_of(level)):
            say(f"{name}: {word}: {_(checks.need_of(level, word, seconds / len(means)).need.value)}")
        return ""

    status, lines = run_job(report, name)
    if status:
        warn(*lines)
    return status


def _level_only(name: str) -> Level:
    if _is_picture(level_path(name)):
        raise BadInput(_("{name}: --without takes a level. Make one with `betafite edit {name}`", name=name))
    return load_level(name)


def _improve(name: str, seconds: float, alone: bool) -> str:
    """Each better win is stored as it is found, so Ctrl+C loses none."""
    from betafite.solver.measure_cache import MeasureCache
    from betafite.solver.par_storage import store_alternative
    from betafite.solver.pars import better_wins

    path, cache = level_path(name), MeasureCache()
    if path is None or carries_code(path):
        raise BadInput(_("{name}: --improve writes to a level file. Make one with `betafite add`", name=name))
    if _is_picture(path):
        raise BadInput(_("{name}: --improve writes to a level file. Make one with `betafite edit {name}`", name=name))
    unbeatable: set[str] = set()
    with _searching(seconds, alone) as effort:
        level = read_level(path)
        before = after = cache.pars(level)
        for commands in better_wins(level, effort, cache, unbeatable):
            after = cache.pars(store_alternative(path, commands, cache))
    if not after:
        raise CheckFailed(_(NOT_FOUND, seconds=format(seconds, "g")))
    if after == before and unbeatable == after.keys():
        return _("{name}: par {pars}; found nothing better, and no win can be", name=name, pars=measures_text(after))
    if after == before:
        return _("{name}: par {pars}; found nothing better", name=name, pars=measures_text(after))
    text = N_("{name}: par {pars}; was {before}") if before else N_("{name}: par {pars}; was not proven")
    return _(text, name=name, pars=measures_text(after), before=measures_text(before))


def _is_picture(path: Path | None) -> bool:
    if path is None or is_level_file(path):  # Asked first, as a level is solved sooner without this import.
        return False
    from plates.pictures import is_picture

    return is_picture(path) and not carries_code(path)


@contextmanager
def _searching(seconds: float, show_progress: bool) -> Iterator[Effort]:
    with progress(_("Searching")) as report:
        effort = Effort(seconds=seconds)
        if show_progress:
            effort.on_progress = lambda effort: report((monotonic() - effort.started) / seconds)
        try:
            yield effort
        except NoWin as proof:
            raise CheckFailed(_("cannot be won. {proof}", proof=proof)) from None
