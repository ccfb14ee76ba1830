"""Drafts that hold what format 2 adds."""

import random
import re

import pytest
from msgspec import structs

from betafite.drafts import machine_edits as edits
from betafite.drafts.autosaves import AutosaveStore
from betafite.drafts.cautions import cautions
from betafite.drafts.document import LevelDocument
from betafite.drafts.draft import FIRST_MACHINE, Draft, draft_of
from betafite.drafts.nearest_picture import nearest_printable
from betafite.drafts.proving import solved, with_win
from betafite.drafts.review import ProofStatus, review
from betafite.solver.effort import Effort
from components.commands import Lay, Run, Tick
from components.grid import indices, target_of
from components.level import Phase, Ring, StartingAutomaton, StartingBlight
from components.machine import Place
from components.tables import FRISKETS, AutomatonKind, BlightKind, Fitting, Goal, Mode, PieceKind
from plates.files.reading import BadInput
from plates.level_files import read_level
from plates.level_writer import level_text
from plates.proofs import verify
from tests.support.cases import CASES
from tests.support.random_play import random_level

SAMPLES = [path for name in ("battle", "minerals", "open-vigil") for path in CASES.glob(f"unsolved/{name}-*.toml")]
DOT = Phase(3.0, ("d5",))
PLAIN = (
    '# Mine.\nformat = 1  # why\ntitle = "A"\n\n# The phase.\n[[plate.solution]]\nseconds = 3.0\ncrystals = ["d5"]\n'
)
PAINTED = f'format = 1\ntitle = "A"\n[plate]\n# A dot.\ntarget = """\n{target_of({31})}\n"""\n'


def cells(names):
    return frozenset(indices(names.split()))


def machine(**changes):
    return structs.replace(FIRST_MACHINE, **changes)


def crew(kind, *fittings):
    return (StartingAutomaton(kind, (1, 4), fittings=fittings),)


def opened(tmp_path, text):
    (path := tmp_path / "level.toml").write_bytes(text.encode())
    return LevelDocument.opened(path)


def saved(document, **changes):
    document.change(structs.replace(document.draft, **changes))
    document.save(document.path)
    return document.path.read_bytes().decode()


def comments(text):
    return re.findall(r"# [A-Za-z].*", text)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_saves_unchanged_and_outlasts_every_other_mode(path, tmp_path):
    text = path.read_bytes().decode()
    document = opened(tmp_path, text)
    mode = document.draft.mode
    assert saved(document) == text
    for other in Mode:
        document.change(structs.replace(document.draft, mode=other))
        assert (document.review.level is None) == (document.draft.obstacle is not None)
    assert saved(document, mode=mode) == text


@pytest.mark.parametrize("mode", Mode)
def test_any_level_is_the_same_after_a_draft_an_autosave_and_a_save(mode, tmp_path):
    dice = random.Random(mode)
    for _ in range(12):
        level = random_level(dice, mode, 2)
        document = opened(tmp_path, text := f"# Kept.\n{level_text(level)}")
        assert document.draft.level == level and saved(document) == text
        document.change(structs.replace(document.draft, title="New"))
        stored = AutosaveStore(None, tmp_path).stored(document.unsaved)
        assert AutosaveStore(stored, tmp_path).entries == [document.unsaved]


@pytest.mark.parametrize("text", [PLAIN, PAINTED])
@pytest.mark.parametrize(
    "addition",
    [
        {"flaws": ("a1",)},
        {"old": target_of({0})},
        {"fixed": {"prism": 1}},
        {"fixed": {"needle": 1, "crystal": 0}},
        {"phases": (Phase(3.0, ("d5",), salts=("a1",)),)},
    ],
)
def test_the_format_follows_the_additions_and_comments_stay(text, addition, tmp_path):
    document = opened(tmp_path, text)
    before, level = document.draft, read_level(document.path)
    changed = saved(document, **addition)
    assert "format = 2" in changed and read_level(document.path) == document.level_with_notes()
    assert comments(changed)[:2] == comments(text)[:2]
    assert comments(saved(document, **{key: getattr(before, key) for key in addition}))[:2] == comments(text)[:2]
    assert read_level(document.path) == level


