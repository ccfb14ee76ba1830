"""An image given to `betafite solve`, in place of a level."""

from contextlib import suppress
from pathlib import Path

from msgspec import structs

from betafite.cli.printing import warn
from betafite.drafts.draft import Draft
from betafite.drafts.nearest_picture import nearest_printable
from betafite.solver.effort import Effort, NoWin
from betafite.solver.solve import search
from betafite.text import _, ngettext
from components.commands import Command
from components.level import Level
from components.tables import Mode
from plates.authoring import commands_of
from plates.files.reading import BadInput, CheckFailed
from plates.pictures import read_picture
from plates.proofs import play_to_win

SHARE_FOR_THE_PICTURE = 0.7


def solve_picture(path: Path, effort: Effort, show: bool) -> tuple[Level, list[Command] | None]:
    """A plate with the default tray and budgets, and its win. With `show`, its cells are printed first.

    Raises `CheckFailed` if only another picture is found to print, and gives that one in the message.
    """
    picture = read_picture(path)
    # A log is the same in every language, so its title is not translated.
    draft = Draft(Mode.DARKROOM, picture.title or "Untitled", painted=picture.cells(picture.first_fit()))
    if (level := draft.level) is None:
        raise BadInput(_("{path}: the picture is blank, so no cell would be dark", path=path))
    if show:
        warn(*draft.target.split())
    with suppress(NoWin):
        if commands := search(level, None, effort.portion(SHARE_FOR_THE_PICTURE)):
            return level, commands
    nearest = nearest_printable(structs.replace(draft, fixed=draft.limits), effort)
    if changed := nearest.picture ^ draft.picture:
        offer = ngettext(
            "found no win; try more --seconds. A picture that differs in {count} cell can be printed: {rows}",
            "found no win; try more --seconds. A picture that differs in {count} cells can be printed: {rows}",
            len(changed),
            rows=" ".join(nearest.target.split()),
        )
        raise CheckFailed(offer)
    return level, play_to_win(level, commands_of(nearest.phases)).commands if nearest.phases else None
