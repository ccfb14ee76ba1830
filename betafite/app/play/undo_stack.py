"""Undo and redo for something that is replaced whole at each change, and is no part of the game's history."""

from typing import Generic, TypeVar

T = TypeVar("T")


class UndoStack(Generic[T]):
    """Each method takes the present value, which is kept for going back the other way."""

    def __init__(self) -> None:
        self.undoable: list[T] = []
        self.redoable: list[T] = []

    def record(self, present: T) -> None:
        """Call it just before a change."""
        self.undoable.append(present)
        self.redoable.clear()

    def undo(self, present: T) -> T:
        self.redoable.append(present)
        return self.undoable.pop()

    def redo(self, present: T) -> T:
        self.undoable.append(present)
        return self.redoable.pop()
