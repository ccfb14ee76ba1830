import pickle
import tomllib

import pytest
from msgspec import structs

from betafite.drafts.document import LevelDocument, free_name, typed_path
from betafite.drafts.draft import limits_of
from betafite.solver.effort import Effort
from betafite.solver.par_storage import store_alternative
from betafite.solver.pars import better_wins
from betafite.solver.solve import solve
from components.grid import nearest_cell, target_of
from components.mistakes import MOST_FOUND
from plates.campaign import level_path, shipped
from plates.files.reading import MOST_LISTED, BadInput
from plates.files.toml_offsets import TomlOffsets
from plates.level_files import ROOMY, level_files, located, parse_level, read_level
from plates.logs import parse_log
from plates.proofs import NotProven, verify
from tests.support.cases import CASES

PICTURE = (CASES / "faults" / "picture-only.toml").read_text("utf-8")
CAPITAL = (CASES / "faults" / "capital-heading.toml").read_text("utf-8")
LAMPS = CAPITAL.replace("[Plate]", "[plate]")
HEADER = (CASES / "format-1" / "vigil.jsonl").read_bytes().splitlines(keepends=True)[0]
SIEGE = """format = 1
title = "Siege"  # [machine] cap = 1
[machine]
rings = [
  { bridges = [12] },
  { bridges = [3, 6], turn = 1 },
]
vents = [2, 6]
spawn_every = 2
cap = 6
waves = [["spore"], ["creep"]]
hour = 8
proof = [
  { do = "tick" },
  { do = "strike", unit = 1, target = 3 },
]
[[machine.automata]]
kind = "hammer"
at = [1, 3]
[[machine.automata]]
kind = "pawl"
at = [2, 4]
"""


def refusal(read, text):
    with pytest.raises(BadInput) as caught:
        read(text)
    return caught.value


def found(text, read=parse_level):
    return [(each.line, each.suggestion) for each in refusal(read, text).mistakes]


