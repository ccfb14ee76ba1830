"""Drawing a game as a picture and as a clip, through the command and from Python."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from betafite.app.watch.clip import Clip
from betafite.saves import SaveStore
from plates.campaign import load_level
from plates.log_playback import Recording
from plates.logs import log_of, read_log
from render.export import export_png
from tests.bench.figure import Figure, best_of
from tests.support.campaign import solution
from tests.support.command import start_betafite

LEVELS = ("two-lamps", "last-night")


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for name in LEVELS:
            log = Path(folder, "game.jsonl")
            log.write_bytes(log_of(load_level(name), solution(name)))
            for suffix, draw in ((".png", _png), (".gif", _gif)):
                yield _timed(name, log, log.with_suffix(suffix), draw)


def _timed(name, log, output, draw):
    command, python = best_of(2, lambda: start_betafite("export", log, "-o", output).communicate(), lambda: draw(log))
    size = f"{output.stat().st_size / 1e6:.1f} MB"
    return Figure(f"export {name} as {output.suffix}", f"command {command:.1f} s", f"Python {python:.1f} s", size)


def _png(log):
    recording = Recording(read_log(log))
    return export_png(recording.level, recording.game.position)


def _gif(log):
    clip = Clip(Recording(read_log(log)), SaveStore(log.parent))
    for _ in clip.draw():
        pass
    return clip.gif()
