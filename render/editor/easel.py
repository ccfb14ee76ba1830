"""The plate's stage as the editor needs it: its target changes, and its cells are named."""

from components.grid import CELL_NAMES
from components.tables import CELLS, COLUMNS
from render.rect import Rect
from render.stage.plate import PlateStage
from render.ui import theme
from render.ui.builder import Ui


class Easel(PlateStage):
    def aim_at(self, picture: frozenset[int]) -> None:
        """A new stage would have to draw the frame and glass again, which a stroke of the brush can't wait for."""
        wanted = tuple(cell in picture for cell in range(CELLS))
        if wanted != self._wanted:
            self._wanted, self._still = wanted, None

    def place(self, ui: Ui, rect: Rect) -> None:
        """With letters over its columns and numbers beside its rows, since the panels speak of cells by name."""
        style = theme.Type(14 / ui.text_scale**0.5)
        margin = ui.line_height(style) + ui.px(4)
        self.frame(rect, ui.size)
        ui.scene(self.draw)
        corner = self.locate(0)
        for cell in range(COLUMNS):
            spot = Rect.around(self.locate(cell).centre[0], corner.y - corner.height * 0.22, margin, margin)
            _label(ui, CELL_NAMES[cell][0], spot, style)
        for cell in range(0, CELLS, COLUMNS):
            spot = Rect.around(corner.x - corner.width * 0.22, self.locate(cell).centre[1], margin, margin)
            _label(ui, CELL_NAMES[cell][1:], spot, style)


def _label(ui: Ui, text: str, rect: Rect, style: theme.Type) -> None:
    ui.fill(rect.inset(ui.px(2)), theme.faded(theme.NIGHT, 0.85), rect.height)
    ui.text(text, rect, style, theme.BRASS_LIGHT, "centre")
