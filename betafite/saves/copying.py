"""A copy of the save folder in another place, with all that the folder itself would not take."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from betafite.saves.disk import Files, cause, oldest_first, put_all
from plates.files.reading import BadInput


def copy_home(home: Path, folder: Path, unwritten: Iterable[Files]) -> None:
    """Raises `BadInput`. It never writes among files that are there already."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise BadInput(f"{folder} has files in it. Name a new folder.")
        if folder.resolve().is_relative_to(home.resolve()):
            raise BadInput(f"{folder} is inside the folder that can’t be written. Name another place.")
        for files in (_readable_files(home), *unwritten):
            # A recording may lie anywhere, and goes at the top of the copy.
            put_all({folder / _inside(home, path): data for path, data in files.items()})
    except OSError as error:
        raise BadInput(f"Can’t save in {folder}: {cause(error)}.") from None


def _readable_files(home: Path) -> Files:
    """Oldest first, since the order in which games were written says which was played last."""
    files: Files = {}
    for path in oldest_first(home, "**/*"):
        with suppress(OSError):
            if path.is_file() and path.suffix != ".lock":
                files[path] = path.read_bytes()
    return files


def _inside(home: Path, path: Path) -> Path:
    return path.relative_to(home) if path.is_relative_to(home) else Path(path.name)
