"""Reading an image file, and fitting it to the plate's cells."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from components.data import Data
from components.message import message, printable
from components.tables import COLUMNS, ROWS
from plates.files.reading import BadInput
from plates.level_files import is_level_file

Floats = NDArray[np.float64]

LARGEST_FILE = 128 << 20
MOST_PIXELS = 40_000_000
TOO_MANY_PIXELS = message("a picture may have at most {count} million pixels", count=MOST_PIXELS // 1_000_000)
WORKING_SIDE = 600
"""A larger picture is shrunk to this as it is read."""
ASPECT = COLUMNS / ROWS
ASPECT_SLACK = 0.03
FAINTEST_INK = 0.3
STRAY_INK = 0.002
"""The share of the ink, at each side, that the first crop may cut off as specks."""
LONGEST_TITLE = 60


class Fit(Data):
    """How a picture becomes cells. Each number is a percentage."""

    threshold: float
    """A cell is dark if it has this much of the ink that the inkiest has."""
    light: bool
    """Whether the ink is the picture's light parts."""
    size: float = 100
    """Of the smallest crop that holds the whole picture."""
    across: float = 50
    down: float = 50
    """Where the crop's centre is in the picture."""


@dataclass(frozen=True, eq=False)
class Picture:
    title: str
    image: Image.Image
    """Upright, opaque, and no larger than `WORKING_SIDE`."""
    lightness: Floats
    """From 0 at the darkest pixel to 1 at the lightest."""
    on_dark: bool | None
    """For a cut-out, whether it was put on a dark ground."""

    @property
    def whole_height(self) -> float:
        """That of the smallest crop that holds it all, in pixels."""
        return max(self.image.height, self.image.width / ASPECT)

    def crop(self, fit: Fit) -> tuple[float, float, float, float]:
        """Left, top, width and height, in pixels. It may reach beyond the picture, where there is no ink."""
        height = self.whole_height * fit.size / 100
        x, y = self.image.width * fit.across / 100, self.image.height * fit.down / 100
        return x - height * ASPECT / 2, y - height / 2, height * ASPECT, height

    def cells(self, fit: Fit) -> frozenset[int]:
        """Those that are dark."""
        ink = self._ink_in_cells(fit)
        return frozenset(np.flatnonzero((ink > 0) & (ink * 100 >= fit.threshold)).tolist())

    def first_fit(self, light: bool | None = None) -> Fit:
        """A picture of the plate's own shape is taken whole. Any other is cropped to its subject."""
        plate_shaped = abs(self.image.width / self.image.height / ASPECT - 1) <= ASPECT_SLACK
        if light is None:
            light = self.on_dark
        if light is None:
            # In a picture that is drawn cell by cell, dark means dark.
            light = not (plate_shaped and self._is_blocky()) and bool(np.median(_border(self.lightness)) < 0.5)
        crop = (100.0, 50.0, 50.0) if plate_shaped else self._crop_to_subject(light)
        return Fit(_best_threshold(self._ink_in_cells(Fit(0, light, *crop))), light, *crop)

    def _ink(self, light: bool) -> Floats:
        return self.lightness if light else 1 - self.lightness

    def _ink_in_cells(self, fit: Fit, detail: int = 1) -> Floats:
        """The mean over each cell, or over each of its `detail` by `detail` parts, as a share of the greatest."""
        left, top, width, height = self.crop(fit)
        rows = _overlaps(top, height, ROWS * detail, self.image.height)
        columns = _overlaps(left, width, COLUMNS * detail, self.image.width)
        ink: Floats = rows @ self._ink(fit.light) @ columns.T
        return (ink / (float(ink.max()) or 1)).round(6)

    def _is_blocky(self) -> bool:
        middles = self._ink_in_cells(Fit(0, False), 4).reshape(ROWS, 4, COLUMNS, 4)[:, 1:3, :, 1:3]
        return bool((np.ptp(middles, axis=(1, 3)).max() < 0.5 and np.ptp(middles) > 0.5) or not np.ptp(middles))

    def _crop_to_subject(self, light: bool) -> tuple[float, float, float]:
        ink = self._ink(light)
        ground = np.median(_border(ink))
        subject = ink > ground + (1 - ground) * FAINTEST_INK
        if not subject.any():
            return 100, 50, 50
        (left, right), (top, bottom) = _extent(subject.sum(axis=0)), _extent(subject.sum(axis=1))
        height = max(bottom - top, (right - left) / ASPECT)
        if height <= ROWS:  # A sprite that fits keeps a cell for each pixel.
            height, left, top = ROWS, left - (right - left + COLUMNS) % 2, top - (bottom - top + ROWS) % 2
        across, down = (left + right) / 2 / self.image.width, (top + bottom) / 2 / self.image.height
        return height / self.whole_height * 100, across * 100, down * 100


