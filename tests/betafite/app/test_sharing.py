"""Codes, dropped files, packs and friends' wins, on the screens."""

import os
import textwrap

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from betafite.app import routes
from betafite.night.codes import code_of
from components.commands import Lay, Lift, Run
from plates.campaign import load_level, shipped
from plates.codes import game_code, level_code, read_code
from plates.level_files import parse_level, read_level
from plates.logs import log_of, replay
from plates.packs import read_pack
from plates.proofs import pars, play_to_win
from tests.support.driver import Driver
from tests.support.made_up_language import faults_on_screen, in_made_up_language
from tests.support.packs import level_toml, zipped

LAMP = parse_level(level_toml("Lamp", notes='author = "Ada"'))
WIN = [Lay("crystal", ["b3"]), Run(3.0)]
WASTEFUL = [Lay("crystal", ["a1"]), Lift("a1"), *WIN]
BOS_WIN = game_code(play_to_win(LAMP, WASTEFUL), "Bo")


def top(driver):
    return type(driver.screen).__name__


def paste(driver, text):
    if not driver.app.screens:
        driver.app.open(routes.Title())
    driver.app.clipboard.text = text
    driver.press("CTRL+V")


def drop(driver, *paths):
    if not driver.app.screens:
        driver.app.open(routes.Title())
    driver.app.open(routes.OpenFiles(paths))


def written(path, data):
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def win(driver, commands=WIN):
    for command in commands:
        driver.screen.sender.give(command)
    driver.click("result")


def cats(folder, second="c3", **more):
    manifest = 'title = "Cats"\nauthor = "Cy"\norder = ["tom", "kit"]'
    files = {"pack.toml": manifest, "kit.toml": level_toml("Kit", second), "tom.toml": level_toml("Tom"), **more}
    return written(folder / "cats.zip", zipped(files))


MENUS = [routes.Gallery(), routes.SettingsDialog(), routes.Help(), routes.Album(), routes.Browse(), routes.Calendar()]


def test_a_code_opens_from_any_menu_and_is_added_once(driver):
    for menu in MENUS:
        driver.app.open(routes.Title())
        driver.app.open(menu)
        paste(driver, "Try this!\n> " + "\n> ".join(textwrap.wrap(level_code(LAMP))))
        assert top(driver) == "PlayScreen" and driver.screen.pars == pars(LAMP), menu
    assert "by Ada" in driver.words() and len(driver.app.saves.library.received().paths) == 1


def test_the_clipboard_may_hold_other_things(driver, tmp_path):
    paste(driver, "a shopping list")
    assert "no code on the clipboard" in driver.words()
    paste(driver, level_code(LAMP)[:-20])
    assert "cut short" in driver.words()
    paste(driver, level_code(load_level(first := next(iter(shipped())))))
    assert driver.screen.session.key == first and not driver.app.saves.library.received().paths
    paste(driver, level_toml("As text"))
    assert driver.screen.level.title == "As text"
    paste(driver, written(tmp_path / "é a.toml", level_toml("As a file")).as_uri() + "\r\n")
    assert driver.screen.level.title == "As a file"
    paste(driver, f"Beat {code_of('moth', 'watch', 0)}!")
    assert driver.screen.night.seed == "moth"


def test_a_win_is_copied_under_a_name_that_is_asked_for_once(driver):
    paste(driver, level_code(LAMP))
    win(driver)
    driver.click("code")
    driver.app.text("Cy")
    driver.press("ENTER")
    log = read_code(code := driver.app.clipboard.text)
    assert (log.player, log.helped, replay(log).position.won) == ("Cy", False, True)
    driver.click("done", "code", "file")
    assert (driver.app.saves.library.outbox / "cy-lamp.txt").read_text() == f"{code}\n"
    paste(driver, code)
    assert top(driver) == "ScoresScreen" and not driver.app.saves.friends.wins(LAMP)


