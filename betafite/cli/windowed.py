"""The commands that draw. Each reads its files first, so that bad input is refused with no display."""

from pathlib import Path

from betafite.app import routes
from betafite.app.window.launch import need_hidden_context, run_window
from betafite.cli.log_input import play_log
from betafite.cli.output_file import check_output, write_output
from betafite.cli.progress_bar import progress
from betafite.saves import SaveStore
from betafite.text import _
from plates.campaign import level_path
from plates.files.reading import BadInput
from plates.level_files import read_level
from plates.log_playback import Recording
from plates.pictures import is_picture, read_picture


def resume() -> None:
    run_window(SaveStore(), routes.Resume())


def play(level: str, record: Path | None) -> None:
    path = level_path(level)
    loaded, saves = read_level(path), SaveStore()
    check_output(record, path)
    run_window(saves, routes.Play(saves.key_of(path), loaded, from_start=True, record=record))


def watch(log: Path) -> None:
    recording = play_log(log, Recording)
    run_window(SaveStore(), routes.Watch(recording))


def edit(path: Path | None) -> None:
    if path and is_picture(path):
        read_picture(path)
    elif path and path.exists():
        read_level(path)
    run_window(SaveStore(), routes.Editor(path))


def export(log: Path, output: Path) -> None:
    if output.suffix.lower() not in (".png", ".gif"):
        raise BadInput(_("{path}: the name must end in .png or .gif", path=output))
    check_output(output, log)
    recording = play_log(log, Recording)
    need_hidden_context()
    if output.suffix.lower() == ".png":
        from render.export import export_png

        picture = export_png(recording.level, recording.game.position)
    else:
        from betafite.app.watch.clip import Clip

        clip = Clip(recording)
        with progress(_("Drawing")) as show:
            for share in clip.draw():
                show(share)
            picture = clip.gif()
    write_output(output, picture, log)
