"""Prints, pictures of levels and clips: from the command, and from the window."""

import json

import numpy as np
import pytest
from msgspec import structs
from PIL import Image, ImageFilter, ImageSequence

from betafite.app import routes
from betafite.app.watch.cards import WinCard, level_png
from betafite.app.watch.clip import WON_MS
from betafite.saves import SaveStore
from components.commands import Lay, Lift, Restart, Run, Undo
from plates.campaign import load_level
from plates.log_playback import Recording
from plates.logs import Log, LogEntry, log_of, replay
from plates.proofs import pars
from plates.sources import level_in, log_in
from render.export import LevelPicture
from render.gif import palette_of, reduced
from tests.support.command import betafite

pytestmark = pytest.mark.usefixtures("driver")

DOT = Lay("crystal", ("d5",))
WIN = [DOT, Run(3.0)]
SMALL = ("--size", "240x200")


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "win.jsonl").write_bytes(log_of(load_level("first-light"), WIN))
    return path


def recording_of(commands, level=None, **keys):
    level = level or load_level("first-light").without_solutions()
    return Recording(Log("log", level, [LogEntry(2, each) for each in commands], **keys))


def frames_of(path):
    return [(each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(Image.open(path))]


def blurred_gap(one, other):
    """For each pixel, how far two pictures differ once the eye has run a dither together."""
    first, second = (np.asarray(each.convert("RGB").filter(ImageFilter.BoxBlur(3)), int) for each in (one, other))
    return abs(first - second).max(axis=2)


def test_a_print_serves_as_the_log(log, tmp_path):
    printed = tmp_path / "print.png"
    assert betafite("export", log, "--print", "--name", "Ada", "-o", printed, *SMALL).status == 0
    assert Image.open(printed).size == (240, 200)
    assert betafite("replay", printed, "--json").out == betafite("replay", log, "--json").out
    assert json.loads(betafite("compare", "first-light", printed, "--json").out)["wins"][0]["name"] == "Ada"
    assert betafite("share", printed).out == betafite("share", log, "--name", "Ada").out
    assert betafite("export", printed, "-o", tmp_path / "board.png", *SMALL).status == 0
    assert betafite("export", printed, "--print", "-o", printed).status == 2


def test_a_print_holds_only_the_winning_attempt_wherever_the_replay_stands(tmp_path):
    recording = recording_of([DOT, Run(1.0), Restart(), DOT, Lift("d5"), Undo(), Run(3.0)], helped=True)
    recording.go_to(2)
    carried = log_in(WinCard(recording, SaveStore(tmp_path)).png((200, 200)), "print")
    assert replay(carried).commands == WIN and carried.helped


def test_the_scores_stand_against_the_pars_and_help_earns_no_medal(tmp_path):
    slow = [DOT, Lift("d5"), Run(1.0), *WIN]
    level = load_level("first-light")
    level = structs.replace(level, plate=structs.replace(level.plate, lays=9, night=9.0))
    own, helped = (WinCard(recording_of(slow, level, helped=each), SaveStore(tmp_path)).words for each in (False, True))
    assert [score[:3] for score in own.scores] == [
        ("Night", "4", "par 3"),
        ("Dose", "3", "par 3"),
        ("Lays", "2", "par 1"),
    ]
    assert [(bool(score.metal), score.toothed) for score in own.scores] == [(False, False), (True, True), (True, False)]
    assert helped.lines == ["Won with help"] and not any(score.metal for score in helped.scores)
    assert WinCard(recording_of(WIN), SaveStore(tmp_path)).words.scores[0].remark == "par 3"


def test_a_levels_picture_is_the_level_and_shows_no_spoiler(tmp_path):
    level, path = load_level("two-lamps"), tmp_path / "level.png"
    assert betafite("export", "two-lamps", "-o", path, *SMALL).status == 0
    carried = level_in(path.read_bytes(), "picture")
    assert pars(carried) == pars(level) and not carried.plate.solution
    assert log_in(betafite("solve", path).out.encode(), "win").level == level.without_solutions()
    (tmp_path / "plain.png").write_bytes(level_png(structs.replace(level, notes={}), (240, 200)))
    assert Image.open(tmp_path / "plain.png").tobytes() == Image.open(path).tobytes()


@pytest.mark.parametrize("size", [(160, 160), (1920, 160), (160, 1920)])
@pytest.mark.parametrize("title", ["", "月 [b]\x00" + "W" * 900], ids=["none", "long"])
def test_any_title_fits_any_shape(tmp_path, size, title):
    level = structs.replace(load_level("first-light"), title=title, notes={"author": title})
    assert WinCard(recording_of(WIN, level, player=title[:40]), SaveStore(tmp_path)).stages(size, 1)[0].size == size
    assert level_in(level_png(level, size), "picture").title == title


def test_a_clip_ends_on_the_print_and_keeps_to_its_size_and_speed(log, tmp_path):
    betafite("export", log, "--print", "-o", tmp_path / "print.png", *SMALL)
    lengths = []
    for speed in (0.5, 2):
        assert betafite("export", log, "-o", tmp_path / "clip.gif", "--speed", speed, *SMALL).status == 0
        frames = frames_of(tmp_path / "clip.gif")
        assert blurred_gap(frames[-1][0], Image.open(tmp_path / "print.png")).mean() < 1.5
        durations = [ms for _frame, ms in frames]
        lengths.append(sum(durations[1 : durations.index(WON_MS)]))
    assert lengths[0] == pytest.approx(4 * lengths[1], rel=0.2)


def test_the_red_glow_has_no_bands():
    recording = recording_of(WIN)
    with LevelPicture(recording.level, (640, 360)) as picture:
        picture.show(recording.game.position)
        frame = picture.image()
    red, green, _blue = np.asarray(frame, int).transpose(2, 0, 1)
    glow = (red > 30) & (red > 3 * green)
    assert glow.mean() > 0.05
    assert np.percentile(blurred_gap(frame, reduced(frame, palette_of([frame])))[glow], 90) <= 2


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        ("unwon --print -o a.png", 1, "not won"),
        ("unwon --print -o a.gif", 2, "--print makes a .png"),
        ("unwon --speed 2 -o a.png", 2, "is for a clip"),
        ("unwon --speed nan -o a.gif", 2, "from 0.25 to 8"),
        ("unwon --size 99999x200 -o a.gif", 2, "from 160 to 1920"),
        ("unwon --size 800 -o a.gif", 2, "800x600"),
        ("first-light -o a.gif", 2, "this is a level"),
    ],
)
def test_what_can_not_be_drawn_is_refused(tmp_path, monkeypatch, words, status, reason):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "unwon").write_bytes(log_of(load_level("first-light"), [DOT]))
    result = betafite("export", *words.split())
    assert result.status == status and reason in result.err and not list(tmp_path.glob("a.*"))


