"""The Long Night's screens, on fights that are tiny."""

import pytest
from msgspec import structs

from betafite.app import routes
from betafite.app.night.changes import changes
from betafite.generator.machines import Member
from betafite.night.codes import code_of
from betafite.night.crews import CREWS
from betafite.night.night import Night
from betafite.night.records import HOURS, RewardKind, Stage
from betafite.workers.pool import Pool
from components.commands import Tick
from components.tables import AutomatonKind, Fitting
from tests.support.driver import Driver
from tests.support.quick_nights import draft_of, open_night, play_until

pytestmark = pytest.mark.usefixtures("quick_cards")


def kind(driver):
    return type(driver.screen).__name__


def ids(driver, first):
    return [each.id for each in driver.app.build().controls if isinstance(each.id, tuple) and each.id[0] == first]


def shows_tallies(driver):
    return len([key for key in ids(driver, "tally") if driver.control(key).visible.height]) == 3


def end_ticks(driver, count):
    for _ in range(count):
        driver.give(Tick())


@pytest.fixture
def fight(driver):
    return open_night(driver, stage=Stage.FIGHT)


def test_a_night_is_begun_from_the_title_and_won_by_clicks(driver):
    driver.app.open(routes.Title())
    driver.click("night", "begin")
    night = driver.screen.night
    while night.outcome == "playing":
        driver.wait(0.2)
        assert shows_tallies(driver)
        driver.click(("card", 1))
        assert shows_tallies(driver)
        for command in night.game.level.machine.proof:
            if night.game:
                driver.give(command)
        driver.wait(1)
        assert shows_tallies(driver)
        driver.click(*ids(driver, "reward")[-1:])
    assert kind(driver) == "ClosingScreen" and night.outcome == "won" and "Rank 1 is open." in driver.words()
    driver.click("copy")
    assert driver.app.clipboard.text == night.code
    driver.click(("watch", HOURS))
    assert driver.screen.recording.commands == [command for command, _t in night.road[-1].played]
    driver.click("back", "new night", ("rank", 1), "begin")
    assert driver.screen.night.rank == 1


def test_a_card_and_a_reward_are_taken_by_keys_alone(driver):
    night = open_night(driver)
    for wanted, stage in (("card", Stage.FIGHT), ("reward", Stage.CARDS)):
        while driver.screen.memory.focus not in ids(driver, wanted):
            driver.press("TAB")
        driver.press("ENTER")
        assert night.stage is stage
        if night.game:
            play_until(night, 1, Stage.DRAFT)
            driver.wait(1)


def test_what_is_locked_says_what_opens_it_and_does_not_begin(driver):
    driver.app.open(routes.LongNight())
    name, crew = list(CREWS.items())[1]
    driver.click(("crew", name), "begin")
    assert kind(driver) == "SetupScreen" and f"Opens with {crew.medals} medals" in driver.words()
    driver.click(("crew", next(iter(CREWS))), ("rank", 2), "begin")
    assert kind(driver) == "SetupScreen" and "Rank 2 opens with a dawn at rank 1." in driver.words()


def test_a_pasted_code_gives_its_night_whatever_is_locked_and_a_slip_is_refused(driver):
    code = code_of("owl", list(CREWS)[-1], 4)
    driver.app.open(routes.LongNight())
    driver.click("code")
    driver.app.text(code.replace("OWL", "OWK"))
    driver.click("ok")
    assert "slip" in driver.words()
    driver.app.clipboard.text = f"try {code}!"
    driver.click("cancel", "code", "begin")
    assert kind(driver) == "HoursScreen" and driver.screen.night.code == code


def test_a_seed_is_any_text_up_to_its_limit(driver):
    driver.app.open(routes.LongNight())
    driver.click("seed")
    driver.app.text("x" * 201)
    driver.click("ok")
    assert "at most 200" in driver.words()
    driver.click("cancel", "seed")
    driver.app.text("{rank} ночь")
    driver.click("ok", "begin")
    assert driver.screen.night.seed == "{rank} ночь" and "{rank} ночь" in driver.words()


