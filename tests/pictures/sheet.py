"""`python -m tests.pictures.sheet` remakes docs/sheet.png: each kind and state in colour, grey and silhouette."""

from pathlib import Path

import numpy as np
from PIL import Image

from components.tables import BLIGHT, FULL_WINDING, SECTORS, AutomatonKind, Fitting, PieceKind, full_crust
from render.font.lines import line_mask, mask_corner, width_of
from render.headless import ensure_context

SHEET = Path(__file__).parents[2] / "docs/sheet.png"
TILE = (100, 108)
CAPTION = 18
GROUND, PAPER, WRITING = (30, 38, 52), (205, 205, 205), (215, 205, 185)


def unit_tile(kind, strength, sector, seed=1, size=TILE, fittings=()):
    """A unit as the home camera shows it in this sector."""
    from render.gl.layers import Scene
    from render.gl.scene_renderer import SceneRenderer
    from render.stage.animation import AnimatedUnit
    from render.stage.camera import Camera
    from render.stage.dial import spot
    from render.stage.machine import DISTANCE, HOME_ELEVATION
    from render.stage.unit_layers import unit_layers

    unit = AnimatedUnit(seed, kind, 0, sector, strength, slump=not strength, fittings=fittings)
    room = np.array([(-0.56, 0, 0), (0.56, 0, 0), (0, -0.55, 0), (0, 0.75, 0)])
    camera = Camera(room + np.array([*spot(0, sector), 0]), HOME_ELEVATION, DISTANCE * 4)
    shown, renderer = unit_layers(unit, camera.aim), SceneRenderer()
    whole, body = (
        renderer.image(Scene(camera.view(size), layers))
        for layers in ([shown.body, *shown.glow, *shown.gauge], [shown.body])
    )
    return whole, body


def piece_tile(kind):
    from render.stage.portraits import portrait

    tile = Image.new("RGBA", TILE)
    tile.paste(portrait(kind, TILE[0] - 24), (12, 24))
    return tile, tile


def state_rows():
    for kind in AutomatonKind:
        windings = range(FULL_WINDING, -1, -1)
        yield [(f"{kind} {winding or 'seized'}", *unit_tile(kind, winding, 4)) for winding in windings]
    tiles = [
        (f"{kind} {left}", *unit_tile(kind, left, 5)) for kind in BLIGHT for left in range(full_crust(kind), 0, -1)
    ]
    tiles += [(kind, *piece_tile(kind)) for kind in (*PieceKind, "grinder", "flaw", *Fitting)]
    for first, kind in enumerate(AutomatonKind):
        tiles.append((f"{kind}, fitted", *unit_tile(kind, 4, 4, fittings=tuple(Fitting)[2 * first : 2 * first + 3])))
    across = FULL_WINDING + 1
    yield from (tiles[start : start + across] for start in range(0, len(tiles), across))


def sector_rows():
    sectors = range(1, SECTORS + 1)
    for kind in AutomatonKind:
        yield [(f"sector {sector}", *unit_tile(kind, sector % FULL_WINDING + 1, sector)) for sector in sectors]
    for kind in BLIGHT:
        yield [(f"sector {sector}", *unit_tile(kind, full_crust(kind), sector, seed=sector)) for sector in sectors]


def panel(rows, silhouette=False):
    width, height = TILE[0], TILE[1] + CAPTION
    image = Image.new("RGB", (width * max(map(len, rows)), height * len(rows)), PAPER if silhouette else GROUND)
    for down, row in enumerate(rows):
        for across, (caption, whole, body) in enumerate(row):
            x, y = across * width, down * height
            image.paste(*(("black", (x, y), body) if silhouette else (whole, (x, y), whole)))
            corner = mask_corner(x + (width - width_of(caption, 11, False)) / 2, y + height - 10, 11)
            image.paste("black" if silhouette else WRITING, corner, line_mask(caption, 11, False))
    return image


def contact_sheet():
    ensure_context()
    states, sectors = list(state_rows()), list(sector_rows())
    colour = panel(states)
    top = [colour, colour.convert("L"), panel(states, silhouette=True)]
    bottom = [panel(sectors), panel([row[:9] for row in sectors], silhouette=True)]
    sheet = Image.new("RGB", (3 * colour.width, colour.height + bottom[0].height))
    for index, each in enumerate(top):
        sheet.paste(each, (index * colour.width, 0))
    for index, each in enumerate(bottom):
        sheet.paste(each, (index * bottom[0].width, colour.height))
    return sheet


if __name__ == "__main__":
    SHEET.parent.mkdir(exist_ok=True)
    contact_sheet().save(SHEET, optimize=True)