def test_a_file_that_spells_out_defaults_keeps_them_and_its_format(tmp_path):
    text = PAINTED.replace("format = 1", "format = 2") + "crystals = 1\nsalts = 0  # None yet.\nflaws = []\n"
    assert saved(opened(tmp_path, text), title="B") == text.replace('"A"', '"B"')
    flawed = text.replace("[]", '["a1"]')
    assert saved(opened(tmp_path, flawed), flaws=()) == text.replace("flaws = []\n", "")


def test_what_a_mode_cannot_hold_is_left_out_of_its_level():
    nest = (StartingBlight(BlightKind.SPORE, (2, 3)),)
    draft = Draft(Mode.DARKROOM, phases=(DOT,), open=True, machine=machine(goal=Goal.CLEAR, blight=nest))
    darkroom, escapement, vigil = (structs.replace(draft, mode=mode).level for mode in Mode)
    assert (darkroom.format, escapement.machine.goal, vigil.machine.goal) == (1, Goal.CLEAR, Goal.HOUR)
    assert vigil.plate.open


def test_a_lapsed_alternative_does_not_raise_the_format():
    lapsed = (Lay(PieceKind.PRISM, ("d5",)), Run(3.0))
    assert review(Draft(Mode.DARKROOM, phases=(DOT,), alternatives=(lapsed,))).level.format == 1


def test_a_draft_that_was_stored_before_format_2_opens(tmp_path):
    line = (
        b'{"draft":{"mode":"darkroom","title":"Old","lesson":"","painted":null,'
        b'"phases":[{"seconds":3.0,"crystals":["d5"]}],"fixed":{"pip":2},"machine":{"rings":[{"bridges":[12]},'
        b'{"bridges":[2]}],"vents":[1],"spawn_every":2,"cap":4,"waves":[["spore"]],'
        b'"automata":[{"kind":"hammer","at":[1,4]}],"hour":10},"proof":[],"alternatives":[]},"path":null,"source":null}'
    )
    found = LevelDocument.resumed(AutosaveStore(line, tmp_path).entries[0]).review
    assert (found.status, found.level.format) == (ProofStatus.PROVEN, 1)


@pytest.mark.parametrize(
    ("draft", "said"),
    [
        (Draft(Mode.DARKROOM, old=target_of({3})), "still the old one"),
        (Draft(Mode.VIGIL, painted=frozenset({3}), open=True, fixed={"crystal": 0}), "needs a mineral"),
        (Draft(Mode.ESCAPEMENT, machine=machine(goal=Goal.CLEAR)), "stand some"),
    ],
)
def test_what_the_rules_refuse_is_explained_and_not_saved(draft, said, tmp_path):
    document = LevelDocument(draft)
    assert document.review.status is ProofStatus.REFUSED
    with pytest.raises(BadInput, match=said):
        document.save(tmp_path / "level.toml")


def test_a_ring_takes_its_grinders_and_a_fourth_fitting_is_refused():
    deep = edits.toggled_grinder(edits.with_ring_count(machine(grinders=((1, 1),)), 3), Place(3, 2))
    assert edits.with_ring_count(deep, 2).grinders == ((1, 1),)
    full = machine(automata=crew(AutomatonKind.HAMMER, *list(Fitting)[:3]))
    with pytest.raises(BadInput, match="3 fittings"):
        edits.toggled_fitting(full, Place(1, 4), Fitting.TONGS)
    assert edits.moved(full, Place(1, 4), Place(2, 2)).automata[0].fittings == full.automata[0].fittings


STILL, NEST = (Ring((12,)), Ring((2,))), (StartingBlight(BlightKind.NEST, (2, 3)),)
PLATED = crew(AutomatonKind.PAWL, Fitting.PLATING)


