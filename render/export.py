"""Pictures of a game, drawn by its own stages with no window."""

from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from components.events import Event
from components.level import Level
from components.position import Position
from render.headless import ensure_context
from render.rect import Rect

if TYPE_CHECKING:
    from render.stage.scenery.rooms import Room

BOARD_SIZE = (1280, 720)
PLATE_SHARE = 0.29
"""Of the width, in Vigil. Of the height, in a picture that is taller than it is wide."""


class LevelPicture:
    """A level's stages side by side, to be shown positions, advanced and read. Use it in a `with` block."""

    def __init__(self, level: Level, size: tuple[int, int] = BOARD_SIZE, room: "Room | None" = None) -> None:
        ensure_context()
        # These import OpenGL, which must wait for the context.
        from render.stage.base import Stage
        from render.stage.machine import MachineStage
        from render.stage.plate import PlateStage

        self.size = size
        self.machine = MachineStage(level, room) if level.machine else None
        self.plate = PlateStage(level, bool(level.machine), room) if level.plate else None
        self.stages: list[Stage] = [stage for stage in (self.machine, self.plate) if stage]
        whole = Rect(0, 0, *size)
        cut = whole.cut_right if size[0] >= size[1] else whole.cut_bottom
        self._panels = cut(round(max(size) * PLATE_SHARE))[::-1] if len(self.stages) > 1 else (whole,)
        for stage, panel in zip(self.stages, self._panels, strict=True):
            stage.frame(panel, size)

    def __enter__(self) -> "LevelPicture":
        return self

    def __exit__(self, *_: object) -> None:
        for stage in self.stages:
            stage.delete()

    @property
    def moving(self) -> bool:
        return any(stage.moving for stage in self.stages)

    def show(self, position: Position, events: Sequence[Event] = ()) -> None:
        for stage in self.stages:
            stage.show(position, events)

    def advance(self, dt: float, idle: bool = True) -> None:
        for stage in self.stages:
            stage.advance(dt, idle)

    def image(self) -> Image.Image:
        image = Image.new("RGB", self.size)
        for stage, panel in zip(self.stages, self._panels, strict=True):
            image.paste(stage.image(), (int(panel.x), int(panel.y)))
        return image


def export_png(level: Level, position: Position, size: tuple[int, int] = BOARD_SIZE) -> bytes:
    """The position as a PNG file. One position always gives the same bytes."""
    with LevelPicture(level, size) as picture:
        picture.show(position)
        return png_of(picture.image())


def png_of(image: Image.Image, code: str = "") -> bytes:
    """A code goes in a text chunk, where `plates.sources` finds it."""
    file, texts = BytesIO(), PngInfo()
    if code:
        texts.add_text("Comment", code)
    image.save(file, "PNG", compress_level=3, pnginfo=texts)
    return file.getvalue()
