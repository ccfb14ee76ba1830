"""Codes: what they keep, what they survive, and what is refused."""

import io
import random
import textwrap
import zlib
from contextlib import suppress
from typing import get_args

import pytest
from msgspec import structs
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from components.commands import Command, Lay, Run, Slew, Undo
from components.level import SEALED, Level
from components.tables import PieceKind
from ecs.game import Game
from plates import short_commands
from plates.campaign import load_level, shipped
from plates.codes import USUAL_LENGTH, Kind, contents, game_code, has_code, level_code, read_code
from plates.codes.finding import code_of, find_code
from plates.files.reading import BadInput, CheckFailed
from plates.guides.guide import Guide
from plates.level_files import LARGEST_LEVEL, parse_level, read_level
from plates.level_writer import level_text
from plates.logs import LARGEST_LOG, MOST_COMMANDS, HashMismatch, header_line, read_log, replay
from plates.proofs import pars, play_to_win, stored_solutions, verify
from plates.sources import level_in, log_in
from tests.support.cases import CASES, cases
from tests.support.mangling import mangled

LEVEL = read_level(CASES / "format-2" / "vigil.toml")
WIN = play_to_win(LEVEL, next(iter(stored_solutions(LEVEL).values())))
CODE, WIN_CODE = level_code(LEVEL), game_code(WIN, "Ada")


def wrapped(code, width=60, between="\n"):
    return between.join(textwrap.wrap(code, width))


def inflated(code):
    return zlib.decompressobj(-15, contents.DICTIONARY).decompress(find_code(code)[1])


def deflated(kind, data):
    deflater = zlib.compressobj(wbits=-15)
    return code_of(kind, deflater.compress(data) + deflater.flush())


def test_every_shipped_level_and_its_win_fit_one_message_and_come_back_whole():
    for name in shipped():
        level = load_level(name)
        solutions = list(stored_solutions(level).values())
        game = Game(level)
        for number, command in enumerate(max(solutions, key=len)):
            if not game.position.ended:
                game.apply(command, number * 1.7)
        code, win = level_code(level), game_code(game, "Augusta Ada King")
        assert max(len(code), len(win)) <= USUAL_LENGTH and (code + win).isalnum(), name
        arrived = read_code(code)
        assert arrived.without_solutions() == level.without_solutions(), name
        assert list(stored_solutions(arrived).values()) == solutions, name
        assert [entry.command for entry in read_code(win).entries] == game.commands, name


