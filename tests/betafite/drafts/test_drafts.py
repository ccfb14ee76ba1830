"""The editor's model, which needs no window."""

import random
import re

import msgspec
import pytest
from msgspec import structs

from betafite.drafts import machine_edits as edits
from betafite.drafts.autosaves import AutosaveStore
from betafite.drafts.document import LevelDocument, free_name
from betafite.drafts.draft import FIRST_MACHINE, Draft
from betafite.drafts.proving import search_draft, solved, with_win
from betafite.drafts.review import ProofStatus, review
from betafite.solver.effort import Effort
from components.commands import Lay, Lift, Tick
from components.grid import indices
from components.level import Phase, StartingAutomaton, StartingBlight
from components.machine import Place
from components.refusals import Rule
from components.tables import MINERALS, AutomatonKind, BlightKind, Mode, PieceKind
from plates.campaign import shipped
from plates.files.reading import BadInput
from plates.level_files import read_level
from plates.proofs import verify
from tests.support.cases import CASES

LAMPS = Phase(12.0, ("b3", "f3"), (("g3",),))
KEY = frozenset(indices(["c2", "d2", "e2", "b3", "f3", "c4", "d4", "e4", "d5", "d6", "d7", "e7"]))
COMMENTED = """\ufeff# Mine.
format = 1
Title = "Two lamps"  # a pun

[notes]
lesson = "Trim it."
made = 2026-01-02  # a date

# The only phase.
[[plate.solution]]
seconds = 12.0
crystals = ["b3", "f3"]
friskets = [["g3"]]
""".replace("\n", "\r\n")


def opened(tmp_path, text):
    path = tmp_path / "level.toml"
    path.write_bytes(text.encode())
    return LevelDocument.opened(path)


def saved(document, **changes):
    document.change(structs.replace(document.draft, **changes))
    document.save(document.path)
    return document.path.read_bytes().decode()


def test_the_picture_tray_and_budgets_follow_the_phases():
    found = review(Draft(Mode.DARKROOM, phases=(LAMPS,)))
    plate = found.level.plate
    assert plate.target.split()[:4] == [".......", ".#...#.", "###.##.", ".#...#."]
    assert (plate.tray, plate.night, plate.dose, plate.lays) == ({"crystal": 2, "pip": 1}, 15, 30, 4)
    assert (found.status, found.unmasked.audit.spoiled) == (ProofStatus.PROVEN, ("g3",))


def test_the_longest_phase_still_makes_a_level():
    assert Draft(Mode.DARKROOM, phases=(Phase(3600.0, ("a1",)),) * 2).level.plate.night == 3600


@pytest.mark.parametrize("fixed", [{}, {"crystal": 3, "pip": 0, "slab": 0}, {"night": 25.0}])
def test_the_solver_keeps_to_locked_limits_and_finds_the_rest(fixed):
    draft = solved(
        Draft(Mode.DARKROOM, painted=frozenset(indices(["c3", "d3", "d4", "d7"])), fixed=fixed), Effort(15_000)
    )
    assert review(draft).status is ProofStatus.PROVEN
    assert draft.limits.items() >= fixed.items() and draft.limits["lays"] < 15


@pytest.mark.parametrize("mode", Mode)
def test_a_solved_draft_saves_as_a_level_that_verifies(mode, tmp_path):
    picture = KEY if mode is Mode.DARKROOM else frozenset(indices(["b2", "e6"]))
    document = LevelDocument(solved(Draft(mode, painted=picture), Effort(8000)))
    document.save(tmp_path / "new" / "level.toml")
    level = read_level(document.path)
    assert level.mode is mode and verify(level) == document.review.pars


def test_a_plate_is_called_impossible_only_for_the_authors_own_limits():
    assert (
        search_draft(Draft(Mode.DARKROOM, painted=KEY, fixed=dict.fromkeys(MINERALS, 0)), 1)
        == "Nothing in the tray shines."
    )
    hurried = Draft(Mode.DARKROOM, painted=frozenset(range(0, 70, 2)))
    assert solved(hurried, Effort(1)) == hurried


