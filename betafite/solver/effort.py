"""How much a search may do before it gives up."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from time import monotonic, thread_time

from components.validation import plain_float


class NoWin(Exception):
    """A search has shown that no win is left, and the text says why. One that only finds nothing returns None."""


@dataclass
class Effort:
    """A bound on a search. One bounded by `work` alone gives the same result on every machine."""

    work: float = inf
    seconds: float = inf
    on_progress: Callable[["Effort"], None] | None = None
    spent: int = 0
    started: float = field(default_factory=monotonic)
    clock: Callable[[], float] = monotonic

    @classmethod
    def processor_time(cls, seconds: float) -> "Effort":
        """For this thread alone. A busy machine then takes longer over the search, and finds no less."""
        return cls(seconds=seconds, started=thread_time(), clock=thread_time)

    def __post_init__(self) -> None:
        self.work, self.seconds = plain_float(self.work, "work"), plain_float(self.seconds, "seconds")
        if not (self.on_progress is None or callable(self.on_progress)):
            raise TypeError(f"on_progress must be a function or None, not {self.on_progress!r:.60}")

    def spend(self, work: int = 1) -> bool:
        """Counts work done, and says whether the search may go on."""
        self.spent += work
        if self.on_progress:
            self.on_progress(self)
        return not self.exhausted

    @property
    def exhausted(self) -> bool:
        return self.spent >= self.work or self.clock() - self.started >= self.seconds

    def share(self, work: float) -> "Effort":
        """A bound for one part of the search. What the part spends is spent of this effort too."""
        before = self.spent

        def pass_on(part: Effort) -> None:
            self.spend(before + part.spent - self.spent)

        return Effort(min(work, self.work - before), self.seconds, pass_on, started=self.started, clock=self.clock)

    def portion(self, fraction: float) -> "Effort":
        """A fraction of what is left, in both work and time."""
        part = self.share((self.work - self.spent) * fraction)
        elapsed = self.clock() - self.started
        part.seconds = elapsed + (self.seconds - elapsed) * fraction
        return part
