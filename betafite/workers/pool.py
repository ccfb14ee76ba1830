"""Processes that stay, for many short calls whose answers are wanted ahead of time."""

from collections.abc import Callable, Hashable, Sequence
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from betafite.text import _
from betafite.workers.jobs import lower_priority, serve
from betafite.workers.processes import start_worker
from betafite.workers.standby import Standby

URGENT_AT_ONCE = 2
IDLE_S = 120.0
"""With nothing to do for this long, the processes end and the answers are dropped."""


class Call(NamedTuple):
    """A pure function, of a module that does not import pyglet, and its argument."""

    work: Callable[[Any], object]
    argument: Hashable


class _Worker:
    def __init__(self, urgent: bool) -> None:
        self.process, self.pipe = start_worker(_serve, urgent)
        self.urgent = urgent
        self.call: Call | None = None

    def stop(self) -> None:
        self.process.kill()
        self.pipe.close()


class Pool:
    """There is no queue. Callers `ask` again on each frame, so what they no longer want is never begun."""

    def __init__(self) -> None:
        self.results: dict[Call, Any] = {}
        self.errors: dict[Call, str] = {}
        """A call that has failed is not tried again until it is taken out of here."""
        self.answers = 0
        """How many results and errors there have been, by which a caller sees that another has come."""
        self.standby = Standby()
        self._workers: list[_Worker] = []
        self._idle_s = 0.0

    def ask(self, needed: Sequence[Call], foreseen: Sequence[Call] = ()) -> None:
        """Begins the first calls that there is room for. Those only foreseen go one at a time, at low priority."""
        self._collect()
        for calls, urgent, most_at_once in ((needed, True, URGENT_AT_ONCE), (foreseen, False, 1)):
            for call in calls:
                running = {worker.call: worker.urgent for worker in self._workers if worker.call}
                if list(running.values()).count(urgent) >= most_at_once:
                    break
                if call not in running and call not in self.results and call not in self.errors:
                    self._begin(call, urgent)

    def advance(self, dt: float) -> None:
        self._collect()
        self._idle_s = 0 if any(worker.call for worker in self._workers) else self._idle_s + dt
        if self._idle_s > IDLE_S:
            self._stop_workers()

    def close(self) -> None:
        self.standby.stop()
        self._stop_workers()

    def _stop_workers(self) -> None:
        while self._workers:
            self._workers.pop().stop()
        self.results.clear()
        self._idle_s = 0

    def _begin(self, call: Call, urgent: bool) -> None:
        worker = next((each for each in self._workers if each.urgent == urgent and not each.call), None)
        if worker is None:
            self._workers.append(worker := _Worker(urgent))
        worker.call = call
        try:
            worker.pipe.send(call)
        except OSError:
            self._lose(worker, call)

    def _collect(self) -> None:
        for worker in list(self._workers):
            # Not `poll`, which on Windows raises if the process has died.
            if (call := worker.call) and wait([worker.pipe], 0):
                try:
                    result, error = worker.pipe.recv()
                except (EOFError, OSError):
                    self._lose(worker, call)
                    continue
                worker.call, self.answers = None, self.answers + 1
                if error:
                    self.errors[call] = error
                else:
                    self.results[call] = result

    def _lose(self, worker: _Worker, call: Call) -> None:
        self.errors[call] = _("The search was stopped")
        self.answers += 1
        self._workers.remove(worker)
        worker.stop()


class PoolJob:
    """One call of a pool, which is waited for as a `Job` is. It may have been begun already."""

    def __init__(self, pool: Pool, call: Call) -> None:
        self._pool, self._call = pool, call
        self.result: Any = None
        self.error: str | None = None

    def finished(self) -> bool:
        self._pool.ask([self._call])
        self.result, self.error = self._pool.results.get(self._call), self._pool.errors.pop(self._call, None)
        return bool(self.result or self.error)

    def cancel(self) -> None:
        """The call runs on, and its result is there for whoever asks next."""


def _serve(pipe: Any, urgent: bool) -> None:
    if not urgent:
        lower_priority()
    serve(pipe)
