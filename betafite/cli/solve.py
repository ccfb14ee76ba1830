"""`betafite solve`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from betafite.cli.batch import Job, run_batch, run_job
from betafite.cli.inputs import level_path, load_level
from betafite.cli.output_file import check_output, write_output
from betafite.cli.parser import Parser
from betafite.cli.printing import measures_text, say, warn
from betafite.cli.searching import NOT_FOUND, is_image, searching
from betafite.solver.effort import NoWin
from betafite.solver.solve import WORDS, search
from betafite.text import N_, _
from components.commands import Command
from components.level import Level
from plates.aids import without_aids
from plates.files.reading import BadInput, CheckFailed
from plates.logs import log_of
from plates.position_report import measures
from plates.proofs import play_to_win

EACH = "each"


def solve(
    names: Sequence[str], seconds: float, output: Path | None, improve: bool, without: Sequence[str] | None = None
) -> int:
    alone, words = len(names) == 1, [word.strip().lower() for text in without or () for word in text.split(",")]
    if words and improve:
        raise BadInput(_("betafite solve: --without and --improve do not go together"))
    if improve:
        from betafite.cli import improve as improving

        return improving.improve(names, seconds)
    if EACH in words:
        if output or words[1:]:
            raise BadInput(_("betafite solve: `--without each` takes no other word, and writes no log"))
        return max(_run_alone(partial(_report_on, seconds=seconds), name) for name in names)
    for word in words:
        Parser(prog="betafite solve").check_word("--without", word, WORDS)
    job = partial(_solve_without, banned=frozenset(words)) if words else _solve
    if not alone and output:
        raise BadInput(_("betafite solve: -o holds one log, so name one level"))
    if not alone:
        return run_batch(_("Solving"), partial(job, seconds=seconds, alone=False), names)
    return _run_alone(partial(job, seconds=seconds, alone=True, output=output), names[0])


def _run_alone(job: Job, name: str) -> int:
    """The job has standard output to itself, so its lines go to standard error."""
    status, lines = run_job(job, name)
    if lines:
        warn(*lines)
    return status


def _solve(name: str, seconds: float, alone: bool, output: Path | None = None) -> list[str]:
    """A level that is solved `alone` has its progress shown and its log written."""
    path = level_path(name)
    check_output(output, path)
    if path and is_image(path):
        from betafite.cli.picture_input import solve_picture

        with searching(seconds, alone) as effort:
            level, commands = solve_picture(path, effort, show=alone)
    else:
        level = load_level(name)
        with searching(seconds, alone) as effort:
            commands = search(level, None, effort)
    if commands is None:
        raise CheckFailed(_(NOT_FOUND, seconds=format(seconds, "g")))
    if alone:
        write_output(output, log_of(level, commands), path)
    return [_("{name}: won with {measures}", name=name, measures=_reached(level, commands))]


def _solve_without(
    name: str, seconds: float, alone: bool, banned: frozenset[str], output: Path | None = None
) -> list[str]:
    """With no fitting, grinder or beam it is another level, and the log holds that one."""
    level, path, listed = without_aids(_level_only(name), banned), level_path(name), ", ".join(sorted(banned))
    check_output(output, path)
    with searching(seconds, alone) as effort:
        try:
            commands = search(level, None, effort, banned)
        except NoWin as proof:
            raise CheckFailed(_("cannot be won without {words}. {proof}", words=listed, proof=proof)) from None
    if commands is None:
        raise CheckFailed(_("found no win without {words} in {seconds} s", words=listed, seconds=format(seconds, "g")))
    if alone:
        write_output(output, log_of(level, commands), path)
    reached = _reached(level, commands)
    return [_("{name}: not needed: {words}. Won with {measures}", name=name, words=listed, measures=reached)]


def _reached(level: Level, win: Sequence[Command]) -> str:
    return measures_text(measures(level, play_to_win(level, win).position))


def _report_on(name: str, seconds: float) -> list[str]:
    """Prints a line for each lazy bot, and for each thing that the level gives the player. These share the time."""
    from betafite.drafts import checks

    level = _level_only(name)
    for bot in checks.bots_for(level):
        text = N_("{name}: bot “{bot}” wins") if checks.bot_wins(level, bot) else N_("{name}: bot “{bot}” loses")
        say(_(text, name=name, bot=_(checks.BOT_NAMES[bot])))
    for word in (means := checks.means_of(level)):
        say(f"{name}: {word}: {_(checks.need_of(level, word, seconds / len(means)).need.value)}")
    return []


def _level_only(name: str) -> Level:
    if is_image(level_path(name)):
        raise BadInput(_("{name}: --without takes a level. Make one with `betafite edit {name}`", name=name))
    return load_level(name)
