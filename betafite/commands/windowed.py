"""The commands that draw. Each reads its files first, so that bad input is refused with no display."""

from pathlib import Path

from betafite.commands.output import check_output, write_output
from betafite.commands.terminal import DONE, warn
from betafite.saves import Saves
from ecs.logs import read_log, replay
from ecs.reading import BadInput
from plates.campaign import level_path
from plates.level_files import read_level
from render import routes
from render.launch import run_window
from render.screens.catalogue import key_of


def resume() -> int:
    run_window(Saves(), routes.resume)
    return DONE


def play(level: str, record: Path | None) -> int:
    path = level_path(level)
    loaded, saves = read_level(path), Saves()
    check_output(record, path)
    run_window(saves, lambda app: routes.play(app, lambda: saves.sit(key_of(path), loaded, True, record)))
    return DONE


def watch(log: Path) -> int:
    read = read_log(log)
    if read.warning:
        warn(read.warning)
    run_window(Saves(), lambda app: routes.watch(app, read))
    return DONE


def edit(path: Path | None) -> int:
    run_window(Saves(), lambda app: routes.edit(app, path))
    return DONE


def export(log: Path, output: Path) -> int:
    if output.suffix.lower() != ".png":
        raise BadInput(f"{output}: the name must end in .png or .gif")
    check_output(output, log)
    read = read_log(log)
    from render.export import export_png

    write_output(output, export_png(read.level, replay(read).position), log)
    return DONE
