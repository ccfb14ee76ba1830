"""Test play and Solve: the two ways to prove the open level."""

from pathlib import Path

from betafite.app.dialogs.waiting import WaitingScreen
from betafite.app.editor.controller import EditorController
from betafite.app.editor.picture_dialogs import offer_nearest
from betafite.app.hud.descriptions import sentences
from betafite.app.play.screen import PlayScreen
from betafite.drafts.draft import Draft
from betafite.drafts.nearest_picture import search_nearest
from betafite.drafts.proving import search_draft, with_win
from betafite.drafts.review import ProofStatus
from betafite.saves.records import Plans
from betafite.text import _, words
from betafite.workers.jobs import Job
from components.commands import Command
from components.events import Event
from ecs.game import Game

SOLVE_S = 40.0
IMPROVE_S = 12.0
NEAREST_S = 15.0


class PlaytestSession:
    """A `LevelSession` that stores nothing. If it closes on a win, the draft takes that as a proof."""

    key = "trial"
    log_path: Path | None = None
    helped = False
    plans = Plans()

    def __init__(self, editor: EditorController) -> None:
        self._editor, self.level = editor, editor.document.level_with_notes()
        self.game, self.seconds = Game(self.level), 0.0

    def apply(self, command: Command, t: float) -> list[Event]:
        events = self.game.apply(command, t)
        self.seconds = t
        return events

    def mark_helped(self) -> None:
        """Any win proves a level, and a test play earns no medal."""

    def save_plans(self, plans: Plans) -> None:
        self.plans = plans

    def close(self) -> None:
        if self.game.position.won:
            _keep_win(self._editor, with_win(self._editor.draft, self.game.commands), _("Won, with no better par"))


def start_playtest(editor: EditorController) -> None:
    with editor.reporting_errors():
        editor.app.push(PlayScreen(editor.app, PlaytestSession(editor), on_win=editor.app.pop))


def start_solver(editor: EditorController) -> None:
    if editor.review.status is ProofStatus.BLANK:
        editor.complain(_("Paint a picture for the solver first"))
        return
    if obstacle := editor.draft.obstacle:
        editor.complain(words(obstacle))
        return
    if editor.review.status is ProofStatus.PROVEN:
        seconds, waiting = IMPROVE_S, _("Bettering the pars, for up to {seconds} s", seconds=IMPROVE_S)
        nothing = _("No better par was found")
    else:
        seconds, waiting = SOLVE_S, _("Solving, for up to {seconds} s", seconds=SOLVE_S)
        nothing = _("No win was found, though there may be one. Ease it, or play it")

    def finish(found: Draft | str) -> None:
        if isinstance(found, str):
            _look_for_nearest(editor, sentences(_("This can’t be won."), found))
        elif found == editor.draft and editor.review.status is not ProofStatus.PROVEN:
            _look_for_nearest(editor, nothing)
        else:
            _keep_win(editor, found, nothing)

    editor.app.push(WaitingScreen(editor.app, waiting, Job(search_draft, editor.draft, seconds), finish))


def _look_for_nearest(editor: EditorController, reason: str) -> None:
    """Says why there is no win, and offers another picture if this one is the cause."""
    editor.complain(reason)
    if not editor.draft.has_plate or editor.draft.is_open:
        return

    def finish(found: Draft) -> None:
        if found.picture != editor.draft.picture:
            offer_nearest(editor, reason, found)

    waiting = _("Looking for the nearest picture that can be printed")
    editor.app.push(WaitingScreen(editor.app, waiting, Job(search_nearest, editor.draft, NEAREST_S), finish))


def _keep_win(editor: EditorController, draft: Draft, if_unchanged: str) -> None:
    if draft == editor.draft:
        editor.say(if_unchanged)
        return
    was_proven = editor.review.status is ProofStatus.PROVEN
    editor.change(draft)
    editor.app.sounds.play("medal")
    editor.say(_("That win sets a better par") if was_proven else _("That win proves the level"))
