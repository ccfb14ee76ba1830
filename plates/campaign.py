"""The shipped levels. A folder of `levels/` is a chapter, and numbers in front of names give the order.

`levels/01-first-light/02-patience.toml` is the level `patience`, in the chapter "First light".
"""

import os
from functools import cache
from pathlib import Path

from components.argument_checks import expect
from components.data import Data
from components.level import Level
from components.message import message
from components.mistakes import Mistake, nearest
from plates.files.reading import BadInput
from plates.level_files import level_files, read_level

LEVELS_FOLDER = Path(__file__).with_name("levels")
CHAPTERS = {
    "01-first-light": "First light",
    "02-friskets": "Friskets",
    "03-silhouettes": "Silhouettes",
    "04-curios": "Curios",
    "05-springs": "Springs",
    "06-brass-company": "Brass company",
    "07-small-hours": "Small hours",
    "08-first-vigil": "First vigil",
    "09-the-middle-watch": "The middle watch",
    "10-towards-dawn": "Towards dawn",
}
"""The name of the chapter in each folder. It is an id in the catalogue, to be shown through `level_words`."""


class Shipped(Data):
    """A level of the campaign: its name on the command line, its chapter's name, and its file."""

    name: str
    chapter: str
    path: Path


@cache
def shipped() -> dict[str, Shipped]:
    """Every shipped level by name, in the order of the campaign. No file is opened."""
    found = (
        Shipped(path.stem.partition("-")[2], chapter, path)
        for folder, chapter in CHAPTERS.items()
        for path in level_files(LEVELS_FOLDER / folder)
    )
    return {each.name: each for each in found}


def level_path(name_or_path: Path | str) -> Path:
    """The file of a shipped level's name, or else the path itself."""
    known = shipped().get(name_or_path.lower()) if isinstance(name_or_path, str) else None
    path = known.path if known else Path(name_or_path)
    if not path.suffix and not os.access(path, os.F_OK):
        cause = message("no such file or shipped level; `betafite levels` lists the names")
        raise BadInput(Mistake(cause, suggestion=nearest(str(name_or_path), shipped()), source=str(name_or_path)))
    return path


def load_level(name_or_path: Path | str) -> Level:
    """A shipped level by its name, or any level by its path. Raises `BadInput`."""
    expect(name_or_path, str | os.PathLike, "name_or_path")
    return read_level(level_path(name_or_path))
