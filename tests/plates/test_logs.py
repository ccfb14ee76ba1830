import json
from codecs import BOM_UTF8
from contextlib import suppress
from hashlib import sha256
from random import Random

import pytest

from plates.files.reading import BadInput
from plates.logs import LARGEST_LOG, MOST_COMMANDS, HashMismatch, parse_log, read_log, replay
from plates.position_report import report
from tests.support.cases import CASES, cases
from tests.support.mangling import mangled

SAMPLE = (CASES / "format-1" / "vigil.jsonl").read_bytes()
HEADER = SAMPLE.splitlines(keepends=True)[0]


def commands(data):
    return [entry.command for entry in parse_log(data).entries]


@pytest.mark.parametrize("path", cases("format-1/*.jsonl"), ids=lambda path: path.stem)
def test_logs_of_format_1_still_replay_with_the_hashes_that_they_were_given(path):
    log = read_log(path)
    assert all(entry.hash and entry.t for entry in log.entries)
    assert replay(log).position.won


def test_the_hash_is_what_the_manual_says():
    facts = [["playing", None, 0], [0, 0, 1], [0] * 70, [["crystal", [15]]], [], [], [1, 0, 0, 0]]
    digest = sha256(json.dumps(facts, separators=(",", ":")).encode()).hexdigest()[:16]
    assert read_log(CASES / "format-1" / "darkroom.jsonl").entries[0].hash == digest == "34c5a2da0c1fdf9a"


def test_a_hash_that_differs_names_its_line():
    wrong = SAMPLE.replace(parse_log(SAMPLE).entries[1].hash.encode(), b"0" * 16)
    with pytest.raises(HashMismatch, match="line 3: "):
        replay(parse_log(wrong))


def with_floats(data):
    return b"\n".join(json.dumps(json.loads(line, parse_int=float)).encode() for line in data.splitlines())


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: b"\n \n" + data.replace(b"\n", b" \n\t\n  ").rstrip(),
        lambda data: data.replace(b"\\n", b" \\t\\r\\n  "),
        lambda data: HEADER + data.removeprefix(HEADER).upper(),
        with_floats,
    ],
    ids=["windows", "blanks", "padded-target", "capitals", "floats"],
)
def test_a_log_as_people_save_it_gives_the_same_game(resave):
    log = parse_log(resave(SAMPLE))
    assert (log.level, log.warning) == (parse_log(SAMPLE).level, None)
    assert replay(log).hash == replay(parse_log(SAMPLE)).hash


def test_a_log_cut_at_any_byte_plays_up_to_that_line():
    whole = commands(SAMPLE)
    for length in range(len(HEADER), len(SAMPLE)):
        cut = SAMPLE[:length]
        log = parse_log(cut)
        assert [entry.command for entry in log.entries] == whole[: cut[len(HEADER) :].count(b"}")]
        assert (log.warning is None) == cut.endswith((b"}", b"\n"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"do": "tick"\n{"do": "tick"}', "ends too soon"),
        (b'{"do": tick}', "not JSON"),
        (b"hello", "not JSON"),
        (b"[1]", "expected a command"),
        (b'{"do": "dance"}', "do: unknown command `dance`"),
        (b'{"do": "tick", "unti": 1}', "unknown key `unti`"),
        (b'{"do": "tick", "do": "undo"}', "`do` is given twice"),
        (b'{"do": "slew", "unit": 1}', "missing key `by`"),
        (b'{"do": "slew", "unit": true, "by": 1}', "unit: expected a whole number"),
        (b'{"do": "tick", "t": -1}', "t: expected a number of at least 0"),
        (b'{"do": "lift", "cell": "h1"}', "'h1' is not on the plate"),
        (b'{"do": "lift", "cell": "\xe9"}', "not UTF-8"),
        (b'{"do": "run", "seconds": 0.25}', "multiple of 0.1"),
        (b'{"do": "run", "seconds": NaN}', "not JSON: invalid character at 'NaN"),
        (b'{"do": "run", "seconds": 1e999}', "too large"),
        (b'{"do": "redo"}', "redo refused: There is nothing to redo"),
        pytest.param(b"[" * 200_000, "nested too deep", id="deep"),
        pytest.param(b'{"do": "' + b"x" * (1 << 20) + b'"}', "at most 1 MiB", id="long"),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(line, cause):
    with pytest.raises(BadInput, match=f"^log: line 3: .*{cause}"):
        replay(parse_log(HEADER + b"\n" + line))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n", "empty"),
        (HEADER[:80], "ends too soon"),
        (b'{"do": "tick"}', "must hold the level"),
        (b'{"format": 3, "game": {}}', "newer"),
        (HEADER.replace(b'{"format": 1, "title', b'{"format": 3, "new": 1, "title'), "newer"),
        (HEADER.replace(b'"cap"', b'"cop"'), "level.machine.cop: unknown key `cop`. Did you mean `cap`"),
        (HEADER.decode().encode("utf-16"), "not UTF-8"),
    ],
    ids=range(7),
)
def test_a_wrong_first_line_is_named_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=f"^log: line 1: .*{cause}"):
        parse_log(data)


def test_the_limit_counts_commands_and_not_blank_lines():
    most = HEADER + b'{"do":"tick"}\n\n' * MOST_COMMANDS
    assert len(parse_log(most).entries) == MOST_COMMANDS
    with pytest.raises(BadInput, match="line 1000002: a log may hold at most 500,000 commands"):
        parse_log(most + b'{"do":"tick"}')


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(LARGEST_LOG + 1)
    with pytest.raises(BadInput, match="at most 64 MiB"):
        read_log(tmp_path / "big")


@pytest.mark.parametrize("path", cases("format-1/*.jsonl"), ids=lambda path: path.stem)
def test_a_mangled_log_plays_or_is_refused_with_a_line_for_each_mistake(path):
    dice, complaints = Random(path.stem), set()
    for _ in range(500):
        try:
            with suppress(HashMismatch):
                game = replay(parse_log(mangled(dice, path.read_bytes())))
                json.dumps(report(game.level, game.position), allow_nan=False)
        except BadInput as error:
            complaints.update(str(error).split("\n"))
    assert len(complaints) > 100
    assert all(each.startswith(("log: line ", "log: there are more")) and each.isprintable() for each in complaints)
