"""The Darkroom clock. A hold is shown as it runs, and given as one `run` when it stops."""

from betafite.app.hud import descriptions
from betafite.app.play.player import Player
from components.commands import Command, run_of
from components.level import Plate
from components.position import Position
from components.tables import STEP_MS, Reason
from systems.timing import steps_to_overrun, waits

FAST = 6
TAP_S = 0.2
STEP_S = STEP_MS / 1000
LOSS_QUESTIONS = {
    Reason.NIGHT: "The clock has stopped: the night ends in 0.1 s more, and you lose. Run again to go on anyway.",
    Reason.DOSE: "The clock has stopped: 0.1 s more passes the dose, and you lose. Run again to go on anyway.",
}


class DarkroomClock:
    def __init__(self, play: Player, plate: Plate) -> None:
        self._play, self._plate = play, plate
        self.running = False
        self.fast = False
        self._held_s = self._run_s = 0.0
        self._steps = self._limit = 0

    @property
    def position(self) -> Position:
        """The position with the hold so far."""
        return self._play.forecast(run_of(self._steps)).before if self._steps else self._play.position

    def start(self) -> None:
        if not self.running and self._may_run():
            self.running, self._held_s = True, 0.0
            self._begin(steps=1)

    def stop(self) -> None:
        # Less than was held, where the game ended part of the way through a frame.
        steps = (self.position.ledger.ms - self._play.position.ledger.ms) // STEP_MS
        self._steps, self.running = 0, False
        if steps:
            self._run(steps)

    def tap(self) -> None:
        self.start()
        self.stop()

    def advance(self, dt: float) -> None:
        if not self.running:
            return
        self._held_s += dt
        self._run_s += dt * (FAST if self.fast and self._held_s > TAP_S else 1)
        self._steps = min(self._limit, max(self._steps, int(self._run_s / STEP_S)))
        position = self.position
        self._play.sounds.counter(dt, len(position.crystals), position.ledger.dose / max(1, self._plate.budget.dose))
        if self._steps == self._limit or position.ended:
            self.stop()

    def give(self, *commands: Command) -> bool:
        """A lay or a lift during a hold ends that run, and starts another."""
        was_running = self.running
        self.stop()
        given = self._play.give(*commands)
        if was_running and not self._play.position.ended and not self._question():
            self.running = True
            self._begin(steps=0)
        return given

    def run_to_next_change(self) -> None:
        """Runs until a cell goes dark, or to the last step before one would spoil."""
        self.stop()
        if not self._may_run():
            return
        position, wanted = self._play.position, self._plate.wanted
        darkening = [wait for cell, wait in waits(self._plate, position).items() if wanted[cell]]
        steps = min([self._steps_to_overrun(), *self._steps_before_spoiling(), *darkening])
        if not self._loss_after(steps):
            self._run(steps)
        elif position.crystals:
            self._play.complain("No cell goes dark from here before the night or the dose runs out")
        else:
            self._play.complain("Nothing is changing: lay a crystal first")

    def _begin(self, steps: int) -> None:
        self._steps, self._run_s, self._limit = steps, 0.0, self._safe_steps()

    def _run(self, steps: int) -> None:
        if self._play.give(run_of(steps)) and (question := self._question()):
            self._play.ask(question)

    def _may_run(self) -> bool:
        if why := self._play.refusal(run_of(1)):
            self._play.complain(why)
            return False
        question = self._question()
        return question is None or self._play.confirmed(question)

    def _spoiling(self) -> dict[int, int]:
        wanted = self._plate.wanted
        return {cell: wait for cell, wait in waits(self._plate, self._play.position).items() if not wanted[cell]}

    def _question(self) -> str | None:
        """What to ask before the next step is run, if it would lose or spoil a cell."""
        if self._play.position.ended:
            return None
        if loss := self._loss_after(1):
            return self._play.with_stakes(LOSS_QUESTIONS[loss])
        if cells := [cell for cell, wait in self._spoiling().items() if wait == 1]:
            return (
                f"The clock has stopped: {descriptions.listed(cells)} would spoil in 0.1 s more."
                " Run again to go on anyway."
            )
        return None

    def _loss_after(self, steps: int) -> Reason | None:
        after = self._play.forecast(run_of(steps)).before
        return None if after.won else after.reason

    def _steps_to_overrun(self) -> int:
        position = self._play.position
        return steps_to_overrun(position.ledger, self._plate.budget, len(position.crystals))

    def _steps_before_spoiling(self) -> list[int]:
        return [wait - 1 for wait in self._spoiling().values() if wait > 1]

    def _safe_steps(self) -> int:
        """How far a hold may go. What the very first step would do has been asked about already."""
        last = self._steps_to_overrun()
        return min([last - 1 if last > 1 and self._loss_after(last) else last, *self._steps_before_spoiling()])
