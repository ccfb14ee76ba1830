import re
from random import Random

import pytest

from plates.files.reading import BadInput
from plates.level_files import LARGEST_LEVEL, parse_level, read_level
from plates.level_writer import level_text
from plates.logs import header_line, parse_log
from plates.proofs import pars
from tests.support.cases import CASES, cases
from tests.support.mangling import mangled

DARKROOM, ESCAPEMENT, VIGIL = (path.read_text("utf-8") for path in cases("format-1/*.toml"))


def test_levels_of_format_1_still_open_with_the_same_pars():
    assert [pars(read_level(path)) for path in cases("format-1/*.toml")] == [
        {"seconds": 11.8, "dose": 23.6, "lays": 3},
        {"winding": 7, "seizures": 1},
        {"seconds": 48, "dose": 96, "lays": 4, "winding": 19},
    ]


def test_a_solution_implies_the_target_the_tray_and_budgets_with_a_quarter_over():
    plate = parse_level(DARKROOM).plate
    assert plate.target.split()[:5] == [".......", ".#...#.", "###.##.", ".#...#.", "......."]
    assert (plate.tray, plate.night, plate.dose, plate.lays) == ({"crystal": 2, "pip": 1}, 15, 30, 4)
    assert parse_level(DARKROOM + "[plate]\nlays = 3").plate.lays == 3


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: re.sub(r"(?m)^([#.]{7})$", "\t \\1 \t", text),
        lambda text: re.sub(r'"[a-z]+\d*"', lambda name: name[0].title(), text),
        lambda text: re.sub(r"(?<=\d)\.0\b", "", text),
        lambda text: re.sub(r"(?<== )(\d+)(?=[,\n ])", r"\1.0", text),
    ],
    ids=["windows", "blank-lines", "padded-target", "capitals", "whole-numbers", "floats"],
)
@pytest.mark.parametrize("text", [DARKROOM, ESCAPEMENT, VIGIL], ids=["darkroom", "escapement", "vigil"])
def test_a_level_as_people_save_it_is_the_same_level(text, resave, tmp_path):
    path = tmp_path / "уровень 一.toml"
    path.write_bytes(resave(text).encode())
    assert read_level(path) == parse_level(text)


WRONG = [
    (VIGIL, "format = 1", "format = 3\nnew = 1", "format: 3 is newer"),
    (VIGIL, "title", "titel", "unknown key `titel`"),
    (VIGIL, "cap =", "Cap = 1\ncap =", "line 29: machine.cap: the key `cap` is given twice"),
    (VIGIL, "cap =", "cap", r"line \d+, column 5: not TOML"),
    (VIGIL, "cap =", "hour = 5\ncap =", "line 28: machine.hour: this is for Escapement only"),
    (VIGIL, "night =", "night = nan #", "plate.night: expected a number, got nan"),
    (VIGIL, "night =", "night = 3600.1 #", "plate.night: expected a number of at most 3600"),
    (VIGIL, "dose =", "dose = 0 #", "plate.dose: expected a number above 0"),
    (VIGIL, "lays =", "lays = 2.5 #", "plate.lays: expected a whole number"),
    (VIGIL, "lays =", "lays = 0x" + "f" * 9000 + " #", "plate.lays: the number is too large"),
    (VIGIL, "lays =", "lays = " + "9" * 9000 + " #", "too many digits"),
    (VIGIL, '"""\n', '"""\n.......\n', "line 6: plate.target: the target must have 10 rows"),
    (VIGIL, "vents =", "vents = [1, 1] #", "vents lists sector 1 twice"),
    (VIGIL, "vents =", "vents = [13] #", r"machine.vents\[1\]: expected a whole number of at most 12"),
    (VIGIL, "waves =", "waves = [] #", "machine.waves: expected a list of length at least 1"),
    (VIGIL, "waves =", "waves = " + "[" * 9000 + " #", "nested too deep"),
    (VIGIL, "waves =", "a." * 100_000 + "waves =", r"line \d+: nested more than 32 deep"),
    (ESCAPEMENT, "hour =", "hour = 1000 #", "machine.hour: expected a whole number of at most 999"),
    (ESCAPEMENT, '"governor"', '"mayor"', r"machine.automata\[1\].kind: unknown name `mayor`"),
    (DARKROOM, "12.0", "0.5", "plate.solution: it darkens no cell"),
    (DARKROOM, "12.0", "3000.0", "plate.solution: it implies a night of 3750 s"),
    (DARKROOM, '["g3"]', '["g3", "a4"]', r"plate.solution\[1\].friskets\[1\]: no frisket has the shape"),
]


@pytest.mark.parametrize(("text", "old", "new", "cause"), WRONG, ids=[cause for *_, cause in WRONG])
def test_a_wrong_level_is_named_with_its_key_or_line_and_the_cause(text, old, new, cause):
    with pytest.raises(BadInput, match=rf"^level: (?=line \d+).*{cause}"):
        parse_level(text.replace(old, new, 1))


def test_a_file_that_is_too_large_or_not_utf_8_is_refused(tmp_path):
    path = tmp_path / "level.toml"
    path.write_bytes(VIGIL.encode().ljust(LARGEST_LEVEL))
    assert read_level(path).machine
    for data, cause in ((VIGIL.encode().ljust(LARGEST_LEVEL + 1), "256 KiB"), (b"\n# caf\xe9", "line 2: not UTF-8")):
        path.write_bytes(data)
        with pytest.raises(BadInput, match=cause):
            read_level(path)


@pytest.mark.parametrize(
    "note", ["nan", "1979-05-27T07:32:00Z", "[" * 31 + "]" * 31, '"\\u0000 A"', "[1, { B = 2.0 }]"]
)
def test_any_note_that_can_be_read_can_be_logged_and_written_again(note):
    level = parse_level(f"{VIGIL}\n[notes]\nAny = {note}")
    logged = parse_log(header_line(level)).level
    assert list(logged.notes) == list(parse_level(level_text(level)).notes) == ["Any"]
    assert parse_level(level_text(logged)).notes == {"Any": logged.notes["Any"] or ""}


@pytest.mark.parametrize("path", cases("format-1/*.toml"), ids=lambda path: path.stem)
def test_a_mangled_level_is_playable_or_refused_with_a_line_for_each_mistake(path):
    dice, complaints = Random(path.stem), set()
    for _ in range(400):
        try:
            level = parse_level(mangled(dice, path.read_bytes()).decode(errors="replace"))
        except BadInput as error:
            complaints.update(str(error).split("\n"))
        else:
            pars(level)
            assert parse_log(header_line(level)).level.machine == level.without_solutions().machine
    assert len(complaints) > 50
    assert all(re.match(r"level: (line \d+|there are more)", each) and each.isprintable() for each in complaints)


def test_a_folder_is_not_a_level():
    with pytest.raises(BadInput, match=re.escape(str(CASES))):
        read_level(CASES)
