"""Paths as they are stored. One inside the save folder is relative to it, so that the folder can be copied."""

import os
from pathlib import Path, PureWindowsPath

LEVELS = "levels"


def stored_path(path: Path, home: Path) -> str:
    """A link among the player's levels counts as lying there, wherever it leads."""
    real_home, real_folder = os.path.realpath(home), Path(os.path.realpath(path.parent))
    if real_folder == Path(os.path.realpath(home / LEVELS)):
        return f"{LEVELS}/{path.name}"
    real = Path(os.path.realpath(path))
    return real.relative_to(real_home).as_posix() if real.is_relative_to(real_home) else str(real)


def path_from(stored: str, home: Path) -> Path:
    """Format 1 stored whole paths. One into the levels of the save folder that this is a copy of leads here instead."""
    path, spelled = home / stored, PureWindowsPath(stored)  # It reads both kinds of slash.
    here = home / LEVELS / spelled.name
    if spelled.anchor and os.path.lexists(here):
        was_home = os.path.lexists(path.parent.parent / "saves") or not os.path.lexists(path)
        if (spelled.parent.name == LEVELS and was_home) or os.path.realpath(here) == stored:
            return here
    return path
