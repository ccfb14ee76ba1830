"""The commands that draw. Each reads its files first, so that bad input is refused with no display."""

from functools import partial
from pathlib import Path

from betafite.commands.output import check_output, write_output
from betafite.commands.progress import progress
from betafite.commands.terminal import DONE, warn
from betafite.saves import Saves
from ecs.logs import read_log
from ecs.reading import BadInput
from plates.campaign import level_path
from plates.level_files import read_level
from render import routes
from render.launch import need_hidden_context, run_window
from render.watch.reel import Reel


def resume() -> int:
    run_window(Saves(), routes.resume)
    return DONE


def play(level: str, record: Path | None) -> int:
    path = level_path(level)
    loaded, saves = read_level(path), Saves()
    check_output(record, path)
    sit = partial(saves.sit, saves.key_of(path), loaded, from_start=True, record=record)
    run_window(saves, lambda app: routes.play(app, sit))
    return DONE


def watch(log: Path) -> int:
    reel = _reel_of(log)
    run_window(Saves(), lambda app: routes.watch(app, reel))
    return DONE


def edit(path: Path | None) -> int:
    if path and path.exists():
        read_level(path)
    run_window(Saves(), lambda app: routes.edit(app, path))
    return DONE


def export(log: Path, output: Path) -> int:
    if output.suffix.lower() not in (".png", ".gif"):
        raise BadInput(f"{output}: the name must end in .png or .gif")
    check_output(output, log)
    reel = _reel_of(log)
    need_hidden_context()
    write_output(output, _gif(reel) if output.suffix.lower() == ".gif" else _png(reel), log)
    return DONE


def _reel_of(log: Path) -> Reel:
    read = read_log(log)
    with progress("Replaying") as show:
        reel = Reel(read, show)
    if read.warning:
        warn(read.warning)
    return reel


def _png(reel: Reel) -> bytes:
    from render.export import export_png

    return export_png(reel.level, reel.game.position)


def _gif(reel: Reel) -> bytes:
    from render.watch.clip import Clip

    clip = Clip(reel)
    with progress("Drawing") as show:
        for share in clip.draw():
            show(share)
        return clip.gif()
