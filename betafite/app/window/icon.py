"""The game's icon, for the window and for the download."""

from PIL import Image

from render.ui.icons import icon_picture


def game_icon(side: int) -> Image.Image:
    picture = Image.new("RGBA", (side, side), "#c9a55f")
    picture.paste("#1b140a", (side // 4, side // 4), icon_picture("lay", side // 2))
    picture.putalpha(icon_picture("cog", side))
    return picture
