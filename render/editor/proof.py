"""Proving the level in hand, by a test play or by the solver, and the card that says how it stands."""

from pathlib import Path

from components.commands import Command
from components.events import Event
from components.level import Level
from ecs.game import Game
from ecs.reading import BadInput
from plates.drafts.draft import Draft
from plates.drafts.review import Review, Standing
from plates.search.effort import Effort, NoWin
from render.editor.desk import Desk
from render.hud.words import MEASURES, counted, number
from render.jobs import Job
from render.play.screen import PlayScreen
from render.screens.waiting import WaitingScreen
from render.ui import theme
from render.ui.builder import Column
from render.ui.widgets import card

SOLVE_S = 40.0
IMPROVE_S = 12.0
HEADINGS = {
    Standing.BLANK: ("pencil", "No picture yet", theme.BRASS_LIGHT),
    Standing.UNPROVEN: ("help", "Not proven", theme.BRASS_LIGHT),
    Standing.BROKEN: ("warning", "Proof broken", theme.DANGER),
    Standing.PROVEN: ("check", "Proven", theme.GLOW),
}


class Trial:
    """A `Sitting` that stores nothing. If it closes on a win, the draft takes that as a proof."""

    key = "trial"
    log_path: Path | None = None

    def __init__(self, desk: Desk, level: Level) -> None:
        self._desk, self.level, self.game, self.seconds = desk, level, Game(level), 0.0

    def apply(self, command: Command, t: float) -> list[Event]:
        events = self.game.apply(command, t)
        self.seconds = t
        return events

    def close(self) -> None:
        from plates.drafts.proving import with_win

        if self.game.position.won:
            _adopt(self._desk, with_win(self._desk.draft, self.game.commands), "Your win", "Won, with no better par")


def play_trial(desk: Desk) -> None:
    try:
        desk.app.push(PlayScreen(desk.app, Trial(desk, desk.work.noted_level()), on_win=desk.app.pop))
    except BadInput as error:
        desk.complain(str(error))


def start_search(desk: Desk) -> None:
    standing = desk.work.review.standing
    if standing is Standing.BLANK:
        desk.complain("Paint a picture for the solver first")
        return
    proven = standing is Standing.PROVEN
    seconds = IMPROVE_S if proven else SOLVE_S
    nothing = "No better par was found" if proven else "No win was found, though there may be one. Ease it, or play it"

    def finish(found: Draft | str) -> None:
        if isinstance(found, str):
            desk.complain(f"This can’t be won. {found}")
        else:
            _adopt(desk, found, "The solver’s win", nothing)

    label = f"{'Bettering the pars' if proven else 'Solving'}, for up to {number(seconds)} s"
    desk.app.push(WaitingScreen(desk.app, label, Job(search_draft, desk.draft, seconds), finish))


def search_draft(draft: Draft, seconds: float) -> Draft | str:
    """Runs in another process. Gives the draft as the solver leaves it, or why it can't be won."""
    from plates.drafts.proving import solved

    try:
        return solved(draft, Effort(seconds=seconds))
    except NoWin as reason:
        return str(reason)


def standing_card(column: Column, draft: Draft, found: Review) -> None:
    ui, pad = column.ui, column.ui.px(9)
    icon, heading, colour = HEADINGS[found.standing]
    width = max(1, column.width - 2 * pad)
    lines = [line for text in _remarks(draft, found) for line in ui.lines_of(text, width, theme.SMALL)]
    rect = column.row(ui.line_height(theme.STRONG) + len(lines) * ui.line_height(theme.SMALL) + 2 * pad, ui.px(10))
    card(ui, rect, theme.faded(colour, 0.6), theme.WELL)
    inside = Column(ui, rect.x + pad, rect.y + pad, width)
    badge, words = inside.row(ui.line_height(theme.STRONG)).cut_left(ui.em(23))
    ui.icon(icon, badge.x + ui.em(8), badge.centre[1], ui.em(17), colour)
    ui.text(heading, words, theme.STRONG, colour)
    for line in lines:
        ui.text(line, inside.row(ui.line_height(theme.SMALL)), theme.SMALL)


def _adopt(desk: Desk, draft: Draft, win: str, otherwise: str) -> None:
    if draft == desk.draft:
        desk.say(otherwise)
        return
    proven = desk.work.review.standing is Standing.PROVEN
    desk.change(draft)
    desk.app.sounds.play("medal")
    desk.say(f"{win} sets a better par" if proven else f"{win} proves the level")


def _remarks(draft: Draft, found: Review) -> list[str]:
    if found.level is None:
        return ["Lay a crystal on the glass, or paint with the brush."]
    if found.standing is Standing.PROVEN:
        remarks = [
            "Par: " + ", ".join(f"{MEASURES[name].lower()} {number(par)}" for name, par in found.pars.items()) + "."
        ]
    elif found.standing is Standing.BROKEN:
        fault = found.fault.replace("does not win:", "it no longer wins:")
        remarks = [f"{fault[0].upper()}{fault[1:140]}."]
    else:
        remarks = ["Win it in a test play, or press Solve."]
    if lapsed := len(draft.alternatives) - len(found.level.alternatives):
        remarks.append(f"Saving leaves out {counted(lapsed, 'alternative')} that can’t win now.")
    return remarks + ["Too easy: doing nothing wins."] * found.idle_wins
