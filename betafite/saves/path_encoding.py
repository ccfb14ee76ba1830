"""How paths are stored, and the digests that name stored folders and files. What these give must never change."""

import os
from hashlib import sha256
from pathlib import Path, PureWindowsPath

import msgspec

from components.level import Level
from plates.files.reading import tidy

LEVELS = "levels"


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def key_digest(key: str) -> str:
    return digest(key.encode(errors="surrogatepass"))


def version_of(level: Level) -> str:
    """A digest of all that the rules read of a level: not its title, notes or solutions."""
    # Not `without_solutions`, which checks the level again. The map asks this of every level at each visit.
    parts = msgspec.to_builtins([level.plate, level.machine])
    rules = [part and {key: value for key, value in part.items() if key not in ("solution", "proof")} for part in parts]
    return digest(msgspec.json.encode(tidy(rules), order="sorted"))


def stored_path(path: Path, home: Path) -> str:
    """Relative to `home` if it lies there, so that the folder can be copied. A link in `levels/` counts as there."""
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