def test_no_frame_makes_a_card_and_a_failure_can_be_tried_again(driver, monkeypatch):
    def fail(pool, needed, foreseen=()):
        pool.errors.update(dict.fromkeys(needed, "No luck"))
        pool.answers += 1

    monkeypatch.setattr("betafite.night.night.make", None)
    with monkeypatch.context() as patch:
        patch.setattr(Pool, "ask", fail)
        driver.app.open(routes.LongNight())
        driver.click("begin")
        assert "Proving" in driver.words()
        driver.wait(0.1)
        assert "No luck" in driver.words()
    driver.click("retry")
    driver.wait(0.1)
    assert ids(driver, "card")


@pytest.mark.parametrize("pick", [0, -1])
def test_the_next_cards_are_there_in_the_frame_of_the_pick(driver, fight, pick):
    driver.wait(0.1)
    play_until(fight, 1, Stage.DRAFT)
    driver.wait(1)
    driver.click(ids(driver, "reward")[pick])
    assert fight.ready and ids(driver, "card")


def test_pointing_at_an_offer_shows_what_it_would_change_and_takes_nothing(driver):
    night = open_night(driver, 1, Stage.DRAFT, draft_of(RewardKind.FITTING))
    index, reward = next(each for each in enumerate(night.choices) if each[1].fitting)
    member, before = night.bearers(reward)[-1], night.kit
    assert not driver.control(("fitting", member, reward.fitting))
    driver.hover(("reward", index, member))
    name, figures = changes(night.crew[member], night.after(reward, member).crew[member])[0]
    assert driver.control(("fitting", member, reward.fitting)) and f"{name} {figures}" in driver.words()
    assert night.kit == before
    driver.click(("reward", index, member))
    assert reward.fitting in night.crew[member].fittings


def test_every_fitting_changes_some_figure():
    bare = Member(AutomatonKind.HAMMER)
    assert all(changes(bare, Member(bare.kind, (fitting,))) for fitting in Fitting)
    assert ("Smash: crust taken", "3 → 4") in changes(bare, Member(bare.kind, (Fitting.WEIGHT,)))


def test_a_double_click_on_a_reward_takes_no_card(driver):
    night = open_night(driver, 2, Stage.DRAFT)
    driver.wait(0.1)
    driver.double_click(ids(driver, "reward")[0])
    assert night.stage is Stage.CARDS


def test_a_fitting_is_moved_and_put_back(driver):
    night = open_night(driver)
    crew = night.crew
    source, fitting = next((index, each.fittings[0]) for index, each in enumerate(crew) if each.fittings)
    target = (source + 1) % len(crew)
    driver.click(("fitting", source, fitting), ("member", target))
    driver.app.mouse_move(0, 0)
    assert fitting in night.crew[target].fittings and "no longer certain" in driver.words()
    driver.click("put back")
    assert night.crew == crew and not driver.control("put back")


def test_a_closer_look_holds_no_proof_and_leads_only_to_the_card(driver):
    night = open_night(driver)
    card = night.choices[1]
    driver.click(("look", 1))
    assert not driver.screen.recording.level.machine.proof and shows_tallies(driver)
    driver.press("ENTER")
    assert kind(driver) == "FightScreen" and night.card == card


def test_undo_within_a_tick_is_free(driver, fight):
    end_ticks(driver, 1)
    driver.give(fight.game.level.machine.proof[1])
    driver.hold("Z", 2)
    assert (
        kind(driver) == "FightScreen"
        and fight.game.commands == [Tick()]
        and fight.rewinds == fight.entries[0].kit.rewinds
    )


@pytest.mark.parametrize("way", [["undo"], ["restart"], [("tick", 0)], ["menu", "restart"]])
def test_each_way_back_past_a_tick_says_its_cost_and_asks_first(driver, fight, way):
    end_ticks(driver, 1)
    rewinds = fight.rewinds
    driver.click(*way)
    assert f"one of your {rewinds} rewinds" in driver.words()
    driver.press("ENTER")
    assert (fight.game.position.tick, fight.rewinds) == (1, rewinds)
    driver.click(*way, "confirm")
    assert (fight.game.position.tick, fight.rewinds) == (0, rewinds - 1)


def test_to_redo_a_restart_is_asked_about_too(driver, fight):
    end_ticks(driver, 1)
    driver.click("restart", "confirm", "undo", "redo")
    assert kind(driver) == "Choice" and fight.game.position.tick == 1


