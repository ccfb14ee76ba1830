"""Undo, seek and forecast after 100,000 commands, beside the same after 100."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from random import Random

from components.commands import Restart, Undo
from ecs.forecast import Forecaster
from ecs.game import Game
from tests.bench.figure import Figure, best_of
from tests.support.cases import level_of
from tests.support.random_play import long_vigil

FEW, MANY = 100, 100_000
PLACES = 90
FRAME_S = 1 / 60


class Played:
    """A game of some length. Each job is done at the same number of places, with no position remembered."""

    def __init__(self, level, commands):
        self.game, bookmarks = Game(level), []
        for command in commands:
            self.game.apply(command)
            bookmarks.append(self.game.bookmark)
        self.end = bookmarks[-1]
        self.anywhere = Random(0).sample(bookmarks, PLACES)
        self.last_positions = [self.game.position_at(each.node) for each in bookmarks[-PLACES:]]
        self.forecaster = Forecaster(level)

    def undo(self):
        self.seek_afresh(self.end)
        for _ in range(PLACES):
            self.game.apply(Undo())

    def seek(self):
        for bookmark in self.anywhere:
            self.seek_afresh(bookmark)

    def forecast(self):
        for position in self.last_positions:
            self.forecaster(position)

    def seek_afresh(self, bookmark):
        self.game._positions._recent.clear()
        self.game.seek(bookmark)


def measure() -> Iterator[Figure]:
    level, commands = long_vigil(level_of("vigil-1"), 5_000)
    # Both games end with the same commands, so that only the length of the history differs.
    earlier = [*islice(cycle([*commands, Restart()]), MANY - FEW - 1), Restart()]
    games = Played(level, earlier + commands[:FEW]), Played(level, commands[:FEW])
    for job in (Played.undo, Played.seek, Played.forecast):
        many, few = (seconds / PLACES for seconds in best_of(9, *(partial(job, game) for game in games)))
        times = f"{many * 1000:.2f} ms", f"after {FEW}, {few * 1000:.2f} ms", f"{many / few:.1f}×"
        met = many <= min(2 * few, FRAME_S)
        yield Figure(f"{job.__name__} after {MANY:,} commands", *times, "at most 2×, and inside a frame", met)
