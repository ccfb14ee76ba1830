"""Draws the font of a controller's buttons: `uv run --with fonttools,shapely python -m tests.pictures.button_font`.

Each is a solid shape with its sign cut out. The letters are strokes, which keep their weight at a small size.
"""

from math import cos, radians, sin

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from shapely import LineString, Point, Polygon, affinity, box, orient_polygons, union_all

from render.font.buttons import FILE, GLYPHS

EM, MIDDLE, RADIUS, BEARING, STROKE = 1000, 330, 600, 60, 125


def arc(x, y, across, up, start, end):
    """Degrees run anticlockwise from 3 o'clock."""
    angles = [radians(start + (end - start) * step / 12) for step in range(13)]
    return [(x + across * cos(angle), y + up * sin(angle)) for angle in angles]


def strokes(*lines, width=STROKE):
    return union_all([LineString(line).buffer(width / 2, quad_segs=4) for line in lines])


BOWL = [(-170, -290), (-170, 290), *arc(30, 145, 145, 145, 90, -90), (-170, 0)]
LETTERS = {
    "A": [[(-240, -260), (0, 320), (240, -260)], [(-160, -90), (160, -90)]],
    "B": [BOWL, [(-170, 0), *arc(55, -145, 145, 145, 90, -90), (-170, -290)]],
    "X": [[(-220, -270), (220, 270)], [(-220, 270), (220, -270)]],
    "Y": [[(-220, 270), (0, -30), (220, 270)], [(0, -30), (0, -310)]],
    "L": [[(-140, 290), (-140, -290), (170, -290)]],
    "R": [BOWL, [(10, 0), (190, -290)]],
    "T": [[(-200, 290), (200, 290)], [(0, 290), (0, -290)]],
    "1": [[(-130, 170), (40, 290), (40, -290)]],
    "2": [[*arc(0, 125, 165, 165, 170, -35), (-170, -290), (180, -290)]],
    "3": [[*arc(-10, 145, 160, 145, 150, -90), *arc(-10, -145, 180, 145, 90, -150)]],
}
DISC = Point(0, 0).buffer(RADIUS)


def word(text):
    shifts = [(index - (len(text) - 1) / 2) * 560 for index in range(len(text))]
    return union_all([affinity.translate(strokes(*LETTERS[each]), x) for each, x in zip(text, shifts, strict=True)])


def rounded(across, up, radius):
    return box(radius - across, radius - up, across - radius, up - radius).buffer(radius)


def arm(turn):
    """One arm of the D-pad, with its arrow."""
    return affinity.rotate(rounded(520, 520, 130) - Polygon([(-230, -330), (330, 0), (-230, 330)]), turn, (0, 0))


def stick(letter):
    return union_all([DISC - DISC.buffer(-70), DISC.buffer(-150) - affinity.scale(word(letter), 0.8, 0.8, 1, (0, 0))])


SHOULDER = rounded(740, 480, 220)
TRIGGER = union_all([rounded(700, 560, 460), box(-700, -560, 700, 0)])
SHAPES = {
    **{name: DISC - word(name.upper()) for name in "abxy"},
    "a shape": DISC - strokes([(-240, -240), (240, 240)], [(-240, 240), (240, -240)]),
    "b shape": DISC - strokes([*arc(0, 0, 300, 300, 0, 180), *arc(0, 0, 300, 300, 180, 360)]),
    "x shape": DISC - strokes([(-245, -245), (245, -245), (245, 245), (-245, 245), (-245, -245)]),
    "y shape": DISC - strokes([(-290, -180), (290, -180), (0, 330), (-290, -180)]),
    **{f"{side}shoulder": SHOULDER - word(f"{side[0].upper()}B") for side in ("left", "right")},
    **{f"{side}trigger": TRIGGER - word(f"{side[0].upper()}T") for side in ("left", "right")},
    **{f"{side}shoulder shape": SHOULDER - word(f"{side[0].upper()}1") for side in ("left", "right")},
    **{f"{side}trigger shape": TRIGGER - word(f"{side[0].upper()}2") for side in ("left", "right")},
    **{f"{side}stick": rounded(760, 560, 559) - word(f"{side[0].upper()}3") for side in ("left", "right")},
    "back": DISC - strokes([(-300, -60), (-300, 260), (120, 260)], width=100) - box(-150, -300, 350, 110),
    "start": DISC - strokes(*([(-270, y), (270, y)] for y in (-230, 0, 230)), width=110),
    "stick": stick("L"),
    "camera": stick("R"),
    "dpad": union_all([rounded(RADIUS, 220, 70), rounded(220, RADIUS, 70)]) - Point(0, 0).buffer(110),
    **{name: arm(turn) for name, turn in (("right", 0), ("up", 90), ("left", 180), ("down", 270))},
}


def glyph_of(shape):
    pen, placed = TTGlyphPen(None), affinity.translate(shape, BEARING - shape.bounds[0], MIDDLE)
    placed = orient_polygons(placed, exterior_cw=True)
    for polygon in getattr(placed, "geoms", [placed]):
        for ring in (polygon.exterior, *polygon.interiors):
            first, *rest = ((round(x), round(y)) for x, y in ring.coords[:-1])
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
    return pen.glyph()


if __name__ == "__main__":
    shapes = {f"uni{ord(character):04X}": SHAPES[name] for name, character in GLYPHS.items()}
    font = FontBuilder(EM)
    font.setupGlyphOrder([".notdef", *shapes])
    font.setupCharacterMap(dict(zip(map(ord, GLYPHS.values()), shapes, strict=True)))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph()} | {name: glyph_of(shape) for name, shape in shapes.items()})
    widths = {name: round(shape.bounds[2] - shape.bounds[0]) + 2 * BEARING for name, shape in shapes.items()}
    font.setupHorizontalMetrics({".notdef": (EM, 0)} | {name: (width, BEARING) for name, width in widths.items()})
    font.setupHorizontalHeader(ascent=EM, descent=-300)
    font.setupNameTable({"familyName": "Betafite Buttons", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(FILE)
