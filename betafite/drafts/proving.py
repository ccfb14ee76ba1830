"""Proving a draft: taking a win that the author played, or searching for one, with a tray and budgets to suit."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from betafite.drafts.draft import RARE_MINERALS, WIDEST, Draft, Limits, limits_of, roomy_limits
from betafite.drafts.review import ProofStatus, review
from betafite.solver.effort import Effort, NoWin
from betafite.solver.pars import better_wins, with_alternative
from betafite.solver.plate import impossible, improved_schedules, schedules
from betafite.solver.solve import search
from betafite.text import _
from components.commands import Command
from components.grid import indices
from components.level import Level, Phase, Plate
from components.tables import FRISKETS, PieceKind
from plates.authoring import commands_of, lay_count
from plates.proofs import pars

Minerals = tuple[PieceKind, ...]
"""Those of `RARE_MINERALS` that a search may add to the tray."""

CRYSTAL, PIP, BAR, ELBOW = PieceKind.CRYSTAL, PieceKind.PIP, PieceKind.BAR, PieceKind.ELBOW
TRAYS: tuple[Limits, ...] = (
    {CRYSTAL: 2},
    {CRYSTAL: 2, PIP: 2},
    {CRYSTAL: 3, PIP: 2, BAR: 1},
    {CRYSTAL: 4, PIP: 4, BAR: 2, ELBOW: 1},
)
"""Tried in turn before the default tray, `ROOMY`, since a small tray makes the better puzzle."""
SHARE_FOR_ROOMY = 0.8
SHARE_FOR_A_FIGHT = 0.5
WORK_FOR_A_TRAY = 3_000
WORK_TO_SAVE_LAYS = 10_000
SPARE_VIGIL_LAYS = 2


def with_win(draft: Draft, commands: Sequence[Command]) -> Draft:
    """A win proves a draft that is not proven. Otherwise it is kept only if it betters a par."""
    checked = review(draft)
    assert checked.level
    if checked.status is not ProofStatus.PROVEN:
        return _proven(draft, checked.level, commands)
    level = with_alternative(checked.level, commands)
    return draft if pars(level) == checked.pars else structs.replace(checked.draft, alternatives=level.alternatives)


def search_draft(draft: Draft, seconds: float) -> Draft | str:
    """For a `Job`: the draft as the solver leaves it, or a sentence on why it can't be won."""
    try:
        return solved(draft, Effort(seconds=seconds))
    except NoWin as reason:
        return str(reason)


def solved(draft: Draft, effort: Effort) -> Draft:
    """The draft with a solution, or with better pars if it has one. It comes back as it was if nothing is found.

    Raises `NoWin` where it has shown that nothing wins, however the unlocked limits are chosen.
    """
    checked = review(draft)
    level = checked.level
    assert level, "a draft with an obstacle has nothing to solve"
    if checked.status is ProofStatus.PROVEN:
        for commands in better_wins(level, effort):
            draft = with_win(draft, commands)
        return draft
    # Minerals that the author has not called for are a last resort, since older copies of the game lack them.
    asked = draft.rare_minerals
    if draft.has_plate and set(RARE_MINERALS).difference(asked, draft.fixed):
        with suppress(NoWin):
            return _first_win(draft, level, asked, effort)
    return _first_win(draft, level, RARE_MINERALS, effort)


def _first_win(draft: Draft, level: Level, minerals: Minerals, effort: Effort) -> Draft:
    if not draft.has_machine:
        printed = _search_phases(draft, minerals, effort)
        return draft.solved_by(commands_of(printed)) if printed else draft
    if draft.has_plate:
        sketch = _sketch(draft, minerals, effort.portion(0.5))
        if not sketch and not draft.is_open:
            return draft
        *tighter, level = _vigils_to_try(structs.replace(draft, painted=draft.picture, phases=sketch), minerals)
        for each in tighter:
            with suppress(NoWin):
                if won := search(each, None, effort.portion(SHARE_FOR_A_FIGHT)):
                    return _proven(draft, each, won)
    won = search(level, None, effort)
    return _proven(draft, level, won) if won else draft


def _sketch(draft: Draft, minerals: Minerals, effort: Effort) -> tuple[Phase, ...]:
    """Phases that print a Vigil's picture with no shade. On open glass there may be a win without any."""
    printed, covered = review(draft).printed, (piece.cells for phase in draft.phases for piece in phase.pieces)
    if printed and printed.match and all(map(set(indices(draft.flaws)).isdisjoint, covered)):
        return draft.phases
    try:
        return tuple(_search_phases(structs.replace(draft, open=False), minerals, effort) or ())
    except NoWin:
        if draft.is_open:
            return ()
        raise


def _proven(draft: Draft, played: Level, commands: Sequence[Command]) -> Draft:
    """The draft with this win. In Vigil it may lay pieces that no phase shows, and then the limits are locked."""
    proven = draft.solved_by(commands)
    if played.plate and review(proven).status is not ProofStatus.PROVEN:
        return structs.replace(proven, fixed=limits_of(played.plate))
    return proven


def _search_phases(draft: Draft, minerals: Minerals, effort: Effort) -> list[Phase] | None:
    """Phases that print the picture within the locked limits, from as small a tray as will do."""
    step_ms, usual = draft.step_ms, roomy_limits(minerals)
    roomy, widest = (draft.plate_with(limits | draft.fixed) for limits in (usual, _widest(minerals)))
    if obstacle := impossible(widest, None, step_ms):
        raise NoWin(obstacle)
    small = [draft.plate_with(usual | dict.fromkeys(FRISKETS, 0) | tray | draft.fixed) for tray in TRAYS]
    for plate in _distinct([*small, roomy, widest]):
        if plate == widest:
            part = effort
        else:
            part = effort.portion(SHARE_FOR_ROOMY) if plate == roomy else effort.share(WORK_FOR_A_TRAY)
        if first := next(schedules(plate, None, part, step_ms), None):
            fewer = improved_schedules(plate, "lays", lay_count(first), effort.share(WORK_TO_SAVE_LAYS), step_ms)
            return [first, *fewer][-1]
    return None


def _vigils_to_try(draft: Draft, minerals: Minerals) -> list[Level]:
    """The level with ever wider limits: the phases' own tray with spare time and lays, the default, the widest."""
    limits, usual = draft.limits, roomy_limits(minerals)
    roomy: Limits = {key: max(amount, limits[key]) for key, amount in usual.items()}
    spare = {"night": roomy["night"], "dose": roomy["dose"], "lays": lay_count(draft.phases) + SPARE_VIGIL_LAYS}
    tries = (limits | spare if draft.phases else roomy, roomy, _widest(minerals))
    plates = _distinct([draft.plate_with(each | draft.fixed) for each in tries])
    levels = [structs.replace(draft, fixed=limits_of(plate), proof=(), alternatives=()).level for plate in plates]
    if levels[-1] is None:
        raise NoWin(_("The tray has no mineral."))
    return list(filter(None, levels))


def _widest(minerals: Minerals) -> Limits:
    return WIDEST | {kind: 0 for kind in RARE_MINERALS if kind not in minerals}


def _distinct(plates: list[Plate]) -> list[Plate]:
    """Drops repeats, which locked limits can cause. The last of each is kept, so the widest stays at the end."""
    return [plate for at, plate in enumerate(plates, 1) if plate not in plates[at:]]
