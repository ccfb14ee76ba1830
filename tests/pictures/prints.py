"""`python -m tests.pictures.prints FILE.png` makes a sheet of every shipped picture's print, in the road's order."""

import sys

from PIL import Image

from betafite.story.pictures import drawing_of
from plates.campaign import load_level, shipped
from render.prints import print_picture

HEIGHT, ACROSS, GAP = 200, 12, 6

if __name__ == "__main__":
    levels = [level for level in map(load_level, shipped()) if level.plate]
    prints = [print_picture(level, HEIGHT, drawing_of(level)) for level in levels]
    width, height = (side + GAP for side in prints[0].size)
    sheet = Image.new("RGB", (width * ACROSS, height * -(-len(prints) // ACROSS)))
    for index, each in enumerate(prints):
        sheet.paste(each, (index % ACROSS * width, index // ACROSS * height))
    sheet.save(sys.argv[1])
