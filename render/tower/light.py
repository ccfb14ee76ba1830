"""Soft lights, as coverage to be tinted."""

import numpy as np
from PIL import Image


def glow(side: int) -> Image.Image:
    y, x = np.ogrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]
    return _coverage(np.clip(1 - np.hypot(x, y), 0, 1) ** 2)


def beams(unit: float) -> Image.Image:
    """The lantern's two, to left and right."""
    y, x = np.ogrid[-1 : 1 : max(2, round(150 * unit)) * 1j, -1 : 1 : max(2, round(560 * unit)) * 1j]
    edge = np.clip((0.14 + 0.86 * abs(x) - abs(y)) * 4, 0, 1)
    return _coverage(edge * (1 - abs(x)) ** 0.9)


def _coverage(values: np.ndarray) -> Image.Image:
    return Image.fromarray((values * 255).astype(np.uint8))
