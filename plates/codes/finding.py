"""Writing bytes as a code, and finding them again in whatever a chat or a mail has made of it.

Only letters and digits count, in either case. A code states its length, so nothing has to mark its end.
"""

import re
from base64 import b32decode, b32encode
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from zlib import crc32

from components.message import Message, message
from plates.files.reading import BadInput

VERSION = 1
GROUP_BYTES, GROUP_LETTERS = 5, 8
MOST_GROUPS = 0xFFFF
LONGEST_TEXT = 1 << 20
"""How far a text is searched. The longest code is half of this."""
MOST_STARTS = 50

NO_CODE = message("there is no code here. A code starts with Betafite1Level or Betafite1Game")
NO_START = message("the start of this code is missing or garbled. Copy it again, from the word Betafite on")
GARBLED = message("this code is garbled, or a part of it is missing. Copy it again, or ask for it again")
TOO_LONG = message("this is too long for a code; send the file instead")

_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""Full-width characters. To normalise the whole text would take quadratic time on a run of accents."""
_START = re.compile(r"BETAFITE([1-9][0-9]{0,3})(LEVEL|GAME)")
_LONG_WORD = re.compile(r"(?<![A-Za-z2-7])(?=[A-Z]*+[2-7])[A-Z2-7]{48}")
_ADDED_LETTERS = (
    r"</?[a-z]{1,10}(?: [^<>]{0,200})?/?>|&#?\w{1,8};|=(?:20|0A|0D)|\\[nrt]|%(?:20|0A|0D|3E)|\x1b\[[0-9;]*m",
    r"(?m)^[ \t>]{0,20}\w{1,4} ?>",
    r"(?m)^\[[^\]\n]{1,40}\](?: ?<[^>\n]{1,40}>|[^:\n]{1,40}:)?",
)
"""What adds letters or digits inside a code: tags and escapes, a quoter's initials, and a chat's time and name."""


class Kind(StrEnum):
    LEVEL = "Level"
    GAME = "Game"


def code_of(kind: Kind, data: bytes) -> str:
    """`data` must know its own end, since it is padded. Raises `BadInput` if it is too long."""
    data += bytes(-(len(data) + 4) % GROUP_BYTES)
    body = crc32(data).to_bytes(4) + data
    if (groups := len(body) // GROUP_BYTES) > MOST_GROUPS:
        raise BadInput(TOO_LONG)
    return f"Betafite{VERSION}{kind}{b32encode(_head(kind, groups) + body).decode()}"


def has_code(text: str) -> bool:
    """Whether a text holds a code, or what is left of one."""
    text = text[:LONGEST_TEXT]
    return bool(_START.search(_letters(text)) or _LONG_WORD.search(text))


def find_code(text: str, wanted: Kind | None = None) -> tuple[Kind, bytes]:
    """The first code of the wanted kind, or else the first of any. Raises `BadInput` if that one is not whole."""
    text, faults = text[:LONGEST_TEXT], []
    for letters in _readings(text):
        starts = list(islice(_START.finditer(letters), MOST_STARTS))
        # A sentence may well say "Betafite 1 level", so a start counts only if a sound head follows it.
        if found := [each for each in starts if _groups_after(each)]:
            start = min(found, key=lambda each: _kind(each) is not wanted)
            try:
                return _kind(start), _body(start)
            except BadInput as error:
                faults.append(error)
    raise faults[-1] if faults else BadInput(_why_none(text))


def _head(kind: Kind, groups: int) -> bytes:
    length = groups.to_bytes(2)
    return length + crc32(kind.encode() + length).to_bytes(4)[1:]


def _letters(text: str) -> str:
    """Slashes stay, so that a path such as betafite/1/level is no code."""
    return re.sub(r"[^A-Z0-9/\\]+", "", text.translate(_NARROWED).upper())


def _readings(text: str) -> Iterator[str]:
    """The text as it is, and then with more and more of what may have been added taken out."""
    yield _letters(text)
    for pattern in _ADDED_LETTERS:
        text, changes = re.subn(pattern, "", text)
        if changes:
            yield _letters(text)


def _kind(start: re.Match[str]) -> Kind:
    return Kind[start[2]]


def _after(start: re.Match[str], most: int) -> str:
    return re.sub(r"[^A-Z2-7]+", "", start.string[start.end() : start.end() + 2 * most])[:most]


def _groups_after(start: re.Match[str]) -> int:
    """The length that the head states, or 0 if there is no sound head of this version."""
    if int(start[1]) != VERSION or len(letters := _after(start, GROUP_LETTERS)) < GROUP_LETTERS:
        return 0
    groups = int.from_bytes((head := b32decode(letters))[:2])
    return groups if head == _head(_kind(start), groups) else 0


def _body(start: re.Match[str]) -> bytes:
    length = (1 + _groups_after(start)) * GROUP_LETTERS
    if len(letters := _after(start, length)) < length:
        facts = {"found": len(start[0]) + len(letters), "all": len(start[0]) + length}
        raise BadInput(message("this code is cut short: it has {found} of its {all} characters", **facts))
    body = b32decode(letters)[GROUP_BYTES:]
    if crc32(body[4:]).to_bytes(4) != body[:4]:
        raise BadInput(GARBLED)
    return body[4:]


def _why_none(text: str) -> Message:
    versions = [int(version) for version, _kind in _START.findall(_letters(text))]
    if max(versions, default=0) > VERSION:
        return message("this code is from a newer Betafite; update the game to open it")
    return GARBLED if versions else NO_START if _LONG_WORD.search(text) else NO_CODE
