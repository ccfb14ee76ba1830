"""Where sprites are kept. Those that are made together share a sheet, since each change of target stalls a renderer."""

from collections import Counter, OrderedDict
from collections.abc import Collection, Hashable, Iterator, Mapping
from math import prod
from typing import NamedTuple, TypeVar

from render.gl.boxes import Box
from render.gl.device import RenderTarget

SHEET_SIDE = 1024
SPARE_SPRITES, SPARE_TEXELS = 200, 24_000_000
Key = TypeVar("Key")


class Sprite(NamedTuple):
    sheet: RenderTarget
    mapping: tuple[float, float, float, float]
    """The scales and then the offsets that take a pixel of the view to its place on the sheet, from 0 to 1."""

    @classmethod
    def of(cls, sheet: RenderTarget, texels: Box, pixels: Box) -> "Sprite":
        """For texels of a sheet that show these pixels of the view."""
        width, height = sheet.size
        across, down = texels.size[0] / pixels.size[0] / width, texels.size[1] / pixels.size[1] / height
        left, top = texels.left / width - pixels.left * across, texels.top / height - pixels.top * down
        return cls(sheet, (across, down, left, top))


def packed(sizes: Mapping[Key, tuple[int, int]]) -> Iterator[dict[Key, Box]]:
    """Sheets of boxes in rows, tallest first. Only a box that is itself too large reaches past a sheet's side."""
    sheet: dict[Key, Box] = {}
    left = top = bottom = 0
    for key, (width, height) in sorted(sizes.items(), key=lambda each: -each[1][1]):
        if left and left + width > SHEET_SIDE:
            left, top = 0, bottom
        if top and top + height > SHEET_SIDE:
            yield sheet
            sheet, left, top, bottom = {}, 0, 0, 0
        sheet[key] = Box(left, top, left + width, top + height)
        left, bottom = left + width, max(bottom, top + height)
    if sheet:
        yield sheet


class Sprites:
    """A sheet is freed with the last of its sprites."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._sheets: Counter[RenderTarget] = Counter()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._kept

    def __getitem__(self, key: Hashable) -> Sprite:
        return self._kept[key]

    def add(self, key: Hashable, sprite: Sprite) -> None:
        self._kept[key] = sprite
        self._sheets[sprite.sheet] += 1

    def trim(self, needed: Collection[Hashable]) -> None:
        """Some that are not needed stay, since idle motion comes round again."""
        for key in needed:
            self._kept.move_to_end(key)
        spare = len(self._kept) - len(needed)
        while spare > SPARE_SPRITES or (spare and self._texels() > SPARE_TEXELS):
            self._drop(next(iter(self._kept)))
            spare -= 1

    def clear(self) -> None:
        for key in list(self._kept):
            self._drop(key)

    def _texels(self) -> int:
        return sum(prod(sheet.size) for sheet in self._sheets)

    def _drop(self, key: Hashable) -> None:
        sheet = self._kept.pop(key).sheet
        self._sheets[sheet] -= 1
        if not self._sheets[sheet]:
            del self._sheets[sheet]
            sheet.delete()
