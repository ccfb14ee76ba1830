import io

from PIL import Image

from betafite.app import routes
from components.commands import Lay, Lift, Restart, Run, Tick
from plates.campaign import load_level
from plates.level_files import read_level
from plates.log_playback import Recording
from plates.logs import Log, LogEntry, read_log, replay
from tests.support.cases import CASES
from tests.support.command import betafite

LOG = CASES / "games" / "vigil-4.jsonl"


def position_after(log, count):
    return replay(Log(log.source, log.level, log.entries[:count])).position


def timed_ticks(*times):
    return Log("ticks", load_level("long-exposure"), [LogEntry(2, Tick(), t) for t in times])


def test_it_keeps_the_players_pace_with_pause_and_speed(driver):
    driver.app.open(routes.Watch(recording := Recording(timed_ticks(1, 1.5, 4.5))))
    driver.wait(1.2)
    assert recording.frame == 1
    driver.press("SPACE")
    driver.wait(5)
    assert recording.frame == 1
    driver.press("UP", "SPACE")
    driver.wait(1.5)
    assert recording.frame == 2
    driver.wait(0.3)
    assert recording.at_end


def test_steps_both_ways_and_the_timeline_show_the_logs_own_positions(driver):
    log = read_log(LOG)
    driver.app.open(routes.Watch(Recording(log)))
    driver.press(*["RIGHT"] * 9, "LEFT")
    assert driver.screen.stages.shown == position_after(log, 8)
    driver.click("timeline")
    assert driver.screen.stages.shown == position_after(log, len(log.entries) // 2)
    driver.drag("timeline", "play_on")
    assert driver.screen.stages.shown == replay(log).position


def test_play_on_from_here_costs_no_saved_game(driver):
    driver.open("long-exposure").click("a1")
    saved = driver.game.position
    driver.app.open(routes.Watch(Recording(timed_ticks(1, 2, 3))))
    driver.press("RIGHT", "RIGHT", "ENTER")
    assert driver.logged()[1:] == [Restart(), Tick(), Tick()]
    driver.press("Z", "Z", "Z")
    assert driver.game.position == saved


def test_the_win_screen_saves_a_clip_under_a_safe_name(driver):
    from msgspec import structs

    driver.open("odd", structs.replace(load_level("first-light"), title="../[b]Свет\x00/")).click("d5", "onward")
    driver.wait(2)
    for _ in range(2):
        driver.click("Save clip", "save")
        driver.wait_for(lambda: driver.control("close"))
        driver.click("close")
    assert sorted(path.name for path in driver.app.saves.clips_folder.iterdir()) == ["b-свет-1.gif", "b-свет-2.gif"]


def test_export_makes_a_small_looping_gif_and_spares_the_log(driver, tmp_path):
    assert betafite("export", LOG, "-o", tmp_path / "game.gif").status == 0
    data = (tmp_path / "game.gif").read_bytes()
    clip = Image.open(io.BytesIO(data))
    assert clip.info["loop"] == 0 and clip.n_frames > 30 and len(data) < 4 << 20

    (tmp_path / "log.gif").write_bytes(LOG.read_bytes())
    assert betafite("export", tmp_path / "log.gif", "-o", tmp_path / "log.gif").status == 2
    assert betafite("export", LOG, "-o", tmp_path / "game.txt").status == 2
    assert (tmp_path / "log.gif").read_bytes() == LOG.read_bytes()


def test_play_on_from_here_finds_the_saved_game_of_a_level_file(driver):
    level = read_level(CASES / "levels" / "long-exposure.toml")
    driver.open("file:elsewhere.toml", level).click("a1")
    driver.app.open(routes.Watch(Recording(Log("log", level.without_solutions(), []))))
    driver.click("play_on")
    assert driver.screen.session.key == "file:elsewhere.toml" and driver.screen.pars


def test_commands_that_were_given_in_one_go_can_be_followed_and_a_drag_is_one_motion():
    commands = [Lay("crystal", ("b3",)), Run(1.0), Lift("b3"), Lay("crystal", ("f3",)), Run(1.0)]
    recording = Recording(Log("changed", load_level("two-lamps"), [LogEntry(2, command, 3.0) for command in commands]))
    assert [round(seconds, 6) for seconds in recording.times] == [0, 3, 3.7, 4.4, 4.4, 5.1]
