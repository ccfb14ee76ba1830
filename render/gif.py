"""Bringing frames down to a GIF's 256 colours with no bands in their glows, and writing the file."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
from PIL import Image

SAMPLED_PIXELS = 120_000
COLOURS = 255
"""Pillow needs one more, for what has not changed since the frame before."""
BY_AREA = 110
DITHER_LEVELS = 8
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
_OFFSETS = ((_BAYER + 0.5) / 16 - 0.5) * DITHER_LEVELS + 1.5
"""Pillow looks a colour up by its top six bits, which takes 1.5 off each channel on average."""
SHORTEST_MS = 20
"""Browsers slow down anything quicker."""


def palette_of(samples: Sequence[Image.Image]) -> Image.Image:
    """Some colours go by area, for the wide glows. The rest go by variety, so that a small crystal stays green."""
    pixels = np.concatenate([np.asarray(sample).reshape(-1, 3) for sample in samples])
    pixels = pixels[np.random.default_rng(0).integers(len(pixels), size=SAMPLED_PIXELS)]
    _, firsts = np.unique((pixels >> 3).astype(int) @ (1 << 10, 1 << 5, 1), return_index=True)
    palette = Image.new("P", (1, 1))
    palette.putpalette(_median_cut(pixels[::4], BY_AREA) + _median_cut(pixels[firsts], COLOURS - BY_AREA))
    return palette


def reduced(frame: Image.Image, palette: Image.Image) -> Image.Image:
    """The dither is a fixed pattern, so what stands still is the same in every frame, and is stored once."""
    offsets = np.tile(np.rint(_OFFSETS).astype(np.int16), (frame.height // 4 + 1, frame.width // 4 + 1))
    shifted = np.asarray(frame) + offsets[: frame.height, : frame.width, None]
    return Image.fromarray(shifted.clip(0, 255).astype(np.uint8)).quantize(palette=palette, dither=Image.Dither.NONE)


def gif_of(frames: Sequence[Image.Image], milliseconds: Sequence[float]) -> bytes:
    durations = [max(SHORTEST_MS, round(each / 10) * 10) for each in milliseconds]
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=True)
    return file.getvalue()


def _median_cut(pixels: np.ndarray, count: int) -> list[int]:
    return (Image.fromarray(pixels[None]).quantize(count, Image.Quantize.MEDIANCUT).getpalette() or [])[: 3 * count]
