"""The night's rules, on the stored night's cards, so that nothing is generated."""

from copy import deepcopy
from random import Random

import pytest
from msgspec import structs

from betafite import Game, Night, Redo, Refused, Restart, Step, Tick, Undo, replay, verify
from betafite.night.records import Reward, Stage
from betafite.night.rules import NightRule
from components.tables import Fitting
from plates.logs import parse_log
from tests.betafite.saves.killing_nights import state
from tests.support.sample_night import sample_at, win


@pytest.fixture
def night():
    return sample_at(1, Stage.FIGHT)


def a_step(night):
    return next(each for each in night.game.legal_commands() if isinstance(each, Step))


def rewinds_after(night, *commands):
    for command in commands:
        night.game.apply(command)
    return night.rewinds


def refused(night, rule, call, *arguments):
    before = state(night), len(night.entries)
    with pytest.raises(Refused) as error:
        call(*arguments)
    assert error.value.rule is rule and (state(night), len(night.entries)) == before


def test_undo_is_free_within_a_tick_and_so_is_a_restart_before_the_first(night):
    assert rewinds_after(night, a_step(night), Undo(), Redo(), Restart(), Tick()) == 3
    assert rewinds_after(night, a_step(night), Undo(), Redo(), Undo()) == 3


def test_one_rewind_goes_back_any_distance_until_a_tick_is_ended(night):
    assert rewinds_after(night, Tick(), Tick()) == 3 and night.cost(Undo()) == night.cost(Restart()) == 1
    assert rewinds_after(night, Undo()) == rewinds_after(night, Undo()) == 2
    assert rewinds_after(night, Redo()) == 2 and rewinds_after(night, Restart()) == 1
    assert rewinds_after(night, Tick(), Undo(), Tick()) == 0
    for command in (Undo(), Restart()):
        refused(night, NightRule.NO_REWINDS, night.game.apply, command)
    refused(night, NightRule.NO_REWINDS, night.pay_for_hint)
    refused(night, NightRule.NO_SEEKING, night.game.seek, night.game.bookmark)


@pytest.mark.parametrize("seed", range(10))
def test_no_run_of_commands_takes_back_an_ended_tick_for_nothing(night, seed):
    dice, paid_since_a_tick = Random(seed), False
    for _ in range(150):
        ticks, rewinds = night.game.commands.count(Tick()), night.rewinds
        try:
            night.game.apply(dice.choice([*night.game.legal_commands()[:2], Tick(), Undo(), Undo(), Redo(), Restart()]))
        except Refused:
            assert night.rewinds == rewinds
        gained = night.game.commands.count(Tick()) - ticks
        assert rewinds - night.rewinds == (gained < 0 and not paid_since_a_tick) and night.rewinds >= 0
        paid_since_a_tick = gained < 0 or (paid_since_a_tick and not gained)


def test_a_copy_of_the_game_is_free_and_changes_nothing(night):
    night.apply(Tick())
    before, trial = state(night), night.game.copy()
    for command in [Restart(), *night.game.level.machine.proof]:
        trial.apply(command)
    assert type(trial) is Game and trial.position.won and state(night) == before


def test_a_hint_shows_one_move_and_is_paid_once_for_each_tick(night):
    hint = night.hint()
    assert hint.move and hint.plan == hint.move and not hint.line
    assert night.hint() == hint and night.rewinds == 2
    while night.game.position.tick == 0:
        night.apply(night.hint().move[0])
    assert night.rewinds == 2
    assert night.hint().move and night.rewinds == 1


def test_a_lost_fight_waits_and_then_cracks_the_clock_and_pays_nothing(night):
    game, kit = night.game, night.kit
    while not game.position.ended:
        night.apply(Tick())
    assert (night.stage, night.cracks, night.cost(Undo()), night.choices) == (Stage.FIGHT, 0, 1, ())
    night.concede()
    assert (night.hour, night.stage, night.kit) == (2, Stage.CARDS, structs.replace(kit, cracks=1))
    assert replay(parse_log(night.road[0].log, "log")).hash == game.hash
    refused(night, NightRule.FIGHT_OVER, game.apply, Undo())


def test_the_third_crack_ends_the_night():
    began, *entries = sample_at(1, Stage.FIGHT).entries
    night = Night.reopened(structs.replace(began, kit=structs.replace(began.kit, cracks=2)))
    for entry in entries:
        night.follow(entry)
    assert night.conceding_ends_it
    night.concede()
    assert (night.outcome, night.cracks, night.choices, night.game) == ("lost", 3, (), None)
    for call in (night.concede, night.decline, night.put_back, night.abandon, night.pay_for_hint):
        refused(night, NightRule.OVER, call)


def test_the_last_hour_prints_the_known_picture_beside_a_nest_and_must_be_won():
    night = sample_at(7, Stage.CARDS)
    for card in night.choices:
        assert card.level.plate.target == sample_at(1, Stage.CARDS).last_picture.plate.target
        assert card.level.plate.open and "nest" in card.rust and card.level.plate.tray == night.tray
    night.choose(night.choices[0])
    night.concede()
    assert (night.outcome, night.cracks) == ("lost", 2)


