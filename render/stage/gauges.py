"""The gauge at each unit's feet: an automaton's winding and a blight's letter and crust, with what each will lose."""

from functools import cache

import numpy as np

from components.tables import FULL_WINDING, full_crust
from render.gl.mesh import Colour, Mesh, merged
from render.stage.shapes.flat import border, polygon, stroke
from render.stage.shapes.lettering import lettering
from render.stage.shapes.materials import ALARM, BEAM, BLACK, EMBER, GOLD, WHITE, faded
from render.stage.shapes.solids import circle, rectangle

SPENT: Colour = (0.33, 0.33, 0.36, 1)
BITE_RED: Colour = (0.72, 0.04, 0.05, 1)
ORANGE: Colour = (1, 0.62, 0.3, 1)
PIP_PITCH, CRUST_PITCH, DISC_RADIUS = 0.106, 0.104, 0.2
TAB = 0.29
DIAMOND = np.array([(1, 0), (0, 1.25), (-1, 0), (0, -1.25)])


def _plate(width: float, height: float, ground: Colour = BLACK, edge: Colour = SPENT) -> Mesh:
    outline = rectangle(width, height, 0.045)
    return polygon(outline, faded(ground, 0.95)) + border(outline, 0.016, edge)


@cache
def winding_gauge(winding: int, loss: int | None = None, side: int = 1) -> Mesh:
    """Bars in two groups of three. A spent one is small as well as dark, and one that will be lost is struck out.

    The loss is written at its right end, or with a `side` of -1 at its left.
    """
    places = (np.arange(FULL_WINDING) - (FULL_WINDING - 1) / 2) * PIP_PITCH
    places += np.sign(places) * 0.018
    bar = rectangle(0.075, 0.128, 0.012)
    lost = polygon(bar, ALARM) + stroke([(-0.04, -0.06), (0.04, 0.06)], 0.03, BLACK)
    pips = [polygon(bar, GOLD)] * (winding - (loss or 0)) + [lost] * (loss or 0)
    pips += [polygon(rectangle(0.06, 0.035), SPENT)] * (FULL_WINDING - winding)
    gauge = _plate(0.7, 0.18) + merged(pip.at(x=x) for pip, x in zip(pips, places, strict=True))
    if loss is None:
        return gauge
    ground, ink, text = (WHITE, BITE_RED, f"−{loss}!") if loss == winding else (BITE_RED, WHITE, f"−{loss}")
    # The bars close up to make room, so that the cost hides nothing of the body or of a neighbour.
    tab = _plate(0.34, 0.27, ground, ink) + lettering(text, 0.18, ink).stretched(x=min(1, 2.15 / len(text)))
    return gauge.stretched(x=0.7).at(x=-0.165 * side) + tab.at(0.24 * side, 0.045)


@cache
def letter_disc(letter: str) -> Mesh:
    """It marks where the blight of that letter will stand."""
    disc = polygon(circle(24, DISC_RADIUS - 0.015), ORANGE, edging=0.025)
    return disc + lettering(letter, 0.22 / len(letter) ** 0.6, BLACK)


@cache
def crust_gauge(kind: str, crust: int, letter: str = "", stays: bool = False, loss: int | None = None) -> Mesh:
    """Its letter, and then a diamond for each layer of crust. One that stays where it is wears its own disc.

    The diamonds that it will lose are hollow, and one that will perish is crossed out.
    """
    name, full = TAB if letter else 0, full_crust(kind)
    # A loss is written at the end of a short gauge, and above a long one, so that neither reaches a neighbour.
    beside, pitch = loss not in (None, crust) and full <= 2, min(CRUST_PITCH, 0.42 / full)
    width = name + full * pitch + (TAB - 0.02 if beside else 0.06)
    hollow = polygon(DIAMOND * 0.054, WHITE) + polygon(DIAMOND * 0.03, BLACK)
    pips = [polygon(DIAMOND * 0.054, EMBER)] * (crust - (loss or 0)) + [hollow] * (loss or 0)
    pips += [polygon(DIAMOND * 0.028, SPENT)] * (full - crust)
    row = merged(pip.at(x=(index + 0.5) * CRUST_PITCH) for index, pip in enumerate(pips)).stretched(pitch / CRUST_PITCH)
    parts = [_plate(width, 0.19), row.at(x=name + (0 if beside else 0.03) - width / 2)]
    if letter:
        parts.append(_name(letter, stays).at((name - width) / 2))
    if loss == crust:
        parts.append(_cross().at(y=0.42))
    elif loss is not None:
        cost = _plate(TAB - 0.02, 0.24, BEAM, BLACK) + lettering(f"−{loss}", 0.165, BLACK).stretched(x=0.88)
        parts.append(cost.at((width - TAB) / 2 + 0.01, 0.025) if beside else cost.at(0.3, 0.2))
    return merged(parts)


def _name(letter: str, stays: bool) -> Mesh:
    if stays:
        return letter_disc(letter).at(y=0.085, scale=0.88)
    return (_plate(TAB, 0.3) + lettering(letter, 0.2 / len(letter) ** 0.6, WHITE)).at(y=0.055)


def _cross() -> Mesh:
    inks = (0.16, 0.085, BLACK), (0.145, 0.045, WHITE)
    return merged(stroke([(-at, -at * way), (at, at * way)], width, ink) for at, width, ink in inks for way in (1, -1))
