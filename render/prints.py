"""A level's print: its picture on paper. A level with no plate gets a diagram of its machine."""

from math import cos, radians, sin

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from components.level import Level, Machine, Plate
from components.tables import COLUMNS, ROWS, SECTORS, full_crust
from render.ui import theme

ASPECT = 0.76
OVERSAMPLING = 3
SILVER = (0.11, 0.085, 0.07)
CYAN = (0.07, 0.19, 0.33)
LATENT_GROUND, LATENT_IMAGE = (0.16, 0.075, 0.06), (0.62, 0.34, 0.24)


def print_picture(level: Level, height: int, developed: bool = True) -> Image.Image:
    """One that is not `developed` is dim and red."""
    size = max(2, round(height * ASPECT)), max(2, height)
    image = _plate_image(level.plate, size) if level.plate else _machine_image(level.machine, size)
    density = np.asarray(image, np.float32)[..., None] / 255
    if not developed:
        return _as_picture(np.add(LATENT_GROUND, density * np.subtract(LATENT_IMAGE, LATENT_GROUND)))
    halo = np.asarray(image.filter(ImageFilter.GaussianBlur(height / 30)), np.float32)[..., None] / 255
    grain = np.random.default_rng(0).normal(0, 1, density.shape)
    y, x = np.ogrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j]
    toning = 0.09 * (x**4 + y**4)[..., None]
    dark = np.maximum(density * 0.97, halo * 0.5) + toning if level.plate else 0.95 - density * 0.9 - halo * 0.12
    dark = np.clip(dark + grain * (0.02 + 0.07 * np.clip(dark * (1 - dark), 0, 1)), 0, 1)
    border = max(1, round(height * 0.03))
    dark[:border] = dark[-border:] = dark[:, :border] = dark[:, -border:] = 0
    paper = np.array(theme.PAPER[:3])
    return _as_picture(paper + dark * (np.array(SILVER if level.plate else CYAN) - paper))


def _as_picture(colours: "np.ndarray") -> Image.Image:
    return Image.fromarray((np.clip(colours, 0, 1) * 255).astype(np.uint8))


def _plate_image(plate: Plate, size: tuple[int, int]) -> Image.Image:
    """The target's cells, blurred into one another."""
    cell = size[1] * OVERSAMPLING * 0.86 / ROWS
    marks = Image.fromarray(np.array(plate.wanted, np.uint8).reshape(ROWS, COLUMNS) * 255)
    marks = marks.resize((max(1, round(cell * COLUMNS)), max(1, round(cell * ROWS))), Image.Resampling.NEAREST)
    image = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    image.paste(marks, ((image.width - marks.width) // 2, (image.height - marks.height) // 2))
    soft = image.reduce(OVERSAMPLING).filter(ImageFilter.GaussianBlur(cell / OVERSAMPLING * 0.15))
    return soft.point([min(255, max(0, round((level - 70) * 2.6))) for level in range(256)])


def _machine_image(machine: Machine | None, size: tuple[int, int]) -> Image.Image:
    assert machine
    image = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    pen, pitch = ImageDraw.Draw(image), image.width * 0.4 / (len(machine.rings) + 1.1)
    line = max(1, round(image.width / 110))

    def at(ring: float, sector: float, away: float = 0, turn: float = 0) -> tuple[float, float]:
        radius, angle = (ring + 0.6) * pitch, radians(sector * 360 / SECTORS)
        x, y = image.width / 2 + radius * sin(angle), image.height / 2 - radius * cos(angle)
        return x + away * sin(radians(turn)), y - away * cos(radians(turn))

    rim = len(machine.rings) + 0.5
    for tooth in range(SECTORS * 3):
        pen.line([at(rim, tooth / 3), at(rim + 0.22, tooth / 3)], 150, line * 3)
    for number, ring in enumerate(machine.rings, 1):
        pen.circle(at(-0.6, 0), (number + 1.1) * pitch, outline=150, width=line)
        for sector in ring.bridges:
            pen.line([at(number - 0.75, sector), at(number - 0.25, sector)], 190, line * 4)
    pen.circle(at(-0.6, 0), 1.1 * pitch, outline=150, width=line)
    pen.circle(at(-0.6, 0), 0.35 * pitch, 150)
    for automaton in machine.automata:
        pen.circle(at(*automaton.at), pitch * 0.4, 255)
    for blight in machine.blight:
        reach = pitch * (0.36 + 0.05 * full_crust(blight.kind))
        pen.polygon([at(*blight.at, reach * (0.45 if spike % 2 else 1), spike * 30) for spike in range(12)], 255)
    return image.reduce(OVERSAMPLING)
