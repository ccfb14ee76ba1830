"""Level files and logs of format 2: what is refused, what is allowed, and what is filled in."""

import json
from random import Random

import pytest

from components.level import Level
from components.tables import Mode
from plates.files.reading import BadInput
from plates.level_files import parse_level, read_level
from plates.level_writer import level_text
from plates.logs import header_line, parse_log, read_log, replay
from plates.proofs import NotProven, verify
from tests.support import tiny
from tests.support.cases import CASES
from tests.support.random_play import random_level

DOT = f'target = """{tiny.target("d4")}"""\n'
MACHINE = """
[machine]
rings = [{ bridges = [12] }, { bridges = [3] }]
vents = [3]
spawn_every = 1
cap = 4
"""


def text(version=2, plate=None, machine=None, hammer="", waves="[]"):
    parts = [f'format = {version}\ntitle = "T"']
    if plate is not None:
        parts.append(f"[plate]\n{DOT}{plate}")
    if machine is not None:
        parts.append(f'{MACHINE}waves = [{waves}]\nautomata = [{{ kind = "hammer", at = [1, 3]{hammer} }}]\n{machine}')
    return "\n".join(parts) + "\n"


HOUR, SPORE = "hour = 3\n", 'blight = [{ kind = "spore", at = [2, 2] }]\n'
PHASE = "[[plate.solution]]\nseconds = 3.0\n"
REFUSED = [
    (text(1, "prisms = 1"), "plate.prisms: this needs `format = 2`"),
    (text(1, "crystals = 1\nsalts = 0"), "plate.salts: this needs"),
    (text(1, "flaws = []"), "plate.flaws: this needs"),
    (text(1, PHASE + 'crystals = ["d4"]\nsalts = ["a1"]'), r"plate.solution\[1\].salts: this needs"),
    (text(1, "open = false", ""), "plate.open: this needs"),
    (text(1, machine=HOUR + 'goal = "hour"'), "machine.goal: this needs"),
    (text(1, machine=HOUR + "grinders = [[1, 1]]"), "machine.grinders: this needs"),
    (text(1, machine=HOUR, hammer=", fittings = []"), r"automata\[1\].fittings: this needs"),
    (text(1, machine=HOUR, waves='["spore", "gall"]'), r"waves\[1\]\[2\]: this needs"),
    (text(1, machine=HOUR + SPORE.replace("spore", "nest")), r"blight\[1\].kind: this needs"),
    (
        text(1, "", 'proof = [{ do = "lay", piece = "salt", cells = ["a1"], unit = 1 }]'),
        r"proof\[1\].piece: this needs",
    ),
    (text(2, "crystals = 0\nfriskets = { pip = 1 }"), "must hold a mineral"),
    (text(2, "friskets = { salt = 1 }"), "a salt is not a frisket"),
    (text(2, DOT.replace("target", "old")), "reads right at the start"),
    (text(2, 'old = "......."'), "must have 10 rows, and has 1"),
    (text(2, DOT.replace("target", "old").replace("#", "x") + PHASE + 'crystals = ["d4"]'), "row 4 must be 7 marks"),
    (text(2, 'flaws = ["a1", "A1"]'), r"flaws\[2\]: flaws lists a1 twice"),
    (text(2, 'flaws = ["h1"]'), "not on the plate"),
    (text(2, PHASE + 'needles = [["a1", "b2"]]'), "two cells side by side"),
    (text(2, machine=HOUR + "grinders = [[2, 1], [2, 1]]"), r"grinders lists \[2, 1\] twice"),
    (text(2, machine=HOUR + "grinders = [[3, 1]]"), "off the machine"),
    (text(2, machine=HOUR + "grinders = [[0, 1]]"), "off the machine"),
    (text(2, machine=HOUR + "grinders = [[1, 13]]"), "at most 12"),
    (text(2, machine=HOUR, hammer=', fittings = ["hook", "hook"]'), "fittings lists hook twice"),
    (text(2, machine=HOUR, hammer=', fittings = ["rachet"]'), "Did you mean `ratchet`"),
    (text(2, machine=HOUR, hammer=', fittings = ["hook", "spike", "barbs", "tongs"]'), "length at most 3"),
    (text(2, "open = true"), "plate.open: this is for Vigil only"),
    (text(2, 'open = "yes"', ""), "expected true or false"),
    (text(2, "open = 1", ""), "expected true or false"),
    (text(2, "", SPORE + 'goal = "clear"'), "machine.goal: this is for Escapement only"),
    (text(2, "", 'goal = "hour"'), "machine.goal: this is for Escapement only"),
    (text(2, machine=HOUR + 'goal = "clear"'), "needs some rust at the start"),
    (text(2, machine=SPORE + 'goal = "clear"'), "missing key `hour`"),
]


