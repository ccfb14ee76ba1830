"""Tightening, moving a selection, the checks, following a file, and titles, with no screen."""

import pytest
from msgspec import structs

from betafite.drafts import checks
from betafite.drafts.budgets import budgets_at_par, budgets_for, stored_wins, tightened
from betafite.drafts.checks import Need
from betafite.drafts.document import LevelDocument
from betafite.drafts.draft import Draft, draft_of
from betafite.drafts.file_watch import LOOK_EVERY_S, FileWatch
from betafite.drafts.machine_edits import with_ring_count, with_unit
from betafite.drafts.review import ProofStatus, review
from betafite.drafts.selection import NoRoom, cells_between, moved
from components.commands import Lay, Run
from components.grid import CELL_INDEX, indices, target_of
from components.level import Phase, StartingBlight
from components.machine import Place
from components.tables import CELLS, Mode
from plates.campaign import load_level
from plates.files.reading import BadInput
from plates.level_files import read_level
from plates.logs import read_log, replay
from plates.proofs import play_to_win, verify
from tests.support.command import betafite

EVERYTHING = frozenset(range(CELLS))
DOT = Draft(Mode.DARKROOM, phases=(Phase(3.0, ("d5",)),))


def area(corner, other):
    return cells_between(CELL_INDEX[corner], CELL_INDEX[other])


@pytest.mark.parametrize("name", ["two-lamps", "cutting-corners", "lamplighter", "home-guard"])
def test_tight_budgets_keep_every_par_and_have_no_slack(name):
    level = load_level(name)
    draft = tightened(draft_of(level), budgets_at_par(stored_wins(level)))
    assert verify(draft.level) == verify(level)
    wins = [win.reached for win in stored_wins(draft.level)]
    assert {key: getattr(draft.level.plate, key) for key in ("night", "dose", "lays")} == budgets_for(wins)


def test_pars_that_no_one_win_meets_all_stay_within_reach():
    quick = Draft(Mode.DARKROOM, phases=(Phase(48.0, ("d5",)),), fixed={"crystal": 9, "lays": 20, "dose": 99})
    cells = ("c4", "e4", "c6", "e6", "d4", "d6", "c5", "e5", "d5")
    quick = structs.replace(quick, alternatives=((*(Lay("crystal", [cell]) for cell in cells), Run(3.0)),))
    slow, fast = stored_wins(quick.level)
    assert budgets_at_par([slow, fast]) == {"night": 47.1, "dose": 47.1, "lays": 9}
    level = tightened(quick, budgets_for([fast.reached])).level
    assert verify(level) == fast.reached and not level.alternatives


@pytest.mark.parametrize("name", ["two-lamps", "lamplighter"])
def test_a_whole_plate_moves_with_its_solutions(name):
    draft = draft_of(level := load_level(name))
    down = moved(draft, EVERYTHING, (0, 1))
    assert down.picture == {cell + 7 for cell in draft.picture} and verify(down.level) == verify(level)
    assert verify(moved(down, EVERYTHING, (0, -1)).level) == verify(level)


def test_a_part_moves_and_the_rest_stays():
    phases = Phase(3.0, ("b2", "f8"), (("b3", "c3"),)), Phase(1.0, ("b2",))
    draft = Draft(Mode.DARKROOM, phases=phases, flaws=("a1", "g1"), old=target_of(indices(["a2", "g2"])))
    after = moved(draft, area("a1", "b3"), (1, 2))
    assert after.phases == (Phase(3.0, ("c4", "f8"), (("c5", "d5"),)), Phase(1.0, ("c4",)))
    assert (after.flaws, after.old) == (("b3", "g1"), target_of(indices(["b4", "g2"])))
    for offset in ((-1, 0), (0, 8), (4, 6)):
        with pytest.raises(NoRoom):
            moved(draft, area("a1", "b3"), offset)


def test_the_bots_and_the_needs_of_a_plate():
    easy, lamps = structs.replace(DOT, fixed={"pip": 1}).level, load_level("two-lamps")
    assert [checks.bot_wins(level, "greedy") for level in (easy, lamps)] == [True, False]
    needs = {word: checks.need_of(easy, word, 1).need for word in checks.means_of(easy)}
    assert needs == {"crystal": Need.SHOWN, "pip": Need.SPARE}
    assert checks.need_of(lamps, "pip", 0.3).need is not Need.SPARE


def test_a_search_finds_that_what_the_solution_uses_is_not_needed():
    level = structs.replace(DOT, phases=(Phase(3.0, ("d5",), (("a1",),)),)).level
    finding = checks.need_of(level, "pip", 30)
    assert finding.need is Need.SPARE and play_to_win(level, finding.win)
    assert all(each.piece != "pip" for each in finding.win if isinstance(each, Lay))