def test_a_friends_win_stands_on_the_scale_and_is_never_the_players_own(driver):
    paste(driver, level_code(LAMP))
    key, saves = driver.screen.session.key, driver.app.saves
    paste(driver, BOS_WIN)
    assert "Bo 2" in driver.words() and "par 1" in driver.words()
    driver.click(("watch", 0))
    driver.wait(6)
    assert "Played by Bo" in driver.words()
    assert driver.screen.recording.at_end and not saves.record(key, LAMP).won
    driver.click("play_on")
    driver.click("result")
    driver.press("Z", "Z", "Z", "Z", "Y", "Y", "Y", "Y")
    record = saves.record(key, LAMP)
    assert driver.game.position.won and not (record.bests or record.medals or record.silver)
    driver.app.change_settings(player_name="Cy")
    driver.click("result", "code")
    paste(driver, driver.app.clipboard.text)
    assert "Cy (helped) 2" in driver.words()

    driver.click(("remove", 0), "confirm", ("rename", 0))
    driver.app.text("Bea")
    driver.press("ENTER", "ESCAPE")
    assert top(driver) == "GalleryScreen" and "Bea 2" in driver.words() and "Cy" not in driver.words()
    driver.click("code")
    assert driver.app.clipboard.text == level_code(LAMP)


def test_each_kind_of_file_can_be_dropped(driver, tmp_path):
    notes, picture = PngInfo(), Image.new("L", (7, 10))
    picture.putpixel((3, 3), 255)
    picture.save(tmp_path / "dot.png")
    notes.add_text("Comment", BOS_WIN)
    picture.save(tmp_path / "print.png", pnginfo=notes)
    opens = {
        written(tmp_path / "LAMP.TOML", level_toml("Lamp")): "PlayScreen",
        written(tmp_path / "mail.txt", level_code(LAMP)): "PlayScreen",
        written(tmp_path / "Di.jsonl", log_of(LAMP, WIN)): "WatchScreen",
        written(tmp_path / "unwon.jsonl", log_of(LAMP, WIN[:1])): "WatchScreen",
        tmp_path / "print.png": "WatchScreen",
        cats(tmp_path): "GalleryScreen",
        tmp_path / "dot.png": "EditorScreen",
    }
    for path, screen in opens.items():
        drop(driver, path)
        assert top(driver) == screen, path
    assert {each.name for each in driver.app.saves.friends.wins(LAMP)} == {"Bo", "Di"}
    drop(driver, tmp_path / "LAMP.TOML")
    assert driver.screen.controller.document.path == tmp_path / "LAMP.TOML"


def test_the_players_own_print_opens_its_replay_and_is_no_friends(driver):
    paste(driver, level_code(LAMP))
    win(driver)
    driver.click("print")
    drop(driver, *driver.app.saves.prints_folder.glob("*.png"))
    assert top(driver) == "WatchScreen" and not driver.app.saves.friends.wins(LAMP)


def test_what_cannot_be_opened_says_why_and_leaves_the_game_where_it_was(driver, tmp_path):
    paste(driver, level_code(LAMP))
    refused = {
        written(tmp_path / "song.mp3", b"ID3\xff"): "not a level, a pack",
        written(tmp_path / "typo.toml", level_toml("T").replace("dose", "doze")): "Did you mean `dose`?",
        written(tmp_path / "cut.png", b"\x89PNG\r\n\x1a\n"): "picture",
        written(tmp_path / "cut.zip", b"PK\3\4"): "damaged",
        written(tmp_path / "no.jsonl", log_of(LAMP, []) + b'{"do": "tick"}\n'): "line 2",
        tmp_path / "gone.toml": "No such file",
    }
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pack.toml")
        refused[tmp_path / "pack.toml"] = "not an ordinary file"
    for path, said in refused.items():
        drop(driver, path)
        assert said in driver.words(), path
        driver.click("close")
        assert top(driver) == "PlayScreen"
    drop(driver, *(written(tmp_path / f"{name}.toml", level_toml(name)) for name in "AB"), tmp_path / "song.mp3")
    assert "Not all of these" in driver.words() and len(driver.app.saves.library.received().paths) == 3