def changed(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "word"),
    [
        (SIEGE, "pawl", "paul", 21, "pawl"),
        (SIEGE, "creep", "crepe", 11, "creep"),
        (SIEGE, "title", "titel", 2, "title"),
        (SIEGE, "turn", "trun", 6, "turn"),
        (SIEGE, "spawn_every", "spawn-every", 9, "spawn_every"),
        (SIEGE, "hour", "hours", 12, "hour"),
        (SIEGE, "strike", "stirke", 15, "strike"),
        (SIEGE, 'do = "tick"', 'od = "tick"', 14, "do"),
        (SIEGE, "at = [2, 4]", "ta = [2, 4]", 22, "at"),
        (SIEGE, "at = [2, 4]", "", 20, None),
        (SIEGE, "[2, 4]", "[1, 3]", 22, None),
        (SIEGE, "[2, 4]", "[3, 4]", 22, None),
        (SIEGE, "[2, 4]", "[2]", 22, None),
        (SIEGE, "[12]", "[11, 12]", 5, None),
        (SIEGE, "cap = 6", "cap = 6\ncap = 7", 11, None),
        (SIEGE, "format = 1", "\nformat = 99", 2, None),
        (PICTURE, "[plate]", "[plat]", 3, "plate"),
        (PICTURE, "[plate]", "[plate]\nnigth = 3", 4, "night"),
        (PICTURE, ".#####.", ".####.", 13, None),
        (LAMPS, "pip", "pipp", 18, "pip"),
        (LAMPS, '"f3"', '"h3"', 25, "g3"),
        (LAMPS, '"g3"', '"3g"', 26, "g3"),
        ('format = 1\ntitle = ""\n[[plate.solution]]\nseconds = 3', "solution", "solutions", 3, "solution"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_one_slip_is_one_mistake_with_its_line_and_the_nearest_word(text, old, new, line, word):
    wrong = changed(text, (old, new))
    assert found(wrong) == found("\ufeff" + wrong.replace("\n", "\r\n")) == [(line, word)]


def test_several_mistakes_come_in_the_order_of_the_file_and_count_from_1():
    slips = ("pawl", "paul"), ("[2, 4]", "[1, 3]"), ("[2, 6]", "[2, 2]"), ("cap = 6", "cap = nan"), ("[12]", "[13]")
    error = refusal(parse_level, changed(SIEGE, *slips))
    assert str(error).split("\n") == [
        "level: line 5: machine.rings[1].bridges[1]: expected a whole number of at most 12",
        "level: line 8: machine.vents[2]: vents lists sector 2 twice",
        "level: line 10: machine.cap: expected a number, got nan",
        "level: line 21: machine.automata[2].kind: unknown name `paul`. Did you mean `pawl`?",
        "level: line 22: machine.automata[2].at: two pieces start at [1, 3]",
    ]
    assert pickle.loads(pickle.dumps(error)).mistakes == error.mistakes


def test_a_wrong_solution_does_not_make_the_keys_that_it_implies_missing():
    text = 'format = 1\ntitle = ""\n[[plate.solution]]\nseconds = 0.25\ncrystals = ["a0",\n"b11"]'
    assert found(text) == [(4, None), (5, "a1"), (6, "b10")]


def test_what_is_not_toml_is_shown_even_if_it_is_invisible():
    error = refusal(parse_level, changed(SIEGE, ("cap = 6", "cap =\xa06")))
    assert str(error) == r"level: line 10, column 6: not TOML: Invalid value, at '\xa06'"


def test_a_proof_that_fails_can_be_placed():
    with pytest.raises(NotProven) as caught:
        verify(parse_level(SIEGE))
    assert [each.line for each in located(SIEGE, [caught.value.mistake])] == [13]


def test_the_list_and_the_search_have_an_end():
    error = refusal(parse_level, changed(SIEGE, ('"spore"', '"x",\n' * 40_000)))
    assert [each.line for each in error.mistakes] == list(range(11, 11 + MOST_FOUND))
    assert error.lines()[MOST_LISTED:] == ["level: there are more mistakes after these"]


@pytest.mark.parametrize(("name", "meant"), [("b03", "b3"), ("b 3", "b3"), ("c11", "c10"), ("z99", None), ("", None)])
def test_the_nearest_cell(name, meant):
    assert nearest_cell(name) == meant


def test_a_mistyped_shipped_name_suggests_the_right_one():
    name = max(shipped(), key=len)
    assert found(name.replace("-", " ").title(), level_path) == found(name[1:], level_path) == [(None, name)]


def test_a_log_gives_several_mistakes_with_the_nearest_words():
    lines = [b'{"do": "tikc"}', b'{"do": "tick"}', b'{"do": "lift", "cell": "h1", "hsah": "0"}', b"?"]
    data = HEADER.replace(b'"vents"', b'"vent"') + b"\n".join(lines)
    assert found(data, parse_log) == [(1, "vents"), (2, "tick"), (4, "hash"), (4, "g1"), (5, None)]


def test_a_file_that_is_no_log_gets_one_line():
    assert found(SIEGE.encode(), parse_log) == [(1, None)]


def test_places_are_not_misled_by_what_strings_and_comments_hold():
    text = """a = '''\n[b]\nc = 1''''\n"d.\\u0065" = \"\"\"\\\"\"\" # \"\"\" # ] '
when = 1979-05-27 07:32:00.5\n[ b . 'X' ]\nc = [ # [\n 1.5, {e.f = "}"},\n [] ]"""
    assert tomllib.loads(text)
    keys = [("d.e",), ("when",), ("b",), ("b", "x", "c"), ("b", "x", "c", 1, "e", "f"), ("b", "x", "c", 2, "none")]
    assert [text.count("\n", 0, TomlOffsets(text).offset_of(key)) + 1 for key in keys] == [4, 5, 6, 7, 8, 9]


PHASES = "".join(f'[[{{}}]]\nseconds = {n}\ncrystals = ["a{n}"]\n' for n in (3, 4, 5))


@pytest.mark.parametrize(
    "text",
    [
        CAPITAL,
        changed(LAMPS, ("plate.solution", "PLATE.Solution")),
        changed(LAMPS, ("friskets = { pip = 2 }", "")) + '["Plate".Friskets]\npip = 2',
        changed(SIEGE, ("\n[machine]", "\n[Machine]"), ("machine.automata", "machine.Automata")),
        'format = 1\ntitle = ""\n' + PHASES.format("plate.solution", "Plate.solution", "plate.solution"),
    ],
    ids=range(5),
)
def test_headings_may_differ_in_case_and_the_editor_keeps_the_comments(text, tmp_path):
    level = parse_level(text)
    assert structs.replace(level, title=level.title.lower()) == parse_level(text.lower())
    (path := tmp_path / "a.toml").write_text(f"# Mine\n{text}")
    work = LevelDocument.opened(path)
    work.change(structs.replace(work.draft, title="New"))
    work.save(path)
    assert path.read_text().startswith("# Mine")
    assert read_level(path) == structs.replace(level, title="New")


def test_a_table_that_is_truly_given_twice_names_the_second():
    assert found(PICTURE.rstrip() + "\n[Plate]\nlays = 3") == [(16, None)]


def test_what_a_plate_with_no_solution_leaves_out_is_roomy():
    assert limits_of(parse_level(PICTURE).plate) == ROOMY
    assert limits_of(parse_level(PICTURE + "\nlays = 3").plate) == ROOMY | {"lays": 3}
    assert parse_level(PICTURE + "\ncrystals = 2").plate.tray == {"crystal": 2}


@pytest.mark.parametrize(
    "dark",
    [range(70), range(0, 70, 2), [cell for cell in range(70) if not (cell % 7 % 2 and cell // 7 % 2)]],
    ids=["full", "chequered", "holes"],
)
def test_roomy_is_enough_for_a_dense_picture(dark):
    assert solve(parse_level(f'format = 1\ntitle = ""\n[plate]\ntarget = """{target_of(dark)}"""'))


@pytest.mark.parametrize("fixed", [{}, {"crystal": 3}, {"pip": 1}, {"night": 20}])
def test_a_bare_picture_is_saved_with_only_what_was_set(fixed, tmp_path):
    (path := tmp_path / "a.toml").write_text(f"# Mine\n{PICTURE}")
    work = LevelDocument.opened(path)
    work.change(structs.replace(work.draft, fixed=fixed))
    work.save(path)
    assert limits_of(read_level(path).plate) == ROOMY | fixed
    assert path.read_text().startswith(f"# Mine\n{PICTURE}")
    assert "dose" not in path.read_text()


def test_a_bare_picture_takes_a_win_from_the_editor_or_from_improving(tmp_path):
    (path := tmp_path / "a.toml").write_text(f"# Mine\n{PICTURE}")
    win = next(better_wins(read_level(path), Effort(seconds=60)))
    work = LevelDocument.opened(path)
    work.change(work.draft.solved_by(win))
    work.save(solved := tmp_path / "b.toml")
    store_alternative(path, win)
    assert verify(read_level(path)) == verify(read_level(solved))
    assert solved.read_text().startswith("# Mine")


def test_a_level_file_may_end_in_capitals(tmp_path):
    for name in ("UPPER.TOML", "lower.toml", "._lower.toml", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in level_files(tmp_path)] == ["lower.toml", "UPPER.TOML"]
    assert level_files(tmp_path / "none") == []
    typed = [typed_path(tmp_path, text).name for text in ("UPPER", "NEW.TOML", "new")]
    assert typed == ["UPPER.TOML", "NEW.TOML", "new.toml"]
    assert free_name(tmp_path, "Upper") == "upper-2"