@pytest.mark.parametrize("mode", [Mode.ESCAPEMENT, Mode.VIGIL])
def test_every_bot_plays_a_fight_that_is_not_proven(mode):
    draft = structs.replace(DOT, mode=mode, machine=structs.replace(DOT.machine, hour=2))
    assert {"step", "strike", "smash"} <= set(checks.means_of(draft.level))
    assert all(checks.bot_wins(draft.level, bot) for bot in checks.bots_for(draft.level) if bot != "random")


def test_solve_without(tmp_path):
    LevelDocument(structs.replace(DOT, fixed={"pip": 1})).save(path := tmp_path / "dot.toml")
    spare = betafite("solve", path, "--without", "Pip,bar", "-o", tmp_path / "win.jsonl")
    assert spare.status == 0 and "not needed: bar, pip" in spare.err
    assert replay(read_log(tmp_path / "win.jsonl")).position.won
    needed, misspelt = (betafite("solve", path, "--without", word) for word in ("crystal", "shuve"))
    assert needed.status == 1 and "cannot be won without crystal" in needed.err
    assert misspelt.status == 2 and "Did you mean `shove`?" in misspelt.err
    each = betafite("solve", path, "--without", "each")
    assert each.status == 0 and all(
        words in each.out for words in ("“Doing nothing” loses", "“Greedy play” wins", "pip: not needed")
    )


@pytest.fixture
def fight(tmp_path):
    LevelDocument(Draft(Mode.ESCAPEMENT, machine=with_ring_count(DOT.machine, 3))).save(tmp_path / "fight.toml")
    return LevelDocument.opened(tmp_path / "fight.toml")


def with_machine(draft, **changes):
    return structs.replace(draft, machine=structs.replace(draft.machine, **changes))


def change_outside(document, edit):
    other = LevelDocument.opened(document.path)
    other.change(edit(other.draft))
    other.save(other.path)


def test_a_followed_file_keeps_unsaved_work_undo_and_redo(fight):
    for cap in (7, 8):
        fight.change(with_machine(fight.draft, cap=cap))
    fight.undo()
    change_outside(fight, lambda draft: with_machine(structs.replace(draft, lesson="Theirs"), hour=5))
    assert not fight.follow() and fight.unsaved and not fight.would_replace(fight.path)
    seen = [fight.draft]
    for step in (fight.redo, fight.undo, fight.undo, fight.undo):
        step()
        seen.append(fight.draft)
    assert [(each.machine.cap, each.machine.hour) for each in seen] == [(7, 5), (8, 5), (7, 5), (7, 10), (4, 10)]
    assert seen[0].lesson == "Theirs"


def test_changes_that_do_not_go_together_clash_and_ours_stay(fight):
    ours = with_unit(fight.draft.machine, Place(3, 2), StartingBlight("spore", (3, 2)))
    fight.change(structs.replace(fight.draft, machine=ours))
    change_outside(fight, lambda draft: structs.replace(draft, title="T", machine=with_ring_count(draft.machine, 2)))
    assert fight.follow() and (fight.draft.machine, fight.draft.title) == (ours, "T")
    assert len(fight.saved.machine.rings) == 2


def test_a_comment_is_no_step_of_undo_and_a_broken_file_changes_nothing(fight):
    fight.path.write_text(text := fight.source + "# Theirs.\n")
    assert not fight.follow() and not fight.past and not fight.unsaved
    fight.path.write_text("format = ")
    with pytest.raises(BadInput):
        fight.follow()
    assert fight.source == text and fight.would_replace(fight.path)


def test_two_paintings_are_merged_cell_by_cell(tmp_path):
    ours = LevelDocument(Draft(Mode.DARKROOM, painted=frozenset({1, 2})))
    ours.save(tmp_path / "dots.toml")
    ours.change(structs.replace(ours.draft, painted=frozenset({1, 2, 30})))
    change_outside(ours, lambda draft: structs.replace(draft, painted=frozenset({2, 60})))
    assert not ours.follow() and ours.draft.picture == {2, 30, 60}


def test_a_file_is_reported_once_it_has_stopped_changing(tmp_path):
    watch, path, seen = FileWatch(), tmp_path / "a.toml", []
    for text in ("a", "ab", None, None):
        if text:
            path.write_text(text)
        seen.append(watch.changed(path, LOOK_EVERY_S))
    assert seen == [False, False, True, False]


@pytest.mark.parametrize(
    ("given", "typed", "name", "title"),
    [
        ("Untitled", None, "Луна и moth", "Луна и moth"),
        ("Untitled", None, "untitled-2", "Untitled"),
        ("Two lamps", None, "Three lamps", "Three lamps"),
        ("Two lamps", None, "two-lamps", "Two lamps"),
        ("Untitled", "The Moth", "draft 3", "The Moth"),
    ],
)
def test_a_name_becomes_the_title(tmp_path, given, typed, name, title):
    document = LevelDocument(structs.replace(DOT, title=given))
    document.change(structs.replace(document.draft, title=typed or given))
    document.save(path := tmp_path / f"{name}.toml")
    assert read_level(path).title == document.draft.title == title and not document.unsaved
    assert review(document.draft).status is ProofStatus.PROVEN
