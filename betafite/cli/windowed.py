"""The commands that draw. Each reads its files first, so that bad input is refused with no display."""

import os
from pathlib import Path

from betafite.app import routes
from betafite.app.window.launch import run_window
from betafite.cli.inputs import Held, carries_code, level_bytes, level_path, library, own_level
from betafite.cli.log_input import play_log
from betafite.cli.output_file import check_output
from betafite.progress.receiving import receive_level
from betafite.saves import SaveStore
from plates.log_playback import Recording
from plates.pictures import is_picture, read_picture
from plates.sources import level_in, own_text


def resume() -> None:
    run_window(SaveStore(), routes.Resume())


def play(level: str, record: Path | None) -> None:
    """A level that is in no level file is added to the player's, so that its game can be found again."""
    data, source = level_bytes(level)
    loaded, path, saves = level_in(data, source), level_path(level), SaveStore()
    check_output(record, path)
    if path and own_text(data):
        key, loaded = saves.key_of(path), saves.library.credited(path, loaded)
    else:
        key, loaded = receive_level(saves, loaded, own_text(data))
    run_window(saves, routes.Play(key, loaded, from_start=True, record=record))


def watch(log: str) -> None:
    recording = play_log(log, Recording)
    run_window(SaveStore(), routes.Watch(recording))


def edit(path: str | None) -> None:
    run_window(SaveStore(), routes.Editor(_file_to_edit(path) if path else None))


def _file_to_edit(name: str) -> Path:
    """It need not be there yet. A code is first made a file among the player's."""
    path = None if isinstance(name, Held) else Path(name)
    if path and not os.path.lexists(path):
        path = own_level(name) or path
    if path and is_picture(path) and not carries_code(path):
        read_picture(path)
    elif path is None or path.exists():
        data, source = level_bytes(name if path is None else str(path.absolute()))
        level = level_in(data, source if path is None else str(path))
        if path is None or own_text(data) is None:
            return library().add_level(level, own_text(data))[0]
    return path
