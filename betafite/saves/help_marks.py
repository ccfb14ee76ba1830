"""Which attempts of a saved game had help. It lies beside the log, whose format holds only commands."""

from pathlib import Path

from betafite.saves.disk import Disk
from betafite.saves.documents import Document
from components.data import Data

Began = float | None
"""An attempt is known by the `t` of the restart that began it, and the first by None."""


class HelpedAttempts(Data):
    began: frozenset[Began] = frozenset()


class HelpMarks:
    def __init__(self, disk: Disk, folder: Path, what: str) -> None:
        self._document = Document(disk, folder / "helped.json", HelpedAttempts, what)
        self._marked = set((self._document.read() or HelpedAttempts()).began)

    def __contains__(self, began: Began) -> bool:
        return began in self._marked

    def add(self, began: Began) -> None:
        if began not in self._marked:
            self._marked.add(began)
            self._document.change(lambda stored: HelpedAttempts((stored or HelpedAttempts()).began | {began}))