@pytest.mark.parametrize(
    ("harmless", "more", "said"),
    [
        ({"grinders": ((1, 5),)}, {"grinders": ((2, 5),)}, "on a vent"),
        ({"blight": NEST}, {"grinders": ((2, 3),)}, "a nest"),
        ({"automata": PLATED}, {"rings": STILL}, "plated Pawl"),
        ({"goal": Goal.CLEAR, "blight": NEST}, {"spawn_every": 1}, "every tick"),
        (
            {"automata": crew(AutomatonKind.WINDER, Fitting.FLYWHEEL)},
            {"automata": crew(AutomatonKind.WINDER, Fitting.PENDULUM, Fitting.FLYWHEEL)},
            "out of nothing",
        ),
    ],
)
def test_a_build_that_wins_itself_is_warned_of(harmless, more, said):
    assert not list(cautions(Draft(Mode.ESCAPEMENT, machine=machine(**harmless))))
    (caution,) = cautions(Draft(Mode.ESCAPEMENT, machine=machine(**harmless | more)))
    assert said in caution.text


@pytest.mark.parametrize(
    ("draft", "minerals"),
    [
        (Draft(Mode.DARKROOM, painted=cells("c3 d4 e5")), {"crystal"}),
        (Draft(Mode.DARKROOM, painted=cells("b2 f8"), old=target_of(cells("b2 d5"))), {"crystal", "salt"}),
        (Draft(Mode.VIGIL, painted=cells("b2"), old=target_of(cells("b2 d5"))), {"salt"}),
        (Draft(Mode.DARKROOM, painted=cells("d5 d4"), flaws=("d5",)), {"crystal"}),
        (Draft(Mode.DARKROOM, painted=cells("d5"), fixed={"crystal": 0, "needle": 0}), {"prism"}),
    ],
)
def test_the_solver_brings_in_a_new_mineral_only_where_it_is_called_for(draft, minerals):
    found = review(solved(draft, Effort(8_000)))
    assert found.status is ProofStatus.PROVEN and found.level.plate.target == draft.target
    assert found.level.plate.tray.keys() - FRISKETS == minerals


def test_a_win_under_shade_keeps_the_picture_and_sets_the_limits():
    shade = (StartingBlight(BlightKind.NEST, (1, 2)),)
    quiet = machine(blight=shade, cap=0, automata=(StartingAutomaton(AutomatonKind.HAMMER, (1, 8)),))
    draft = Draft(Mode.VIGIL, phases=(Phase(12.0, ("f5",), (("f4",), ("e5",))),), open=True, machine=quiet)
    won = with_win(draft, [Lay(PieceKind.CRYSTAL, ("f5",), 1), *[Tick()] * 4])
    assert won.picture == draft.picture == cells("f5 g5 f6") != won.printed
    assert review(won).status is ProofStatus.PROVEN and (won.level.plate.tray, won.fixed) == ({"crystal": 1}, {})
    assert draft_of(won.level) == won
    unmasked = structs.replace(draft, painted=draft.picture, phases=(), fixed=dict.fromkeys(FRISKETS, 0) | {"lays": 1})
    assert review(solved(unmasked, Effort(20_000))).status is ProofStatus.PROVEN


def test_the_nearest_picture_keeps_to_the_locked_limits():
    draft = Draft(Mode.DARKROOM, painted=cells("a1 g1 a10 g10"), fixed={"lays": 2})
    nearest = nearest_printable(draft, Effort(20_000))
    assert len(nearest.picture ^ draft.picture) == 2 and verify(nearest.level)["lays"] == 2


def test_a_hole_is_filled_where_that_is_nearer_than_dropping_cells():
    ring = Draft(Mode.DARKROOM, painted=cells("d4 c5 e5 d6"), fixed={"lays": 1})
    assert nearest_printable(ring, Effort(20_000)).picture == ring.picture | cells("d5")