@pytest.mark.parametrize("path", cases("format-[12]/*.toml"), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_level_keeps_its_pars_and_shows_no_solution(path):
    level = read_level(path)
    text = level_text(arrived := read_code(level_code(level)))
    assert verify(parse_level(text)) == verify(level)
    assert not arrived.alternatives and not any(word in text for word in ("plate.solution", "proof", "do ="))
    assert SEALED.encode() not in header_line(arrived)
    assert level_code(arrived) == level_code(level)


def test_the_guide_of_a_sent_level_still_leads():
    level = load_level(next(iter(shipped())))
    games = Game(level), Game(read_code(level_code(level)))
    for command in play_to_win(level, next(iter(stored_solutions(level).values()))).commands:
        assert Guide(games[0]).step == Guide(games[1]).step
        for game in games:
            game.apply(command)


@pytest.mark.parametrize("note", [True, "T", ["L"], ["Lzzz"], ["R(0)"], ["?"], ["Kaaa"], [1], ["T" * 30_000]])
def test_a_seal_of_another_shape_holds_nothing(note):
    assert not stored_solutions(structs.replace(LEVEL.without_solutions(), notes={SEALED: note}))


def test_every_command_and_piece_can_be_spelt():
    assert set(short_commands.CAPITALS) == {kind.verb for kind in get_args(Command)}
    assert set(short_commands.PIECES) == set(PieceKind)
    odd = [Slew(31, -1), Run(3600.0), Lay("slab", ["g10", "a1"], 0), Lay("pip", []), Undo()]
    played = [entry.command for path in cases("format-2/*-0[12].jsonl") for entry in read_log(path).entries]
    assert short_commands.parse_commands(short_commands.short_text(odd + played)) == odd + played


def test_a_game_keeps_its_player_its_pace_and_only_what_stands():
    game = Game(LEVEL)
    for number, command in enumerate(WIN.commands):
        for each in (command, Undo(), command):
            game.apply(each, 100 + 1.5 * number)
    log = read_code(game_code(game, " Ада\n\x1b[2J ", helped=True))
    assert (log.player, log.helped, replay(log).position) == ("Ада [2J", True, WIN.position)
    assert [entry.t for entry in log.entries] == [1 + 1.5 * number for number in range(len(WIN.commands))]
    assert not pars(log.level)


def test_a_game_whose_rules_have_changed_is_caught_by_its_hash():
    data = inflated(WIN_CODE).replace(WIN.hash.encode(), b"0" * 16)
    with pytest.raises(HashMismatch):
        replay(read_code(deflated(Kind.GAME, data)))


@pytest.mark.parametrize("path", cases("codes/*.txt"), ids=lambda path: path.name)
def test_codes_of_every_version_still_open(path):
    _version, folder, mode, kind = path.stem.split("_")
    original = CASES / folder / mode
    if kind == "level":
        level, arrived = read_level(original.with_suffix(".toml")), level_in(path.read_bytes(), path.name)
        assert (arrived.without_solutions(), verify(arrived)) == (level.without_solutions(), verify(level))
    else:
        log = log_in(path.read_bytes(), path.name)
        assert (log.player, replay(log).hash) == ("Ada", replay(read_log(original.with_suffix(".jsonl"))).hash)


TRAVELS = {
    "wrapped": wrapped,
    "wrapped in its first word": lambda code: wrapped(code, 5, "\r\n"),
    "quoted twice": lambda code: "On Monday, Ada wrote:\n> > " + wrapped(code, 70, "\n> > ") + "\n> Ada\n\nThanks",
    "quoted with initials": lambda code: "AL> " + wrapped(code, 70, "\nAL> "),
    "in a sentence": lambda code: f"My Betafite 1 level, “{code}”, is 2 hard 4 you. Betafite2game next?",
    "glued to words": lambda code: f"try{code}please",
    "in backticks": lambda code: f"```text\n{code}\n```",
    "in brackets": lambda code: f"<{code}>",
    "in bold": lambda code: "**" + wrapped(code, 30, "_\\*") + "**",
    "unseen characters": lambda code: "\ufeff" + wrapped(code, 7, "\u200b\u00ad\u2060\u00a0\u202a"),
    "hyphenated": lambda code: wrapped(code, 40, "\u2010\n\u2014"),
    "lower case": str.lower,
    "full width": lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
    "quoted-printable": lambda code: wrapped(code, 72, "=20\r\n>=20") + "=\r\n",
    "html": lambda code: '<p class="a">' + wrapped(code, 50, "<wbr>&shy;<br />\n&gt;&nbsp;") + "</p>",
    "json": lambda code: '{"text": "' + wrapped(code, 76, "\\r\\n") + '"}',
    "over several messages": lambda code: "[12:03] Ada: " + wrapped(code, 200, "\n[12:04] Ada: "),
}


@pytest.mark.parametrize("travel", TRAVELS.values(), ids=TRAVELS)
def test_a_code_survives(travel):
    for code in (CODE, WIN_CODE):
        assert has_code(travel(code)) and read_code(travel(code)) == read_code(code)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_code_is_read_from_a_file_in_any_encoding(encoding):
    assert level_in(f"Voilà:\r\n{wrapped(CODE)}".encode(encoding), "note.txt") == read_code(CODE)


@pytest.mark.parametrize(("add", "zipped"), [(add, zipped) for add in ("add_text", "add_itxt") for zipped in (0, 1)])
def test_a_code_is_read_from_a_picture(add, zipped):
    notes, file = PngInfo(), io.BytesIO()
    getattr(notes, add)("Comment", WIN_CODE, zip=zipped)
    Image.new("L", (4, 4)).save(file, "PNG", pnginfo=notes)
    assert replay(log_in(file.getvalue(), "print.png")).position.won


def test_a_reply_holds_a_win_above_the_level_that_it_quotes():
    mail = f"Beat it! {WIN_CODE}\n\n> {CODE}".encode()
    assert log_in(mail, "mail").player == "Ada" and pars(level_in(mail, "mail"))
    with pytest.raises(BadInput, match="garbled"):
        read_code(f"Beat it! {WIN_CODE[:-30]}\n\n> {CODE}")


def test_a_level_that_quotes_a_code_is_still_itself_and_a_path_is_no_code():
    assert level_in(f"# {WIN_CODE}\n{level_text(LEVEL)}".encode(), "a.toml") == LEVEL
    assert not has_code("/games/betafite/1/level.toml") and not has_code("A" * 300)


def test_every_cut_and_every_slip_is_refused():
    for at in range(len("Betafite1Level"), len(CODE)):
        other = "A" if CODE[at] != "A" else "B"
        for damaged in (CODE[:at], CODE[:at] + other + CODE[at + 1 :], CODE[:at] + CODE[at + 1 :]):
            with pytest.raises(BadInput, match=r"code: this code is (cut short|garbled)"):
                read_code(damaged)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CODE[:200], f"cut short: it has 200 of its {len(CODE)} characters"),
        (CODE[30:], "the start of this code is missing"),
        (CODE.replace("Betafite1", "Betafite2"), "from a newer Betafite"),
        (CODE.replace("Level", "Game"), "garbled"),
        ("hello", "there is no code here"),
        (deflated(Kind.LEVEL, b" " * (LARGEST_LEVEL + 1)), "at most 256 KiB"),
        (deflated(Kind.GAME, bytes(LARGEST_LOG + 1)), "at most 64 MiB"),
        (deflated(Kind.GAME, inflated(WIN_CODE).replace(b'"moves":"', b'"moves":"' + b"T" * MOST_COMMANDS)), "500,000"),
        (deflated(Kind.LEVEL, inflated(CODE).replace(b'"format":2', b'"format":9')), "update Betafite"),
    ],
    ids=range(9),
)
def test_a_refusal_says_why(text, said):
    with pytest.raises(BadInput, match=said):
        read_code(text)


def test_what_could_not_be_read_back_gets_no_code():
    with pytest.raises(BadInput, match="at most 256 KiB"):
        level_code(structs.replace(LEVEL, notes={"essay": "a" * LARGEST_LEVEL}))


def test_damage_under_a_sound_checksum_is_refused_or_plays():
    dice, opened = random.Random(17), 0
    for _ in range(600):
        kind, code = dice.choice([(Kind.LEVEL, CODE), (Kind.GAME, WIN_CODE)])
        data = bytearray(inflated(code) if (whole := dice.random() < 0.8) else find_code(code)[1])
        data[dice.randrange(len(data))] = dice.choice(b"abzLRST()-9\xff")
        data = mangled(dice, inflated(code)) if whole and dice.random() < 0.5 else bytes(data)
        with suppress(BadInput, CheckFailed):
            found = read_code(deflated(kind, data) if whole else code_of(kind, data))
            opened += 1
            pars(parse_level(level_text(found))) if isinstance(found, Level) else replay(found)
    assert 30 < opened < 500
