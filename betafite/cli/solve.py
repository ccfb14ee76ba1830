"""`betafite solve`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import monotonic

from betafite.cli.batch import run_batch
from betafite.cli.output import check_output, write_output
from betafite.cli.progress import progress
from betafite.cli.terminal import DONE, measures_text, warn
from betafite.solver.effort import Effort, NoWin
from betafite.solver.solve import search
from components.commands import Command
from components.level import Level
from plates.campaign import level_path, load_level, shipped
from plates.files.reading import BadInput, CheckFailed
from plates.logs import log_of
from plates.proofs import play_to_win
from plates.report import measures


def solve_levels(names: Sequence[str], seconds: float, output: Path | None, improve: bool) -> int:
    alone = len(names) == 1
    if improve:
        _refuse_shipped(names)
        return run_batch("Improving", partial(_improve, seconds=seconds, shown=alone), names)
    if not alone and output:
        raise BadInput("betafite solve: -o holds one log, so name one level")
    if not alone:
        return run_batch("Solving", partial(_solve_and_tell, seconds=seconds), names)

    name, path = names[0], level_path(names[0])
    level = load_level(path)
    check_output(output, path)
    try:
        commands = _solve(level, seconds, shown=True)
    except CheckFailed as failure:
        raise CheckFailed(f"{name}: {failure}") from None
    write_output(output, log_of(level, commands), path)
    warn(_won(name, level, commands))
    return DONE


def _solve(level: Level, seconds: float, shown: bool) -> list[Command]:
    with _searching(seconds, shown) as effort:
        commands = search(level, None, effort)
    if commands is None:
        raise _nothing_found(seconds)
    return commands


def _solve_and_tell(name: str, seconds: float) -> str:
    level = load_level(name)
    return _won(name, level, _solve(level, seconds, shown=False))


def _refuse_shipped(names: Sequence[str]) -> None:
    """A name stands for a file inside the installed game, which only its path may change."""
    for name in names:
        if known := shipped().get(name.lower()):
            raise BadInput(
                f"{name}: that is a shipped level, and --improve writes only to a path. Copy {known.path} and "
                f"improve the copy; or, for a file of your own with this name, write ./{name}"
            )


def _improve(name: str, seconds: float, shown: bool) -> str:
    """Each better win is stored as it is found, so Ctrl+C loses none."""
    from betafite.solver.pars import better_wins
    from betafite.solver.pars.scores import Scores
    from betafite.solver.pars.storing import store_alternative

    path, scores = level_path(name), Scores()
    with _searching(seconds, shown) as effort:
        level = load_level(path)
        before = after = scores.pars(level)
        for commands in better_wins(level, effort, scores):
            after = scores.pars(store_alternative(path, commands, scores))
    if not after:
        raise _nothing_found(seconds)
    change = "found nothing better" if after == before else f"was {measures_text(before) or 'not proven'}"
    return f"{name}: par {measures_text(after)}; {change}"


@contextmanager
def _searching(seconds: float, shown: bool) -> Iterator[Effort]:
    with progress("Searching") as report:
        effort = Effort(seconds=seconds)
        if shown:
            effort.on_progress = lambda _: report((monotonic() - effort.started) / seconds)
        try:
            yield effort
        except NoWin as proof:
            raise CheckFailed(f"cannot be won. {proof}") from None


def _nothing_found(seconds: float) -> CheckFailed:
    return CheckFailed(f"found no win in {seconds:g} s. There may still be one: try more --seconds")


def _won(name: str, level: Level, commands: list[Command]) -> str:
    return f"{name}: won with {measures_text(measures(level, play_to_win(level, commands).position))}"
