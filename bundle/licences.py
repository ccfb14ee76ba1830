"""Finds who made each file that is bundled, and writes out their licences. A file with none stops the build."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from platform import python_version
from typing import NamedTuple

import uharfbuzz as hb

from bundle import HERE, PACKAGES, ROOT

LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|\bOFL\b", re.IGNORECASE)
LIBRARY_NAME = re.compile(r".*\.(dll|dylib|so(\.\d+)*)", re.IGNORECASE)
FONTS = {".ttf", ".otf", ".ttc"}
CODE = {".py", ".pyc", ".pyi"}
PREFIX, STDLIB = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
HEADING = """\
Betafite is shipped with the works below. Each has a folder here with its licence, and the licences of what it contains.
Under each name are the shared libraries that come with it, or a typeface's copyright notice.
"""


class Work(NamedTuple):
    name: str
    licences: tuple[Path, ...]
    notice: str = ""


def write_licences(files: Iterable[Path], folder: Path) -> None:
    works: dict[Work, set[Path]] = defaultdict(set)
    for path in files:
        if work := work_of(path):
            works[work].add(path)
    if bare := sorted(str(min(paths)) for work, paths in works.items() if not work.licences):
        sys.exit("\n".join(["No licence was found for:", *bare]))
    index = [HEADING]
    for work in sorted(works, key=lambda work: work.name.lower()):
        _copy(work.licences, folder / work.name)
        libraries = sorted({path.name for path in works[work] if _is_library(path)})
        index += [work.name, *(f"    {line}" for line in [*work.notice.splitlines(), *libraries])]
    (folder / "README.txt").write_text("\n".join(index) + "\n", "utf-8")


def work_of(path: Path) -> Work | None:
    """None for the game's own files, which include any typeface that is named after it."""
    if path.suffix.lower() in FONTS and not _name(path, hb.OTNameIdPredefined.FONT_FAMILY).startswith("Betafite"):
        return _font(path)
    if any(path.is_relative_to(ROOT / name) for name in (*PACKAGES, HERE.name)):
        return None
    # A package may write modules into its own folder, as comtypes does, and those are in no wheel's list.
    packages = [folder / "__init__.py" for folder in path.parents] if path.suffix == ".py" else []
    if work := next(filter(None, map(_installed().get, [path, *packages])), None):
        return work
    # Where Python is the system's, its prefix holds every other library too.
    in_python = path.is_relative_to(STDLIB if PREFIX.as_posix() == "/usr" else PREFIX)
    if in_python and "site-packages" not in path.parts:
        texts = [STDLIB / "LICENSE.txt", PREFIX / "LICENSE.txt"]
        return Work(f"python-{python_version()}", tuple(filter(Path.is_file, texts)))
    return _debian_package(path) or Work(path.name, ())


@cache
def _installed() -> dict[Path, Work]:
    return dict(_conda_files()) | dict(_wheel_files())


def _wheel_files() -> Iterator[tuple[Path, Work]]:
    """`licences/NAME` here has the licence of anything that a wheel contains and does not mention."""
    for wheel in distributions():
        files = {each: Path(str(wheel.locate_file(each))) for each in wheel.files or ()}
        texts = [path for name, path in files.items() if LICENCE_NAME.search(str(name)) and path.suffix not in CODE]
        work = Work(f"{wheel.name}-{wheel.version}", (*texts, *(HERE / "licences" / wheel.name).glob("*")))
        yield from ((path, work) for path in files.values())


def _conda_files() -> Iterator[tuple[Path, Work]]:
    """conda leaves each package's licences where it unpacked it."""
    for record in PREFIX.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        work = Work(f"{package['name']}-{package['version']}", tuple(filter(Path.is_file, texts)))
        yield from ((PREFIX / name, work) for name in package["files"])


def _debian_package(path: Path) -> Work | None:
    if not shutil.which("dpkg-query"):
        return None
    # dpkg may know a file under /lib or under /usr/lib, which are one folder.
    pattern = "*" + str(path.resolve()).removeprefix("/usr")
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True, check=False).stdout
    name = found.partition(":")[0]
    if not (found and (copyright := Path("/usr/share/doc", name, "copyright")).is_file()):
        return None
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", copyright.read_text("utf-8"))
    return Work(name, (copyright, *filter(Path.is_file, map(Path, sorted(set(cited))))))


def _font(path: Path) -> Work:
    """Its licence is in a file beside it."""
    texts = sorted(each for each in path.parent.iterdir() if LICENCE_NAME.search(each.name) and each.suffix not in CODE)
    return Work(path.stem.partition("-")[0], tuple(texts), _name(path, hb.OTNameIdPredefined.COPYRIGHT))


def _name(font: Path, which: int) -> str:
    return str(hb.Face(hb.Blob.from_file_path(font)).get_name(which) or "")


def _is_library(path: Path) -> bool:
    return bool(LIBRARY_NAME.fullmatch(path.name)) and not re.search(r"\.(cpython-|abi3\.)", path.name)


def _copy(texts: Iterable[Path], folder: Path) -> None:
    """One whose name is taken is named after its folder too."""
    folder.mkdir(parents=True, exist_ok=True)
    for text in sorted(texts, key=lambda path: (len(path.parts), path)):
        names = ("-".join(text.parts[-count:]) for count in range(1, len(text.parts)))
        shutil.copyfile(text, folder / next(name for name in names if not (folder / name).exists()))
