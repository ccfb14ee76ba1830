"""Reading a level or a log from bytes that may hold either, or a code, or a picture that carries one."""

import re
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from components.level import Level
from components.message import message
from plates.codes import Kind, has_code, read_code
from plates.codes.finding import LONGEST_TEXT
from plates.files.reading import BadInput
from plates.level_files import LARGEST_LEVEL, OVER_THE_LIMIT, decoded, parse_level
from plates.logs import Log, parse_log

PNG, ZIP = b"\x89PNG\r\n\x1a\n", (b"PK\x03\x04", b"PK\x05\x06")
MOST_CHUNKS = 20_000
_LOG = re.compile(rb'(?:\xef\xbb\xbf)?\s*+\{\s*+"(?:format|level)"')
_LEVEL = re.compile(rb"(?im)^(?:\xef\xbb\xbf)?[ \t]*+(?:format[ \t]*+=|\[(?:plate|machine)\])")


def code_in(data: bytes) -> str | None:
    """The text that holds a code, if the bytes are neither a level nor a log, whose notes may quote one."""
    if data.startswith(PNG):
        text = "\n".join(islice(_png_texts(data), 16))
    elif _LOG.match(data) or _LEVEL.search(data, 0, LARGEST_LEVEL) or data.startswith(ZIP):
        return None
    else:
        # PowerShell's `>` writes UTF-16.
        text = data[:LONGEST_TEXT].decode("utf-16" if data[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) else "utf-8", "replace")
    return text if has_code(text) else None


def is_level_or_log(data: bytes) -> bool:
    """Whether the bytes were meant as one, be it in a code, or with mistakes."""
    return bool(_LOG.match(data) or _LEVEL.search(data, 0, LARGEST_LEVEL) or code_in(data))


def own_text(data: bytes) -> str | None:
    """The text of a level that has been read from these bytes, unless it came in a code or a log."""
    return None if _LOG.match(data) or code_in(data) else data.decode()


def level_or_log(data: bytes, source: str, wanted: Kind | None = None) -> Level | Log:
    """What looks like neither is read as the `wanted` kind, to say what is wrong with it. Raises `BadInput`."""
    if text := code_in(data):
        return read_code(text, source, wanted)
    if data.startswith(ZIP):
        raise BadInput(message("this is a pack; add it with `betafite add`, and name one of its levels")).named(source)
    if data.startswith(PNG):
        raise BadInput(message("this picture carries no code")).named(source)
    if _LOG.match(data) or (wanted is Kind.GAME and not _LEVEL.search(data, 0, LARGEST_LEVEL)):
        return parse_log(data, source)
    if len(data) > LARGEST_LEVEL:
        raise BadInput(OVER_THE_LIMIT).named(source)
    return parse_level(decoded(data, source), source)


def level_in(data: bytes, source: str) -> Level:
    if isinstance(found := level_or_log(data, source, Kind.LEVEL), Log):
        raise BadInput(message("this is a game, and not a level; `betafite replay` plays it")).named(source)
    return found


def log_in(data: bytes, source: str) -> Log:
    if isinstance(found := level_or_log(data, source, Kind.GAME), Level):
        raise BadInput(message("this is a level, and not the log or the code of a game")).named(source)
    return found


def _png_texts(data: bytes) -> Iterator[str]:
    """Each text chunk, wherever it stands. Pillow would decode the whole picture to reach those at the end."""
    at = len(PNG)
    for _ in range(MOST_CHUNKS):
        length, name, start = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8], at + 8
        if name in (b"tEXt", b"iTXt", b"zTXt"):
            value = data[start : start + min(length, LONGEST_TEXT)].partition(b"\0")[2]
            if name == b"zTXt" or value.startswith(b"\1"):
                with suppress(zlib.error):
                    deflated = value[1:] if name == b"zTXt" else value[2:].split(b"\0", 2)[-1]
                    value = zlib.decompressobj().decompress(deflated, LONGEST_TEXT)
            yield value.decode(errors="replace")
        if (at := start + length + 4) >= len(data):
            return
