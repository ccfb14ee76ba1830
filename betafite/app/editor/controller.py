"""The open level, and the message over the board. Every change goes through here, and is autosaved."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import structs

from betafite.app.app import App
from betafite.drafts.autosaves import AutosaveStore
from betafite.drafts.document import LevelDocument
from betafite.drafts.draft import Draft
from betafite.drafts.review import Review
from betafite.text import _, level_words, words
from components.refusals import Rule
from plates.files.reading import BadInput

MESSAGE_S = 5.0


def error_text(error: BadInput) -> str:
    return "\n".join(map(words, error.messages()))


class EditorController:
    def __init__(self, app: App, document: LevelDocument) -> None:
        self.app, self.document = app, document
        self.autosaves = AutosaveStore(app.saves.draft(), app.saves.home)
        self.message, self.message_is_error, self._message_s = "", False, 0.0

    @property
    def draft(self) -> Draft:
        return self.document.draft

    @property
    def review(self) -> Review:
        return self.document.review

    def change(self, draft: Draft, same_gesture: bool = False) -> None:
        self.message = ""
        if draft != self.draft:
            self.document.change(draft, same_gesture)
            self.autosave()

    def set(self, **changes: object) -> None:
        self.change(structs.replace(self.draft, **changes))

    def edit_machine(self, edit: Callable[..., object], *arguments: object, **options: object) -> None:
        """Passes the machine through one of `machine_edits`."""
        with self.reporting_errors():
            self.set(machine=edit(self.draft.machine, *arguments, **options))

    def undo(self) -> None:
        self._step_history(self.document.past, self.document.undo, Rule.NO_UNDO)

    def redo(self) -> None:
        self._step_history(self.document.future, self.document.redo, Rule.NO_REDO)

    def switch_to(self, document: LevelDocument) -> None:
        """Opens another level. The one before it joins the autosaves, if it has unsaved changes."""
        self.message = ""
        if unsaved := self.document.unsaved:
            self.autosaves.entries.insert(0, unsaved)
            self.say(_("“{title}” is not saved, and waits under Open", title=level_words(self.draft.title)))
        self.document = document
        self.autosave()

    def autosave(self) -> None:
        self.app.saves.save_draft(self.autosaves.stored(self.document.unsaved))
        self.app.refresh()

    def say(self, text: str, is_error: bool = False) -> None:
        self.message, self.message_is_error, self._message_s = text, is_error, MESSAGE_S
        self.app.refresh()

    def complain(self, text: str) -> None:
        self.say(text, is_error=True)
        self.app.sounds.play("refuse")

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.complain(error_text(error))

    def advance(self, dt: float) -> None:
        self._message_s -= dt
        if self.message and self._message_s < 0:
            self.say("")

    def _step_history(self, drafts: list[Draft], step: Callable[[], None], when_empty: Rule) -> None:
        if not drafts:
            self.complain(_(when_empty.value))
            return
        step()
        self.message = ""
        self.app.sounds.play("undo")
        self.autosave()
