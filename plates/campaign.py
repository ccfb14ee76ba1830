"""The shipped levels. A folder of `levels/` is a chapter, and numbers in front of names give the order.

`levels/01-first-light/02-the-plus.toml` is the level `the-plus`, in the chapter "First light".
"""

import os
from functools import cache
from pathlib import Path

from components.data import Data
from components.level import Level
from components.mistakes import Mistake, nearest
from plates.files.reading import BadInput
from plates.level_files import level_files, read_level

LEVELS_FOLDER = Path(__file__).with_name("levels")


class Shipped(Data):
    name: str
    chapter: str
    path: Path


@cache
def shipped() -> dict[str, Shipped]:
    """Every shipped level by name, in the order of the campaign. No file is opened."""
    found = (
        Shipped(_unnumbered(path.stem), _unnumbered(path.parent.name).replace("-", " ").capitalize(), path)
        for chapter in sorted(LEVELS_FOLDER.iterdir())
        for path in level_files(chapter)
    )
    return {each.name: each for each in found}


def level_path(name_or_path: Path | str) -> Path:
    """The file of a shipped level's name, or else the path itself."""
    known = shipped().get(name_or_path.lower()) if isinstance(name_or_path, str) else None
    path = known.path if known else Path(name_or_path)
    if not path.suffix and not os.access(path, os.F_OK):
        cause = "no such file or shipped level; `betafite levels` lists the names"
        raise BadInput(Mistake(cause, suggestion=nearest(str(name_or_path), shipped()), source=str(name_or_path)))
    return path


def load_level(name_or_path: Path | str) -> Level:
    """A shipped level by its name, or any level by its path. Raises `BadInput`."""
    return read_level(level_path(name_or_path))


def _unnumbered(name: str) -> str:
    return name.partition("-")[2]