@pytest.mark.parametrize(("level", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_wrong_level_gets_one_line_with_its_cause(level, cause):
    with pytest.raises(BadInput, match=rf"^level: line \d+: .*{cause}") as refused:
        parse_level(level)
    assert len(refused.value.mistakes) == 1


@pytest.mark.parametrize(
    ("level", "tray"),
    [
        (text(2, "crystals = 1"), {"crystal": 1}),
        (text(1, "crystals = 0"), {}),
        (text(2, 'Salts = 2\nflaws = ["D4"]'), {"salt": 2}),
        (text(2, PHASE + 'prisms = ["d4"]\nfriskets = [["a1"]]'), {"prism": 1, "pip": 1}),
        (text(2, "needles = 1", "grinders = [[2, 3], [1, 3]]", ', fittings = ["Tongs"]'), {"needle": 1}),
    ],
)
def test_what_is_allowed_opens_with_its_tray(level, tray):
    assert parse_level(level).plate.tray == tray


def test_a_solution_of_salt_alone_is_read_from_the_old_picture_and_has_a_dose_of_1():
    old = f'old = """{tiny.target("a1", "d4")}"""\n'
    level = parse_level(text(2, old + PHASE + 'salts = ["a1"]').replace(DOT, ""))
    assert (level.plate.target, level.plate.dose) == (tiny.target("d4"), 1)
    assert verify(level) == {"seconds": 3, "dose": 0, "lays": 1}


def test_a_solution_that_lies_on_a_flaw_opens_and_fails_verify():
    with pytest.raises(NotProven, match="flaw at d4"):
        verify(parse_level(text(2, 'flaws = ["d4"]\n' + PHASE + 'crystals = ["d4"]')))


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("version", [1, 2])
def test_a_level_is_written_and_logged_in_its_own_format(mode, version):
    level = random_level(Random(3), mode, version)
    assert parse_level(level_text(level)) == parse_log(header_line(level)).level == level
    assert json.loads(header_line(level))["format"] == version


def test_a_tray_that_lacks_what_the_solution_lays_is_written_so():
    level = parse_level(text(2, "crystals = 1\nprisms = 0\n" + PHASE + 'prisms = ["d4"]'))
    assert parse_level(level_text(level)).plate.tray == {"crystal": 1}


@pytest.mark.parametrize(("log", "level"), [(1, 2), (2, 1)])
def test_a_log_whose_two_formats_differ_is_refused(log, level):
    header = json.loads(header_line(parse_level(text(level, "")))) | {"format": log}
    with pytest.raises(BadInput, match=f"line 1: format: the log has format {log}, and its level has format {level}"):
        parse_log(json.dumps(header).encode())


def test_python_cannot_build_a_level_of_format_1_with_an_addition():
    with pytest.raises(ValueError, match="format = 2"):
        Level(format=1, title="", plate=tiny.plate("a1", prisms=1))


@pytest.mark.parametrize("mode", Mode)
def test_the_kept_levels_and_logs_of_format_2_still_open_with_their_hashes(mode):
    level, log = read_level(CASES / f"format-2/{mode}.toml"), read_log(CASES / f"format-2/{mode}.jsonl")
    assert level.format == 2 and verify(level) and log.level == level.without_solutions()
    assert all(entry.hash for entry in log.entries) and replay(log).position.won
