"""Draws a message box, for X11, which has none of its own."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from betafite.app.window.icon import game_icon
from betafite.text import _
from render.font.lines import line_mask, mask_corner, width_of, wrapped

WIDTH, MARGIN, ICON, PIXELS, LINE, GAP = 720, 28, 56, 18, 25, 12
BUTTON_HEIGHT = 40
PANEL, TEXT, BRASS, INK = "#16130f", "#efe6d3", "#c9a55f", "#1b140a"
Box = tuple[int, int, int, int]


def box_picture(paragraphs: Sequence[str]) -> tuple[Image.Image, Box]:
    """The picture, and the left, top, right and bottom of its button."""
    left, bottom, lines = 2 * MARGIN + ICON, MARGIN, []
    for paragraph in paragraphs:
        for line in wrapped(paragraph, PIXELS, False, WIDTH - left - MARGIN):
            lines.append((line, bottom + LINE / 2))
            bottom += LINE
        bottom += GAP
    picture = Image.new("RGB", (WIDTH, bottom + GAP + BUTTON_HEIGHT + MARGIN), PANEL)
    picture.paste(icon := game_icon(ICON), (MARGIN, MARGIN), icon)
    for line, middle in lines:
        picture.paste(TEXT, mask_corner(left, middle, PIXELS), line_mask(line, PIXELS, False))

    label, top = _("Close"), bottom + GAP
    button = WIDTH - 3 * MARGIN - round(width_of(label, PIXELS, True)), top, WIDTH - MARGIN, top + BUTTON_HEIGHT
    ImageDraw.Draw(picture).rounded_rectangle(button, 6, BRASS)
    picture.paste(INK, mask_corner(button[0] + MARGIN, top + BUTTON_HEIGHT / 2, PIXELS), line_mask(label, PIXELS, True))
    return picture, button
