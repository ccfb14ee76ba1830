"""The TOML files of a folder or a zip. Their names are only labels, and never say where anything is written."""

import io
import os
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from components.message import message
from plates.files.reading import BadInput, read_bytes
from plates.level_files import ENDING, LARGEST_LEVEL, OVER_THE_LIMIT

LARGEST_ZIP = 64 << 20
MOST_ENTRIES = 10_000
TOO_MANY_ENTRIES = message("a pack may hold at most {most:,} files and folders", most=MOST_ENTRIES)
DAMAGED = message("this zip is damaged or cut short")
ENCRYPTED_FLAG, UTF_8_FLAG = 1, 1 << 11
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Entry(NamedTuple):
    parts: tuple[str, ...]
    read: Callable[[], bytes]
    """Raises `BadInput`."""


def folder_entries(folder: Path) -> list[Entry]:
    """At any depth. Raises `BadInput`."""
    found, count = [], 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _is_litter(name)]
        if (count := count + len(folders) + len(files)) > MOST_ENTRIES:
            raise BadInput(TOO_MANY_ENTRIES)
        paths = (Path(parent, name) for name in files)
        found += [Entry(path.relative_to(folder).parts, partial(_read_file, path)) for path in paths]
    return list(_wanted(found))


def zip_entries(data: bytes) -> list[Entry]:
    """Raises `BadInput`."""
    if len(data) > LARGEST_ZIP:
        raise BadInput(message("a zip may be at most {size} MiB", size=LARGEST_ZIP >> 20))
    if data.count(b"PK\x01\x02") > MOST_ENTRIES:  # Each entry's signature; to list them all would take a while.
        raise BadInput(TOO_MANY_ENTRIES)
    try:
        archive = ZipFile(io.BytesIO(data))
    except ZIP_ERRORS:
        raise BadInput(DAMAGED) from None
    files = (each for each in archive.infolist() if not each.filename.endswith(("/", "\\")))
    return list(_wanted(Entry(_parts(each), partial(_read_zipped, archive, each)) for each in files))


def _wanted(entries: Iterable[Entry]) -> Iterator[Entry]:
    for parts, read in entries:
        if parts and not any(map(_is_litter, parts)):
            name = parts[-1][:-4] if parts[-1].lower().endswith(f"{ENDING}.txt") else parts[-1]  # As Notepad saves.
            if name.lower().endswith(ENDING):
                # macOS spells an accent as a character of its own.
                yield Entry(tuple(unicodedata.normalize("NFC", part) for part in (*parts[:-1], name)), read)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.upper() == "__MACOSX"


def _parts(info: ZipInfo) -> tuple[str, ...]:
    name = info.filename
    if not info.flag_bits & UTF_8_FLAG:
        with suppress(UnicodeError):  # Finder writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return tuple(part for part in name.replace("\\", "/").split("/") if part.strip(". "))


def _read_file(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 - is_file raises where the folder can't be searched
        raise BadInput(message("this is not an ordinary file"))
    return read_bytes(path, LARGEST_LEVEL, OVER_THE_LIMIT)


def _read_zipped(archive: ZipFile, info: ZipInfo) -> bytes:
    if stat.S_ISLNK(info.external_attr >> 16):
        raise BadInput(message("this is a link, and not a file"))
    if info.flag_bits & ENCRYPTED_FLAG:
        raise BadInput(message("this file has a password; zip it again without one"))
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no bound.
        raise BadInput(message("this file is packed by an unusual method; zip it again with Deflate"))
    try:
        with archive.open(info) as file:
            data = file.read(LARGEST_LEVEL + 1)
    except ZIP_ERRORS:
        raise BadInput(DAMAGED) from None
    if len(data) > LARGEST_LEVEL:
        raise BadInput(OVER_THE_LIMIT)
    return data
