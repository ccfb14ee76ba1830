"""The medals and bests won on one version of a level, and the log of each best."""

from collections.abc import Container
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from betafite.saves.json_file import JsonFile
from betafite.saves.log_writer import attempt_log
from betafite.saves.path_encoding import digest
from betafite.saves.records import Best, Record
from betafite.saves.storage import FileKind, Files, Storage, oldest_first, write_files
from components.data import Data
from components.level import Level
from ecs.game import Game
from plates.files.reading import BadInput
from plates.logs import HashMismatch, read_log, replay
from plates.medal_scales import near_pars
from plates.position_report import measure_names, measures
from plates.proofs import medals, pars

LEAD_IN_S = 1.0
"""A best's log starts its clock this long before the first command."""


class StoredBest(Data):
    value: float
    log: Annotated[str, Meta(pattern=r"^best-[0-9a-f]{16}\.jsonl$")]


class StoredRecord(Data):
    medals: tuple[str, ...]
    bests: dict[str, StoredBest]
    won_with_help: bool = False
    near: tuple[str, ...] | None = None
    """The measures with silver or better. None in a record from before there was silver."""


class MedalFiles:
    """Each method takes the level with its solutions, which set the pars."""

    def __init__(self, storage: Storage, folder: Path) -> None:
        self._storage, self._folder = storage, folder
        self._file = JsonFile(storage, FileKind.MEDALS, folder / "medals.json", StoredRecord)
        self._unwritten: Files = {}
        self._rebuilt = False

    def record(self, level: Level | None) -> Record:
        stored = self._read(level)
        bests = {name: Best(best.value, self._folder / best.log) for name, best in stored.bests.items()}
        gold = frozenset(stored.medals)
        return Record(gold, bests, stored.won_with_help, frozenset(stored.near or ()) - gold)

    def add_win(self, level: Level, game: Game, helped: bool) -> None:
        before = self._read(level)
        reached = {} if helped else measures(level, game.position)
        bests = {}
        if bettered := [name for name, value in reached.items() if self._betters(value, before.bests.get(name))]:
            *_, first = game.node.attempt()
            log = attempt_log(game, max((first.t or 0) - LEAD_IN_S, 0))
            self._unwritten[self._folder / _name_of(log)] = log
            self._storage.save(FileKind.MEDALS, self._write_logs, self._unwritten.copy)
            bests = {name: StoredBest(reached[name], _name_of(log)) for name in bettered}
        # An earlier best counts too, as the par may have eased since.
        least = {name: best.value for name, best in (before.bests | bests).items() if name not in before.medals}
        par = pars(level) if least and not helped else {}
        won = StoredRecord(tuple(medals(least, par)), bests, helped, tuple(near_pars(level, least, par)))
        if _merged(won, before) != before:
            self._file.change(partial(_merged, won))
            self._delete_beaten_logs(before)

    def _betters(self, value: float, best: StoredBest | None) -> bool:
        return best is None or value < best.value or (value == best.value and not self._intact(self._folder / best.log))

    def _intact(self, log: Path) -> bool:
        with suppress(OSError):
            return log in self._unwritten or _name_of(log.read_bytes()) == log.name
        return False

    def _write_logs(self) -> None:
        for path, log in self._unwritten.items():
            if path.exists() and path.read_bytes() != log:
                self._storage.set_aside(FileKind.MEDALS, path)
        write_files(self._unwritten)
        self._unwritten.clear()

    def _delete_beaten_logs(self, before: StoredRecord) -> None:
        """Not while the disk may still name them: in a file not yet replaced, or in a newer version's."""
        if not self._storage.pending and self._file.path.name == "medals.json" and (after := self._file.read()):
            for name in {best.log for best in before.bests.values()} - {best.log for best in after.bests.values()}:
                with suppress(OSError):
                    if self._intact(self._folder / name):
                        (self._folder / name).unlink()

    def _read(self, level: Level | None) -> StoredRecord:
        stored = self._file.read()
        # A record from before a measure was added has no best in it.
        if stored is None or (level and stored.bests and not stored.bests.keys() >= set(measure_names(level))):
            stored = self._rebuild(level, known=stored.bests if stored else ()) or stored
        if stored and level and stored.near is None and stored.bests.keys() - set(stored.medals):
            reached = {name: best.value for name, best in stored.bests.items()}
            earned = StoredRecord((), {}, near=tuple(near_pars(level, reached, pars(level))))
            self._file.change(partial(_merged, stored := _merged(earned, stored)))
        return stored or StoredRecord((), {})

    def _rebuild(self, level: Level | None, known: Container[str]) -> StoredRecord | None:
        """Works out what the medals file lacks from the logs of the bests, once."""
        logs, self._rebuilt = [] if self._rebuilt else oldest_first(self._folder, "best-*.jsonl"), True
        for path in filter(self._intact, logs):
            with suppress(BadInput, HashMismatch):
                if (game := replay(read_log(path))).position.won:
                    reached = {
                        name: value for name, value in measures(game.level, game.position).items() if name not in known
                    }
                    bests = {name: StoredBest(value, path.name) for name, value in reached.items()}
                    won = StoredRecord(tuple(medals(reached, pars(level) if level else {})), bests)
                    self._file.change(partial(_merged, won))
        return self._file.read() if logs else None


def _merged(won: StoredRecord, stored: StoredRecord | None) -> StoredRecord:
    stored = stored or won
    better = {name: best for name, best in won.bests.items() if best.value <= stored.bests.get(name, best).value}
    all_medals = tuple(sorted({*stored.medals, *won.medals}))
    near = stored.near if won.near is None else tuple(sorted({*(stored.near or ()), *won.near}))
    return StoredRecord(all_medals, stored.bests | better, stored.won_with_help or won.won_with_help, near)


def _name_of(log: bytes) -> str:
    return f"best-{digest(log)}.jsonl"
