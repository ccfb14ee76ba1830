"""What the forms of `betafite solve` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from betafite.cli.inputs import carries_code
from betafite.cli.progress_bar import progress
from betafite.solver.effort import Effort, NoWin
from betafite.text import N_, _
from plates.files.reading import CheckFailed
from plates.level_files import is_level_file

NOT_FOUND = N_("found no win in {seconds} s. There may still be one: try more --seconds")


def is_image(path: Path | None) -> bool:
    """Whether it is a picture to be fitted to the plate, and not a level."""
    if path is None or is_level_file(path):  # Asked first, as a level is solved sooner without this import.
        return False
    from plates.pictures import is_picture

    return is_picture(path) and not carries_code(path)


@contextmanager
def searching(seconds: float, show_progress: bool) -> Iterator[Effort]:
    """Gives the effort for a search. A proof that there is no win becomes `CheckFailed`."""
    with progress(_("Searching")) as report:
        effort = Effort(seconds=seconds)
        if show_progress:
            effort.on_progress = lambda effort: report((monotonic() - effort.started) / seconds)
        try:
            yield effort
        except NoWin as proof:
            raise CheckFailed(_("cannot be won. {proof}", proof=proof)) from None
