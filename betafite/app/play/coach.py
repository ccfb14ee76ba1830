"""Guides and hints: a card in the corner of the stage, and a ring round what it speaks of."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from betafite.app.app import App
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.stage_group import StageGroup
from betafite.app.play.player import Player
from betafite.app.play.pointers import point_at
from betafite.solver.plate import impossible
from betafite.workers.jobs import Job
from components.commands import Command
from components.grid import names_of
from components.position import Position
from components.tables import Mode
from ecs.history import HistoryNode
from plates.guides.guide import Guide
from plates.guides.steps import Point
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import Button, button_grid, card

if TYPE_CHECKING:
    from betafite.solver.hints import Hint

CARD_WIDTH = 202


class Advice(NamedTuple):
    title: str
    text: str
    buttons: list[Button]
    points: Sequence[Point] = ()
    colour: theme.Colour = theme.COOL
    footnote: str = ""


class Coach:
    def __init__(self, app: App, play: Player, stages: StageGroup, settle: Callable[[], None]) -> None:
        """`settle` ends whatever the player has in hand that is not yet a command, such as a held clock."""
        self._app, self._play, self._stages, self._settle = app, play, stages, settle
        self._guide: Guide | None = Guide(play.game)
        self._job: Job[Hint] | None = None
        self._hint: Hint | None = None
        self._asked_at: HistoryNode | None = None
        self._obstacle = lru_cache(maxsize=1)(self._find_obstacle)
        self._advice: Advice | None = None
        self._revealed = False
        self._known_plan: tuple[Command, ...] = ()

    def ask(self) -> None:
        """The first press gives a nudge, the second the move, and the third plays it."""
        self._settle()
        self._forget_if_stale()
        if self._play.position.won:
            self._play.complain("This level is won already")
        elif self._hint is None and self._job is None:
            from betafite.solver.hints import find_hint, known_hint

            self._asked_at = self._play.game.node
            if known := known_hint(self._play.game, self._known_plan):
                self._take(known)
            else:
                self._job = Job(find_hint, self._play.level, self._play.game.commands, None, self._known_plan)
        elif hint := self._hint:
            if hint.undo:
                self._play.undo_commands(hint.undo)
            elif hint.move and self._revealed:
                self._play.give(*hint.move)
            elif hint.move:
                self._play.session.mark_helped()
            self._revealed = True

    def dismiss(self) -> bool:
        """Returns whether a hint was showing, or being searched for."""
        had = bool(self._job or self._hint)
        if self._job:
            self._job.cancel()
        self._job, self._hint, self._revealed = None, None, False
        return had

    def advance(self) -> None:
        self._forget_if_stale()
        if self._job and self._job.finished():
            job, self._job = self._job, None
            if job.result:
                self._take(job.result)
            else:
                self._play.complain(f"No hint: {job.error}")
            self._app.refresh()

    def consider(self) -> None:
        """Settles what is to be said, before any of it is built."""
        self._forget_if_stale()
        self._advice = self._advise()

    def build_card(self, ui: Ui, layout: ScreenLayout) -> None:
        """In the stage's corner, or under the roster where Vigil's machine fills it. Large text uses `build_words`."""
        advice = self._advice
        if advice is None or ui.cramped:
            return
        height = ui.length_of("coach")
        if self._play.level.mode is Mode.VIGIL:
            rect = layout.left.inset(ui.px(4)).cut_bottom(height)[0]
        else:
            rect = layout.stage.inset(ui.px(8)).cut_top(height)[0].cut_left(ui.em(CARD_WIDTH))[0]
        card(ui, rect, advice.colour)
        with ui.column("coach", rect, ui.px(11)) as column:
            self.build_words(column)
            column.y -= ui.px(8)

    def build_words(self, column: Column) -> None:
        if advice := self._advice:
            column.text(advice.title.upper(), theme.TINY, advice.colour)
            column.text(advice.text, theme.SMALL if column.ui.cramped else theme.BODY)
            column.text(advice.footnote, theme.Type(14), theme.MUTED)
            column.gap(7)
            button_grid(column, advice.buttons, height=26)

    def build_pointers(self, ui: Ui) -> None:
        """They find controls by their ids, so they are built last."""
        if advice := self._advice:
            for point in advice.points:
                point_at(ui, self._play.level, self._stages, point)

    def _take(self, hint: "Hint") -> None:
        self._hint, self._known_plan = hint, hint.line or self._known_plan
        self._play.sounds.play("hint")

    def _advise(self) -> Advice | None:
        if self._job:
            return Advice("Hint", "Looking for a way…", [Button("Stop", self.dismiss)])
        if self._hint:
            return self._hint_advice(self._hint)
        if obstacle := self._obstacle(self._play.position):
            return Advice("No win from here", obstacle, [Button("Find the way back", self.ask)], colour=theme.DANGER)
        step = self._guide.step if self._guide and self._app.settings.guide else None
        skip = Button("Skip the guide", self._skip, tip="Hides this level's guide. Settings can hide them all")
        return Advice("Guide", step.say, [skip], [step.point] if step.point else []) if step else None

    def _hint_advice(self, hint: "Hint") -> Advice:
        close = Button("Close", self.dismiss, key="close hint")

        def more(label: str) -> list[Button]:
            return [Button(label, self.ask, tip=f"{label} ({self._app.key_for('hint')})", on=True, key="more"), close]

        if hint.trouble:
            return Advice("Hint", f"{hint.trouble} {hint.nudge}", more("Undo to there") if hint.undo else [close])
        if not self._revealed:
            price = "" if self._play.session.helped else "Once a move is shown, a win earns no medal until you restart."
            return Advice("Hint", hint.nudge, more("Show move"), footnote=price)
        return Advice("Hint", hint.move_text, more("Play it"), [*names_of(hint.cells), *hint.places])

    def _find_obstacle(self, position: Position) -> str | None:
        """The rules let a spoiled plate be played on, so the player is told."""
        level = self._play.level
        if level.plate is None or position.ended:
            return None
        return impossible(level.plate, position, level.step_ms)

    def _skip(self) -> None:
        self._guide = None

    def _forget_if_stale(self) -> None:
        if self._asked_at is not self._play.game.node:
            self.dismiss()