def is_picture(path: Path) -> bool:
    """By its ending, or if that says nothing, by how the file begins."""
    if is_level_file(path):
        return False
    if _has_picture_ending(path):
        return True
    try:
        if not path.is_file():  # A pipe can be read only once.
            return False
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_formats()):
            return True
    except Image.DecompressionBombError:
        return True
    except Exception:
        return False


def picture_files(folder: Path) -> list[Path]:
    """Those that are named as pictures, in order of name. A folder that can't be read has none."""
    with suppress(OSError):
        return sorted(filter(_has_picture_ending, folder.iterdir()), key=lambda path: path.name.casefold())
    return []


def read_picture(path: Path) -> Picture:
    """Of an animation, the first frame. Raises `BadInput`."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BadInput(message("a picture may be at most {size} MiB", size=LARGEST_FILE >> 20))
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_formats()) as opened:
            opened.draft(None, (WORKING_SIDE, WORKING_SIDE))  # A JPEG can be read at a part of its size.
            if opened.width * opened.height > MOST_PIXELS:
                raise BadInput(TOO_MANY_PIXELS)
            ImageOps.exif_transpose(opened, in_place=True)
            image = _as_rgba(opened)
    except Exception as error:  # Pillow's decoders raise errors of every kind for a damaged file.
        raise _refusal(error).named(str(path)) from None
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    grey, alpha = np.moveaxis(np.asarray(image.convert("LA")) / 255, -1, 0)
    is_cut_out = np.median(_border(alpha)) < 0.5
    on_dark = bool((grey * alpha).sum() > 0.6 * alpha.sum()) if is_cut_out else None
    opaque = Image.alpha_composite(Image.new("RGBA", image.size, "black" if on_dark else "white"), image).convert("RGB")
    title = printable(path.stem)[:LONGEST_TITLE].strip()
    return Picture(title, opaque, _stretched(np.asarray(opaque.convert("L")) / 255), on_dark)


def _has_picture_ending(path: Path) -> bool:
    return Image.registered_extensions().get(path.suffix.lower()) in _formats()


def _formats() -> list[str]:
    """All but PostScript, which is a program that Pillow would hand to Ghostscript."""
    Image.init()
    return [name for name in Image.ID if name != "EPS"]


def _refusal(error: Exception) -> BadInput:
    match error:
        case BadInput():
            return error
        case Image.DecompressionBombError():
            return BadInput(TOO_MANY_PIXELS)
        case UnidentifiedImageError():
            return BadInput(message("this is not a picture of any kind that the game reads"))
        case OSError(strerror=str(reason)):
            return BadInput(reason)
    return BadInput(message("this picture is damaged or cut short: {reason}", reason=str(error)[:200]))


def _as_rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith(("I", "F")):
        return image.convert("RGBA")
    # Pillow's own conversion would clip these at 255.
    levels = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    planes = _stretched(levels) * 255, (levels != image.info.get("transparency")) * np.uint8(255)
    return Image.merge("LA", [Image.fromarray(plane.astype(np.uint8)) for plane in planes]).convert("RGBA")


def _stretched(levels: NDArray[Any]) -> Floats:
    """From 0 to 1. One even tone is black or white."""
    low, high = float(levels.min()), float(levels.max())
    stretched: Floats = (levels - low) / (high - low) if high > low else np.full(levels.shape, float(high >= 0.5))
    return stretched


def _border(pixels: Floats) -> Floats:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _extent(counts: NDArray[np.int_]) -> tuple[int, int]:
    """Where nearly all of the counts lie."""
    shares = np.cumsum(counts) / counts.sum()
    return int(np.searchsorted(shares, STRAY_INK)), int(np.searchsorted(shares, 1 - STRAY_INK)) + 1


def _overlaps(start: float, length: float, parts: int, pixels: int) -> Floats:
    """For each equal part of a span, how much of each pixel it covers."""
    edges = np.linspace(start, start + length, parts + 1)[:, None]
    return np.diff(np.clip(edges - np.arange(pixels), 0, 1), axis=0)


def _best_threshold(ink: Floats) -> float:
    """Otsu's: the cut that best parts the cells in two. Bare ground is counted in, so that a full plate stays full."""
    levels = np.sort(np.append(ink, 0))
    below = np.arange(1, len(levels))
    sums = np.cumsum(levels)[:-1]
    apart = (levels.sum() - sums) / below[::-1] - sums / below
    cut = int(np.argmax(below * below[::-1] * apart**2))
    return max(1, round(50 * float(levels[cut] + levels[cut + 1])))
