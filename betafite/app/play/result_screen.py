"""The dialog after a win: the print develops, beside the win's figures and medals."""

from collections.abc import Callable, Mapping
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.measures import measure_label, measure_shown
from betafite.app.hud.medals import medal
from betafite.app.hud.prints import DEVELOP_S, develop_print
from betafite.app.screen import Screen
from betafite.progress.level_lists import next_after
from betafite.saves.records import LevelSession
from betafite.text import N_, _, level_words, number
from components.tables import Reason
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from plates.position_report import measures
from plates.proofs import medals
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.widgets import Button, button_grid, dialog

PRINT_HEIGHT = 320
WINS: dict[Reason | None, str] = {
    Reason.PICTURE: N_("THE PRINT IS MADE"),
    Reason.HOUR: N_("THE HOUR IS STRUCK"),
    Reason.CLEARED: N_("THE RUST IS GONE"),
}


class ResultScreen(Screen):
    covers = False

    def __init__(
        self, app: App, session: LevelSession, pars: Mapping[str, float], act: Callable[[str], object]
    ) -> None:
        """`act` gives an action to the level underneath."""
        super().__init__()
        self._app, self._session, self._pars, self._act = app, session, pars, act
        self._reason = session.game.position.reason
        self._reached = measures(session.level, session.game.position)
        self._record = app.saves.record(session.key, session.level)
        self._next = next_after(app.saves, session.key)
        self._developed = 1.0 if app.settings.reduced_motion else 0.0
        app.sounds.play("develop")

    def build(self, ui: Ui) -> None:
        with dialog(ui, "result", 720) as column:
            top, height = column.y, min(ui.px(PRINT_HEIGHT), column.width * 0.38 / ASPECT)
            paper = Rect(column.x, top, round(height * ASPECT), round(height))
            paper = develop_print(ui, self._session.level, paper, self._developed)
            beside = Column(ui, paper.right + ui.px(26), top, max(1, column.width - paper.width - ui.px(26)))
            self._build_words(beside)
            self._build_table(beside)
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
            self._act(action)
        return action in ("undo", "restart")

    def _build_words(self, column: Column) -> None:
        level = self._session.level
        column.text(_(WINS[self._reason]), theme.TINY, theme.BRASS)
        column.text(level_words(level.title), theme.DISPLAY, theme.BRASS_LIGHT)
        if isinstance(lesson := level.notes.get("lesson"), str):
            column.text(level_words(lesson))
        if self._session.helped:
            column.gap(4)
            helped = _("Won with help, so it earns no medal or best. Play it again for those.")
            column.text(helped, colour=theme.COOL)
        column.gap(10)

    def _build_table(self, column: Column) -> None:
        """A row for each measure: its medal and name, and then this win's figure, the best and the par."""
        ui, width, mode = column.ui, column.width * 0.54, self._session.level.mode
        heads = column.row(ui.em(22)).cut_right(width)[0].columns(3)
        for text, cell in zip((_("This win"), _("Best"), _("Par")), heads, strict=True):
            ui.text(text, cell, theme.SMALL, theme.MUTED, "right")
        for name, value in self._reached.items():
            rect, best, par = column.row(ui.em(44)), self._record.bests.get(name), self._pars.get(name)
            figures, rest = rect.cut_right(width)
            ui.fill(rect.cut_top(ui.px(1))[0], theme.EDGE)
            medal(ui, name, rect.x + ui.px(19), rect.centre[1], ui.px(38), name in self._record.medals)
            ui.text(measure_label(mode, name), rest.cut_left(ui.px(48))[1])
            now_cell, best_cell, par_cell = figures.columns(3)
            shown = partial(measure_shown, mode, name)
            ui.text(number(shown(value)), now_cell, theme.STRONG, theme.TEXT, "right")
            ui.text(number(shown(best.value)) if best else "–", best_cell, theme.BODY, theme.MUTED, "right")
            ui.text("–" if par is None else number(shown(par)), par_cell, theme.BODY, theme.MUTED, "right")

    def _buttons(self) -> list[Button]:
        app, key = self._app, self._session.key
        buttons = [
            Button(_("Again"), partial(self.on_action, "restart"), "restart", key="again"),
            Button(_("Watch"), lambda: app.open(routes.Watch(self._recording())), "play", key="watch"),
            Button(_("Save clip"), lambda: app.open(routes.SaveClip(self._recording())), "film", key="clip"),
            Button(_("Levels"), partial(app.open, routes.Gallery(key)), "grid", key="levels"),
        ]
        if self._next:
            route = routes.Play(self._next.key, self._next.level)
            buttons.append(Button(_("Next"), partial(app.open, route), "right", key="next"))
        buttons[-1].primary = True
        return buttons

    def _recording(self) -> Recording:
        """The winning attempt, with nothing that was undone."""
        nodes = list(self._session.game.node.attempt())[::-1]
        entries = [LogEntry(line, each.command, each.t) for line, each in enumerate(nodes, 2) if each.command]
        return Recording(Log(self._session.key, self._session.level, entries), unaided=not self._session.helped)
