"""What only Darkroom has: the clock, the strip of phases, and the changing of an early phase."""

from collections.abc import Callable
from functools import lru_cache

from betafite.app.hud.phase_strip import phase_strip
from betafite.app.hud.stage_group import StageGroup
from betafite.app.play.darkroom_clock import DarkroomClock
from betafite.app.play.phase_edit import PhaseEdit
from betafite.app.play.player import CommandSink, Player
from components.commands import whole_steps
from components.events import Exposed
from plates.authoring import phases_of
from render.rect import Rect
from render.ui import Ui
from systems.timing import waits

WARN_STEPS = 10


class DarkroomControls:
    def __init__(self, player: Player, stages: StageGroup) -> None:
        assert player.level.plate
        self._player, self._plate, self._stages = player, player.level.plate, stages
        self.clock = DarkroomClock(player, self._plate)
        self.edit: PhaseEdit | None = None
        self._phases_at = lru_cache(maxsize=1)(lambda node: phases_of(player.game.commands))

    @property
    def sink(self) -> CommandSink:
        return self.edit or self.clock

    def handlers(self) -> dict[str, Callable[[], object]]:
        if self.edit:
            return {"tick": self._apply_edit, "run": self._apply_edit}
        return {"run": self.clock.start, "fast": self.clock.switch_speed, "onward": self.clock.run_to_next_change}

    def interrupt(self) -> None:
        """Stops the clock and drops a phase's changes, before a command that is not theirs."""
        self.clock.stop()
        self._player.close_popup()
        self.edit = None

    def edit_phase(self, index: int) -> None:
        self.clock.stop()
        self._player.close_popup()
        if self.edit:
            self.edit.choose(index)
        else:
            self.edit = PhaseEdit(self._player, index)

    def advance(self, dt: float) -> bool:
        """Returns whether the screen must be built again."""
        running = self.clock.running
        if running:
            self.clock.advance(dt)
        return running

    def update(self) -> None:
        """A hold, or a phase that is being changed, shows a position that the game is not in yet."""
        position, shown = self.sink.position, self._stages.shown
        if position != shown:
            self._stages.show(position, [Exposed(position.ledger.ms - shown.ledger.ms)] if self.clock.running else [])

    def coming_changes(self) -> tuple[frozenset[int], frozenset[int]]:
        """The cells about to darken and to spoil: within a second, or in the phase that is being changed."""
        position, wanted = self.sink.position, self._plate.wanted
        steps = whole_steps(self.edit.phase.seconds) if self.edit else 0 if position.ended else WARN_STEPS
        soon = frozenset(cell for cell, wait in waits(self._plate, position).items() if wait <= steps)
        darkens = frozenset(cell for cell in soon if wanted[cell])
        return darkens, soon - darkens

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        phases = self.edit.phases if self.edit else self._phases_at(self._player.game.node)
        phase_strip(ui, rect, phases, self.edit.index if self.edit else None, self.edit_phase)

    def _apply_edit(self) -> None:
        if self.edit and self.edit.apply():
            self.edit = None
