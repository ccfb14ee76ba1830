"""Taking a level or a win that was sent into the player's folder, and finding where the gallery lists it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from betafite.progress.level_lists import known_levels, other_games
from betafite.saves import SaveStore
from betafite.saves.path_encoding import version_of
from components.level import Level, shown_name
from plates.campaign import shipped
from plates.files.reading import BadInput, CheckFailed
from plates.level_files import read_level
from plates.logs import Log, read_log, replay


def receive_level(saves: SaveStore, level: Level, text: str | None = None) -> tuple[str, Level]:
    """Its key, and the level as it is played. A shipped one needs no copy. Raises `BadInput`."""
    for key, known in _twins(level, known_levels(saves)):
        if key in shipped() and known.title == level.title:
            return key, known
    path = saves.library.add_level(level, text)[0]
    return saves.key_of(path), saves.library.credited(path, read_level(path))


def receive_win(saves: SaveStore, win: Log, path: Path | None) -> tuple[str, Level]:
    """Keeps a friend's win, and its level too if that is new here. Returns as `receive_level` does."""
    twins = _twins(win.level, known_levels(saves))
    twins = twins or _twins(win.level, ((each.key, each.level) for each in other_games(saves).readable()))
    key, level = twins[0] if twins else receive_level(saves, win.level)
    from_saves = path and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(saves.home / "saves"))
    if not from_saves and not _is_own_best(saves, key, level, win):
        # A log does not say who played it, so its file's name stands in.
        saves.friends.add(win, win.player or (shown_name(path.stem) if path else ""))
    return key, level


def _twins(level: Level, known: Iterable[tuple[str, Level]]) -> list[tuple[str, Level]]:
    """Those with the same rules, and first those with the same title too."""
    version = version_of(level)
    twins = [(key, each) for key, each in known if version_of(each) == version]
    return sorted(twins, key=lambda twin: twin[1].title != level.title)


def _is_own_best(saves: SaveStore, key: str, level: Level, win: Log) -> bool:
    """Whether it has only come back, under the player's own name."""
    if win.player != saves.settings.player_name:
        return False
    with suppress(BadInput, CheckFailed):
        bests = (replay(read_log(best.log)).commands for best in saves.record(key, level).bests.values())
        return replay(win).commands in bests
    return False