def test_a_vigil_win_with_lays_that_no_phase_shows_still_proves_it():
    fiddle = [Lay(PieceKind.PIP, ("a1",), 1), Lift("a1")]
    win = [*fiddle, Lay(PieceKind.CRYSTAL, ("d5",), 1), Tick()]
    assert review(with_win(Draft(Mode.VIGIL, painted=frozenset({31})), win)).status is ProofStatus.PROVEN


def test_a_second_win_is_kept_only_for_a_better_par_and_only_while_it_wins():
    document = LevelDocument.opened(CASES / "levels" / "give-ground.toml")
    assert with_win(document.draft, document.draft.proof) == document.draft
    slow = Draft(Mode.DARKROOM, phases=(Phase(3.0, ("a1",)), Phase(3.0, ("g10",))), fixed={"crystal": 2})
    better = solved(slow, Effort(300))
    assert better.phases == slow.phases and review(better).pars["seconds"] == 3
    assert review(structs.replace(better, fixed={})).level.alternatives == ()


def test_a_level_that_doing_nothing_wins_is_noticed():
    quiet = structs.replace(FIRST_MACHINE, waves=((),))
    assert review(Draft(Mode.ESCAPEMENT, machine=quiet)).idle_wins
    assert not review(Draft(Mode.ESCAPEMENT)).idle_wins


def test_any_run_of_edits_leaves_a_machine_that_reads_back():
    dice, machine, refused = random.Random(4), FIRST_MACHINE, 0

    def place():
        return Place(dice.randint(1, len(machine.rings)), dice.randint(1, 4))

    for _ in range(1500):
        wave, at, automaton = dice.randrange(len(machine.waves)), place(), dice.choice(machine.automata)
        edit, *arguments = dice.choice(
            [
                (edits.with_unit, at, StartingAutomaton(dice.choice(list(AutomatonKind)), tuple(at))),
                (edits.with_unit, at, StartingBlight(dice.choice(list(BlightKind)), tuple(at))),
                (edits.with_unit, at, None),
                (edits.moved, place(), place()),
                (edits.with_unit, Place(*automaton.at), structs.replace(automaton, winding=dice.choice([0, 6]))),
                (edits.with_ring_count, dice.randint(2, 4)),
                (edits.toggled_bridge, place()),
                (edits.toggled_vent, dice.choice([1, 5, 9])),
                (edits.with_wave_count, wave, dice.choice(list(BlightKind)), dice.randint(0, 3)),
                (edits.with_wave_copies, wave, dice.choice([0, 2])),
            ]
        )
        try:
            machine = edit(machine, *arguments)
        except BadInput:
            refused += 1
        assert msgspec.json.decode(msgspec.json.encode(machine), type=type(machine)) == machine
    assert 0 < refused < 500


@pytest.mark.parametrize("path", [each.path for each in shipped().values()], ids=list(shipped()))
def test_a_shipped_level_saves_unchanged_and_keeps_its_comments_when_changed(path, tmp_path):
    text = path.read_bytes().decode()
    document = opened(tmp_path, text)
    assert document.review.status is ProofStatus.PROVEN and saved(document) == text
    machine = structs.replace(document.draft.machine, cap=11)
    changed = saved(
        document, title="Another", lesson="New.", machine=machine, fixed=document.draft.fixed | {"lays": 77}
    )
    assert read_level(document.path) == document.level_with_notes()
    assert re.findall(r"(?m)^# .*", changed) == re.findall(r"(?m)^# .*", text)


def test_saving_touches_only_what_changed(tmp_path):
    document = opened(tmp_path, COMMENTED)
    assert document.draft.painted is None
    assert saved(document, title="Три") == COMMENTED.replace("Two lamps", "Три")


@pytest.mark.parametrize(
    "changes",
    [
        {"phases": (Phase(3.0, ("a1",)), Phase(3.0, ("g9",)))},
        {"painted": frozenset({3}), "phases": ()},
        {"painted": frozenset({3})},
        {"fixed": {"pip": 0, "night": 20.5}},
        {"mode": Mode.VIGIL},
        {"mode": Mode.ESCAPEMENT},
        {"lesson": ""},
    ],
)
def test_notes_and_comments_outlast_any_change(changes, tmp_path):
    document = opened(tmp_path, COMMENTED)
    text = saved(document, **changes)
    assert read_level(document.path) == document.level_with_notes()
    assert all(kept in text for kept in ("# Mine.", "# a pun", "made = 2026-01-02  # a date"))


