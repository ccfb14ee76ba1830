"""The whole round between two empty save folders, in real windows, with a mail between them."""

import subprocess
import sys
import textwrap

from PIL import Image

from betafite.app import routes
from betafite.drafts.autosaves import AutosaveStore
from betafite.saves import SaveStore
from plates.level_files import read_level
from plates.proofs import pars
from render.ui import theme
from tests.support.command import ROOT
from tests.support.desktop import PATIENCE_S, until
from tests.support.driver import Driver
from tests.support.packs import level_toml, zipped

FRIENDS_COLOUR = tuple(round(255 * part) for part in theme.COOL[:3])


def drop(screen, *paths, types=1):
    words = [sys.executable, "-m", "tests.support.dragging", screen.window, str(types), *paths]
    subprocess.run(words, cwd=ROOT, env=screen.environment(), check=True, timeout=PATIENCE_S)


def copied(screen, start):
    """What another program would paste."""
    return until(lambda: (text := screen.run("xclip", "-o", "-selection", "clipboard")).startswith(start) and text)


def mail(screen, code):
    """Leaves a reply that quotes the code on the clipboard, and returns the process that holds it."""
    text = "Ada wrote:\r\n> Try this one — it’s fun: " + "\r\n> ".join(textwrap.wrap(code, 60)) + ".\r\n\r\nBye"
    words, quiet = ["xclip", "-quiet", "-selection", "clipboard"], subprocess.DEVNULL
    holder = subprocess.Popen(words, env=screen.environment(), stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    with holder.stdin:
        holder.stdin.write(text.encode())
    copied(screen, "Ada wrote")
    return holder


def click(screen, twin, *targets):
    """The twin has no window. It is given the same clicks, and so knows where on the screen each thing is."""
    for what in targets:
        screen.click(*twin.point_of(what))
        twin.click(what)


def see(screen, twin, button):
    """Waits until a dialog's brass button is drawn, and then as long as a player would look at it."""
    rect, (left, top, *_size) = twin.control(button).visible, screen.box()
    point = round(left + rect.x + 12), round(top + rect.centre[1])
    until(lambda: (colour := screen.screenshot().getpixel(point))[0] > 130 and colour[2] < 0.7 * colour[0], button)
    screen.pause()


def marks_of_friends(screen):
    return sum(count for count, colour in screen.screenshot().getcolors(1 << 24) if colour[:3] == FRIENDS_COLOUR)


def test_a_picture_becomes_a_level_that_a_friend_wins_and_the_win_comes_back(screen, tmp_path):
    ada, bo, twin = tmp_path / "ada", tmp_path / "bo", Driver(tmp_path / "twin")
    picture = Image.new("L", (7, 10), "white")
    for place in ((3, 3), (2, 4), (3, 4), (4, 4), (3, 5)):
        picture.putpixel(place, 0)
    picture.resize((140, 200), Image.Resampling.NEAREST).save(drawing := tmp_path / "étoile du soir.png")

    screen.open(BETAFITE_HOME=str(ada))
    drop(screen, drawing)
    twin.app.open(routes.Editor(drawing))
    twin.wait(0.1)
    see(screen, twin, "use and solve")
    screen.press("Return")
    until(lambda: any(each.draft.phases for each in AutosaveStore(SaveStore(ada).draft(), ada).entries), "the solver")
    twin.click("use")
    see(screen, twin, "play")
    screen.press("ctrl+s")
    twin.press("CTRL+S")
    see(screen, twin, "ok")
    screen.press("Return")
    (made,) = until(lambda: list(ada.glob("levels/*.toml")), "the file")
    twin.press("ENTER")
    screen.pause()
    click(screen, twin, "menu")
    see(screen, twin, "resume")
    click(screen, twin, "code")
    code = copied(screen, "Betafite1Level")
    screen.close()

    holder = mail(screen, code)
    screen.open(BETAFITE_HOME=str(bo))
    screen.press("ctrl+v")
    (sent,) = until(lambda: list(bo.glob("received/*.toml")), "the level")
    assert pars(read_level(sent)) == pars(read_level(made)) and "d5" not in sent.read_text()
    twin.app.clipboard.text = code
    twin.press("CTRL+V")
    see(screen, twin, "run")
    click(screen, twin, "a1", "a1", "d5")
    screen.press("m")
    twin.press("M")
    until(lambda: list(bo.glob("saves/games/*/medals.json")), "the win")
    twin.wait_for(lambda: twin.control("code"))
    see(screen, twin, "levels")
    click(screen, twin, "code")
    see(screen, twin, "ok")
    screen.xdotool("type", "Bo")
    screen.press("Return")
    code = copied(screen, "Betafite1Game")
    holder.wait(PATIENCE_S)
    screen.close()
    twin.close()

    holder = mail(screen, code)
    screen.open(BETAFITE_HOME=str(ada))
    before = marks_of_friends(screen)
    screen.press("ctrl+v")
    until(lambda: list(ada.glob("friends/*/*.txt")) and marks_of_friends(screen) > before + 100, "the scores")
    (tmp_path / "pack.zip").write_bytes(zipped({"a.toml": level_toml("A")}))
    drop(screen, tmp_path / "pack.zip", types=8)
    until((ada / "packs/pack/a.toml").exists, "the pack")
    screen.close()
    holder.terminate()
    holder.wait()

    looking = Driver(ada)
    looking.app.open(routes.Gallery(key := looking.app.saves.key_of(made)))
    assert "Bo 2" in looking.words() and "par 1 " in looking.words()
    assert not looking.app.saves.record(key, read_level(made)).won
    looking.close()
