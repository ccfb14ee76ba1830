"""Drawings as a few lines of text, which `drawings.toml` describes, and the canvas that they are painted on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render.gl.mesh import Array

MIDDLE = 35 + 50j
"""Of the plate. A point is a complex number, in tenths of a cell from the plate's top left corner."""
ALONG = np.linspace(0, 1, 9)[1:]
CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 41))
WHITEST = 9


class Mark(NamedTuple):
    verb: str
    tone: float
    width: float
    points: Array


def parsed(drawing: str) -> Iterator[Mark]:
    for line in filter(None, drawing.splitlines()):
        shape, *copies = line.split("|")
        verb, rest = shape.split(maxsplit=1)
        style, *steps = re.split(r"(?=[MLQSZOo])", rest)
        tone, width = (*map(float, style.split()), 0.0)[:2]
        paths = _paths(steps)
        for copy in copies:
            paths = _copied(paths, *copy.split())
        yield from (Mark(verb, tone, width, path) for path in paths)


def _paths(steps: list[str]) -> list[Array]:
    paths: list[list[complex]] = []
    for step in steps:
        numbers = np.array(step[1:].split(), float)
        if step[0] == "o":
            paths += [list(x + y * 1j + radius * CIRCLE) for x, y, radius in numbers.reshape(-1, 3)]
            continue
        points = numbers.view(complex)
        match step[0]:
            case "O":
                paths.append(list(points[0] + points[1].real * CIRCLE.real + points[1].imag * CIRCLE.imag * 1j))
            case "M":
                paths.append(list(points))
            case "L":
                paths[-1].extend(points)
            case "Q":
                for pull, end in points.reshape(-1, 2):
                    paths[-1].extend((1 - ALONG) ** 2 * paths[-1][-1] + ALONG * (2 * (1 - ALONG) * pull + ALONG * end))
            case "S":
                paths[-1].extend(_through(np.array([paths[-1][-1], *points])))
            case "Z":
                paths[-1].append(paths[-1][0])
    return [np.array(path) for path in paths]


def _through(points: Array) -> Array:
    """A smooth curve from the first point through the rest: a Catmull-Rom spline."""
    ends, slopes, t = points[:, None], np.gradient(points)[:, None], ALONG
    eased = ends[:-1] + (ends[1:] - ends[:-1]) * t * t * (3 - 2 * t)
    return np.ravel(eased + t * (1 - t) * (slopes[:-1] * (1 - t) - slopes[1:] * t))


def _copied(paths: list[Array], how: str, *words: str) -> list[Array]:
    numbers = [float(word) for word in words]
    if how == "mirror":
        return [*paths, *(2 * (numbers or [MIDDLE.real])[0] - path.conj() for path in paths)]
    count, point = int(numbers[0]), complex(*numbers[1:3])
    if how == "step":
        return [path + point * index for index in range(count) for path in paths]
    turn = np.exp(1j * np.radians((numbers[3:] or [360 / count])[0]))
    return [point + (path - point) * turn**index for index in range(count) for path in paths]


class Canvas:
    """Takes marks, and gives how light each pixel is, from 0 to 1."""

    def __init__(self, size: tuple[int, int], unit: float, middle: complex = MIDDLE) -> None:
        """`unit` is in pixels, and `middle` is the point that lies in the middle."""
        self.size, self.unit, self._middle = size, unit, middle
        self._samples = 3 if size[1] < 300 else 2 if size[1] < 800 else 1
        self.body = Image.new("L", (size[0] * self._samples, size[1] * self._samples))
        self._soft = {"glow": Image.new("L", size), "shade": Image.new("L", size)}

    def paint(self, mark: Mark) -> None:
        verb, tone, width, points = mark
        image = self._soft.get(verb, self.body)
        scale, ink = self.unit * image.width / self.size[0], round(tone / WHITEST * 255)
        points = (points - self._middle) * scale + complex(*image.size) / 2 - (0.5 + 0.5j)
        if verb == "veil":
            ImageDraw.Draw(mask := Image.new("L", image.size)).polygon(_pairs(points), ink)
            image.paste(255, mask)
        elif verb == "ray":
            ImageDraw.Draw(image).polygon(_pairs(_tapered(points, width * scale)), ink)
        elif width:
            pen, pixels = ImageDraw.Draw(image), max(1, round(width * scale))
            pen.line(_pairs(points), ink, pixels, "curve")
            for end in _pairs(points[[0, -1]]) if pixels > 2 else ():
                pen.circle(end, pixels / 2 - 0.5, ink)
        else:
            ImageDraw.Draw(image).polygon(_pairs(points), ink)

    def blurred(self, image: Image.Image, units: float) -> Array:
        return np.asarray(image.filter(ImageFilter.GaussianBlur(units * self.unit)), np.float32) / 255

    def light(self) -> Array:
        """A thing that lies on the paper is palest at its edge, is rounded by the lamp, and has a halo."""
        body = self.body.reduce(self._samples)
        sharp, near, far = (self.blurred(body, units) for units in (0.08, 1.3, 4))
        down, across = np.gradient(near + far)
        relief = np.clip((down + across * 0.7) * self.unit, -0.3, 0.3)
        lit = sharp * (0.9 + 0.3 * (sharp - far) + 0.55 * relief) * (1 - self.blurred(self._soft["shade"], 1.6))
        halo = 0.2 * far * (1 - near) + 0.7 * self.blurred(self._soft["glow"], 4.5)
        light: Array = 1 - (1 - np.clip(lit, 0, 1)) * (1 - halo)
        return light


def _pairs(points: Array) -> list[tuple[float, float]]:
    return list(zip(points.real.tolist(), points.imag.tolist(), strict=True))


def _tapered(points: Array, width: float) -> Array:
    """The outline of a stroke that narrows to a point."""
    side = 1j * np.exp(1j * np.angle(np.gradient(points))) * np.linspace(width / 2, 0, len(points))
    return np.concatenate([points + side, (points - side)[::-1]])
