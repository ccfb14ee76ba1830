"""What a code holds: a log's first line, and for a game a second line with its moves, deflated."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import msgspec
from msgspec import structs

from components.commands import Command, Run, whole_steps
from components.data import Data
from components.level import Level, shown_name
from ecs.game import Game
from plates.codes.finding import GARBLED, Kind, code_of, find_code
from plates.files.reading import BadInput
from plates.level_files import LARGEST_LEVEL, OVER_THE_LIMIT
from plates.log_playback import LONGEST_GAP_S
from plates.logs import LARGEST_LOG, MOST_COMMANDS, TOO_LARGE, TOO_MANY_COMMANDS, Log, LogEntry, LogHeader, parse_log
from plates.proofs import sealed
from plates.short_commands import command_count, numbers_text, parse_commands, parse_numbers, short_text

USUAL_LENGTH = 2000
"""The most that many chats take in one message."""
LIMITS = {Kind.LEVEL: (LARGEST_LEVEL, OVER_THE_LIMIT), Kind.GAME: (LARGEST_LOG, TOO_LARGE)}
RAW_DEFLATE = -15
DICTIONARY = (
    b" the automaton crystal frisket picture marked cell tick ring winding bridge light plate that with and until "
    b'Click the Lay the End the tick. "until":"lift"},"until":"run"},"until":"step"},"until":"tick"},'
    b'"guide":[{"say":"","point":"tick","until":"lay"},{"say":"","point":[1,"proven_best":{"seconds":"seizures":0},'
    b'"author":"","print":"A ","features":["lesson_if":[{"did":"","most":0}],"sealed_solutions":["'
    b'"prisms":1,"needles":1,"salts":1,"flaws":["old":"open":true,"grinders":[[2,"goal":"clear","fittings":["'
    b'"bridge_every":2,"bridge_first":1,"turn":-1,"turn_every":2},"scale","blister","seep","gall","nest",'
    b'"waves":[["spore"],["creep","canker"]],"blight":[{"kind":"creep","at":[2,"winding":6}],"hour":12}}}\n'
    b'"machine":{"rings":[{"bridges":[12],"bridge_step":1},{"bridges":[2,6,10],"bridge_step":-1}],"vents":[1,5,9],'
    b'"spawn_every":2,"cap":4,"automata":[{"kind":"hammer","at":[1,3]},{"kind":"winder","at":[1,{"kind":"pawl",'
    b'"plate":{"target":".......\\n.......\\n...#...\\n..###..\\n.#####.\\n.......","crystals":2,"friskets":{"pip":2},'
    b'"night":15.0,"dose":30.0,"lays":5}}}\n{"moves":"","hash":"","pauses":"","player":"","helped":true}'
    b'{"format":1,"level":{"format":1,"title":"The ","notes":{"lesson":"A '
)
"""Text that most codes have, for deflate to point back into. It is part of the format."""


class Moves(Data, omit_defaults=True):
    moves: str
    hash: str
    """Of the last position."""
    pauses: str = ""
    """Before each command, in tenths of a second."""
    player: str = ""
    helped: bool = False


def level_code(level: Level) -> str:
    """Raises `BadInput` for a level that is too large."""
    return _code(Kind.LEVEL, sealed(level))


def game_code(game: Game, player: str = "", helped: bool = False) -> str:
    """The attempt as it stands, with nothing that was undone. Its pace is left out where that makes it fit a chat."""
    level, commands = game.level.without_solutions(), game.commands
    moves = Moves(short_text(commands), game.hash, player=shown_name(player), helped=helped)
    times = [node.t for node in game.node.attempt() if node.t is not None][::-1]
    if len(times) == len(commands):
        paced = _code(Kind.GAME, level, structs.replace(moves, pauses=numbers_text(_pauses(commands, times))))
        if len(paced) <= USUAL_LENGTH:
            return paced
    return _code(Kind.GAME, level, moves)


def read_code(text: str, source: str = "code", wanted: Kind | None = None) -> Level | Log:
    """What the code in a text holds. Of several, it prefers one of the `wanted` kind. Raises `BadInput`."""
    try:
        kind, data = find_code(text, wanted)
        header, _, rest = _inflated(kind, data).partition(b"\n")
        level = parse_log(header).level
        return sealed(level) if kind is Kind.LEVEL else _log(source, level, msgspec.json.decode(rest, type=Moves))
    except BadInput as error:
        raise BadInput(*(structs.replace(each, source=source, line=None) for each in error.mistakes)) from None
    except (zlib.error, ValueError, msgspec.DecodeError):
        raise BadInput(GARBLED).named(source) from None


def _code(kind: Kind, level: Level, *more: Moves) -> str:
    data = b"\n".join(map(msgspec.json.encode, (LogHeader(level.format, level), *more)))
    limit, too_large = LIMITS[kind]
    if len(data) > limit:
        raise BadInput(too_large)
    deflater = zlib.compressobj(9, wbits=RAW_DEFLATE, zdict=DICTIONARY)
    return code_of(kind, deflater.compress(data) + deflater.flush())


def _inflated(kind: Kind, data: bytes) -> bytes:
    (limit, too_large), inflater = LIMITS[kind], zlib.decompressobj(RAW_DEFLATE, DICTIONARY)
    if len(inflated := inflater.decompress(data, limit + 1)) > limit:
        raise BadInput(too_large)
    if not inflater.eof:
        raise BadInput(GARBLED)
    return inflated


def _pauses(commands: Sequence[Command], times: Sequence[float]) -> Iterator[int]:
    """No longer than a replay would wait. Only commands that were given at one instant have none between them."""
    for command, (before, after) in zip(commands, pairwise([min(times, default=0) - 1, *times]), strict=True):
        longest = LONGEST_GAP_S + (command.seconds if isinstance(command, Run) else 0)
        yield max(1, whole_steps(min(after - before, longest))) if after > before else 0


def _log(source: str, level: Level, game: Moves) -> Log:
    if command_count(game.moves) > MOST_COMMANDS:
        raise BadInput(TOO_MANY_COMMANDS)
    commands = parse_commands(game.moves)
    pauses = parse_numbers(game.pauses[:LARGEST_LEVEL])
    times = [tenths / 10 for tenths in accumulate(map(abs, pauses))] if len(pauses) == len(commands) else None
    last = len(commands) - 1
    entries = [
        LogEntry(index + 2, command, times[index] if times else None, game.hash if index == last else None)
        for index, command in enumerate(commands)
    ]
    return Log(source, level.without_solutions(), entries, player=shown_name(game.player), helped=game.helped)
