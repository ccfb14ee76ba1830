"""`pack.toml`: a pack's title, author and order."""

import re
import unicodedata
from collections.abc import Sequence

from components.data import Data
from components.message import N_, message
from components.mistakes import Mistake, nearest
from plates.files.reading import MOST_LISTED, BadInput
from plates.files.type_checking import TypeChecker
from plates.level_files import BYTE_ORDER_MARK, ENDING, decoded, located, parse_toml

MANIFEST = "pack.toml"


class Manifest(Data):
    title: str = ""
    author: str = ""
    order: tuple[str, ...] = ()


def parse_manifest(data: bytes, source: str) -> tuple[Manifest, list[Mistake]]:
    """With a warning for each key that is not read. Raises `BadInput`."""
    text, known = decoded(data, source).removeprefix(BYTE_ORDER_MARK), Manifest.__struct_fields__
    table = {key.lower(): value for key, value in parse_toml(text, source).items()}
    if list(table) == ["pack"] and isinstance(table["pack"], dict):
        table = {key.lower(): value for key, value in table["pack"].items()}
    checker, unread = TypeChecker(), TypeChecker()
    manifest: Manifest = checker.typed({key: table[key] for key in known if key in table}, Manifest)
    if checker.mistakes:
        raise BadInput(*located(text, checker.mistakes)).named(source)
    for key in [key for key in table if key not in known][:MOST_LISTED]:
        unread.note_unknown(N_("unknown key `{word}`; a pack has a title, an author and an order"), key, known, (key,))
    return manifest, list(BadInput(*located(text, unread.mistakes)).named(source).mistakes)


def manifest_text(manifest: Manifest) -> str:
    import tomlkit  # Slow to import, and only writing needs it.

    order = tomlkit.array().multiline(True)
    order.extend(manifest.order)
    return tomlkit.dumps({"title": manifest.title, "author": manifest.author, "order": order})


def in_order(names: Sequence[str], order: Sequence[str], source: str) -> tuple[list[int], list[Mistake]]:
    """The indices of `names`: first those in the order, then the rest as a file manager sorts them."""
    rest = sorted(range(len(names)), key=lambda index: _natural(names[index]))
    by_name = {_plain(names[index]).rpartition("/")[2]: index for index in reversed(rest)}
    by_name |= {_plain(names[index]): index for index in reversed(rest)}
    first = [by_name[plain] for plain in map(_plain, order) if plain in by_name]
    unknown = [name for name in order if _plain(name) not in by_name][:MOST_LISTED]
    cause = N_("the pack has no level `{name}`")
    warnings = [Mistake(message(cause, name=name[:60]), ("order",), nearest(name, by_name), source) for name in unknown]
    return list(dict.fromkeys([*first, *rest])), warnings


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip().replace("\\", "/").lstrip("./").removesuffix(ENDING)


def _natural(name: str) -> list[str]:
    """So that 2 comes before 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"([0-9]+)", _plain(name))]
