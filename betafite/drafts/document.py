"""A level that is open in the editor: its draft, its undo history, and the file that it belongs to."""

import os
import re
from pathlib import Path

from msgspec import structs

from betafite.drafts.draft import BLANK, Draft, draft_of
from betafite.drafts.file_watch import FileWatch
from betafite.drafts.merging import Change, merged
from betafite.drafts.review import Review, review
from betafite.drafts.toml_update import rewritten, states_target
from betafite.saves.path_encoding import version_of
from betafite.text import _
from components.data import Data
from components.level import SEALED, Level
from components.message import message, printable
from components.tables import Mode
from plates.files.reading import BadInput
from plates.files.writing import file_stem, free_stem
from plates.level_files import ENDING, is_level_file, level_files, parse_level, read_level_text, write_level_text
from plates.level_writer import level_text
from plates.medal_scales import PROVEN_BEST
from plates.pictures import Fit, Picture, is_picture


class Autosave(Data):
    """What is stored of a level with unsaved changes, so that it can be opened again after a crash."""

    draft: Draft
    path: bytes | None
    source: str | None


class LevelDocument:
    """An open level. `past` and `future` are the drafts that undo and redo lead to."""

    def __init__(self, draft: Draft, path: Path | None = None, source: str | None = None) -> None:
        self.draft = draft
        self.path = path.absolute() if path else None
        self.source = source
        """The file's text when it was last read or written."""
        self.saved: Draft | None = draft
        self.fitted: tuple[Picture, Fit] | None = None
        """The image that the picture was last taken from, and how."""
        self.past: list[Draft] = []
        self.future: list[Draft] = []
        self.watch = FileWatch()
        self._given_title = draft.title
        """The title that it came with. Any other was typed by the author."""
        self._reviewed: tuple[Draft, Review] | None = None

    @classmethod
    def opened(cls, path: Path, as_copy: bool = False) -> "LevelDocument":
        """Raises `BadInput`."""
        text = read_level_text(path)
        return cls(_draft_in(text, str(path)), None if as_copy else path, text)

    @classmethod
    def resumed(cls, unsaved: Autosave) -> "LevelDocument":
        document = cls(unsaved.draft, Path(os.fsdecode(unsaved.path)) if unsaved.path else None, unsaved.source)
        document.saved, document._given_title = None, _("Untitled")
        return document

    @property
    def unsaved(self) -> Autosave | None:
        if self.draft == self.saved:
            return None
        return Autosave(self.draft, os.fsencode(self.path) if self.path else None, self.source)

    @property
    def review(self) -> Review:
        if self._reviewed is None or self._reviewed[0] is not self.draft:
            self._reviewed = self.draft, review(self.draft)
        return self._reviewed[1]

    def change(self, draft: Draft, same_gesture: bool = False) -> None:
        """With `same_gesture`, one undo takes back this change and the one before it."""
        if not same_gesture:
            self.past.append(self.draft)
        self.draft, self.future = draft, []

    def undo(self) -> None:
        self.future.append(self.draft)
        self.draft = self.past.pop()

    def redo(self) -> None:
        self.past.append(self.draft)
        self.draft = self.future.pop()

    def follow(self) -> bool:
        """Takes in what has changed in the file, as one step of undo. Unsaved work stays, and so does redo.

        Returns whether any change clashed with that work, and so was left out. Raises `BadInput`.
        """
        assert self.path
        if (text := read_level_text(self.path)) == self.source and self.saved:
            return False
        was = _draft_in(self.source) if self.source else self.saved or Draft(self.draft.mode)
        theirs, start = Change(was, _draft_in(text, str(self.path))), self.saved or was
        draft, clashes = merged(Change(start, self.draft), theirs)
        future = [merged(Change(start, each), theirs).draft for each in self.future]
        if draft != self.draft:
            self.change(draft)
        self.source, self.saved, self.future = text, merged(Change(start, start), theirs).draft, future
        return clashes

    def level_with_notes(self) -> Level:
        """The level with the file's notes and the draft's. Raises `BadInput` while it is no level yet."""
        if self.review.level is None:
            raise BadInput(self.draft.obstacle or BLANK)
        stored = parse_level(self.source) if self.source else self.review.level
        notes = dict(stored.notes)
        if version_of(stored) != version_of(self.review.level):
            # These were won, or proven, by other rules.
            notes.pop(SEALED, None)
            notes.pop(PROVEN_BEST, None)
        if self.draft.author != stored.author:
            notes.pop("author", None)
            notes |= {"author": self.draft.author} if self.draft.author else {}
        if self.draft.lesson:
            notes["lesson"] = self.draft.lesson
        elif isinstance(notes.get("lesson"), str):
            del notes["lesson"]
        return structs.replace(self.review.level, notes=notes)

    def would_replace(self, path: Path) -> bool:
        """Whether saving there would destroy a text other than the one that was opened."""
        if not os.path.lexists(path):
            return False
        try:
            return path.absolute() != self.path or read_level_text(path) != self.source
        except BadInput:
            return True

    def save(self, path: Path) -> None:
        """Raises `BadInput`, with the file as it was."""
        refuse_picture(path)
        level = structs.replace(self.level_with_notes(), title=(title := self._title_as(path)))
        text = rewritten(self.source, level) if self.source else level_text(level)
        write_level_text(path, text)
        if title != self.draft.title:
            self.change(structs.replace(self.draft, title=title))
            self._given_title = title
        self.path, self.source, self.saved = path.absolute(), text, self.draft

    def _title_as(self, path: Path) -> str:
        """A new name becomes the title, unless the author typed a title or the name was made from it."""
        title, name = self.draft.title, printable(path.stem).strip()
        renamed = path.absolute() != self.path or self.source is None
        made_from_it = re.fullmatch(rf"{re.escape(file_stem(title, 'level'))}(-\d+)?", name)
        return name if name and renamed and title == self._given_title and not made_from_it else title


def _draft_in(text: str, source: str = "level") -> Draft:
    level = parse_level(text, source)
    return draft_of(level, implied_target=level.mode is Mode.DARKROOM and not states_target(text))


def refuse_picture(path: Path) -> None:
    """Raises `BadInput` if a level that was saved there would destroy an image."""
    if is_picture(Path(os.path.realpath(path))):
        raise BadInput(message("{file} is a picture. Save the level under another name", file=path.name))


def free_name(folder: Path, title: str) -> str:
    """A file name, less its ending, that the folder does not have yet."""
    return free_stem(file_stem(title, "level"), {path.stem.casefold() for path in level_files(folder)})


def typed_path(folder: Path, text: str) -> Path:
    """Where a typed name or path leads. What is not absolute starts from the folder, and `.toml` may be left off."""
    text = os.path.expanduser(text.strip())  # noqa: PTH111 - Path.expanduser raises for an unknown user
    path = folder / text
    if is_level_file(path) or os.path.isfile(path):  # noqa: PTH113 - is_file raises for a long name
        return path
    # Of `a.TOML` and `a.toml`, which only some disks tell apart, the second comes last and is taken.
    listed = {each.stem: each for each in level_files(path.parent)}
    return listed.get(path.name, folder / f"{text}{ENDING}")
