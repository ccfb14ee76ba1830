"""What only Darkroom has: the clock's buttons, the strip of phases, and the changing of an early one."""

from functools import partial

from betafite.app.app import App
from betafite.app.hud import descriptions
from betafite.app.hud.phases import phase_strip
from betafite.app.hud.stage_group import StageGroup
from betafite.app.play.clock import FAST, DarkroomClock
from betafite.app.play.player import CommandSink, Player
from betafite.app.play.revision import Revision
from betafite.text.english import counted
from components.commands import whole_steps
from components.events import Exposed
from components.level import Phase, Plate
from components.position import Position
from ecs.history import HistoryNode
from plates.authoring import phases_of
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import Button, button_grid
from systems.cells import audit
from systems.timing import waits

LENGTHS = (-1, -0.1, 0.1, 1)
WARN_STEPS = 10


class Darkroom:
    def __init__(self, app: App, play: Player, plate: Plate, stages: StageGroup) -> None:
        self._app, self._play, self._plate, self._stages = app, play, plate, stages
        self.clock = DarkroomClock(play, plate)
        self.revision: Revision | None = None
        self._phases: tuple[HistoryNode | None, list[Phase]] = None, []

    def sink(self) -> CommandSink:
        return self.revision or self.clock

    def advance(self, dt: float) -> None:
        if self.clock.running:
            self.clock.advance(dt)
            self._app.refresh()

    def settle(self) -> None:
        """Stops the clock and drops a revision, before a command that is not theirs."""
        self.clock.stop()
        self._play.drop_question()
        self.revision = None

    def show_trial(self) -> None:
        """A hold or a revision shows a position that the game is not in yet."""
        position, shown = self.sink().position, self._stages.shown
        if position != shown:
            exposed = Exposed(position.ledger.ms - shown.ledger.ms)
            self._stages.show(position, [exposed] if self.clock.running else [])

    def changes(self) -> tuple[frozenset[int], frozenset[int]]:
        """The cells about to darken and to spoil: within a second, or in the phase that is being changed."""
        position, wanted = self.sink().position, self._plate.wanted
        ahead = 0 if position.ended else WARN_STEPS
        steps = whole_steps(self.revision.phase.seconds) if self.revision else ahead
        soon = [cell for cell, wait in waits(self._plate, position).items() if wait <= steps]
        return frozenset(cell for cell in soon if wanted[cell]), frozenset(cell for cell in soon if not wanted[cell])

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        game = self._play.game
        if self._phases[0] is not game.node:
            self._phases = game.node, phases_of(game.commands)
        revision = self.revision
        phase_strip(
            ui,
            rect,
            revision.phases if revision else self._phases[1],
            revision.index if revision else None,
            self.revise,
        )

    def build_revision(self, column: Column) -> None:
        revision = self.revision
        if revision is None:
            return
        column.caption(f"Changing phase {revision.index + 1}")
        column.text(f"{descriptions.number(revision.phase.seconds)} s", theme.HEADING, align="centre")
        labels = (f"{seconds:+g}".replace("-", "−") for seconds in LENGTHS)
        buttons = [
            Button(label, partial(revision.lengthen, seconds), tip=f"Changes this phase by {label} s", repeats=True)
            for label, seconds in zip(labels, LENGTHS, strict=True)
        ]
        button_grid(column, buttons[1:3])
        button_grid(column, buttons[::3])
        column.text(self._prospect(revision.ending), theme.SMALL, theme.GLOW if revision.ending.won else theme.TEXT)
        column.gap(12)

    def buttons(self, ui: Ui) -> list[Button]:
        clock, key = self.clock, self._app.key_for
        if self.revision:
            tip = f"Plays every phase again from the start, with your changes ({key('tick')})"
            again = Button("Apply", self._play_again, "play", tip, primary=True)
            return [Button("Cancel", self.settle, "cross", "Leaves the game as it was", wordless=ui.cramped), again]
        live = not self._play.position.ended
        fast = f"Runs the held clock {FAST} times as fast ({key('fast')})"
        onward = f"Runs until a cell goes dark, and never spoils one ({key('onward')})"
        run = f"Hold to run the clock; a tap is 0.1 s ({key('run')})"
        return [
            Button("Fast", self._switch_speed, "fast", fast, on=clock.fast, wordless=ui.cramped),
            Button(
                "Next change", clock.run_to_next_change, "next", onward, enabled=live, wordless=ui.cramped, key="onward"
            ),
            Button(
                "Hold to run",
                clock.tap,
                "play",
                run,
                primary=True,
                enabled=live,
                key="run",
                repeats=True,
                hold=(clock.start, clock.stop),
            ),
        ]

    def on_action(self, action: str) -> bool:
        if self.revision:
            handlers = {"tick": self._play_again, "run": self._play_again, "cancel": self.settle}
        else:
            handlers = {"run": self.clock.start, "fast": self._switch_speed, "onward": self.clock.run_to_next_change}
        if action in handlers:
            handlers[action]()
        return action in handlers

    def _switch_speed(self) -> None:
        self.clock.fast = not self.clock.fast

    def revise(self, index: int) -> None:
        self.clock.stop()
        self._play.drop_question()
        if self.revision:
            self.revision.choose(index)
        else:
            self.revision = Revision(self._play, index)

    def _play_again(self) -> None:
        if self.revision and self.revision.play_again():
            self.revision = None

    def _prospect(self, ending: Position) -> str:
        if ending.won:
            return "This wins."
        found = audit(self._plate.wanted, ending.exposure)
        loss = f" Then {descriptions.LOSSES[ending.reason]}." if ending.reason else ""
        missed, spoiled = counted(len(found.missed), "cell"), len(found.spoiled) or "none"
        return f"This leaves {missed} to darken, and {spoiled} spoiled.{loss}"
