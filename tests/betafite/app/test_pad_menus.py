"""A controller in the menus: its focus, its prompts, the on-screen keyboard and rebinding."""

import random
import re

import pytest

from betafite.app import routes
from betafite.app.pad import wording
from betafite.app.pad.layout import BUTTONS, DEFAULTS, DIRECTIONS, PAD_ACTIONS, layout_of, rebound
from betafite.extract_messages import gathered
from betafite.night.records import Stage
from betafite.saves import SaveStore
from plates.log_playback import Recording
from plates.logs import read_log
from render.font.buttons import GLYPHS, button_font
from render.font.shaping import shape
from tests.support.cases import cases
from tests.support.made_up_language import faults_on_screen, in_made_up_language
from tests.support.pad import DUALSHOCK_4, MORE, PadPlayer, name_of
from tests.support.quick_nights import open_night

DIALOGS = ("Help", "SettingsDialog", "Calendar", "NewLevel", "Browse", "MakePack", "PastNights")
NAMES_A_KEY = re.compile(r"(?i:click|\bdrag|right button)|Space|Enter\b|Point at a tick|(?<!letter )\b[HTZ]\b")


def open_screen(player, name):
    driver = player.driver
    if isinstance(name, Stage):
        open_night(driver, 3, name)
    elif name == "Watch":
        driver.app.open(routes.Watch(Recording(read_log(cases("format-2/*.jsonl")[0]))))
    elif name.islower():
        driver.open(name)
        player.press("rightshoulder", f"{MORE}+up", "a")
    else:
        driver.app.open(routes.Title())
        driver.app.open(getattr(routes, name)())
    player.press(f"{MORE}+back")
    driver.wait(0.2)


@pytest.mark.parametrize(
    "name", ["Title", "Gallery", "Album", "NightSetup", *DIALOGS, *Stage, "Watch", "two-lamps", "last-night"]
)
def test_the_d_pad_reaches_every_control(player, quick_cards, name):
    open_screen(player, name)
    for size, text_scale in (((1280, 800), 1.0), ((1024, 600), 2.0)):
        player.app.resize(*size)
        player.app.change_settings(text_scale=text_scale)
        if player.focus is None:
            player.press(f"{MORE}+back")
        reached = player.ways()
        missed = {each.id for each in player.app.pad.focus.stops() if each.action and each.id not in reached}
        assert not missed, size


def test_a_tip_is_reached_and_shown(player):
    player.driver.open("first-blow")
    player.press("back")
    player.go_to("cap")
    assert player.app.build().tip.startswith("Rust on the machine")


def test_a_held_direction_repeats_until_it_is_let_go(player):
    player.app.open(routes.Title())
    player.set("down", True)
    player.driver.wait(0.3)
    assert player.focus == "levels"
    player.driver.wait(0.2)
    player.set("down", False)
    player.driver.wait(1)
    assert player.focus == "night"


def test_the_shoulders_turn_pages_and_the_right_stick_scrolls(player):
    player.app.open(routes.Title())
    player.choose("help")
    player.press("leftshoulder")
    assert player.focus == "controls"
    player.flick(0, 1, "right")
    player.app.build()
    assert player.app.top.memory.offsets["help", "controls"] > 0


def test_the_on_screen_keyboard_types_a_seed(player):
    player.app.open(routes.Title())
    player.choose("new level", "seed")
    line = player.app.top.line
    player.press(*["x"] * 12)
    player.choose(("key", "capital"), ("key", "m"), ("key", "o"))
    player.press("y", "leftshoulder", "a", "rightshoulder", "x")
    assert line.text == "Moo"
    player.press("start")
    assert name_of(player.app.top) == "NewLevelScreen" and "Moo" in player.driver.words()


def test_the_editor_can_be_left(player):
    player.app.open(routes.Title())
    player.choose("editor")
    player.press("b")
    player.choose("title screen")
    assert name_of(player.app.top) == "TitleScreen"