def test_the_win_card_the_replay_and_the_gallery_save_prints(driver):
    driver.app.open(routes.Gallery("first-light"))
    driver.click("picture")
    assert level_in(driver.screen.path.read_bytes(), "picture").title == "First light"
    driver.open("first-light").click("d5", "onward")
    driver.wait(2)
    paths = set()
    for clicks in (["print"], ["close", "watch", "print"], ["close", "back", "levels", "picture"]):
        if "picture" in clicks:
            driver.app.resize(1280, 1200)
        driver.click(*clicks)
        paths.add(driver.screen.path)
    assert len(paths) == 3 and all(replay(log_in(path.read_bytes(), "print")).position.won for path in paths)


def test_a_dropped_print_opens_its_replay_and_a_levels_picture_the_level(driver, log, tmp_path):
    betafite("export", log, "--print", "-o", printed := tmp_path / "print.png", *SMALL)
    driver.app.open(routes.OpenFiles((printed,)))
    assert driver.screen.recording.commands == WIN and driver.screen.playing
    betafite("export", "two-lamps", "-o", picture := tmp_path / "level.png", *SMALL)
    driver.app.open(routes.OpenFiles((picture,)))
    assert driver.screen.session.key == "two-lamps"


def test_the_window_chooses_a_clips_size_and_says_why_a_picture_is_not_saved(driver):
    driver.app.open(routes.Watch(recording_of(WIN)))
    driver.click("clip", ("size", (360, 432)), ("speed", 4), "save")
    driver.wait_for(lambda: driver.control("close"))
    assert Image.open(driver.screen.path).size == (360, 432)
    (driver.app.saves.home / "prints").write_text("a file where the folder should be")
    driver.click("close", "print")
    assert "could not be saved" in driver.words()
