"""The measures of a level's solutions. A file may hold thousands, so each is played only once."""

from collections.abc import Sequence

from components.commands import Command
from components.level import Level
from components.mistakes import Key
from plates.position_report import measures
from plates.proofs import NotProven, play_to_win, stored_solutions

Measures = dict[str, float]


class MeasureCache:
    """A cache of measures for one level at a time. A level that differs only in its solutions is the same one."""

    def __init__(self) -> None:
        self._rules: Level | None = None
        self._known: dict[tuple[Command, ...], Measures] = {}

    def stored(self, level: Level) -> list[Measures]:
        """Those of each stored solution, with the alternatives last. Raises `NotProven`."""
        rules = level.without_solutions()
        if rules != self._rules:
            self._rules, self._known = rules, {}
        return [self._of(rules, key, tuple(commands)) for key, commands in stored_solutions(level).items()]

    def pars(self, level: Level) -> Measures:
        """A level with no stored solution has none. Raises `NotProven`."""
        return best_of(self.stored(level))

    def _of(self, rules: Level, key: Key, commands: tuple[Command, ...]) -> Measures:
        if commands not in self._known:
            try:
                self._known[commands] = measures(rules, play_to_win(rules, commands).position)
            except NotProven as failure:
                raise NotProven(failure.mistake.cause, key) from None
        return self._known[commands]


def best_of(results: Sequence[Measures]) -> Measures:
    return {name: min(each[name] for each in results) for name in results[0]} if results else {}
