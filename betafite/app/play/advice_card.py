"""The card that shows a hint or a step of the guide, and the outline round whatever that speaks of."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from betafite.app.app import App
from betafite.app.hud.descriptions import sentences
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.roster import ROOMY_ROSTER
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.pad.wording import guide_words
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.dead_end_watch import DeadEndWatch
from betafite.app.play.hint_search import HintSearch
from betafite.text import _
from components.commands import Command, Slew, Undo
from components.grid import CELL_INDEX, names_of
from components.tables import SECTORS, Mode
from ecs.history import HistoryNode
from plates.guides.guide import Guide
from plates.guides.steps import Point
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.widgets import Button, button_grid, card

if TYPE_CHECKING:
    from betafite.solver.hints import Hint

CARD_WIDTH = 202
TALLEST_SHARE = 0.68
"""A taller card scrolls, which leaves the rest to the roster, or to the banner of a loss."""
LONG_TEXT = 130
CONTROL_GROUPS = {"budgets": "budget", "roster": "automaton", "timeline": "tick", "phases": "phase"}
"""For each name by which a guide points at several controls, the first part of their ids."""


class Advice(NamedTuple):
    title: str
    text: str
    buttons: list[Button]
    points: Sequence[Point] = ()
    colour: theme.Colour = theme.COOL
    footnote: str = ""


class AdviceCard:
    def __init__(
        self,
        app: App,
        sender: CommandSender,
        stages: StageGroup,
        act: Callable[[str], object],
        may_give: Callable[[Sequence[Command]], bool],
    ) -> None:
        """`act` gives an action to the play screen, and `may_give` may ask the player before a move is played."""
        self._may_give = may_give
        self._app, self._sender, self._stages, self._press_hint = app, sender, stages, partial(act, "hint")
        self._guide: Guide | None = Guide(sender.game)
        self._search = HintSearch(app.workers.standby, sender.game)
        self._hint: Hint | None = None
        self._asked_at: HistoryNode | None = None
        self._move_shown = False
        self._known_plan: tuple[Command, ...] = ()
        self.watch = DeadEndWatch(sender.level)
        self._advice: Advice | None = None

    def ask(self) -> None:
        """The first press gives a nudge, the second the move, and the third plays it."""
        sender = self._sender
        self._drop_stale_hint()
        if sender.position.won:
            sender.complain(_("This level is won already"))
        elif hint := self._hint:
            for _step in range(hint.undo):
                sender.step_history(Undo())
            if hint.move and self._move_shown:
                if self._may_give(hint.move):
                    sender.give(*hint.move)
            elif hint.move:
                sender.session.mark_helped()
            self._move_shown = True
        elif not self._search.running:
            from betafite.solver.hints import known_hint

            self._asked_at = sender.game.node
            if known := known_hint(sender.game, self._known_plan):
                self._show_hint(known)
            else:
                self._search.begin(self._known_plan)

    def dismiss_hint(self) -> bool:
        """Returns whether a hint was showing, or being searched for."""
        had = bool(self._search.running or self._hint)
        self._search.cancel()
        self._hint, self._move_shown = None, False
        return had

    def on_new_language(self) -> None:
        self.dismiss_hint()
        self.watch.forget()

    def advance(self) -> None:
        self._drop_stale_hint()
        self._search.warm_up()
        if answer := self._search.answer():
            self._take_answer(*answer)
            self._app.refresh()

    def update(self, acts_showing: bool = False) -> None:
        """In Vigil the card stands under the roster, so with a large crew a guide makes way for the acts."""
        self._drop_stale_hint()
        self.watch.follow(self._sender.position, self._sender.game.node)
        crowded = self._sender.level.mode is Mode.VIGIL and len(self._sender.position.automata) > ROOMY_ROSTER
        urgent = self._hint_advice() or self._dead_end_advice()
        self._advice = urgent or (None if crowded and acts_showing else self._guide_advice())

    def leaving_room(self, ui: Ui, layout: ScreenLayout) -> ScreenLayout:
        """The layout, with the left panel cut short where the card stands under it."""
        if self._advice is None or ui.cramped or self._sender.level.mode is not Mode.VIGIL:
            return layout
        height = min(ui.length_of("advice") + ui.px(8), round(layout.left.height * TALLEST_SHARE))
        return layout._replace(left=layout.left.cut_bottom(height)[1])

    def build(self, ui: Ui, layout: ScreenLayout) -> None:
        """In the stage's corner, or in Vigil under the roster. With large text the left panel holds it instead."""
        if self._advice is None or ui.cramped:
            return
        if self._sender.level.mode is Mode.VIGIL:
            rect = layout.left.cut_top(self.leaving_room(ui, layout).left.height)[1]
            ui.fill(rect, theme.PANEL)
            rect = rect.inset(ui.px(4))
        else:
            height = min(ui.length_of("advice"), round(layout.stage.height * TALLEST_SHARE))
            rect = layout.stage.inset(ui.px(8)).cut_top(height)[0].cut_left(ui.em(CARD_WIDTH))[0]
        card(ui, rect, self._advice.colour)
        with ui.column("advice", rect, ui.px(11)) as column:
            self.build_contents(column)
            column.y -= ui.px(8)

    def build_contents(self, column: Column) -> None:
        if advice := self._advice:
            column.text(advice.title, theme.TINY, advice.colour)
            column.text(advice.text, theme.SMALL if column.ui.cramped or advice.text[LONG_TEXT:] else theme.BODY)
            column.text(advice.footnote, theme.TextStyle(14), theme.MUTED)
            column.gap(7)
            button_grid(column, advice.buttons, height=26)

    def build_highlights(self, ui: Ui) -> None:
        """Built last, to find controls by their ids. A point that the level lacks, such as a typo, is passed over."""
        machine, stages = self._sender.level.machine, self._stages
        for point in self._advice.points if self._advice else ():
            if isinstance(point, tuple):
                if machine and stages.machine and 0 <= point[0] <= len(machine.rings) and 1 <= point[1] <= SECTORS:
                    side = stages.machine.cell_pixels * 1.15
                    _highlight(ui, Rect.around(*stages.machine.locate(point, 0.15), side, side), side)
            elif point in CELL_INDEX and stages.plate:
                _highlight(ui, stages.plate.locate(CELL_INDEX[point]).inset(-ui.px(3)), ui.px(8))
            elif rects := [each.visible for each in ui.controls if _names(point, each.id) and each.visible.height]:
                left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
                right, bottom = max(rect.right for rect in rects), max(rect.bottom for rect in rects)
                _highlight(ui, Rect(left, top, right - left, bottom - top).inset(-ui.px(4)), ui.px(8))

    def _hint_advice(self) -> Advice | None:
        hint, advice = self._hint, partial(Advice, _("HINT"))
        if self._search.running and not hint:
            return advice(_("Looking for a way…"), [Button(_("Stop"), self.dismiss_hint, key="stop")])
        if hint is None:
            return None
        close = Button(_("Close"), self.dismiss_hint, key="close hint")

        def buttons(name: str) -> list[Button]:
            tip = _("{name} ({key})", name=name, key=self._app.key_for("hint"))
            return [Button(name, self._press_hint, tip=tip, on=True, key="more"), close]

        if hint.trouble:
            way_back = buttons(_("Undo to there")) if hint.undo else [close]
            if self._search.is_long or not hint.settled:
                may = not self._search.is_long
                way_back.append(Button(_("Look longer"), self._look_longer, enabled=may, key="look longer"))
            # It is said in the title, so that the buttons stay where they are when the search ends.
            title = _("Looking for a way…") if self._search.running else _("HINT")
            return Advice(title, sentences(hint.trouble, hint.nudge), way_back)
        if self._move_shown:
            return advice(hint.move_text, buttons(_("Play it")), [*names_of(hint.cells), *hint.places])
        price = _("Once a move is shown, a win earns no medal until you restart.")
        return advice(hint.nudge, buttons(_("Show move")), footnote="" if self._sender.session.helped else price)

    def _dead_end_advice(self) -> Advice | None:
        """The rules let a plate that is past saving be played on, so the player is told."""
        if dead_end := self.watch.dead_end:
            back = Button(_("Find the way back"), self._press_hint, key="way back")
            title = _("NO WIN FROM HERE") if dead_end.proven else _("NO WIN FOUND")
            return Advice(title, dead_end.why, [back], colour=theme.DANGER)
        return None

    def _guide_advice(self) -> Advice | None:
        if not (self._guide and self._app.settings.guide and (step := self._guide.step)):
            return None
        tip = _("Hides this level's guide. Settings can hide them all")
        skip = Button(_("Skip the guide"), self._skip_guide, tip=tip, key="skip guide")
        return Advice(_("GUIDE"), guide_words(self._app.buttons, step.say), [skip], [step.point] if step.point else [])

    def _take_answer(self, hint: "Hint | None", error: str | None) -> None:
        early = self._hint
        if hint is None:
            if early is None:
                self._app.notices.append(_("No hint: {error}", error=error))
        elif early is None:
            self._show_hint(hint)
        elif hint.move or 0 < hint.undo < early.undo:
            # A press that was meant for the early hint must not show a move, which costs the medal.
            self._app.double_presses.note_surprise()
            self._move_shown = False
            self._show_hint(hint)
        elif hint.undo == early.undo:
            self._hint = hint

    def _show_hint(self, hint: "Hint") -> None:
        self._hint, self._known_plan = hint, hint.line or self._known_plan
        self._sender.sounds.play("hint")

    def _look_longer(self) -> None:
        if not self._search.is_long:
            self._search.begin(self._known_plan, long=True)

    def _skip_guide(self) -> None:
        self._guide = None

    def _drop_stale_hint(self) -> None:
        if self._asked_at is not self._sender.game.node:
            self.dismiss_hint()


def _names(point: str, key: Hashable) -> bool:
    """Whether a guide's `point` names the control with this id."""
    if point in CONTROL_GROUPS:
        return isinstance(key, tuple) and key[0] == CONTROL_GROUPS[point]
    return key == point or (isinstance(key, Slew) and point == Slew.verb)


def _highlight(ui: Ui, rect: Rect, radius: float) -> None:
    ui.outline(rect.inset(-ui.px(2)), theme.NIGHT, radius + ui.px(2), 7)
    ui.outline(rect, theme.COOL, radius, 3)