def test_a_failed_save_says_why_and_leaves_the_work_unsaved(tmp_path):
    document = LevelDocument(Draft(Mode.DARKROOM))
    with pytest.raises(BadInput, match="blank"):
        document.save(tmp_path / "blank.toml")
    document.change(Draft(Mode.ESCAPEMENT))
    for path in (tmp_path, tmp_path / ("x" * 300)):
        with pytest.raises(BadInput):
            document.save(path)
    assert document.unsaved and document.path is None and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../etc/x", "etc-x"),
        ("C:\\Up", "c-up"),
        ("..", "level"),
        ("NUL", "nul-level"),
        ("Луна", "луна"),
        ("A", "a-2"),
    ],
)
def test_a_title_gives_a_plain_and_unused_name(title, name, tmp_path):
    (tmp_path / "a.toml").touch()
    assert free_name(tmp_path, title) == name


def test_the_autosaves_keep_what_they_cannot_read(tmp_path):
    document = LevelDocument(Draft(Mode.VIGIL))
    document.change(Draft(Mode.VIGIL, "A\nB", painted=KEY, phases=(LAMPS,), fixed={PieceKind.PIP: 3}))
    autosaves = AutosaveStore(AutosaveStore(b'{"later": 1}', tmp_path).stored(document.unsaved), tmp_path)
    assert autosaves.entries == [document.unsaved]
    autosaves.entries.clear()
    assert autosaves.stored(None) == b'{"later": 1}'


SOLUTION = 'solution = [{ seconds = 3, crystals = ["A1"] }]'
ODD_FILES = [
    f"plate = {{ {SOLUTION} }}",
    f"plate.{SOLUTION}\nnotes.lesson = 3\nplate.lays = 9",
    f"notes = {{ a = 1 }}\n[PLATE]\n{SOLUTION}",
    f"[[notes.guide]]\nsay = 'x'\n[plate]\n{SOLUTION}\n[notes.more]\nLesson = 1",
    "[[plate.solution]]\nseconds = 3\ncrystals = ['a1', 'a1']\n[notes]\n[plate]\nlays = 9",
]


@pytest.mark.parametrize("body", ODD_FILES)
@pytest.mark.parametrize("mode", Mode)
def test_any_layout_of_a_file_saves_truly(body, mode, tmp_path):
    document = opened(tmp_path, f'format = 1\ntitle = "Odd"\n{body}\n')
    notes = read_level(document.path).notes
    saved(document, mode=mode, lesson="New.", phases=(LAMPS, LAMPS), fixed={"dose": 99})
    assert read_level(document.path) == document.level_with_notes()
    assert read_level(document.path).notes == notes | {"lesson": "New."}


@pytest.mark.parametrize("cells", ["[]", '["a1", "g9"]'])
def test_a_proof_that_lays_no_real_piece_opens_as_broken(cells, tmp_path):
    text = (CASES / "levels" / "long-exposure.toml").read_text()
    document = opened(tmp_path, text.replace('"crystal", cells = ["b2"]', f'"bar", cells = {cells}'))
    assert (
        document.review.status is ProofStatus.BROKEN
        and document.review.playthrough.refusal.text == Rule.WRONG_SHAPE.value
    )


def test_a_solution_that_leaves_fog_is_not_proven_and_keeps_its_picture(tmp_path):
    path = tmp_path / "fog.toml"
    path.write_text('format = 1\ntitle = "Fog"\n[[plate.solution]]\nseconds = 5\ncrystals = ["d5"]\n')
    before, document = read_level(path), LevelDocument.opened(path)
    assert document.review.status is not ProofStatus.PROVEN
    document.save(path)
    assert read_level(path) == before


def test_solving_a_long_vigil_leaves_it_the_night_that_its_sketch_needs():
    blocks = tuple(Phase(48.0, (cell,)) for cell in ("b2", "f2", "b9", "f9"))
    draft = Draft(Mode.VIGIL, phases=blocks, machine=structs.replace(FIRST_MACHINE, cap=0))
    assert review(solved(draft, Effort(20_000))).status is ProofStatus.PROVEN
