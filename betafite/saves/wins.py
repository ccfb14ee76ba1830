"""The medals and bests won on one version of a level, and the log of each best."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from betafite.saves.digests import digest
from betafite.saves.disk import Disk, Files, oldest_first, put
from betafite.saves.documents import Document
from betafite.saves.journal import attempt, since
from betafite.saves.records import Best, Record
from betafite.saves.saved_game import SavedGame
from components.data import Data
from components.level import Level
from ecs.game import Game
from plates.files.reading import BadInput
from plates.logs import HashMismatch, command_line, header_line, read_log, replay
from plates.proofs import medals, pars
from plates.report import measures

WHAT = "your medals"
LEAD_IN_S = 1.0


class StoredBest(Data):
    value: float
    log: Annotated[str, Meta(pattern=r"^best-[0-9a-f]{16}\.jsonl$")]


class Earned(Data):
    medals: tuple[str, ...]
    bests: dict[str, StoredBest]
    won_with_help: bool = False


class Wins:
    def __init__(self, disk: Disk, folder: Path) -> None:
        self._disk = disk
        self._folder = folder
        self._earned = Document(disk, folder / "medals.json", Earned, WHAT)
        self._unwritten: dict[str, bytes] = {}
        self._rebuilt = False

    def record(self, level: Level | None) -> Record:
        earned = self._read(level)
        bests = {name: Best(best.value, self._folder / best.log) for name, best in earned.bests.items()}
        return Record(frozenset(earned.medals), bests, earned.won_with_help)

    def add(self, saved: SavedGame, level: Level) -> None:
        """Stores the game if it is won and betters anything. The level's solutions set the pars."""
        game = saved.game
        if not game.position.won:
            return
        if saved.helped:
            self._read(level)  # So that a lost medals file is rebuilt first.
            self._earned.change(partial(_together, Earned((), {}, won_with_help=True)))
            return
        before, reached = self._read(level), measures(level, game.position)
        bettered = {name: value for name, value in reached.items() if self._betters(value, before.bests.get(name))}
        bests = {}
        if bettered:
            log = _attempt_log(game)
            self._unwritten[_name_of(log)] = log
            self._disk.save(self._write_logs, WHAT, self._unwritten_logs)
            bests = {name: StoredBest(value, _name_of(log)) for name, value in bettered.items()}
        # An earlier best counts too, as the par may have eased since.
        least = {name: best.value for name, best in (before.bests | bests).items() if name not in before.medals}
        won = Earned(tuple(medals(least, pars(level)) if least else ()), bests)
        if _together(won, before) != before:
            self._earned.change(partial(_together, won))
            self._drop_beaten(before)

    def _betters(self, value: float, best: StoredBest | None) -> bool:
        return best is None or value < best.value or (value == best.value and not self._sound(best.log))

    def _sound(self, name: str) -> bool:
        try:
            return name in self._unwritten or _name_of((self._folder / name).read_bytes()) == name
        except OSError:
            return False

    def _unwritten_logs(self) -> Files:
        return {self._folder / name: log for name, log in self._unwritten.items()}

    def _write_logs(self) -> None:
        for name, log in list(self._unwritten.items()):
            path = self._folder / name
            if path.exists() and path.read_bytes() != log:
                self._disk.set_aside(path, WHAT)
            put(path, log)
            del self._unwritten[name]

    def _drop_beaten(self, before: Earned) -> None:
        after = self._earned.read()
        if self._unwritten or self._earned.unsaved or self._earned.beside_newer or not after:
            return
        for name in {best.log for best in before.bests.values()} - {best.log for best in after.bests.values()}:
            if self._sound(name):
                with suppress(OSError):
                    (self._folder / name).unlink()

    def _read(self, level: Level | None) -> Earned:
        earned = self._earned.read()
        if earned is None and not self._rebuilt:
            self._rebuilt = True
            self._rebuild(level)
            earned = self._earned.read()
        return earned or Earned((), {})

    def _rebuild(self, level: Level | None) -> None:
        """The logs of the bests show what a lost medals file held."""
        for path in oldest_first(self._folder, "best-*.jsonl"):
            with suppress(BadInput, HashMismatch):
                if self._sound(path.name) and (game := replay(read_log(path))).position.won:
                    reached = measures(game.level, game.position)
                    bests = {name: StoredBest(value, path.name) for name, value in reached.items()}
                    won = Earned(tuple(medals(reached, pars(level) if level else {})), bests)
                    self._earned.change(partial(_together, won))


def _together(won: Earned, stored: Earned | None) -> Earned:
    stored = stored or Earned((), {})
    better = {name: best for name, best in won.bests.items() if best.value <= stored.bests.get(name, best).value}
    all_medals = tuple(sorted({*stored.medals, *won.medals}))
    return Earned(all_medals, stored.bests | better, stored.won_with_help or won.won_with_help)


def _attempt_log(game: Game) -> bytes:
    """The winning attempt alone, at the player's pace, with its clock starting just before the first command."""
    played = list(attempt(game))
    origin = max((played[0][1] or 0) - LEAD_IN_S, 0)
    lines = [command_line(command, since(origin, t), after) for command, t, after in played]
    return header_line(game.level) + b"".join(lines)


def _name_of(log: bytes) -> str:
    return f"best-{digest(log)}.jsonl"
