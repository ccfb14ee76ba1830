"""Has a night's cards made in other processes, so that no frame waits for a search."""

from collections.abc import Iterable

from betafite.night.cards import Request, make
from betafite.night.night import Night
from betafite.workers.pool import Call, Pool


class CardMaker:
    def __init__(self, pool: Pool, night: Night) -> None:
        self._pool, self._night = pool, night
        self._needed: list[Call] = []
        self._foreseen: list[Call] = []
        self._likely: list[Call] = []
        self._answers_seen = 0
        self.take_stock()

    @property
    def error(self) -> str | None:
        """Why the cards that are needed now could not be made."""
        return next(filter(None, map(self._pool.errors.get, self._needed)), None)

    def take_stock(self) -> None:
        """Gives the night what has been made for it, and notes what it still lacks. For when the night has changed."""
        night, results = self._night, self._pool.results
        for request in night.wanted + night.foreseen:
            if made := results.get(Call(make, request)):
                night.supply(request, made)
        self._needed, self._foreseen = _calls(night.wanted), _calls(night.foreseen)
        self._answers_seen = self._pool.answers

    def prefer(self, requests: Iterable[Request]) -> None:
        """These are as urgent as any, as those of a reward that is pointed at."""
        self._likely = _calls(requests)

    def retry(self) -> None:
        self._pool.errors.clear()

    def advance(self) -> bool:
        """Returns whether anything that was needed now has come, or has failed."""
        self._pool.ask(self._needed + self._likely, self._foreseen)
        if self._answers_seen == self._pool.answers:
            return False
        waiting = bool(self._needed)
        self.take_stock()
        self._pool.ask(self._needed + self._likely, self._foreseen)
        return waiting


def _calls(requests: Iterable[Request]) -> list[Call]:
    return [Call(make, request) for request in requests]
