"""The Darkroom clock. While it is held the plate shows a preview. Letting go sends one `run` command."""

from betafite.app.hud.descriptions import of_losses, salt_note, sentences
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.finished_pieces import Changes, changes, done_pieces, steps_until_done, why_no_change, why_no_run
from betafite.text import N_, _
from components.commands import Command, run_of
from components.level import Plate
from components.position import Position
from components.tables import STEP_MS, Reason
from systems.plate_countdowns import steps_to_overrun

FAST = 6
TAP_S = 0.2
STEP_S = STEP_MS / 1000
LOSS_QUESTIONS = {
    Reason.NIGHT: N_("The clock has stopped: the night ends in 0.1 s more, and you lose. Run again to go on anyway."),
    Reason.DOSE: N_("The clock has stopped: 0.1 s more passes the dose, and you lose. Run again to go on anyway."),
}
SPOILS = N_("The clock has stopped: {cells} would spoil in 0.1 s more.")
FADES = N_("The clock has stopped: {cells} would fade in 0.1 s more.")


class DarkroomClock:
    """It stops by itself, and asks, on the last step before a cell spoils or fades, or the game is lost."""

    def __init__(self, sender: CommandSender, plate: Plate) -> None:
        self._sender, self._plate = sender, plate
        self.running = self.fast = False
        self._held_s = self._run_s = 0.0
        self._steps = self._limit = 0

    @property
    def position(self) -> Position:
        """The position with the hold so far."""
        return self._sender.forecast(run_of(self._steps)).before if self._steps else self._sender.position

    def start(self) -> None:
        if not self.running and self._may_run():
            self._held_s = 0.0
            self._begin(steps=1)

    def stop(self) -> None:
        # Less than was held, where the game ended part of the way through a frame.
        steps = (self.position.ledger.ms - self._sender.position.ledger.ms) // STEP_MS
        self._steps, self.running = 0, False
        if steps:
            self._run(steps)

    def tap(self) -> None:
        self.start()
        self.stop()

    def switch_speed(self) -> None:
        self.fast = not self.fast

    def advance(self, dt: float) -> None:
        self._held_s += dt
        self._run_s += dt * (FAST if self.fast and self._held_s > TAP_S else 1)
        self._steps = min(self._limit, max(self._steps, int(self._run_s / STEP_S)))
        position = self.position
        self._sender.sounds.counter(dt, len(position.shining), position.ledger.dose / max(1, self._plate.budget.dose))
        if self._steps == self._limit or position.ended:
            self.stop()

    def give(self, *commands: Command) -> bool:
        """A lay or a lift during a hold ends that run, and starts another."""
        was_running = self.running
        self.stop()
        given = self._sender.give(*commands)
        if was_running and not self._sender.position.ended and not self._question():
            self._begin(steps=0)
        return given

    def run_to_next_change(self) -> None:
        """Runs until a cell comes right, or to the last step before one would go wrong."""
        self.stop()
        if not self._may_run():
            return
        steps = min([self._steps_to_overrun(), *self._steps_before_losses(), *self._changes().gains.values()])
        if not self._loss_after(steps):
            self._run(steps)
        else:
            self._sender.complain(why_no_change(self._plate, self._sender.position))

    def run_until_done(self) -> None:
        """Unlike the other ways to run, it never goes on to a spoiled cell or a loss, however often it is asked."""
        self.stop()
        sender = self._sender
        if steps := steps_until_done(sender, self._plate, sender.position):
            sender.give(run_of(steps))
            if not sender.position.ended and not done_pieces(self._plate, sender.position):
                sender.complain(_("The clock stopped early: no mineral is done before a budget runs out"))
        elif sender.check(run_of(1)):
            sender.complain(why_no_run(self._plate, sender.position))

    def _begin(self, steps: int) -> None:
        """What the very first step would do has been asked about already, so the limit lies beyond it."""
        last = self._steps_to_overrun()
        self._limit = min([last - 1 if last > 1 and self._loss_after(last) else last, *self._steps_before_losses()])
        self.running, self._steps, self._run_s = True, steps, 0.0

    def _run(self, steps: int) -> None:
        """Gives the run, and warns at once of a step that would go wrong next."""
        if self._sender.give(run_of(steps)) and not self._sender.position.ended:
            self._may_run()

    def _may_run(self) -> bool:
        if not self._sender.check(run_of(1)):
            return False
        question = self._question()
        return question is None or self._sender.confirm(question)

    def _question(self) -> str | None:
        """What to ask before the next step is run, if it would lose or spoil a cell."""
        if loss := self._loss_after(1):
            return _(LOSS_QUESTIONS[loss])
        if not (cells := self._changes().lost_next):
            return None
        stopped = of_losses(cells, self._sender.position, SPOILS, FADES)
        return sentences(stopped, salt_note(self._plate, cells), _("Run again to go on anyway."))

    def _changes(self) -> Changes:
        return changes(self._plate, self._sender.position)

    def _loss_after(self, steps: int) -> Reason | None:
        after = self._sender.forecast(run_of(steps)).before
        return None if after.won else after.reason

    def _steps_to_overrun(self) -> int:
        position = self._sender.position
        return steps_to_overrun(position.ledger, self._plate.budget, len(position.shining))

    def _steps_before_losses(self) -> list[int]:
        return [wait - 1 for wait in self._changes().losses.values() if wait > 1]
