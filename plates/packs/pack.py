"""Reading a pack, and laying it out again as safe files or as a zip."""

import io
import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import structs

from components.data import Data
from components.level import shown_name
from components.message import message, printable
from components.mistakes import Mistake
from plates.files.reading import BadInput, read_bytes
from plates.files.writing import file_stem, free_stem
from plates.level_files import ENDING, LARGEST_LEVEL, OVER_THE_LIMIT, decoded, level_files, parse_level
from plates.packs.entries import LARGEST_ZIP, Entry, folder_entries, zip_entries
from plates.packs.manifest import MANIFEST, Manifest, in_order, manifest_text, parse_manifest

MOST_LEVELS = 500
LARGEST_PACK = 8 << 20
LONGEST_TITLE = 60
MISTAKES_TO_A_LEVEL = 3


class Pack(Data, gc=True):
    title: str
    author: str
    levels: Sequence[tuple[str, bytes]]
    """In order, each file's name in the pack, and its bytes."""
    source: str = ""
    left_out: Sequence[Mistake] = ()
    """What is wrong with the levels that are not in `levels`."""
    warnings: Sequence[Mistake] = ()


def is_pack(path: Path) -> bool:
    """A folder, a zip, or a `pack.toml`, which stands for its folder."""
    return path.suffix.lower() == ".zip" or os.path.isdir(path) or is_manifest(path)  # noqa: PTH112 - it never raises


def is_manifest(path: Path) -> bool:
    """A level may be called pack too."""
    if path.name.lower() == MANIFEST and os.path.isfile(path):  # noqa: PTH113 - it never raises
        with suppress(BadInput):
            return not re.search(rb"(?im)^\[+(plate|machine)", read_bytes(path, LARGEST_LEVEL, OVER_THE_LIMIT))
    return False


def read_pack(path: Path) -> Pack:
    """Raises `BadInput`."""
    path = path.parent if is_manifest(path) else path
    if not path.is_dir():
        too_large = message("a zip may be at most {size} MiB", size=LARGEST_ZIP >> 20)
        return unzipped(read_bytes(path, LARGEST_ZIP, too_large), str(path))
    try:
        entries = folder_entries(path)
    except BadInput as error:
        raise error.named(str(path)) from None
    return _pack(entries, str(path), path.resolve().name)


def unzipped(data: bytes, source: str) -> Pack:
    try:
        entries = zip_entries(data)
    except BadInput as error:
        raise error.named(source) from None
    # A browser numbers a second download.
    return _pack(entries, source, re.sub(r" ?\(\d+\)$", "", Path(source).stem))


def checked(pack: Pack) -> Pack:
    """With only the levels that read. Raises `BadInput` if none does."""
    levels, left_out = [], list(pack.left_out)
    for name, data in pack.levels:
        try:
            parse_level(decoded(data, source := f"{pack.source}/{name}"), source)
            levels.append((name, data))
        except BadInput as error:
            left_out += error.mistakes[:MISTAKES_TO_A_LEVEL]
    if not levels:
        raise BadInput(*left_out)
    return structs.replace(pack, levels=levels, left_out=left_out)


def listed_pack(folder: Path) -> tuple[Manifest, list[Path]]:
    """A flat folder's manifest, and its level files in order, with none of them opened."""
    manifest, paths = Manifest(), level_files(folder)
    for path in (path for path in paths if path.name.lower() == MANIFEST):
        with suppress(BadInput):
            manifest = parse_manifest(read_bytes(path, LARGEST_LEVEL, OVER_THE_LIMIT), path.name)[0]
    paths = [path for path in paths if path.name.lower() != MANIFEST]
    shown = Manifest(_title(manifest.title) or _title(folder.name), shown_name(manifest.author))
    return shown, [paths[index] for index in in_order([path.name for path in paths], manifest.order, "")[0]]


def pack_files(pack: Pack) -> dict[str, bytes]:
    """The levels and a manifest, under plain names that every system allows and tells apart."""
    paths = [name[: -len(ENDING)] for name, _data in pack.levels]
    stems = [file_stem(path.rpartition("/")[2], "level") for path in paths]
    counts, taken, files = Counter(stems), {Path(MANIFEST).stem}, {}
    for path, stem, (_name, data) in zip(paths, stems, pack.levels, strict=True):
        taken.add(stem := free_stem(stem if counts[stem] == 1 else file_stem(path, "level"), taken))
        files[stem + ENDING] = data
    return files | {MANIFEST: manifest_text(Manifest(pack.title, pack.author, tuple(files))).encode()}


def pack_zip(pack: Pack) -> bytes:
    """Raises `BadInput` for one that could not be read back."""
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in pack_files(pack).items():
            archive.writestr(f"{file_stem(pack.title, 'pack')}/{name}", data)
    unzipped(file.getvalue(), pack.title)
    return file.getvalue()


def _pack(entries: Sequence[Entry], source: str, name: str) -> Pack:
    manifests = [each for each in entries if each.parts[-1].lower() == MANIFEST]
    levels = [each for each in entries if each.parts[-1].lower() != MANIFEST]
    if not levels:
        raise BadInput(message("there is no level here; a level's name ends in .toml")).named(source)
    if len(levels) > MOST_LEVELS:
        raise BadInput(message("a pack may hold at most {most} levels", most=MOST_LEVELS)).named(source)
    manifest, warnings, manifest_source = Manifest(), list[Mistake](), f"{source}/{MANIFEST}"
    if top := min(manifests, key=lambda each: len(each.parts), default=None):
        manifest, warnings = parse_manifest(_read(top, manifest_source), manifest_source)
    enclosing = os.path.commonprefix([each.parts[:-1] for each in entries])  # noqa: RUF071 - these are tuples
    names = ["/".join(each.parts[len(enclosing) :]) for each in levels]
    order, unknown = in_order(names, manifest.order, manifest_source)
    files, left_out, size = [], list[Mistake](), 0
    for index in order:
        try:
            files.append((names[index], _read(levels[index], f"{source}/{names[index]}")))
            size += len(files[-1][1])
        except BadInput as error:
            left_out += error.mistakes
        if size > LARGEST_PACK:
            raise BadInput(message("a pack's levels may be at most {size} MiB", size=LARGEST_PACK >> 20)).named(source)
    # An enclosing folder names a pack better than its zip does, unless it only says what it holds.
    inner = [part for part in enclosing if part.lower() != "levels"]
    title = next(filter(None, map(_title, (manifest.title, *inner[-1:], name))), "?")
    return Pack(title, shown_name(manifest.author), files, source, left_out, warnings + unknown)


def _read(entry: Entry, source: str) -> bytes:
    try:
        return entry.read()
    except BadInput as error:
        raise error.named(source) from None


def _title(text: str) -> str:
    return " ".join(printable(text).split())[:LONGEST_TITLE].rstrip()
