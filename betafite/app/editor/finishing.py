"""The dialog that finishes a level: its stored wins, its budgets, the lazy bots, and what is not needed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import structs

from betafite.app import routes
from betafite.app.editor.controller import EditorController
from betafite.app.editor.dialogs import EditorDialog
from betafite.app.editor.status_card import measures_line
from betafite.drafts import checks
from betafite.drafts.budgets import MEASURES, Win, budgets_at_par, budgets_for, stored_wins, tightened
from betafite.drafts.checks import Need
from betafite.drafts.draft import Limits
from betafite.drafts.review import ProofStatus
from betafite.text import N_, _
from betafite.workers.pool import Call, Pool
from components.commands import Command
from components.level import Level
from plates.aids import without_aids
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from render.rect import Rect
from render.ui import Column, theme
from render.ui.theme import Colour
from render.ui.widgets import Button, button_row

SEARCH_S = 4.0
WIDTH, ROW_HEIGHT, LEAST_COLUMN = 820, 28, 330
TIGHTEN_TIP = N_("Locks the night, the dose and the lays at the pars")
NEED_LOOKS = {
    Need.SPARE: ("warning", theme.RUST),
    Need.SHOWN: ("check", theme.GLOW),
    Need.LIKELY: ("check", theme.MUTED),
}


def start_finishing(editor: EditorController) -> None:
    with editor.reporting_errors():
        level = editor.document.level_with_notes()
        # Solutions that came sealed in a code stay so.
        editor.app.push(FinishDialog(editor, structs.replace(level, notes=level.without_solutions().notes)))


def tighten(editor: EditorController, budgets: Limits | None = None) -> None:
    """With no `budgets`, to the pars."""
    checked = editor.review
    if checked.level is None or checked.status is not ProofStatus.PROVEN:
        editor.complain(_("Prove the level first, so that it has pars"))
        return
    if budgets:
        said = _("The budgets are now just what that win uses")
    elif (budgets := budgets_at_par(stored_wins(checked.level))) == budgets_for([checked.pars]):
        said = _("The budgets are now the pars")
    else:
        said = _("No one win meets every par, so the budgets are the tightest that keep them all")
    editor.change(tightened(editor.draft, budgets))
    editor.say(said)


class FinishDialog(EditorDialog):
    """One worker answers its questions in turn, and each row is filled in as its answer comes."""

    def __init__(self, editor: EditorController, level: Level) -> None:
        app = editor.app
        picture = Button(_("Save picture"), partial(app.open, routes.SaveLevelPicture(level)), "down", key="picture")
        buttons = [picture, Button(_("Close"), app.pop, primary=True, key="close")]
        self._editor, self._level, self._wins = editor, level, stored_wins(level)
        if level.plate and self._wins:
            buttons.insert(0, Button(_("Tighten to the pars"), self._tighten, "lock", key="tighten"))
        super().__init__(_("Finish the level"), self._build_body, buttons, WIDTH)
        play, search = partial(checks.bot_wins, level), partial(checks.need_of, level, seconds=SEARCH_S)
        self._bots = {bot: Call(play, bot) for bot in checks.bots_for(level)}
        self._means = {word: Call(search, word) for word in checks.means_of(level)}
        self._pool, self._answers = Pool(), 0

    @property
    def unanswered(self) -> list[Call]:
        calls = (*self._bots.values(), *self._means.values())
        return [call for call in calls if call not in self._pool.results and call not in self._pool.errors]

    def advance(self, dt: float, idle: bool) -> bool:
        self._pool.ask([], self.unanswered)
        if self._answers != self._pool.answers:
            self._answers = self._pool.answers
            self._editor.app.refresh()
        return False

    def close(self) -> None:
        self._pool.close()

    def _tighten(self, budgets: Limits | None = None) -> None:
        self._editor.app.pop()
        tighten(self._editor, budgets)

    def _watch(self, level: Level, commands: Sequence[Command]) -> None:
        log = Log(level.title, level, [LogEntry(line, each) for line, each in enumerate(commands, 2)])
        self._editor.app.open(routes.Watch(Recording(log), can_take_over=False))

    def _build_body(self, column: Column) -> None:
        ui = column.ui
        column.caption(_("Stored solutions"))
        for index, win in enumerate(self._wins):
            self._build_win(column, index, win)
        if not self._wins:
            column.text(_("Win it in a test play, or press Solve."), theme.SMALL, theme.MUTED)
        column.gap(10)
        left = right = column
        if column.width > 2 * ui.em(LEAST_COLUMN):
            left, right = (Column(ui, each.x, each.y, each.width) for each in column.row(0).columns(2, ui.px(28)))
        left.caption(_("Lazy bots"))
        for bot, call in self._bots.items():
            self._build_bot(left, bot, call)
        left.gap(10)
        right.caption(_("Is it needed?"))
        for word, call in self._means.items():
            self._build_need(right, word, call)
        column.y = max(left.y, right.y)
        column.gap(6)

    def _build_win(self, column: Column, index: int, win: Win) -> None:
        ui, watch = column.ui, partial(self._watch, self._level, win.commands)
        buttons = [Button(_("Watch"), watch, "play", wordless=ui.cramped, key=("watch", index))]
        if win.reached.keys() >= {name for name, _least in MEASURES.values()} and self._wins[1:]:
            fit = partial(self._tighten, budgets_for([win.reached]))
            buttons.insert(0, Button(_("Tighten to this"), fit, "lock", wordless=ui.cramped, key=("tighten", index)))
        rest = button_row(ui, column.row(ui.em(ROW_HEIGHT + 2), ui.px(4)), buttons, from_right=True)
        beside = Column(ui, rest.x, rest.centre[1] - ui.line_height(theme.SMALL) / 2, rest.width)
        beside.text(measures_line(self._level.mode, win.reached), theme.SMALL)
        column.y = max(column.y, beside.y + ui.px(4))

    def _build_bot(self, column: Column, bot: str, call: Call) -> None:
        row, name = column.row(column.ui.em(ROW_HEIGHT)), _(checks.BOT_NAMES[bot])
        if (won := self._answer(column, row, name, call)) is not None:
            verdict = (_("wins"), "warning", theme.RUST) if won else (_("loses"), "check", theme.GLOW)
            _build_row(column, row, name, *verdict)

    def _build_need(self, column: Column, word: str, call: Call) -> None:
        ui, name = column.ui, checks.means_name(word)
        slot, row = column.row(ui.em(ROW_HEIGHT)).cut_right(ui.em(36))
        if finding := self._answer(column, row, name, call):
            _build_row(column, row, name, _(finding.need.value), *NEED_LOOKS[finding.need])
            if finding.win:
                watch = partial(self._watch, without_aids(self._level, {word}), finding.win)
                Button("", watch, "play", wordless=True, key=("without", word)).place(ui, slot.inset(ui.px(2)))

    def _answer(self, column: Column, row: Rect, name: str, call: Call) -> Any:
        """While there is none, the row says why."""
        if call in self._pool.errors:
            _build_row(column, row, name, self._pool.errors[call], "cross", theme.DANGER)
        elif call not in self._pool.results:
            _build_row(column, row, name, _("trying…") if call == self.unanswered[0] else "", "clock", theme.FAINT)
        return self._pool.results.get(call)


def _build_row(column: Column, row: Rect, name: str, verdict: str, icon: str, colour: Colour) -> None:
    ui = column.ui
    mark, rest = row.cut_left(ui.em(22))
    ui.icon(icon, mark.x + ui.em(7), mark.centre[1], ui.em(14), colour)
    ui.text(name, rest, theme.SMALL)
    _name, rest = rest.cut_left(ui.width_of(name, theme.SMALL) + ui.px(8))
    ui.text(verdict, rest.cut_right(ui.px(6))[1], theme.SMALL, colour, "right")
