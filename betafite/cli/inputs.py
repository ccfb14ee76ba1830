"""What a word of the command line stands for: a file, standard input, a code, or a level by its name."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from betafite.home import usual_home
from betafite.text import _
from components.level import Level
from components.message import Message, message
from components.mistakes import Mistake, as_message, nearest
from plates.campaign import shipped
from plates.codes import Kind, has_code
from plates.codes.finding import find_code
from plates.files.reading import BadInput, read_bytes
from plates.level_files import OVER_THE_LIMIT
from plates.logs import LARGEST_LOG, TOO_LARGE, Log
from plates.sources import PNG, code_in, level_in, level_or_log, log_in

if TYPE_CHECKING:
    from betafite.saves.library import Library

STANDARD_INPUT = "-"
MOST_PIECES = 200


class Held(str):
    """The name that messages give to input which is in no file of its own, with that input."""

    data: bytes


def held(name: str, data: bytes) -> Held:
    word = Held(name)
    word.data = data
    return word


def taken_in(words: Sequence[str]) -> list[str]:
    """The words, with standard input read and each code held. A file of the same name comes before a code."""
    if words.count(STANDARD_INPUT) > 1:
        raise BadInput(_("standard input can be read only once"))
    codes = [index for index, word in enumerate(words) if _is_code(word)]
    taken = [_standard_input() if word == STANDARD_INPUT else word for word in words]
    for number, index in enumerate(codes, 1):
        name = _("code {number}", number=number) if codes[1:] else _("code")
        taken[index] = held(name, words[index].encode(errors="replace"))
    return taken


def codes_joined(words: Sequence[str]) -> Iterator[str]:
    """A shell splits a wrapped code that was pasted with no quotes. Here it becomes one word again."""
    at = 0
    while at < len(words):
        ends = range(at + 1, min(len(words), at + MOST_PIECES) + 1) if _is_code(words[at]) else ()
        end = next((end for end in ends if _is_whole(words[at:end])), at + 1)
        yield " ".join(words[at:end])
        at = end


def level_path(name: str) -> Path | None:
    """That of a shipped level, a file, or one of the player's levels, in this order. Raises `BadInput`."""
    if isinstance(name, Held):
        return None
    if known := shipped().get(name.lower()):
        return known.path
    if os.path.lexists(name):
        return Path(name)
    if own := own_level(name):
        return own
    if Path(name).suffix:
        raise _missing_file(name)
    cause = message("no such file or shipped level; `betafite levels` lists the names, and with --mine your own")
    raise BadInput(Mistake(cause, (), nearest(name, [*shipped(), *library().names()]), name))


def own_level(name: str) -> Path | None:
    """The file that `levels --mine` lists under this name. Raises `BadInput` if there are several."""
    paths = library().names().get(name.replace("\\", "/").casefold(), [])
    if paths[1:]:
        names = ", ".join(f"{path.parent.name}/{path.stem}" for path in paths)
        raise BadInput(_("{name}: several levels have that name: {names}", name=name, names=names))
    return next(iter(paths), None)


def level_bytes(name: str) -> tuple[bytes, str]:
    """With the name that messages give them."""
    return _bytes_of(level_path(name) or name, OVER_THE_LIMIT)


def load_level(name: str) -> Level:
    return level_in(*level_bytes(name))


def load_log(name: str) -> Log:
    if not isinstance(name, Held) and not os.path.lexists(name):
        raise _missing_file(name)
    return log_in(*_bytes_of(name, TOO_LARGE))


def load_level_or_log(name: str) -> Level | Log:
    wanted = Kind.GAME if name.lower().endswith(".jsonl") else None
    return level_or_log(*_bytes_of(level_path(name) or name, TOO_LARGE), wanted)


def carries_code(picture: Path) -> bool:
    """Such a picture stands for its level or its game, and not for the cells that it would give."""
    with suppress(BadInput):
        data = read_bytes(picture, LARGEST_LOG, TOO_LARGE)
        return data.startswith(PNG) and bool(code_in(data))
    return False


def library() -> "Library":
    """Imported here, as most commands start sooner without it."""
    from betafite.saves.library import Library

    return Library(usual_home())


def _bytes_of(name: str | Path, too_large: Message) -> tuple[bytes, str]:
    return (name.data if isinstance(name, Held) else read_bytes(name, LARGEST_LOG, too_large)), str(name)


def _is_code(word: str) -> bool:
    return not os.path.lexists(word) and has_code(word)


def _is_whole(pieces: Sequence[str]) -> bool:
    with suppress(BadInput):
        return bool(find_code(" ".join(pieces)))
    return False


def _standard_input() -> Held:
    name = _("standard input")
    if sys.stdin is None:
        raise BadInput(_("standard input: it is closed"))
    try:
        data = sys.stdin.buffer.read(LARGEST_LOG + 1)
    except OSError as error:
        raise BadInput(str(error.strerror)).named(name) from None
    if len(data) > LARGEST_LOG:
        raise BadInput(TOO_LARGE).named(name)
    return held(name, data)


def _missing_file(name: str) -> BadInput:
    """In the system's words, with the file beside it that has nearly that name."""
    path, near, reason = Path(name), None, os.strerror(errno.ENOENT)
    with suppress(OSError):
        alike = (each for each in path.parent.iterdir() if each.suffix.lower() == path.suffix.lower())
        stems = {each.stem.lower(): each for each in alike}
        near = str(stems[stem]) if (stem := nearest(path.stem, stems)) else None
    return BadInput(Mistake(as_message(reason), (), near, name))
