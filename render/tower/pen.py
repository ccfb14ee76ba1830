"""Smooth shapes on a picture, with x from its middle and y up from its foot."""

from math import cos, sin, tau

from PIL import Image, ImageDraw

Ink = tuple[int, ...] | str
FINEST = 3
"""Pixels to a unit, at the least, while it is drawn."""


class Pen:
    def __init__(self, width: float, height: float, unit: float) -> None:
        self._size = max(1, round(width * unit)), max(1, round(height * unit))
        self.scale = max(FINEST, unit * 1.5)
        self.image = Image.new("RGBA", (round(width * self.scale), round(height * self.scale)))
        self._draw = ImageDraw.Draw(self.image)

    def finished(self) -> Image.Image:
        return self.image.resize(self._size, Image.Resampling.HAMMING)

    def shape(self, ink: Ink, *xy: float) -> None:
        self._draw.polygon(self._points(xy), ink)

    def mirrored(self, ink: Ink, x: float, *xy: float) -> None:
        """A shape of which only the right half is given, as offsets from `x`."""
        right = list(zip(xy[::2], xy[1::2], strict=True))
        whole = right + [(-across, up) for across, up in reversed(right)]
        self.shape(ink, *(each for across, up in whole for each in (x + across, up)))

    def box(self, ink: Ink, x: float, y: float, width: float, height: float) -> None:
        """It stands on `y`, and is centred on `x`."""
        self.mirrored(ink, x, width / 2, y, width / 2, y + height)

    def line(self, ink: Ink, width: float, *xy: float) -> None:
        self._draw.line(self._points(xy), ink, max(1, round(width * self.scale)), joint="curve")

    def disc(self, ink: Ink, x: float, y: float, radius: float) -> None:
        self._draw.circle(self._points((x, y))[0], radius * self.scale, ink)

    def ring(self, ink: Ink, x: float, y: float, radius: float, width: float) -> None:
        self._draw.circle(self._points((x, y))[0], radius * self.scale, None, ink, max(1, round(width * self.scale)))

    def arch(self, ink: Ink, x: float, y: float, width: float, height: float) -> None:
        self.box(ink, x, y, width, height - width / 2)
        self.disc(ink, x, y + height - width / 2, width / 2)

    def rays(self, ink: Ink, width: float, x: float, y: float, inner: float, outer: float, count: int) -> None:
        for across, up in ((sin(tau * at / count), cos(tau * at / count)) for at in range(count)):
            self.line(ink, width, x + inner * across, y + inner * up, x + outer * across, y + outer * up)

    def wheel(self, ink: Ink, x: float, y: float, radius: float) -> None:
        self.rays(ink, 2, x, y, radius - 1, radius + 2.2, round(radius * 1.5))
        self.ring(ink, x, y, radius, 1.6 + radius / 10)
        self.rays(ink, 1.5, x, y, 0, radius - 1, 5)
        self.disc(ink, x, y, 1.5 + radius / 9)

    def _points(self, xy: tuple[float, ...]) -> list[tuple[float, float]]:
        width, height = self.image.size
        return [(width / 2 + x * self.scale, height - y * self.scale) for x, y in zip(xy[::2], xy[1::2], strict=True)]
