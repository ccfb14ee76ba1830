"""What the editor says of a level's wins is true."""

import pytest
from msgspec import structs

from betafite.drafts.document import LevelDocument, free_name
from betafite.drafts.draft import Draft
from betafite.drafts.proving import solved, with_win
from betafite.drafts.review import ProofStatus, review
from betafite.solver.effort import Effort, NoWin
from components.commands import Lay, Lift, Run, Tick, Undo
from components.grid import indices
from components.level import Phase
from components.tables import Mode, PieceKind
from plates.level_files import read_level
from plates.proofs import verify
from tests.support import tiny
from tests.support.cases import CASES

HURRIED = LevelDocument.opened(CASES / "faults" / "editor-says-unwinnable.toml").draft


def crystal(cell):
    return Lay(PieceKind.CRYSTAL, (cell,))


def changed(draft, **changes):
    return structs.replace(draft, **changes)


@pytest.mark.parametrize(
    "draft",
    [
        HURRIED,
        changed(HURRIED, painted=frozenset(indices(["a1", "g1", "a10", "g10"]))),
        changed(HURRIED, phases=tuple(Phase(3.0, (cell,)) for cell in ("b2", "f2", "d5"))),
        changed(HURRIED, fixed={"lays": 3}),
        changed(
            HURRIED,
            painted=frozenset(indices(["a1", "d1", "g1", "a5", "g5", "a10", "g10"])),
            machine=structs.replace(
                HURRIED.machine,
                automata=tuple(structs.replace(HURRIED.machine.automata[0], at=(1, at)) for at in (5, 6)),
            ),
        ),
        Draft(Mode.DARKROOM, painted=frozenset(range(0, 70, 5)), fixed={"night": 3.0}),
    ],
    ids=["three dots", "four dots", "a slow sketch", "locked lays", "past the roomy tray", "a short night"],
)
def test_it_finds_a_win_that_needs_more_than_a_small_tray(draft):
    found = solved(draft, Effort(20_000))
    assert review(found).status is ProofStatus.PROVEN
    assert found.fixed == draft.fixed and found.picture == draft.picture


def test_no_win_is_said_of_a_locked_tray_and_of_a_gate_that_falls_at_once():
    guard = structs.replace(HURRIED.machine.automata[0], winding=3)
    weak = changed(HURRIED, machine=structs.replace(HURRIED.machine, automata=(guard,)))
    assert review(solved(weak, Effort(20_000))).status is ProofStatus.PROVEN
    open_gate = structs.replace(weak.machine, rings=(tiny.OPEN, tiny.SHUT))
    for draft in (
        changed(weak, fixed={"crystal": 2, "prism": 0, "needle": 0, "salt": 0}),
        changed(weak, machine=open_gate),
    ):
        with pytest.raises(NoWin, match="Every line"):
            solved(draft, Effort(200_000))


def test_a_winning_alternative_is_saved_as_the_proof_of_the_same_level(tmp_path):
    path = CASES / "faults" / "only-the-alternative-wins.toml"
    document = LevelDocument.opened(path)
    assert document.review.status is ProofStatus.PROVEN
    document.save(tmp_path / "dots.toml")
    level = read_level(document.path)
    assert level.without_solutions() == read_level(path).without_solutions()
    assert (level.plate.solution, level.alternatives) == ((Phase(3.0, ("b2", "f8")),), ())
    assert verify(level) == {"seconds": 3, "dose": 6, "lays": 2}


def test_only_what_an_alternative_played_up_to_its_win_becomes_the_phases():
    rambling = (crystal("g9"), Undo(), crystal("d5"), Run(600.0), Lay(PieceKind.BAR, ("a1", "g9")))
    draft = Draft(Mode.DARKROOM, phases=(Phase(1.0), Phase(3.0, ("d5",))), fixed={"night": 3.5})
    found = review(changed(draft, alternatives=((Run(9.0),), rambling)))
    assert (found.status, found.level.plate.solution) == (ProofStatus.PROVEN, (Phase(3.0, ("d5",)),))
    assert found.level.without_solutions() == draft.level.without_solutions()


@pytest.mark.parametrize("name", ["give-ground", "long-exposure"])
def test_a_broken_proof_of_a_machine_gives_way_too(name, tmp_path):
    document = LevelDocument.opened(CASES / "levels" / f"{name}.toml")
    proof = document.draft.proof
    document.change(changed(document.draft, proof=(Tick(),), alternatives=((Tick(),), proof)))
    assert with_win(document.draft, proof) == document.draft
    document.save(tmp_path / f"{free_name(tmp_path, document.draft.title)}.toml")
    assert read_level(document.path) == read_level(CASES / "levels" / f"{name}.toml")


def test_a_better_win_is_kept_beside_an_alternative_that_became_the_proof():
    wasteful = (crystal("g9"), Run(0.1), Lift("g9"), crystal("d5"), Run(3.0))
    draft = Draft(Mode.DARKROOM, phases=(Phase(1.0), Phase(3.0, ("d5",))), fixed={"night": 3.5})
    better = review(with_win(changed(draft, alternatives=(wasteful,)), wasteful[3:]))
    assert (better.status, better.pars) == (ProofStatus.PROVEN, {"seconds": 3, "dose": 3, "lays": 1})
