"""What a print is called, and the drawing that it develops into."""

import tomllib
from functools import cache
from pathlib import Path

from betafite.progress.level_lists import shipped_level
from betafite.text import level_words
from components.level import Level
from plates.campaign import shipped


@cache
def drawings() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("drawings.toml").read_text("utf-8"))


def print_name(level: Level) -> str:
    """Empty if it has none."""
    name = level.notes.get("print")
    return level_words(name) if isinstance(name, str) else ""


def drawing_of(level: Level) -> str:
    """Empty for all but a shipped picture, since a copy that was edited keeps its notes."""
    name = level.notes.get("print")
    if level.plate is None or not isinstance(name, str) or name not in drawings():
        return ""
    return drawings()[name] if (name, level.plate.wanted) in _shipped_pictures() else ""


@cache
def _shipped_pictures() -> set[tuple[str, tuple[bool, ...]]]:
    levels = map(shipped_level, shipped())
    return {(level.notes.get("print", ""), level.plate.wanted) for level in levels if level.plate}
