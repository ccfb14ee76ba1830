"""Guides and hints: a card in the corner of the stage, and an arrow to what it speaks of."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from components.commands import Command, Slew
from components.grid import CELL_INDEX, names_of
from components.machine import Place
from components.tables import SECTORS
from ecs.history import Moment
from render.app import App
from render.boards import Boards
from render.jobs import Job
from render.play.guide import guide_of, step_after
from render.play.play import Play
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import Button, button_grid, card

if TYPE_CHECKING:
    from plates.hints import Hint

CARD_WIDTH = 202
CONTROL_OF = {"budgets": ("budget", "Dose"), "roster": ("automaton", 1)}


class Advice(NamedTuple):
    title: str
    text: str
    buttons: list[Button]
    points: Sequence[str | tuple[int, int]] = ()


class Coach:
    def __init__(self, app: App, play: Play, boards: Boards) -> None:
        self._app, self._play, self._boards = app, play, boards
        self._guide = guide_of(play.level)
        self._job: Job[Hint] | None = None
        self._hint: Hint | None = None
        self._asked_at: Moment | None = None
        self._revealed = False
        self._known_plan: tuple[Command, ...] = ()

    def ask(self) -> None:
        """The first press gives a nudge, the second the move, and the third plays it."""
        self._forget_if_stale()
        if self._play.position.won:
            self._play.complain("This level is won already")
        elif self._hint is None and self._job is None:
            from plates.hints import find_hint

            self._asked_at = self._play.game.moment
            self._job = Job(find_hint, self._play.level, self._play.game.commands, None, self._known_plan)
        elif hint := self._hint:
            if hint.undo:
                self._play.undo_commands(hint.undo)
            elif hint.move and self._revealed:
                self._play.give(*hint.move)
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
            self._hint = job.result
            if self._hint is None:
                self._play.complain(f"No hint: {job.error}")
            else:
                self._play.sounds.play("hint")
                self._known_plan = self._hint.line or self._known_plan
            self._app.refresh()

    def build_card(self, ui: Ui, stage: Rect) -> None:
        """In the corner of the stage. Large text would hide the board there, and goes to `build_words` instead."""
        if self._advice() and not ui.cramped:
            room = stage.inset(ui.px(8))
            rect = Rect(room.x, room.y, min(ui.em(CARD_WIDTH), room.width), min(ui.length_of("coach"), room.height))
            card(ui, rect, theme.COOL, theme.faded(theme.PANEL, 0.94))
            with ui.column("coach", rect, ui.px(11)) as column:
                self.build_words(column)
                column.y -= ui.px(8)

    def build_words(self, column: Column) -> None:
        if advice := self._advice():
            column.text(advice.title.upper(), theme.TINY, theme.COOL)
            column.text(advice.text, theme.SMALL if column.ui.cramped else theme.BODY)
            column.gap(7)
            button_grid(column, advice.buttons, height=26)

    def build_arrows(self, ui: Ui) -> None:
        """They find controls by their ids, so they are built last."""
        advice = self._advice()
        for point in advice.points if advice else ():
            self._point_at(ui, point)

    def _advice(self) -> Advice | None:
        self._forget_if_stale()
        if self._job:
            return Advice("Hint", "Looking for a way…", [Button("Stop", self.dismiss)])
        if self._hint:
            return self._hint_advice(self._hint)
        guiding = self._guide and self._app.settings.guide and not self._play.position.ended
        step = step_after(self._guide, self._play.game.commands) if guiding else None
        skip = Button("Skip the guide", self._skip, tip="Hides this level's guide. Settings can hide them all")
        return Advice("Guide", step.say, [skip], [step.point] if step.point else []) if step else None

    def _hint_advice(self, hint: "Hint") -> Advice:
        close = Button("Close", self.dismiss, key="close hint")

        def more(label: str) -> list[Button]:
            return [Button(label, self.ask, tip=f"{label} ({self._app.key_for('hint')})", on=True, key="more"), close]

        if hint.trouble:
            return Advice("Hint", f"{hint.trouble} {hint.nudge}", more("Undo to there") if hint.undo else [close])
        if not self._revealed:
            return Advice("Hint", hint.nudge, more("Show move"))
        return Advice("Hint", hint.move_text, more("Play it"), [*names_of(hint.cells), *hint.places])

    def _skip(self) -> None:
        self._guide = []

    def _forget_if_stale(self) -> None:
        if self._asked_at is not self._play.game.moment:
            self.dismiss()

    def _over_cell(self, cell: int) -> tuple[float, float]:
        assert self._boards.plate
        rect = self._boards.plate.locate(cell)
        return rect.centre[0], rect.y + rect.height * 0.15

    def _point_at(self, ui: Ui, point: str | tuple[int, int]) -> None:
        machine, position = self._play.level.machine, self._play.position
        if isinstance(point, tuple):
            if machine and self._boards.machine and 0 <= point[0] <= len(machine.rings) and 1 <= point[1] <= SECTORS:
                _arrow(ui, *self._boards.machine.locate(Place(*point), 1.0 if position.unit_at(point) else 0.1))
        elif point in CELL_INDEX and self._boards.plate:
            _arrow(ui, *self._over_cell(CELL_INDEX[point]))
        else:
            key = ("tick", position.tick + 1) if point == "timeline" else CONTROL_OF.get(point, point)
            for control in ui.controls:
                if control.id == key or (isinstance(control.id, Slew) and point == Slew.verb):
                    ui.outline(control.visible.inset(-ui.px(4)), theme.COOL, ui.px(8), 3)


def _arrow(ui: Ui, x: float, y: float) -> None:
    size = ui.px(30)
    ui.icon("down", x, y - size * 0.36, size * 1.3, theme.NIGHT)
    ui.icon("down", x, y - size * 0.4, size, theme.COOL)
