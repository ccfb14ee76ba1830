"""The dialog after a win: the print develops, beside the win's figures and medals."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.bar_text import byline
from betafite.app.hud.medal_scale import Mark, friends_marks, measure_block
from betafite.app.hud.medals import metal_of
from betafite.app.hud.prints import DEVELOP_S, develop_print
from betafite.app.screen import Screen
from betafite.progress.road import Road, next_after
from betafite.saves.records import LevelSession
from betafite.text import N_, _, level_words
from components.tables import Reason
from plates.campaign import main_road
from plates.lessons import lesson_holds
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from plates.medal_scales import scales
from plates.position_report import measures
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Column, Ui, theme
from render.ui.widgets import Button, button_grid, button_row, dialog

PRINT_HEIGHT = 320
WAYS_ON = ("again", "levels", "next")
WINS: dict[Reason | None, str] = {
    Reason.PICTURE: N_("THE PRINT IS MADE"),
    Reason.HOUR: N_("THE HOUR IS STRUCK"),
    Reason.CLEARED: N_("THE RUST IS GONE"),
}


def _place_buttons(column: Column, buttons: list[Button]) -> None:
    """The ways on have a row of their own. With large text there is room for one row, and the rest are icons."""
    ui = column.ui
    ways_on, rest = ([each for each in buttons if (each.key in WAYS_ON) is wanted] for wanted in (True, False))
    if ui.cramped:
        row = column.row(ui.em(38), ui.px(8))
        row = button_row(ui, row, [replace(each, wordless=True) for each in rest])
        button_grid(Column(ui, row.x, row.y, row.width), ways_on)
    else:
        button_grid(column, rest)
        button_grid(column, ways_on)


def _side_road_news(road: Road, key: str) -> str:
    """Next keeps to the main road, so a chapter's last card is where a player hears of the other."""
    chapter = road.chapter_of(key)
    if key != chapter.main[-1].key or not chapter.side or any(each.record.won for each in chapter.side):
        return ""
    if any(each.is_open for each in chapter.side):
        return _("This chapter’s side road is open, under Levels.")
    return _(
        "Medals open this chapter’s side road: you have {medals} of {asked}.",
        medals=road.medals,
        asked=chapter.medals_asked,
    )


class ResultScreen(Screen):
    covers = False

    def __init__(
        self, app: App, session: LevelSession, pars: Mapping[str, float], act: Callable[[str], object]
    ) -> None:
        """`act` gives an action to the level underneath."""
        super().__init__()
        self._app, self._session, self._act = app, session, act
        self._scales = scales(session.level, pars)
        self._lesson_holds = lesson_holds(session.level, session.game.commands)
        self._reason = session.game.position.reason
        self._reached = measures(session.level, session.game.position)
        self._record = app.saves.record(session.key, session.level)
        self._friends = app.saves.friends.wins(session.level)
        self._next = next_after(app.saves, session.key)
        self._news = _side_road_news(Road(app.saves), session.key) if session.key in main_road() else ""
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
            under = Column(ui, paper.x, paper.bottom, paper.width)
            if self._news:
                under.gap(10)
                under.text(self._news, theme.SMALL, theme.COOL, "centre")
            column.y = max(under.y, beside.y) + ui.px(20)
            _place_buttons(column, self._buttons())
            column.y -= ui.px(8)

    def advance(self, dt: float, idle: bool) -> bool:
        if self._developed < 1:
            self._developed = min(1, self._developed + dt / DEVELOP_S)
            near = any(scale.is_near(self._reached[name]) for name, scale in self._scales.items())
            if self._developed == 1 and not self._session.helped and near:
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
        byline(column, level)
        if isinstance(lesson := level.notes.get("lesson"), str):
            if not self._lesson_holds:
                column.gap(4)
                column.caption(_("Another way"))
            column.text(level_words(lesson))
        if self._session.helped:
            column.gap(4)
            helped = _("Won with help, so it earns no medal or best. Play it again for those.")
            column.text(helped, colour=theme.COOL)
        column.gap(10)

    def _build_table(self, column: Column) -> None:
        """This win on each measure's scale, and the best if that is another."""
        for name, value in self._reached.items():
            best, marks = self._record.bests.get(name), [Mark(_("This win"), value)]
            marks += [Mark(_("Best"), best.value, theme.MUTED)] if best and best.value != value else []
            marks += friends_marks(self._friends, name)
            mode, metal = self._session.level.mode, metal_of(self._record, name)
            measure_block(column, mode, name, self._scales.get(name), metal, marks)

    def _buttons(self) -> list[Button]:
        app, key = self._app, self._session.key
        to_send = routes.CopyWin(self._session.game, self._session.helped)
        buttons = [
            Button(_("Again"), partial(self.on_action, "restart"), "restart", key="again"),
            Button(_("Watch"), lambda: app.open(routes.Watch(self._recording())), "play", key="watch"),
            Button(_("Save print"), lambda: app.open(routes.SavePrint(self._recording())), "down", key="print"),
            Button(_("Save clip"), lambda: app.open(routes.SaveClip(self._recording())), "film", key="clip"),
            Button(_("Copy code"), partial(app.open, to_send), "copy", key="code"),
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
        session, player = self._session, self._app.settings.player_name or ""
        log = Log(session.key, session.level, entries, player=player, helped=session.helped)
        return Recording(log, unaided=not session.helped)
