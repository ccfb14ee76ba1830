"""The brushes of the plate's page: what each one paints on a draft, and what is said of it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import structs

from betafite.drafts.draft import Draft
from betafite.drafts.machine_edits import toggled
from betafite.text import N_
from components.grid import CELL_NAMES, indices, target_of


class Brush(NamedTuple):
    cells: Callable[[Draft], frozenset[int]]
    toggled: Callable[[Draft, int], Draft]
    label: str
    icon: str
    """With none, its own model is shown."""
    tip: str
    prompt: str
    to_add: str
    to_remove: str


def _toggled_old(draft: Draft, cell: int) -> Draft:
    cells = draft.old_picture ^ {cell}
    return structs.replace(draft, old=target_of(cells) if cells else "")


PICTURE, OLD, FLAW = "brush", "old brush", "flaw"
BRUSHES = {
    PICTURE: Brush(
        lambda draft: draft.picture,
        lambda draft, cell: structs.replace(draft, painted=draft.picture ^ {cell}),
        N_("Picture"),
        "pencil",
        N_("Paint the cells that must end dark"),
        N_("Click or drag over cells to paint the picture, then press Solve"),
        N_("{cell}: click to darken it, or drag over several cells"),
        N_("{cell}: click to clear it, or drag over several cells"),
    ),
    OLD: Brush(
        lambda draft: draft.old_picture,
        _toggled_old,
        N_("Old"),
        "clock",
        N_("Paint an old picture, whose cells start dark. Only salt clears them"),
        N_("Click or drag over the cells that start dark"),
        N_("{cell}: click to add it to the old picture, or drag over several cells"),
        N_("{cell}: click to take it out of the old picture, or drag over several cells"),
    ),
    FLAW: Brush(
        lambda draft: frozenset(indices(draft.flaws)),
        lambda draft, cell: structs.replace(draft, flaws=toggled(draft.flaws, CELL_NAMES[cell])),
        N_("Flaws"),
        "",
        N_("Paint flaws. They take light, but no piece may lie on one"),
        N_("Click or drag over the cells on which no piece may lie"),
        N_("{cell}: click to make it a flaw, or drag over several cells"),
        N_("{cell}: click to mend the flaw, or drag over several cells"),
    ),
}