def test_a_pack_has_its_heading_and_next_and_asks_before_it_is_replaced(driver, tmp_path):
    drop(driver, cats(tmp_path, **{"bad.toml": "title"}))
    assert "cats.zip/bad.toml: line 1" in driver.words()
    driver.click("close")
    assert "Cats, by Cy" in driver.words()
    driver.click("play")
    win(driver)
    assert "by Cy" in driver.words()
    driver.click("next")
    assert driver.screen.level.title == "Kit"
    kit = driver.app.saves.home / "packs/cats/kit.toml"
    for answer, cell in (("cancel", "c3"), ("replace", "d3")):
        drop(driver, cats(tmp_path, second="d3"))
        driver.click(answer)
        assert cell in kit.read_text()
    assert "Best 3" in driver.words()
    driver.click("remove", "confirm")
    assert not driver.app.saves.library.packs() and "Cats" not in driver.words()


def test_the_menus_open_files_and_the_players_folder(driver, tmp_path):
    path, shown = written(tmp_path / "lamp.toml", level_toml("Lamp")), []
    driver.app.open(routes.Title())
    driver.click("open", "folder")
    assert str(driver.app.saves.home) in driver.app.notices.pop()
    driver.app.file_manager = shown.append
    driver.click("folder", "up", path)
    assert shown == [driver.app.saves.home] and driver.screen.level.title == "Lamp"
    driver.press("ESCAPE")
    driver.click("open", "path")
    driver.app.text(f'"{cats(tmp_path)}"')
    driver.press("ENTER")
    assert "Cats, by Cy" in driver.words()


def test_a_file_is_opened_by_keys_alone(driver):
    wanted = written(driver.app.saves.home / "z.toml", level_toml("Last"))
    os.utime(wanted, (0, 0))
    for number in range(70):
        written(driver.app.saves.home / f"{number}.txt", "")
    driver.app.open(routes.Title())
    driver.app.open(routes.Browse())
    for _ in range(100):
        if driver.screen.memory.focus != wanted:
            driver.press("TAB")
    driver.press("ENTER")
    assert driver.screen.level.title == "Last"


def test_the_editor_names_the_author_copies_a_code_and_makes_a_pack(driver):
    folder = driver.app.saves.levels_folder
    first, _second = (written(folder / f"{name}.toml", level_toml(name)) for name in "ab")
    driver.app.open(routes.Editor(first))
    driver.click("details", "author")
    driver.app.text("Ada")
    driver.press("ENTER", "ESCAPE", "CTRL+S", "ESCAPE")
    driver.click("code")
    assert read_code(driver.app.clipboard.text).author == read_level(first).author == "Ada"
    driver.click("done", "menu", "pack", "file:levels/b.toml", "all", "title")
    driver.app.text("Two")
    driver.press("ENTER")
    driver.click("save")
    pack = read_pack(driver.app.saves.library.outbox / "two.zip")
    assert (pack.title, [name for name, _data in pack.levels]) == ("Two", ["b.toml", "a.toml"])


def test_a_sent_level_keeps_its_seal_in_the_editor_until_its_rules_change(driver):
    path = driver.app.saves.library.add_level(read_code(level_code(LAMP)))[0]
    driver.app.open(routes.Editor(path))
    editor = driver.screen.controller
    editor.set(title="Renamed")
    driver.press("CTRL+S")
    assert not editor.draft.phases and pars(read_level(path)) == pars(LAMP)
    editor.set(painted=frozenset({0}))
    driver.press("CTRL+S")
    assert read_level(path).notes == {"author": "Ada"}


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 1.0), ((1024, 600), 2.0)])
def test_the_dialogs_are_translated_and_whole(tmp_path, size, scale):
    level = parse_level(level_toml("Свет", notes='author = "Ада"'))
    game = play_to_win(level, WASTEFUL)
    with in_made_up_language(tmp_path):
        driver = Driver(tmp_path / "home", size, text_scale=scale, player_name="Яна")
        for text in ("", level_code(level)[:-9], level_code(level), game_code(game, "Боб", helped=True)):
            paste(driver, text)
            assert not faults_on_screen(driver), text
        for route in (routes.CopyLevel(level), routes.CopyWin(game, True), routes.MakePack()):
            driver.app.open(route)
            assert not faults_on_screen(driver), route
        driver.close()
