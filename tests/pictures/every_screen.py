"""`python -m tests.pictures.every_screen FOLDER LANGUAGE [WORD]` draws every screen, for a translator to look over.

It uses the smallest window, with text at 100% and at 200%, and lists the lines that are cut short or much shrunk.
With a word, it draws only the screens that have it in their names.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image

from render.font import lines
from tests.support.driver import Driver
from tests.support.made_up_language import in_language
from tests.support.tour import tour

SIZE = WIDTH, HEIGHT = 1024, 600
ACROSS, DOWN = 2, 3
MUCH_SHRUNK = 0.8


def misfits(driver):
    found, fitted = set(), lines.fitted

    def noted(text, pixels, *more):
        shown, size = fitted(text, pixels, *more)
        if shown != text or size < pixels * MUCH_SHRUNK:
            found.add(f"{'cut short' if shown != text else 'shrunk'}: {text}")
        return shown, size

    driver.app.build()
    with patch.object(lines, "fitted", noted):
        driver.app.refresh()
        driver.app.build()
    return found


def draw(folder, code, text_scale, word):
    pictures, seen = [], set()
    with TemporaryDirectory() as home, in_language(code):
        driver = Driver(Path(home), SIZE, text_scale=text_scale, player_name="Ada")
        for name in filter(lambda name: word in name, tour(driver)):
            pictures.append(driver.screenshot())
            for line in sorted(misfits(driver) - seen):
                seen.add(line)
                print(f"{text_scale:.0%} {name}: {line}")
        driver.close()
    for first in range(0, len(pictures), ACROSS * DOWN):
        sheet = Image.new("RGB", (ACROSS * WIDTH, DOWN * HEIGHT))
        for at, picture in enumerate(pictures[first : first + ACROSS * DOWN]):
            sheet.paste(picture, (at % ACROSS * WIDTH, at // ACROSS * HEIGHT))
        sheet.save(folder / f"{code}-{text_scale * 100:.0f}-{first // (ACROSS * DOWN) + 1:02}.jpg", quality=88)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for scale in (1.0, 2.0):
        draw(Path(sys.argv[1]), sys.argv[2], scale, "".join(sys.argv[3:]))
