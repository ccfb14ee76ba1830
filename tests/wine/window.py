"""A level played in the real window. Only the command, the pictures, the sound and the save's log are looked at."""

import json
import time

import numpy as np

from tests.wine.desktop import HOME, is_drawn, until

ROWS = "\n".join("...#..." if row == 5 else "......." for row in range(1, 11))
LEVEL = f'''format = 1
title = "Under Wine"

[plate]
target = """
{ROWS}
"""
crystals = 1
night = 9.0
dose = 9.0
lays = 4
'''
"""It stores no solution, so a hint needs the search's process."""

# Where to click, as shares of the window inside its frame.
MARKED_CELL, NEXT_CHANGE = (0.5, 0.456), (0.82, 0.963)
BORDER, TITLE_BAR = 4, 19
STRETCH = 120
AUDIBLE = 0.01


def check_window(desk):
    (desk.folder / "dot.toml").write_text(LEVEL)
    # With the music off, all that is recorded is the effects.
    (saves := desk.folder / HOME / "saves").mkdir(parents=True, exist_ok=True)
    (saves / "settings.json").write_text('{"format": 2, "music_volume": 0}')
    with desk.recording("sound") as heard:
        with desk.game("play", "dot.toml"):
            desk.screenshot("1-opened")
            assert heard().size and not heard().any(), "there was sound before anything was done"
            take_a_hint(desk)
            drag(desk)
        before = heard().size
        with desk.game():
            resume_and_win(desk)
        peak = np.abs(heard()[before:]).max()
        assert AUDIBLE < peak < 1, f"the sound's peak was {peak}"
        print(f"  sound reaches the sink, with a peak of {20 * np.log10(peak):.0f} dBFS")


def take_a_hint(desk, prefix=""):
    def asked():
        desk.xdotool("key", "h")
        time.sleep(3)
        desk.screenshot(prefix + ("3-hint-played" if commands(desk) else "2-hint"))
        return commands(desk)

    assert until(asked, "the hint to be played") == [("lay", "d5")], commands(desk)
    print("  a hint is searched for, and played")


def drag(desk):
    """The button stays down while the pictures are taken."""
    before, (left, top, _, _) = desk.settled(), desk.box()
    hold(desk, left + 300, top + BORDER + TITLE_BAR // 2)
    until(lambda: nudge(desk, 20, 10) and desk.box()[0] >= left + 100, "the window to move")
    assert all(desk.picture() == before for _ in range(5)), "the picture changed as the window was moved"
    desk.xdotool("mouseup", 1)

    _, top, right, bottom = desk.box()
    hold(desk, right - BORDER // 2, (top + bottom) // 2)
    until(lambda: nudge(desk, 20, 0) and desk.box()[2] >= right + STRETCH, "the window to stretch")
    gained = (before.width, 0, before.width + STRETCH, before.height)
    until(lambda: is_drawn(desk.settled().crop(gained)), "the new part of the window to be drawn")
    desk.screenshot("4-stretched")
    desk.xdotool("mouseup", 1)
    desk.settled()
    print("  the window draws while it is moved and stretched")


def resume_and_win(desk):
    """The first click lifts the crystal only if the game came back as it was left."""
    desk.screenshot("5-resumed")
    for spot in (MARKED_CELL, MARKED_CELL, NEXT_CHANGE):
        click(desk, spot)
    assert commands(desk) == [("lay", "d5"), ("lift", "d5"), ("lay", "d5"), ("run", None)], commands(desk)
    print("  the save is resumed")
    desk.screenshot("6-won")
    result = desk.run_python("-m", "betafite", "replay", log(desk).relative_to(desk.folder), "--json")
    assert json.loads(result)["outcome"] == "won", result
    print("  the level is won by mouse")


def click(desk, spot):
    """Returns when the click's command is in the log, and has been drawn."""
    (left, top, _, _), (width, height), count = desk.box(), desk.settled().size, len(commands(desk))
    desk.xdotool(
        "mousemove", round(left + BORDER + spot[0] * width), round(top + BORDER + TITLE_BAR + spot[1] * height)
    )
    desk.settled()
    desk.xdotool("click", 1)
    until(lambda: len(commands(desk)) > count, f"a click at {spot} to give a command")
    desk.settled()


def hold(desk, x, y):
    desk.xdotool("mousemove", x, y, "sleep", 2, "mousedown", 1, "sleep", 2)


def nudge(desk, x, y):
    return desk.xdotool("mousemove_relative", x, y, "getmouselocation")


def log(desk):
    (path,) = (desk.folder / HOME).rglob("game-*.jsonl")
    return path


def commands(desk):
    """The verb and the cell of each whole line after the level's."""
    entries = map(json.loads, log(desk).read_text("utf-8").split("\n")[1:-1])
    return [(each["do"], each.get("cells", [each.get("cell")])[0]) for each in entries]
