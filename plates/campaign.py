"""The shipped levels. A folder of `levels/` is a chapter, and numbers in front of names give the order.

`levels/01-the-cellar/02-patience.toml` is the level `patience`, second on the main road of "The cellar".
`side1-good-neighbours.toml`, beside it, is the first on that chapter's side road.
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
    "01-the-cellar": "The cellar",
    "02-the-weight-shaft": "The weight shaft",
    "03-the-workshop": "The workshop",
    "04-the-pendulum": "The pendulum",
    "05-the-keepers-room": "The keeper’s room",
    "06-the-wheel-room": "The wheel room",
    "07-the-anchor-room": "The anchor room",
    "08-behind-the-dial": "Behind the dial",
    "09-the-belfry": "The belfry",
    "10-the-rafters": "The rafters",
    "11-the-last-stair": "The last stair",
    "12-the-lantern": "The lantern",
}
"""The name of the chapter in each folder. It is an id in the catalogue, to be shown through `level_words`."""


class Shipped(Data):
    """A level of the campaign: its name on the command line, its chapter's name, and its file."""

    name: str
    chapter: str
    path: Path
    side: bool = False
    """Whether it is on its chapter's side road."""

    @property
    def chapter_index(self) -> int:
        return list(CHAPTERS.values()).index(self.chapter)


@cache
def shipped() -> dict[str, Shipped]:
    """Every shipped level by name, chapter by chapter, the main road before the side road. No file is opened."""
    found = (
        Shipped(path.stem.partition("-")[2], chapter, path, path.stem.startswith("side"))
        for folder, chapter in CHAPTERS.items()
        for path in level_files(LEVELS_FOLDER / folder)
    )
    return {each.name: each for each in found}


def main_road() -> list[str]:
    return [name for name, each in shipped().items() if not each.side]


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
