"""Taking a level or a win that was sent into the player's folder, and finding where the gallery lists it."""

import os
from contextlib import suppress
from pathlib import Path

from betafite.progress.level_lists import twin_of
from betafite.saves import SaveStore
from components.level import Level, shown_name
from plates.campaign import shipped
from plates.files.reading import BadInput, CheckFailed
from plates.level_files import read_level
from plates.logs import Log, read_log, replay


def receive_level(saves: SaveStore, level: Level, text: str | None = None) -> tuple[str, Level]:
    """Its key, and the level as it is played. A shipped one needs no copy. Raises `BadInput`."""
    if (twin := twin_of(saves, level)) and twin[0] in shipped() and twin[1].title == level.title:
        return twin
    path = saves.library.add_level(level, text)[0]
    return saves.key_of(path), saves.library.credited(path, read_level(path))


def receive_win(saves: SaveStore, win: Log, path: Path | None) -> tuple[str, Level]:
    """Keeps a friend's win, and its level too if that is new here. Returns as `receive_level` does."""
    key, level = twin_of(saves, win.level) or receive_level(saves, win.level)
    if not _was_saved_here(saves, win, path) and not _is_own_best(saves, key, level, win):
        # A log does not say who played it, so its file's name stands in.
        saves.friends.add(win, win.player or (shown_name(path.stem) if path else ""))
    return key, level


def _was_saved_here(saves: SaveStore, win: Log, path: Path | None) -> bool:
    """Whether it is a log or a print that the game made of the player's own win."""
    folders = map(os.path.realpath, (saves.home / "saves", saves.prints_folder))
    own_name = win.player in ("", saves.settings.player_name)
    return bool(path and own_name and any(map(Path(os.path.realpath(path)).is_relative_to, folders)))


def _is_own_best(saves: SaveStore, key: str, level: Level, win: Log) -> bool:
    """Whether it has only come back, under the player's own name."""
    if win.player != saves.settings.player_name:
        return False
    with suppress(BadInput, CheckFailed):
        bests = (replay(read_log(best.log)).commands for best in saves.record(key, level).bests.values())
        return replay(win).commands in bests
    return False
