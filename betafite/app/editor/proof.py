"""Proving the level in hand, by a test play or by the solver."""

from pathlib import Path

from betafite.app.dialogs.waiting import WaitingScreen
from betafite.app.editor.desk import Desk
from betafite.app.hud.descriptions import number
from betafite.app.play.screen import PlayScreen
from betafite.drafts.draft import Draft
from betafite.drafts.proving import search_draft, with_win
from betafite.drafts.review import Standing
from betafite.workers.jobs import Job
from components.commands import Command
from components.events import Event
from components.level import Level
from ecs.game import Game
from plates.files.reading import BadInput

SOLVE_S = 40.0
IMPROVE_S = 12.0


class Trial:
    """A `LevelSession` that stores nothing. If it closes on a win, the draft takes that as a proof."""

    key = "trial"
    log_path: Path | None = None
    helped = False

    def __init__(self, desk: Desk, level: Level) -> None:
        self._desk, self.level, self.game, self.seconds = desk, level, Game(level), 0.0

    def apply(self, command: Command, t: float) -> list[Event]:
        events = self.game.apply(command, t)
        self.seconds = t
        return events

    def mark_helped(self) -> None:
        """Any win proves a level, and a trial earns no medal."""

    def close(self) -> None:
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


def _adopt(desk: Desk, draft: Draft, win: str, otherwise: str) -> None:
    if draft == desk.draft:
        desk.say(otherwise)
        return
    proven = desk.work.review.standing is Standing.PROVEN
    desk.change(draft)
    desk.app.sounds.play("medal")
    desk.say(f"{win} sets a better par" if proven else f"{win} proves the level")
