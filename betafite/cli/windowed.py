"""The commands that draw. Each reads its files first, so that bad input is refused with no display."""

from pathlib import Path

from betafite.app import routes
from betafite.app.window.launch import need_hidden_context, run_window
from betafite.cli.output import check_output, write_output
from betafite.cli.progress import progress
from betafite.cli.terminal import DONE, warn
from betafite.saves import SaveStore
from plates.campaign import level_path
from plates.files.reading import BadInput
from plates.level_files import read_level
from plates.logs import read_log
from plates.recording import Recording


def resume() -> int:
    run_window(SaveStore(), routes.Resume())
    return DONE


def play(level: str, record: Path | None) -> int:
    path = level_path(level)
    loaded, saves = read_level(path), SaveStore()
    check_output(record, path)
    run_window(saves, routes.Play(saves.key_of(path), loaded, from_start=True, record=record))
    return DONE


def watch(log: Path) -> int:
    recording = _recording_of(log)
    run_window(SaveStore(), routes.Watch(recording))
    return DONE


def edit(path: Path | None) -> int:
    if path and path.exists():
        read_level(path)
    run_window(SaveStore(), routes.Editor(path))
    return DONE


def export(log: Path, output: Path) -> int:
    if output.suffix.lower() not in (".png", ".gif"):
        raise BadInput(f"{output}: the name must end in .png or .gif")
    check_output(output, log)
    recording = _recording_of(log)
    need_hidden_context()
    write_output(output, _gif(recording) if output.suffix.lower() == ".gif" else _png(recording), log)
    return DONE


def _recording_of(log: Path) -> Recording:
    read = read_log(log)
    with progress("Replaying") as show:
        recording = Recording(read, show)
    if read.warning:
        warn(read.warning)
    return recording


def _png(recording: Recording) -> bytes:
    from render.export import export_png

    return export_png(recording.level, recording.game.position)


def _gif(recording: Recording) -> bytes:
    from betafite.app.watch.clip import Clip

    clip = Clip(recording)
    with progress("Drawing") as show:
        for share in clip.draw():
            show(share)
        return clip.gif()
