"""Screenshots of the whole game, drawn with no window.

`python -m tests.pictures.screens` remakes the manual's pictures in docs/.
`python -m tests.pictures.screens FOLDER` draws every screen at every size there, to be looked over.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from betafite.app import routes
from betafite.saves import SaveStore
from components.commands import Tick
from plates.campaign import load_level, main_road, shipped
from plates.log_playback import Recording
from plates.logs import Log, LogEntry
from tests.support.campaign import solution
from tests.support.command import ROOT
from tests.support.driver import Driver

LAYOUTS = [((1024, 600), 1.0), ((1024, 600), 2.0), ((1280, 720), 1.0), ((2560, 1080), 1.0), ((3840, 2160), 1.5)]
SHOWN_TICK = 6
CLIP_LEVEL = "high-water"
"""It has open glass and several automata, and its print gives away nothing of the ending."""


def reel_of(name):
    return Recording(Log(name, load_level(name), [LogEntry(line, each) for line, each in enumerate(solution(name), 2)]))


def last_of(mode):
    return [name for name in shipped() if load_level(name).mode == mode][-1]


def part_way(driver, name):
    """Half of a Darkroom solution, or a machine's first few ticks."""
    commands = solution(name)
    ticks = [index for index, command in enumerate(commands) if command == Tick()]
    driver.open(name).screen.sender.give(*commands[: ticks[SHOWN_TICK - 1] + 1 if ticks else len(commands) * 2 // 3])


def screens(driver) -> Iterator[str]:
    """Goes to each screen in turn, and yields its name."""
    app = driver.app
    app.open(routes.Title())
    yield "title"
    driver.open("first-light")
    yield "guide"
    part_way(driver, last_of("darkroom"))
    yield "darkroom"
    driver.screen.darkroom.edit_phase(0)
    yield "revision"
    part_way(driver, last_of("escapement"))
    driver.click(("automaton", 1))
    yield "escapement"
    while not driver.game.position.ended:
        driver.press("ENTER")
    yield "loss"
    part_way(driver, main_road()[-1])
    driver.click(("automaton", 2))
    app.mouse_move(0, 0)
    yield "vigil"
    driver.press("ESCAPE", "ESCAPE")
    yield "pause"
    app.open(routes.SettingsDialog())
    yield "settings"
    app.open(routes.Help())
    yield "help"
    for name in list(shipped())[:20]:
        driver.open(name).screen.sender.give(*solution(name))
    driver.wait(2)
    yield "win"
    app.open(routes.Gallery(name))
    yield "gallery"
    app.open(routes.Watch(reel_of(last_of("vigil"))))
    driver.wait(8)
    yield "watch"
    app.open(routes.Editor(shipped()[last_of("escapement")].path))
    yield "editor"


def shoot(size, text_scale, path_of):
    with TemporaryDirectory() as home:
        driver = Driver(Path(home), size, text_scale=text_scale)
        for name in screens(driver):
            driver.app.refresh()
            driver.wait(2)
            if path := path_of(name):
                driver.screenshot().save(path, quality=90)
        driver.close()


def editor_picture(size=(1024, 600)):
    """A plate and a machine, side by side."""
    both = Image.new("RGB", (2 * size[0], size[1]))
    with TemporaryDirectory() as home:
        driver = Driver(Path(home), size)
        for index, name in enumerate(("key", "all-hands")):
            driver.app.open(routes.Editor(shipped()[name].path))
            driver.wait(2)
            both.paste(driver.screenshot(), (index * size[0], 0))
        driver.close()
    return both


def remake_clip():
    from betafite.app.watch.clip import Clip

    with TemporaryDirectory() as home:
        clip = Clip(reel_of(CLIP_LEVEL), SaveStore(Path(home)))
    for _ in clip.draw():
        pass
    (ROOT / "docs" / "clip.gif").write_bytes(clip.gif())


def remake_docs():
    shoot((1280, 720), 1.0, lambda name: name in ("vigil", "darkroom", "gallery") and ROOT / "docs" / f"{name}.jpg")
    editor_picture().save(ROOT / "docs" / "editor.jpg", quality=90)
    remake_clip()


if __name__ == "__main__":
    for size, scale in LAYOUTS if sys.argv[1:] else ():
        stem = f"{size[0]}x{size[1]}-text{scale:.0%}".rstrip("%")
        shoot(size, scale, lambda name, stem=stem: Path(sys.argv[1], f"{stem}-{name}.png"))
    if not sys.argv[1:]:
        remake_docs()
