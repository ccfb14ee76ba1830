"""The paper of a print: a coat of emulsion, brushed on, in one of three tones."""

from functools import lru_cache

import numpy as np
from PIL import Image

from components.tables import Mode
from render.gl.mesh import Array
from render.ui import theme

ASPECT = 0.76
TONES = {
    Mode.DARKROOM: ((0.105, 0.06, 0.06), (0.6, 0.42, 0.29)),
    Mode.ESCAPEMENT: ((0.05, 0.11, 0.11), (0.34, 0.52, 0.47)),
    Mode.VIGIL: ((0.03, 0.1, 0.22), (0.29, 0.51, 0.67)),
}
"""The deepest tone and the middle one."""
HIGHLIGHT = (0.99, 0.96, 0.87)


def rgb(colour: theme.Colour) -> tuple[int, ...]:
    """As Pillow takes it."""
    return tuple(round(255 * channel) for channel in colour[:3])


def _noise(size: tuple[int, int], across: int, down: int, seed: int) -> Array:
    """Smooth, mostly within -1 to 1, with so many bumps each way. It is the same picture at any size."""
    bumps = np.random.default_rng(seed).normal(0, 0.5, (down, across)).astype(np.float32)
    return np.asarray(Image.fromarray(bumps).resize(size, Image.Resampling.BICUBIC))


@lru_cache(maxsize=8)
def _coat(size: tuple[int, int], seed: int) -> tuple[Array, Array, Array]:
    """Where the emulsion lies, how much it is fogged, and its grain."""
    y, x = np.ogrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j]
    bristles, wander = _noise(size, 5, 190, seed), _noise(size, 9, 12, seed + 1)
    sides, ends = 0.9 + 0.016 * bristles + 0.014 * wander - abs(x), 0.93 + 0.012 * wander - abs(y)
    coat = np.clip(np.minimum(sides * ASPECT, ends) * 48 + 0.5, 0, 1)
    fog = 0.045 + 0.03 * _noise(size, 4, 5, seed + 2) + 0.012 * bristles + 0.07 * (1 - x * x) * (1 - y * y)
    grain = 0.5 * _noise(size, 30, 40, seed + 3) + _noise(size, 210, 280, seed + 4)
    return coat.astype(np.float32), fog.astype(np.float32), grain


def on_paper(light: Array, mode: Mode, seed: int, depth: float = 1) -> Image.Image:
    """`depth` is how far the print has darkened."""
    size = light.shape[1], light.shape[0]
    coat, fog, grain = _coat(size, seed % 4 * 5)
    light = fog + (1 - fog) * light
    light = 1 - depth * (1 - light - grain * (0.022 + 0.16 * light * (1 - light)))
    print_ = Image.fromarray((np.clip(light, 0, 1) * 255).astype(np.uint8))
    channels = zip(*TONES[mode], HIGHLIGHT, strict=True)
    ramp = np.transpose([np.interp(np.arange(256), (0, 128, 255), channel) for channel in channels])
    print_.putpalette((ramp * 255).astype(np.uint8).tobytes())
    paper = Image.new("RGB", size, rgb(theme.PAPER))
    return Image.composite(print_.convert("RGB"), paper, Image.fromarray((coat * 255).astype(np.uint8)))
