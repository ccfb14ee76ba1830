"""The work in hand. Every change goes through here, and is stored against a crash before it is drawn."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import structs

from betafite.app.app import App
from betafite.drafts.draft import Draft
from betafite.drafts.drawer import Drawer
from betafite.drafts.machine_edits import EditRefused
from betafite.drafts.work import Unsaved, Work

MESSAGE_S = 5.0


class Message(NamedTuple):
    text: str
    bad: bool


class Desk:
    def __init__(self, app: App, work: Work) -> None:
        self.app, self.work = app, work
        self.drawer = Drawer(app.saves.draft(), app.saves.home)
        self.message: Message | None = None
        self._message_s = 0.0

    @property
    def draft(self) -> Draft:
        return self.work.draft

    def change(self, draft: Draft, same_gesture: bool = False) -> None:
        self.message = None
        if draft != self.draft:
            self.work.change(draft, same_gesture)
            self.keep()

    def set(self, **changes: object) -> None:
        self.change(structs.replace(self.draft, **changes))

    def rebuild(self, edit: Callable[..., object], *arguments: object, **options: object) -> None:
        """Passes the machine through one of `machine_edits`."""
        try:
            self.set(machine=edit(self.draft.machine, *arguments, **options))
        except EditRefused as refusal:
            self.complain(str(refusal))

    def undo(self) -> None:
        self._travel(self.work.past, self.work.undo, "undo")

    def redo(self) -> None:
        self._travel(self.work.future, self.work.redo, "redo")

    def take_up(self, work: Work) -> None:
        """Whatever was in hand goes in the drawer, if it is not saved."""
        self.message = None
        if unsaved := self.work.unsaved:
            self.drawer.works.insert(0, unsaved)
            self.say(f"“{unsaved.draft.title}” is not saved, and waits under Open")
        self.work = work
        self.keep()

    def resume(self, unsaved: Unsaved) -> None:
        self.drawer.works.remove(unsaved)
        self.take_up(Work.resumed(unsaved))

    def discard(self, unsaved: Unsaved) -> None:
        self.drawer.works[:] = [each for each in self.drawer.works if each is not unsaved]
        self.keep()

    def keep(self) -> None:
        self.app.saves.save_draft(self.drawer.stored(self.work.unsaved))
        self.app.refresh()

    def say(self, text: str) -> None:
        self.message, self._message_s = Message(text, bad=False), MESSAGE_S
        self.app.refresh()

    def complain(self, text: str) -> None:
        self.message, self._message_s = Message(text, bad=True), MESSAGE_S
        self.app.sounds.play("refuse")
        self.app.refresh()

    def advance(self, dt: float) -> None:
        self._message_s -= dt
        if self.message and self._message_s < 0:
            self.message = None
            self.app.refresh()

    def _travel(self, drafts: list[Draft], go: Callable[[], None], verb: str) -> None:
        if not drafts:
            self.complain(f"There is nothing to {verb}")
            return
        go()
        self.message = None
        self.app.sounds.play("undo")
        self.keep()