def test_with_no_rewind_left_nothing_goes_back_and_no_move_is_shown(driver, fight):
    while fight.rewinds:
        end_ticks(driver, 1)
        driver.click("undo", "confirm")
    end_ticks(driver, 1)
    for way in (["undo"], ["restart"], [("tick", 0)], ["hint", "more"]):
        driver.click(*way)
        assert "No rewind is left." in driver.words() and "Play it" not in driver.words()
    assert fight.game.commands == [Tick()]


def test_what_is_free_is_the_same_whatever_proof_is_stored(driver):
    seen = []
    for keeps_proof in (True, False):
        night = play_until(Night("moth"), 1, Stage.CARDS)
        cards = [
            structs.replace(each, level=each.level if keeps_proof else each.level.without_solutions())
            for each in night.choices
        ]
        twin = Night("moth")
        twin.follow(night.entries[1])
        twin.follow(structs.replace(night.entries[2], cards=tuple(cards)))
        open_night(driver, stage=Stage.FIGHT, night=twin)
        driver.press("H")
        seen.append(driver.words())
    assert seen[0] == seen[1] and "Left alone" in seen[0]


def test_a_move_is_asked_about_and_paid_for_once(driver, fight):
    rewinds = fight.rewinds
    driver.click("hint", "more", "cancel")
    assert fight.rewinds == rewinds and "Play it" not in driver.words()
    driver.click("more", "confirm", "close hint", "hint", "more", "more")
    assert fight.rewinds == rewinds - 1 and fight.game.commands == [Tick()]
    driver.click("hint", "more")
    assert kind(driver) == "Choice"


def test_a_lost_fight_asks_for_a_rewind_or_a_crack(driver, fight):
    end_ticks(driver, 3)
    driver.wait(2)
    assert fight.cracks == 0 and fight.game.position.ended
    driver.click(("lost", "undo"), "confirm")
    assert not fight.game.position.ended
    end_ticks(driver, 1)
    driver.click(("lost", "concede"), "confirm")
    assert (kind(driver), fight.hour, fight.cracks) == ("HoursScreen", 2, 1)


def test_conceding_the_last_hour_says_that_it_ends_the_night(driver):
    night = open_night(driver, HOURS, Stage.FIGHT)
    driver.click("menu", "concede")
    assert "loses the night" in driver.words()
    driver.click("confirm")
    assert night.outcome == "lost" and "The clock has stopped" in driver.words()


def test_nothing_pressed_just_after_a_win_takes_it_back(driver, fight):
    for command in fight.game.level.machine.proof:
        driver.give(command)
    driver.press("Z", "R", "H", "Y", "ENTER")
    driver.click(("tick", 0), "undo", "hint")
    driver.wait(1)
    assert kind(driver) == "HoursScreen" and fight.stage is Stage.DRAFT


@pytest.mark.parametrize("stage", [Stage.CARDS, Stage.FIGHT, Stage.DRAFT])
def test_the_game_reopens_on_the_night_as_it_was_left_unless_a_level_came_after(driver, stage):
    night = open_night(driver, 2, stage)
    if night.game:
        end_ticks(driver, 1)
    later = Driver(driver.app.saves.home)
    later.app.open(routes.Resume())
    assert kind(later) == kind(driver) and later.screen.night.entries == night.entries
    later.open("first-light").app.open(routes.Resume())
    assert later.screen.session.key == "first-light"
    later.app.open(routes.LongNight())
    assert later.screen.night.entries == night.entries
    later.close()


def test_past_nights_are_listed_with_the_best_streak_of_the_endless_run(tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / "streak.json").write_text('{"format": 1, "run": 3, "length": 2, "best": 14}')
    driver = Driver(tmp_path)
    given_up = open_night(driver, 3)
    driver.click("menu", "give up", "confirm")
    open_night(driver, 2)
    driver.click("menu", "nights", "past")
    assert all(each in driver.words() for each in ("was 14", "Lost at hour 3", "In progress, at hour 2"))
    driver.click(("night", next(each.name for each in driver.app.saves.nights.listed() if each.hour == 3)))
    assert kind(driver) == "ClosingScreen" and driver.screen.night.road == given_up.road
    driver.close()
