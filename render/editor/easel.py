"""The plate's stage as the editor needs it: its target changes, and its cells are named."""

from components.tables import CELLS
from render.hud.badges import cell_names
from render.rect import Rect
from render.stage.plate import PlateStage
from render.ui.builder import Ui


class Easel(PlateStage):
    def aim_at(self, picture: frozenset[int]) -> None:
        """A new stage would have to draw the frame and glass again, which a stroke of the brush can't wait for."""
        wanted = tuple(cell in picture for cell in range(CELLS))
        if wanted != self._wanted:
            self._wanted, self._still = wanted, None

    def place(self, ui: Ui, rect: Rect) -> None:
        self.frame(rect, ui.size)
        ui.scene(self.draw)
        cell_names(ui, self)