def test_the_road_has_a_log_of_each_fight():
    night = sample_at(7, Stage.OVER)
    assert night.outcome == "won" and [each.hour for each in night.road] == [1, 2, 3, 4, 5, 6, 7]
    assert [replay(parse_log(each.log, "log")).position.won for each in night.road] == [e.won for e in night.road]
    assert [bool(each.reward) for each in night.road] == [True, True, False, False, True, True, False]
    assert night.road[0].rewinds_spent == 3


def test_a_won_fight_leads_to_its_cards_draft_and_a_fitting_goes_where_it_is_told(night):
    card = night.card
    win(night)
    assert night.game is None and night.choices == card.rewards and len(set(card.rewards)) == 3
    reward = next(each for each in night.choices if each.fitting)
    promised = night.after(reward, member := night.bearers(reward)[-1])
    night.choose(reward, member)
    assert night.kit == promised and reward.fitting in night.crew[member].fittings and night.hour == 2


def test_moved_fittings_reach_the_fight_and_can_be_put_back():
    night = sample_at(1, Stage.CARDS)
    crew, cards = night.crew, night.choices
    refused(night, NightRule.NOT_CARRIED, night.move_fitting, "weight", 0, 1)
    refused(night, NightRule.NO_ROOM, night.move_fitting, "weight", 2, 2)
    night.move_fitting("weight", 2, 0)
    assert night.moved and night.choices == cards
    night.put_back()
    assert night.crew == crew and not night.moved and night.level_of(cards[0]) == cards[0].level
    night.move_fitting("weight", 2, 0)
    night.choose(cards[0])
    assert [each.fittings for each in night.game.position.automata] == [(Fitting.WEIGHT,), (), ()]
    assert not night.game.level.machine.proof or verify(night.game.level)
    refused(night, NightRule.NOT_BETWEEN_HOURS, night.put_back)


def test_moved_fittings_go_back_rather_than_leave_no_room_for_a_reward():
    began, pictured, offered = sample_at(1, Stage.CARDS).entries
    card = structs.replace(offered.cards[0], rewards=(Reward(Fitting.TONGS),))
    tongs, three = (Fitting.TONGS,), (Fitting.HOOK, Fitting.SPIKE, Fitting.TONGS)
    kit = began.kit.refitted(0, tongs).refitted(1, three).refitted(2, (Fitting.WEIGHT, Fitting.HOOK))
    night = Night.reopened(structs.replace(began, kit=kit), pictured, structs.replace(offered, cards=(card,)))
    night.move_fitting("spike", 1, 2)
    night.choose(card)
    foreseen = night.foreseen
    win(night)
    night.choose(night.choices[0])
    assert Fitting.TONGS in night.crew[2].fittings and night.crew[1].fittings == three
    assert set(night.wanted) <= set(foreseen)


def test_wrong_calls_change_nothing(night):
    refused(night, NightRule.IN_A_FIGHT, night.choose, night.card)
    refused(night, NightRule.NO_DRAFT, night.decline)
    cards = sample_at(1, Stage.CARDS)
    refused(cards, NightRule.NO_FIGHT, cards.apply, Tick())
    refused(cards, NightRule.NO_FIGHT, cards.concede)
    wrong = [
        (night.apply, "tick"), (night.apply, Tick), (night.apply, Tick(), "soon"), (night.apply, Tick(), -1),
        (night.apply, Tick(), float("nan")), (cards.choose, 0), (cards.choose, Reward(rewinds=9)),
        (cards.choose, cards.choices[0], 1), (cards.choose, structs.replace(cards.choices[0], grade=3)),
        (cards.move_fitting, "wings", 2, 0), (cards.move_fitting, "weight", -1, 0),
        (cards.move_fitting, "weight", 2, 3), (cards.level_of, sample_at(4, Stage.CARDS).choices[0]),
    ]  # fmt: skip
    before = state(night), state(cards)
    for call, *arguments in wrong:
        with pytest.raises((TypeError, ValueError)):
            call(*arguments)
    assert (state(night), state(cards)) == before
    for name in ("rewinds", "cracks", "hour", "game", "outcome"):
        with pytest.raises(AttributeError):
            setattr(night, name, 9)


def test_a_deep_copy_is_a_night_of_its_own(night):
    night.apply(Tick())
    before, twin = state(night), deepcopy(night)
    assert state(twin) == before
    twin.game.apply(Undo())
    assert (twin.rewinds, state(night)) == (2, before)


@pytest.mark.parametrize(
    "keys",
    [{"rank": 6}, {"rank": -1}, {"rank": True}, {"crew": "nobody"}, {"crew": []}, {"seed": 1.5}, {"seed": "x" * 201}],
)
def test_a_wrong_argument_is_named(keys):
    with pytest.raises(ValueError, match=next(iter(keys))):
        Night(**keys)
