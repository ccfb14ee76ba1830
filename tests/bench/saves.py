"""What saving costs: a command, resuming a long game, and the gallery's look at every level."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from msgspec import structs

from betafite.saves import SaveStore
from plates.logs import read_log, replay
from tests.bench.figure import Figure, best_of
from tests.betafite.saves.playing import PERFECT, PLUS, play
from tests.support.cases import level_of
from tests.support.random_play import long_vigil

GALLERY = 70


def measure() -> Iterator[Figure]:
    for count in (3_400, 100_400):
        with TemporaryDirectory() as home:
            yield from _long_game(Path(home), count)
    with TemporaryDirectory() as home:
        yield _gallery(Path(home))


def _long_game(home: Path, count: int) -> Iterator[Figure]:
    level, commands = long_vigil(level_of("vigil-1"), count)
    session, started = SaveStore(home).open_session("long", level), perf_counter()
    play(session, commands).close()
    yield Figure(f"play and save a command, mean of {count:,}", f"{(perf_counter() - started) / count * 1e3:.2f} ms")
    ours, whole = best_of(2, lambda: SaveStore(home).resume().close(), lambda: replay(read_log(session.log_path)))
    beside = f"replaying its log, {whole * 1e3:.0f} ms"
    yield Figure(f"resume a game of {count:,} commands", f"{ours * 1e3:.0f} ms", beside, f"{whole / ours:.0f}× as fast")


def _gallery(home: Path) -> Figure:
    plates = (structs.replace(PLUS.plate, lays=lays + 1) for lays in range(GALLERY))
    known = {f"level-{plate.lays}": structs.replace(PLUS, plate=plate) for plate in plates}
    for key, level in known.items():
        play(SaveStore(home).open_session(key, level), PERFECT).close()

    def look() -> object:
        saves = SaveStore(home)
        return [saves.record(key, level) for key, level in known.items()], saves.unlisted_levels(known)

    return Figure(f"the medals of {GALLERY} won levels, and the unlisted games", f"{best_of(5, look)[0] * 1e3:.0f} ms")
