"""What only Darkroom has: the clock, the pieces that are done, and the strip of played and planned phases."""

from collections.abc import Callable
from functools import lru_cache, partial

from betafite.app.hud.phase_strip import PlanControls, phase_strip
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.play.command_sender import CommandSender, CommandSink
from betafite.app.play.darkroom_clock import DarkroomClock
from betafite.app.play.darkroom_plan import PhasePlan
from betafite.app.play.darkroom_planner import PhasePlanner
from betafite.app.play.finished_pieces import changes, done_pieces, lift_done
from betafite.app.play.phase_edit import PhaseEdit
from betafite.text import _
from components.commands import Restart
from components.events import Exposed
from components.plate import Piece
from components.tables import STEP_MS
from render.rect import Rect
from render.ui import Ui, theme
from render.ui.widgets import chip

WARN_STEPS = 10


class DarkroomControls:
    def __init__(self, sender: CommandSender, stages: StageGroup) -> None:
        assert sender.level.plate
        self._sender, self._plate, self._stages = sender, sender.level.plate, stages
        self.clock = DarkroomClock(sender, self._plate)
        self.edit: PhaseEdit | None = None
        self._planner = PhasePlanner(sender, self._plate)
        self._done_at = lru_cache(maxsize=1)(partial(done_pieces, self._plate))

    @property
    def sink(self) -> CommandSink:
        return self.edit or self.clock

    @property
    def plan(self) -> PhasePlan:
        return self.edit.plan if self.edit else self._planner.plan

    @property
    def done(self) -> list[Piece]:
        return self._done_at(self.sink.position)

    @property
    def replays(self) -> bool:
        """Whether the main button plays the played phases again, rather than the next planned one."""
        return bool(self.edit and (self.plan.rewrites or not self.plan.planned))

    def handlers(self) -> dict[str, Callable[[], object]]:
        clock, edit = self.clock, self.edit
        handlers: dict[str, Callable[[], object]] = {
            "tick": lambda: self._play(self.plan.played + (not self.replays)),
            "play_plan": lambda: self._play(len(self.plan.phases)),
            "lift_done": lambda: lift_done(self._sender, self._plate, self.sink),
            "add_phase": self.add_phase,
            "earlier": partial(self.scrub, -1),
            "later": partial(self.scrub, 1),
        }
        handlers["play_phase"] = handlers["tick"]
        if edit is None:
            handlers |= {"run": clock.start, "fast": clock.switch_speed}
            return handlers | {"onward": clock.run_to_next_change, "until_done": clock.run_until_done}
        if edit.history.undoable:
            handlers["undo"] = partial(self._change, edit.undo)
        if edit.history.redoable:
            handlers["redo"] = partial(self._change, edit.redo)
        handlers |= {"onward": edit.last_until_next_change, "until_done": edit.last_until_done}
        return handlers | {"run": handlers["tick"]}

    def interrupt(self) -> None:
        """Stops the clock and leaves the phases, before a command that is not theirs."""
        self.clock.stop()
        self._sender.close_popup()
        if self.edit:
            self._planner.drop_blank_end()
        self.edit = None

    def edit_phase(self, index: int, share: float = 0) -> None:
        """A key may have taken the phase away while the mouse was down on the strip."""
        self.clock.stop()
        if index < len(self.plan.phases):
            self._editor().choose(index, share)

    def add_phase(self) -> None:
        self._editor().add()

    def move_phase(self, index: int, to: int) -> None:
        self.edit_phase(index)
        if self.edit:
            self.edit.move(to)

    def delete_phase(self) -> None:
        """With no phase left the editor closes, and its undo goes with it, so the last one is asked about."""
        plan = self.plan
        if len(plan.phases) > 1:
            self._editor().delete()
        elif not plan.phases[0].pieces or self._sender.confirm(_("This is the only phase. Press again to delete it.")):
            self.interrupt()
            self._planner.save(())
            if self._planner.plan.played:
                self._sender.give(Restart())

    def scrub(self, by: int) -> None:
        """From the game itself, it goes to the phase just played or the one to come."""
        self.clock.stop()
        plan = self.plan
        if self.edit:
            self.edit.scrub(by)
        elif by > 0 and plan.planned:
            self.edit_phase(plan.played)
        elif by < 0 and plan.played:
            self.edit_phase(plan.played - 1, share=1)

    def advance(self, dt: float) -> bool:
        """Returns whether the screen must be built again."""
        running = self.clock.running
        if running:
            self.clock.advance(dt)
        return running

    def update(self) -> None:
        """A hold, or a phase that is being looked at, shows a position that the game is not in."""
        self._planner.follow_history()
        position, shown = self.sink.position, self._stages.shown
        if position != shown:
            self._stages.show(position, [Exposed(position.ledger.ms - shown.ledger.ms)] if self.clock.running else [])

    def coming_changes(self) -> tuple[frozenset[int], frozenset[int]]:
        """The cells about to come right and to go wrong: within a second, or in the rest of the phase that is shown."""
        position = self.sink.position
        steps = self.edit.steps - self.edit.moment if self.edit else 0 if position.ended else WARN_STEPS
        coming = changes(self._plate, position)
        soon = frozenset(cell for cell, wait in (coming.gains | coming.losses).items() if wait <= steps)
        return soon.intersection(coming.gains), soon.intersection(coming.losses)

    def prompt(self) -> str:
        """What the bottom bar says while the plate shows a phase, and not the game."""
        if self.edit is None:
            return ""
        seconds = self.edit.moment * STEP_MS / 1000
        return _(
            "This is phase {number} after {seconds} s. The game has not moved",
            number=self.edit.index + 1,
            seconds=seconds,
        )

    def build_marks(self, ui: Ui, rect: Rect) -> None:
        """A flag on each piece that is done, and a frame and the time round a plate that is not the game's."""
        assert self._stages.plate
        if self.edit:
            ui.outline(rect, theme.COOL, width=3)
            time = _("{seconds} s", seconds=self.edit.moment * STEP_MS / 1000)
            chip(ui, time, rect.x + ui.em(44), rect.bottom - ui.em(18), theme.COOL, icon="clock")
        with ui.clipped(rect):
            for piece in self.done:
                cell = self._stages.plate.locate(piece.cells[0])
                size = max(ui.px(14), cell.width * 0.36)
                mark = Rect(cell.right - size, cell.y + size * 0.3, size, size)
                ui.fill(mark, theme.BRASS_LIGHT, size)
                ui.outline(mark, theme.INK, size)
                ui.icon("flag", *mark.centre, size * 0.7, theme.INK)

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        plan, edit = self.plan, self.edit
        reached = plan.reached if edit or plan.planned else plan.played
        share = edit.moment / edit.steps if edit else 0
        controls = PlanControls(
            plan.played, reached, share, self.add_phase, self.move_phase, self.edit_phase, self.scrub
        )
        phase_strip(ui, rect, plan.phases, edit.index if edit else None, self.edit_phase, controls)

    def _editor(self) -> PhaseEdit:
        self.clock.stop()
        self._sender.close_popup()
        self.edit = self.edit or PhaseEdit(self._sender, self._plate, self._planner)
        return self.edit

    def _change(self, step: Callable[[], None]) -> None:
        """Undoing the first phase that was added leaves none to show."""
        step()
        if self.edit and self.edit.index >= len(self.plan.phases):
            self.edit = None

    def _play(self, count: int) -> None:
        self.clock.stop()
        if not self.edit and not self.plan.planned:
            self._sender.complain(_("No phase is planned. The + on the strip adds one"))
        elif self._planner.play(self.plan, count):
            self.edit = None
