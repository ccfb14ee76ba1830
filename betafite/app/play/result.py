"""A win: the print develops, with its medals."""

from collections.abc import Callable, Mapping
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.descriptions import MEASURES, number
from betafite.app.hud.medals import medal, show_print
from betafite.app.screen import Screen
from betafite.progress.endless import after_helped_win
from betafite.progress.level_lists import next_after
from betafite.saves.records import ENDLESS, LevelSession
from plates.logs import Log, LogEntry
from plates.proofs import medals
from plates.recording import Recording
from plates.report import measures
from render.prints import ASPECT
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import Button, button_grid, dialog

DEVELOP_S = 1.1
PRINT_HEIGHT = 320


class ResultScreen(Screen):
    covers = False

    def __init__(
        self, app: App, session: LevelSession, pars: Mapping[str, float], handlers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__()
        self._app, self._session, self._pars, self._handlers = app, session, pars, handlers
        self._reached = measures(session.level, session.game.position)
        self._record = app.saves.record(session.key, session.level)
        self._next = next_after(app.saves, session.key)
        self._developed = 1.0 if app.settings.reduced_motion else 0.0
        app.sounds.play("develop")

    def build(self, ui: Ui) -> None:
        with dialog(ui, "result", 720) as column:
            top, height = column.y, min(ui.px(PRINT_HEIGHT), column.width * 0.38 / ASPECT)
            paper = Rect(column.x, top, round(height * ASPECT), round(height))
            ui.fill(paper, theme.PAPER)
            show_print(ui, self._session.level, *paper.centre, paper.height, developed=True, alpha=self._developed**2)
            beside = Column(ui, paper.right + ui.px(26), top, max(1, column.width - paper.width - ui.px(26)))
            self._build_words(beside)
            column.y = max(paper.bottom, beside.y) + ui.px(20)
            button_grid(column, self._buttons())
            column.y -= ui.px(8)

    def advance(self, dt: float, idle: bool) -> bool:
        if self._developed < 1:
            self._developed = min(1, self._developed + dt / DEVELOP_S)
            if self._developed == 1 and not self._session.helped and medals(self._reached, self._pars):
                self._app.sounds.play("medal")
            self._app.refresh()
        return False

    def on_action(self, action: str) -> bool:
        if action in ("undo", "restart"):
            self._app.pop()
            self._handlers[action]()
        return action in ("undo", "restart")

    def _build_words(self, column: Column) -> None:
        level = self._session.level
        column.text("THE PRINT IS MADE" if level.plate else "THE HOUR IS STRUCK", theme.TINY, theme.BRASS)
        column.text(level.title, theme.DISPLAY, theme.BRASS_LIGHT)
        if isinstance(lesson := level.notes.get("lesson"), str):
            column.text(lesson)
        if self._session.helped:
            column.gap(4)
            column.text(
                "Won with help, so it earns no medal, best or streak. Play it again for those.", colour=theme.COOL
            )
        if self._session.key.startswith(ENDLESS):
            streak = self._app.saves.streak
            column.text(f"Streak {streak.length}, best {streak.best}", theme.STRONG, theme.GLOW)
        column.gap(10)
        self._row(column, None, ("This win", "Best", "Par"))
        for name, value in self._reached.items():
            best, par = self._record.bests.get(name), self._pars.get(name)
            self._row(
                column,
                name,
                (number(value), number(best.value) if best else "–", "–" if par is None else number(par)),
            )

    def _row(self, column: Column, name: str | None, figures: tuple[str, ...]) -> None:
        ui = column.ui
        rect = column.row(ui.em(44 if name else 22))
        cells, label = rect.cut_right(rect.width * 0.54)
        for index, (text, cell) in enumerate(zip(figures, cells.columns(len(figures)), strict=True)):
            if name and index == 0:
                ui.text(text, cell, theme.STRONG, theme.TEXT, "right")
            else:
                ui.text(text, cell, theme.BODY if name else theme.SMALL, theme.MUTED, "right")
        if name:
            ui.fill(rect.cut_top(ui.px(1))[0], theme.EDGE)
            badge, label = label.cut_left(ui.px(48))
            medal(ui, name, badge.x + ui.px(19), badge.centre[1], ui.px(38), name in self._record.medals)
            ui.text(MEASURES[name], label)

    def _buttons(self) -> list[Button]:
        app, key = self._app, self._session.key
        buttons = [
            Button("Again", partial(self.on_action, "restart"), "restart"),
            Button("Watch", lambda: app.open(routes.Watch(self._recording())), "play"),
            Button("Save clip", lambda: app.open(routes.SaveClip(self._recording())), "film"),
            Button("Levels", partial(app.open, routes.Gallery(key)), "grid"),
        ]
        if key.startswith(ENDLESS):
            buttons.append(Button("Next", self._go_on_with_run, "right"))
        elif self._next:
            buttons.append(Button("Next", partial(app.open, routes.Play(self._next.key, self._next.level)), "right"))
        buttons[-1].primary = True
        return buttons

    def _go_on_with_run(self) -> None:
        """Only a helped win leaves the run at this level."""
        saves = self._app.saves
        if self._session.key == saves.streak.level_key:
            saves.save_streak(after_helped_win(saves.streak))
        self._app.open(routes.Endless())

    def _recording(self) -> Recording:
        """The winning attempt, with nothing that was undone."""
        nodes = list(self._session.game.node.attempt())[::-1]
        entries = [LogEntry(line, each.command, each.t) for line, each in enumerate(nodes, 2) if each.command]
        return Recording(Log(self._session.key, self._session.level, entries), unaided=not self._session.helped)