def test_prompts_follow_what_was_used_last(player):
    driver = player.driver.open("first-light")
    driver.app.mouse_move(600, 300)
    assert "Click the marked cell" in driver.words() and driver.app.key_for("undo") == "Z or Ctrl+Z"
    player.press("a")
    driver.app.mouse_move(602, 301)
    assert f"Hold {GLYPHS['righttrigger']} until" in driver.words()
    assert driver.control("redo").tip == f"Redo ({GLYPHS['lefttrigger']}+{GLYPHS['y']})"
    driver.press("LEFT")
    assert "Hold Space" in driver.words() and not set(GLYPHS.values()) & set(driver.words())
    PadPlayer(driver, DUALSHOCK_4).press("left")
    assert driver.app.key_for("undo") == GLYPHS["y shape"]
    driver.app.mouse_move(640, 300)
    assert driver.app.key_for("undo") == "Z or Ctrl+Z"


def test_each_guide_that_names_a_key_or_a_click_has_other_words():
    messages = [each for each in gathered() if isinstance(each.id, str)]
    guides = {each.id for each in messages if each.context == "level" and NAMES_A_KEY.search(each.id)}
    assert guides == set(wording.GUIDES)
    assert set(wording.MESSAGES) <= {each.id for each in messages}
    assert all(any(each.id.startswith(start) for each in messages) for start in wording.HELP)


def test_no_tip_or_help_page_speaks_of_the_mouse(player):
    for name in ("two-lamps", "lamplighter"):
        open_screen(player, name)
        assert not NAMES_A_KEY.search(" ".join(each.tip for each in player.app.build().controls))
    player.press(f"{MORE}+start")
    for page in ("plate", "phases", "ticks", "replays"):
        player.choose(page)
        assert not NAMES_A_KEY.search(player.driver.words().replace("can be dragged", "").replace("Space", ""))
    assert all("{" not in wording.guide_words(player.app.buttons, say) for say in wording.GUIDES)


def test_each_button_is_drawn_from_its_own_font_in_any_script():
    for glyph in GLYPHS.values():
        for text in (f"Undo ({glyph})", f"按{glyph}键"):
            assert [index > 0 for font, index, *_place in shape(text, False).glyphs if font is button_font()] == [True]


def test_it_rebinds_its_own_buttons_and_they_are_kept(player):
    player.app.open(routes.Title())
    player.choose("settings", "controller", ("button", "undo"))
    player.press(f"{MORE}+y")
    player.choose(("button", "hint"))
    player.press("a")
    assert player.app.notices
    player.choose(("button", "choose"))
    player.press("b")
    assert name_of(player.app.top) == "SettingsScreen"
    assert SaveStore(player.app.saves.home).settings.buttons == {
        "undo": "more+y",
        "redo": "y",
        "choose": "b",
        "cancel": "a",
    }
    game = player.driver.open("first-light").game
    player.press("b", f"{MORE}+y")
    assert not game.commands
    player.press("y")
    assert game.commands


def test_a_button_ends_the_wait_for_a_key(player):
    player.app.open(routes.Title())
    player.choose("settings", "keys", ("key", "run"))
    player.press("b")
    assert "Press a key" not in player.driver.words() and name_of(player.app.top) == "SettingsScreen"


def test_no_rebinding_leaves_an_action_out_of_reach():
    dice, changed, seen = random.Random(0), {}, set()
    for _ in range(3000):
        chord = dice.choice(["", "more+"]) + dice.choice(BUTTONS + DIRECTIONS)
        name = dice.choice(list(PAD_ACTIONS))
        if (after := rebound(changed, name, chord)) is not None:
            changed, layout = after, layout_of(after)
            assert layout[name] == chord and len(set(layout.values())) == len(PAD_ACTIONS)
            assert {layout["choose"], layout["cancel"], layout["more"]} <= set(BUTTONS)
            assert f"more+{layout['more']}" not in layout.values()
            seen.add(name)
    assert seen == set(PAD_ACTIONS)


@pytest.mark.parametrize(
    "changed", [{"choose": "b"}, {"undo": "pedal"}, {"cancel": "more+b", "hint": "b"}, {"fly": "a"}]
)
def test_an_edited_file_cant_lock_the_player_out(changed):
    assert layout_of(changed) == DEFAULTS


def test_its_words_are_whole_in_a_longer_language_with_large_text(player, tmp_path):
    player.app.resize(1024, 600)
    player.app.change_settings(text_scale=2.0)
    with in_made_up_language(tmp_path):
        open_screen(player, "lamplighter")
        player.press("b")
        assert not faults_on_screen(player.driver)
        player.app.open(routes.SettingsDialog())
        player.press("leftshoulder")
        for _ in range(4):
            assert not faults_on_screen(player.driver)
            player.press(*["down"] * 7)
