"""Puts a print together, at any stage of its developing."""

from zlib import crc32

import numpy as np
from PIL import Image, ImageDraw

from components.level import Level, Plate
from components.tables import COLUMNS, ROWS
from render.prints.drawing import Canvas, parsed
from render.prints.machine import machine_marks
from render.prints.paper import ASPECT, on_paper, rgb
from render.prints.silhouette import CELL, paint_cells, paint_silhouette
from render.ui import theme

DEPTHS = (0.06, 0.45, 0.8, 1.0)
"""How dark the paper is at each stage: blank, with the cells, with their silhouette, and with the whole picture."""
STAGES = len(DEPTHS)
PLATE_SHARE = 0.82


def _size(height: int) -> tuple[int, int]:
    return max(2, round(height * ASPECT)), max(2, height)


def print_picture(level: Level, height: int, drawing: str = "", stage: int = STAGES - 1) -> Image.Image:
    """With no `drawing`, the picture is made from the target alone."""
    size = _size(height)
    canvas = Canvas(size, size[1] * PLATE_SHARE / (ROWS * CELL))
    if stage:
        _paint(canvas, level, drawing, stage)
    return on_paper(canvas.light(), level.mode, crc32(level.title.encode(errors="replace")), DEPTHS[stage])


def _paint(canvas: Canvas, level: Level, drawing: str, stage: int) -> None:
    finished = stage == STAGES - 1
    if level.plate is None:
        assert level.machine
        for mark in machine_marks(level.machine):
            canvas.paint(mark)
    elif finished and drawing:
        for mark in parsed(drawing):
            canvas.paint(mark)
    elif stage == 1:
        paint_cells(canvas, level.plate.wanted)
    else:
        paint_silhouette(canvas, level.plate.wanted, veined=finished)


def target_picture(plate: Plate, height: int) -> Image.Image:
    """The bare cells, dark on paper, which is all that shows of a print before it is won."""
    image = Image.new("RGB", _size(height), rgb(theme.PAPER))
    side = max(1, int(image.height * 0.9 / ROWS))
    left, top = (image.width - side * COLUMNS) // 2, (image.height - side * ROWS) // 2
    for row, column in np.argwhere(np.reshape(plate.wanted, (ROWS, COLUMNS))):
        x, y = left + column * side, top + row * side
        ImageDraw.Draw(image).rectangle((x, y, x + side - 1, y + side - 1), rgb(theme.INK))
    return image
