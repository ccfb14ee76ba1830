"""What goes into the download, and what is left out."""

import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from importlib.util import find_spec
from pathlib import Path

from babel.core import get_global
from babel.localedata import locale_identifiers
from packaging.requirements import Requirement

from bundle import PACKAGES, ROOT

Entry = tuple[str, str, str]
"""PyInstaller's: a file's place in the download, where it comes from, and its kind."""

CATALOGUES = ROOT / "betafite" / "text" / "catalogues"
NOT_DATA = {".py", ".pyc", ".pot", ".typed"}
UNUSED = (
    # Python's. hashlib has its own SHA-256 without OpenSSL, and a pack may only be stored or deflated.
    "_bz2", "_hashlib", "_lzma", "_ssl", "_uuid", "curses", "doctest", "pdb", "pydoc", "readline", "sqlite3", "ssl",
    "tkinter", "unittest",
    # With this, `platform` asks WMI, which Wine 8 aborts on.
    "_wmi",
    # Pillow's AVIF, colour profiles and fonts. Text is drawn by HarfBuzz.
    "PIL._avif", "PIL.AvifImagePlugin", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk",
    # rich needs these only for Markdown and source code.
    "markdown_it", "mdurl", "pygments",
)  # fmt: skip
SYSTEM_LIBRARY = re.compile(
    # The graphics and sound drivers are loaded into our process, and need the system's own copies of these.
    r"lib(E?GL\w*|OpenGL|X\w+|xcb[\w-]*|drm\w*|gbm|wayland-\w+|stdc\+\+|gcc_s|z|fontconfig|freetype"
    r"|pulse[\w-]*|openal|asound|udev)\.so[.\d]*"
    # These are part of Windows 10 and later.
    r"|api-ms-win-.*\.dll|ucrtbase\.dll",
    re.IGNORECASE,
)


def own_data(root: Path = ROOT) -> list[tuple[str, str]]:
    """Each file in the game's packages that is not code, with the folder that it goes in."""
    files = sorted(path for package in PACKAGES for path in (root / package).rglob("*") if path.is_file())
    data = [path for path in files if path.suffix not in NOT_DATA and not path.name.startswith(".")]
    return [(str(path), str(path.parent.relative_to(root))) for path in data]


def modules_of(package: str) -> list[str]:
    """For a package that imports its parts by name. None is imported here, as some need a display."""
    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    names = (".".join(path.relative_to(folder.parent).with_suffix("").parts) for path in folder.rglob("*.py"))
    return sorted(name.removesuffix(".__init__") for name in names)


def unused_modules() -> list[str]:
    """With whatever is installed that the game does not require, which an optional import would bring in."""
    required = _required("betafite")
    others = {name for each in distributions() if each.name not in required for name in _top_level(each)}
    # PyInstaller would add `__main__` to the list, and so always take its last analysis for out of date.
    return [*UNUSED, *sorted(others - set(PACKAGES) - sys.stdlib_module_names), "__main__"]


def wanted(entries: list[Entry]) -> list[Entry]:
    locales = locales_for(path.stem for path in CATALOGUES.glob("*.po"))
    unused = {f"{name}.dat" for name in locale_identifiers() if name not in locales}
    kept = [each for each in entries if Path(each[0]).name not in unused and not SYSTEM_LIBRARY.fullmatch(each[0])]
    return _linked(kept) if sys.platform == "linux" else kept


def locales_for(languages: Iterable[str]) -> set[str]:
    """Babel's data for English and for these, with their territories and all that they inherit from."""
    prefixes = tuple(f"{language}_" for language in languages)
    found = {"root", "en", "en_US"} | {name for name in locale_identifiers() if f"{name}_".startswith(prefixes)}
    exceptions = get_global("parent_exceptions")
    while parents := {exceptions.get(name) or name.rpartition("_")[0] or "root" for name in found} - found:
        found |= parents
    return found


def _linked(entries: list[Entry]) -> list[Entry]:
    """Leaves out what was collected only for a library of the system's, such as fontconfig's libpng.

    And the links, which no wheel needs, so that the folder can be zipped or put on a FAT card.
    """
    extensions = [source for _, source, kind in entries if kind == "EXTENSION"]
    needed = subprocess.run(["ldd", *extensions], capture_output=True, text=True, check=True).stdout.split()
    loose = {name for name, _, kind in entries if kind == "BINARY" and "/" not in name}
    spare = {name for name in loose if name not in needed and not name.startswith("libpython")}
    return [each for each in entries if each[0] not in spare and each[2] != "SYMLINK"]


def _required(name: str) -> set[str]:
    found = distribution(name)
    needs = (each for each in map(Requirement, found.requires or ()) if not each.marker or each.marker.evaluate())
    return {found.name}.union(*(_required(each.name) for each in needs))


def _top_level(installed: Distribution) -> set[str]:
    code = (path for path in installed.files or () if path.suffix in (".py", ".so", ".pyd"))
    return {name for path in code if (name := path.parts[0].partition(".")[0]).isidentifier()}
