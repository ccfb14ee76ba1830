"""A whole Long Night, won by mouse in a real window, with its cards made by the game's own workers."""

import os
import subprocess
from pathlib import Path

import msgspec

from betafite.app import routes
from betafite.night.journal import Entry, Played
from betafite.night.night import Night
from betafite.night.records import HOURS
from betafite.saves import SaveStore
from betafite.workers.pool import Pool
from tests.support.desktop import until
from tests.support.driver import Driver, clicks_for

CODE = Night("moth").code


class Mirror:
    """Gives each click to the window and to a twin that has none, and so knows where on the screen each thing is."""

    def __init__(self, screen, twin):
        self.screen, self.twin = screen, twin

    def click(self, what):
        self.twin.click(what)
        self.screen.click(*self.twin.app.router.mouse)

    def lines(self):
        journals = Path(os.environ["BETAFITE_HOME"]).glob("saves/nights/night-*.jsonl")
        return [line for path in journals for line in path.read_bytes().split(b"\n")[1:-1]]

    def catch_up(self, night):
        """Waits for the window to do what the twin has done, and takes the cards that the window's game has made."""
        until(lambda: len(self.lines()) >= len(night.entries))
        while not night.ready:
            line = until(lambda: self.lines()[len(night.entries) :])[0]
            night.follow(msgspec.json.decode(line, type=tuple[int, Entry])[1])
        self.twin.app.refresh()

    def choose(self, night, what):
        """A click that comes as its page is still appearing is ignored, so it is given until it counts."""
        at, count = self.twin.point_of(what), len(self.lines())
        until(lambda: [self.screen.click(*at), self.screen.pause(), len(self.lines()) > count][-1])
        self.twin.click(what)
        self.catch_up(night)


def choices(night):
    return [each.command if isinstance(each, Played) else each for each in night.entries]


def test_a_whole_night_is_won_by_mouse(screen, tmp_path, monkeypatch, unpainted):
    monkeypatch.setattr(Pool, "ask", lambda *calls: None)
    subprocess.run(["xclip", "-selection", "clipboard"], input=CODE.encode(), env=screen.environment(), check=True)
    saves = SaveStore()
    saves.save_settings(msgspec.structs.replace(saves.settings, reduced_motion=True, window_size=(1024, 600), volume=0))
    screen.open()
    twin = Driver(tmp_path / "twin", screen.size(), reduced_motion=True)
    twin.app.clipboard.text = CODE
    twin.app.open(routes.Title())
    mirror = Mirror(screen, twin)
    for what in ("night", "code", "begin"):
        mirror.click(what)
    mirror.catch_up(night := twin.screen.night)
    while night.outcome == "playing":
        proofs = [card.level.machine.proof for card in night.choices]
        shortest = min(proofs, key=len)
        mirror.choose(night, ("card", proofs.index(shortest)))
        for command in shortest:
            for what in clicks_for(command, twin):
                mirror.click(what)
            mirror.catch_up(night)
        twin.wait(1)
        if night.outcome == "playing":
            mirror.choose(night, next(each.id for each in twin.app.build().controls if each.id[0] == "reward"))
    copy = twin.point_of("copy")
    twin.close()
    subprocess.run(["xclip", "-selection", "clipboard"], input=b"-", env=screen.environment(), check=True)
    until(lambda: [screen.click(*copy), screen.run("xclip", "-o", "-selection", "clipboard") == CODE][-1])
    played = SaveStore().resume_night().night
    assert (played.outcome, len(played.road), played.cracks) == ("won", HOURS, 0) and choices(played) == choices(night)
