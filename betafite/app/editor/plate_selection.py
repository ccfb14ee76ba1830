"""The plate's Select tool: an area is marked out, and then carried about with all that lies in it."""

from contextlib import suppress

from betafite.app.editor.controller import EditorController
from betafite.drafts.selection import NoRoom, Offset, cells_between, moved, offset_between, slid
from betafite.text import _
from components.tables import CELLS, ROWS


class PlateSelection:
    """Each move starts again from the draft as it was marked out, so what it passes over comes to no harm."""

    def __init__(self, editor: EditorController) -> None:
        self._editor = editor
        self.drop()

    @property
    def cells(self) -> list[int]:
        return slid(self._area, self._offset)

    @property
    def is_made(self) -> bool:
        return bool(self._area) and self._corner is None

    @property
    def prompt(self) -> str:
        if self.is_made:
            return _("Drag the selection, or move it with the arrows. Click outside it to let go")
        if self._area:
            return _("Go to the opposite corner")
        return _("Drag over cells to select the picture and the pieces there. Ctrl+A selects all")

    def drop(self) -> None:
        self._area, self._offset = frozenset[int](), (0, 0)
        self._start = self._result = self._editor.draft
        self._corner: int | None = None
        self._grip: tuple[int, Offset] | None = None
        """During a drag: the cell that was pressed, and the offset then."""
        self._dragged = False

    def update(self) -> None:
        """Any other change, such as an undo, ends the selection."""
        if self._editor.draft != self._result:
            self.drop()

    def select_all(self) -> None:
        self.drop()
        self._area = frozenset(range(CELLS))

    def press(self, cell: int) -> None:
        if self.is_made and cell in self.cells:
            self._grip, self._dragged = (cell, self._offset), False
        else:
            self.drop()
            self._corner, self._area = cell, frozenset({cell})

    def drag(self, cell: int) -> None:
        if self._corner is not None:
            self._area = cells_between(self._corner, cell)
        elif self._grip:
            (across, down), (x, y) = offset_between(self._grip[0], cell), self._grip[1]
            with suppress(NoRoom):
                self._dragged |= self._move((x + across, y + down), same_gesture=self._dragged)

    def release(self) -> None:
        self._corner = self._grip = None

    def choose(self, cell: int) -> None:
        """By keys: one corner, the other, and then to let go."""
        if self.is_made:
            self.drop()
        elif self._area:
            self.release()
        else:
            self.press(cell)

    def nudge(self, across: int, down: int) -> None:
        """To the next place that way which has room."""
        x, y = self._offset
        for steps in range(1, ROWS):
            with suppress(NoRoom):
                self._move((x + across * steps, y + down * steps))
                return
        self._editor.complain(_("There is no room that way"))

    def _move(self, offset: Offset, same_gesture: bool = False) -> bool:
        """Returns whether the draft changed. Raises `NoRoom`."""
        if not slid(self._area, offset):
            raise NoRoom
        before, self._result, self._offset = self._result, moved(self._start, self._area, offset), offset
        self._editor.change(self._result, same_gesture)
        return self._result != before
