"""Looking at one Darkroom phase, played or planned, and changing it. None of this touches the game.

A change to the planned phases is saved at once. A change to a played one is a draft until it is played.
"""

from collections.abc import Sequence

from msgspec import structs

from betafite.app.play.command_sender import CommandSender
from betafite.app.play.darkroom_plan import PhasePlan
from betafite.app.play.darkroom_planner import PhasePlanner
from betafite.app.play.finished_pieces import done_pieces, steps_until_done, why_no_run
from betafite.app.play.undo_stack import UndoStack
from components.commands import LONGEST_RUN_S, Command, run_of, whole_steps
from components.level import Phase, Plate
from components.position import Position
from plates.authoring import phase_of
from systems.plate_countdowns import waits

NEW_PHASE_S = 1.0


class PhaseEdit:
    def __init__(self, sender: CommandSender, plate: Plate, planner: PhasePlanner) -> None:
        """Call `choose` or `add` next."""
        self._sender, self._plate, self._planner = sender, plate, planner
        self.plan = planner.plan
        self.index, self.moment = max(0, len(self.plan.phases) - 1), 0
        """The chosen phase, and how many of its steps are shown as run."""
        self.history = UndoStack[tuple[PhasePlan, int]]()
        self._mixed = False
        """Whether a phase has moved between the played and the planned, so that neither can be saved alone."""
        self._fits_itself = False
        """A new phase lasts until a piece is done, as its pieces change, until the player gives it a length."""

    @property
    def phase(self) -> Phase:
        return self.plan.phases[self.index]

    @property
    def steps(self) -> int:
        return whole_steps(self.phase.seconds)

    @property
    def start(self) -> Position:
        return self.plan.results[self.index].start

    @property
    def position(self) -> Position:
        return self._sender.forecast(run_of(self.moment), position=self.start).before if self.moment else self.start

    def choose(self, index: int, share: float = 0) -> None:
        """Shows the plate when this share of the phase has run."""
        self.index, self._fits_itself = index, False
        self.moment = round(share * self.steps)

    def scrub(self, by: int) -> None:
        """Goes to the next or the last moment at which a phase starts or ends, or a cell changes."""
        stops = [stop for stop in sorted({0, self.steps, *self._changes()}) if stop <= self.steps]
        if ahead := [stop for stop in stops[::by] if (stop - self.moment) * by > 0]:
            self.moment = ahead[0]
        elif 0 <= self.index + by < len(self.plan.phases):
            self.choose(self.index + by, share=by < 0)

    def give(self, *commands: Command) -> bool:
        """Changes the phase's board. A piece that is moved here costs no second lay."""
        sender, board = self._sender, self.start.with_lays_used(0)
        if not sender.check(*commands, position=board):
            return False
        self._replace(phase_of(sender.forecast(*commands, position=board).before.pieces, self.phase.seconds))
        self._refit()
        sender.sounds.play("click")
        return True

    def add(self) -> None:
        """Plans one more phase at the end. It keeps the pieces that still have work to do."""
        plan = self.plan
        before = plan.ending if plan.planned or plan.rewrites else self._sender.position
        done = before.pieces if before.ended else done_pieces(self._plate, before)
        phase = phase_of((piece for piece in before.pieces if piece not in done), NEW_PHASE_S)
        self._change([*plan.phases, phase], plan.played, len(plan.phases))
        self._fits_itself = True
        self._refit()

    def delete(self) -> None:
        phases, played = list(self.plan.phases), self.plan.played
        del phases[self.index]
        self._change(phases, played - (self.index < played), min(self.index, len(phases) - 1))

    def move(self, to: int) -> None:
        """A phase that is put among the played ones joins them, and one that is put among the planned joins those."""
        phases, played = list(self.plan.phases), self.plan.played
        if to != self.index and 0 <= to < len(phases):
            self._mixed |= (self.index < played) != (to < played)
            phases.insert(to, phases.pop(self.index))
            self._change(phases, played - (self.index < played) + (to < played), to)

    def lengthen(self, seconds: float) -> None:
        self._set_steps(self.steps + whole_steps(seconds))

    def last_until_done(self) -> None:
        if steps := steps_until_done(self._sender, self._plate, self.start):
            self._set_steps(steps)
        else:
            self._sender.complain(why_no_run(self._plate, self.start))

    def last_until_next_change(self) -> None:
        """Lengthens the phase to the next cell that comes right, and after the last goes round to the first."""
        most = steps_until_done(self._sender, self._plate, self.start)
        if stops := sorted(stop for stop in {*self._changes(), most} if 0 < stop <= most):
            self._set_steps(next((stop for stop in stops if stop > self.steps), stops[0]))
        else:
            self._sender.complain(why_no_run(self._plate, self.start))

    def undo(self) -> None:
        self._show(*self.history.undo((self.plan, self.index)))
        self._fits_itself = False

    def redo(self) -> None:
        self._show(*self.history.redo((self.plan, self.index)))
        self._fits_itself = False

    def _changes(self) -> set[int]:
        return set(waits(self._plate, self.start).values())

    def _refit(self) -> None:
        if self._fits_itself and (steps := steps_until_done(self._sender, self._plate, self.start)):
            self._show(self._planner.draft(self._with(self._lasting(steps)), self.plan.played), self.index)

    def _set_steps(self, steps: int) -> None:
        self._fits_itself = False
        self._replace(self._lasting(steps))

    def _lasting(self, steps: int) -> Phase:
        return structs.replace(self.phase, seconds=run_of(min(whole_steps(LONGEST_RUN_S), max(1, steps))).seconds)

    def _with(self, phase: Phase) -> list[Phase]:
        return [phase if index == self.index else each for index, each in enumerate(self.plan.phases)]

    def _replace(self, phase: Phase) -> None:
        self._change(self._with(phase), self.plan.played, self.index)

    def _change(self, phases: Sequence[Phase], played: int, index: int) -> None:
        self.history.record((self.plan, self.index))
        self._show(self._planner.draft(phases, played), index)

    def _show(self, plan: PhasePlan, index: int) -> None:
        self._fits_itself &= index == self.index
        self.plan, self.index, self.moment = plan, index, 0
        self._sender.close_popup()
        if not (plan.rewrites and self._mixed):
            self._planner.save(plan.planned)
