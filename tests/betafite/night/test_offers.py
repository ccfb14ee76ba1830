"""What is offered: cards, drafts, ranks and codes."""

import datetime
import pickle
from itertools import product

import pytest
from msgspec import structs

from betafite import Effort, Night, solve, verify
from betafite.generator.machines import Member
from betafite.generator.terms import FightKind
from betafite.night import cards, words
from betafite.night.codes import day_of, seed_of_day
from betafite.night.crews import CREWS
from betafite.night.ranks import RANKS
from betafite.night.records import Kit, Reward, Stage
from betafite.night.rewards import bearers, draw_rewards
from components.tables import AutomatonKind, Fitting
from tests.support.sample_night import sample_at, win


@pytest.mark.parametrize("crew", CREWS)
def test_each_card_is_proven_for_the_crew_and_the_solver_finds_the_proof(crew):
    night = Night("a", crew=crew)
    if crew == "watch":
        night.choose(night.choices[0])
        win(night)
        night.choose(night.choices[-1])
    assert len({card.kind for card in night.choices}) == len({card.grade for card in night.choices}) == night.hour + 1
    for card in night.choices:
        level = card.level
        assert [(each.kind, each.fittings) for each in level.machine.automata] == [
            (m.kind, m.fittings) for m in night.crew
        ]
        assert not level.plate or level.plate.tray == night.tray
        assert verify(level) and solve(level, effort=Effort(20_000)) == list(level.machine.proof)


def test_a_stronger_crew_meets_the_same_machine_and_the_same_rust():
    slot, strong = cards.slots("a", 0, 1)[0], Member(AutomatonKind.HAMMER, (Fitting.BEARINGS, Fitting.FLYWHEEL))
    kits = [Night("a").kit, Night("a").kit.with_reward(Reward(recruit=strong), None)]
    one, other = (cards.make(cards.request_for(slot, kit, None)) for kit in kits)
    assert not one.eased and not other.eased
    for key in ("rings", "vents", "waves", "blight", "cap", "hour"):
        assert getattr(one.level.machine, key) == getattr(other.level.machine, key)


def test_a_picture_that_the_night_already_has_is_not_offered_again():
    slot, kit = next(each for each in cards.slots("a", 0, 2) if each.kind is FightKind.OPEN_VIGIL), Night("a").kit
    first = cards.make(cards.request_for(slot, kit, None)).level.title
    assert cards.make(cards.request_for(slot, kit, None, taken=[first])).level.title != first


def test_a_fight_is_eased_only_where_no_proof_is_found_and_says_so():
    slot = structs.replace(cards.slots("a", 0, 1)[0], kind=FightKind.HOLD, pressure=30)
    made = cards.make(cards.request_for(slot, Kit((Member(AutomatonKind.WINDER),), (), 0, 0), None))
    assert made.eased and made.pressure < 30 and verify(made.level)


def test_cards_made_elsewhere_are_those_made_on_demand():
    night = Night("b")
    for request in reversed(night.wanted):
        assert not night.ready
        night.supply(request, pickle.loads(pickle.dumps(cards.make(pickle.loads(pickle.dumps(request))))))
    assert night.ready and night.choices == Night("B ").choices != Night("c").choices


@pytest.mark.parametrize("hour", [1, 2, 6])
def test_whatever_ends_an_hour_its_cards_were_foreseen_as_the_fight_began(hour):
    start = sample_at(hour, Stage.FIGHT)
    for reward in (None, *start.card.rewards):
        for member in (reward and start.bearers(reward)) or [None]:
            night = sample_at(hour, Stage.DRAFT if reward else Stage.FIGHT)
            night.choose(reward, member) if reward else night.concede()
            assert night.wanted and set(night.wanted) <= set(start.foreseen)


def test_supplying_what_a_pick_needs_makes_the_next_hour_ready_at_once():
    night = sample_at(1, Stage.DRAFT)
    for request in night.requests_after(night.choices[0]):
        night.supply(request, cards.make(request))
    night.choose(night.choices[0])
    assert night.ready and night.stage is Stage.CARDS


FULL = Kit((Member(AutomatonKind.PAWL, (Fitting.WEIGHT, Fitting.BARBS, Fitting.SPIKE)),) * 5, ("crystal", "pip"), 0, 0)


@pytest.mark.parametrize("kit", [FULL, *(Night(crew=crew, rank=rank).kit for crew, rank in product(CREWS, (0, 5)))])
def test_a_draft_has_three_rewards_that_can_be_used(kit):
    for seed, grade, hour in product(range(8), (1, 2, 3), range(1, 7)):
        draft = draw_rewards(str(seed), grade, hour, kit)
        assert len(set(draft)) == 3 and sum(bool(each.recruit) for each in draft) in (0, 3)
        for reward in draft:
            after = kit.with_reward(reward, bearers(kit, reward)[0] if reward.fitting else None)
            assert after != kit and after.cracks >= 0 and len(after.crew) <= 5
            assert words.reward_name(reward) and all(words.about_reward(reward))


def test_each_rank_adds_one_stated_hardship_and_no_more():
    def terms(rank):
        kit, slot = Night("a", rank).kit, cards.slots("a", rank, 1)[0]
        return "gall" in slot.rust, -kit.rewinds, slot.pressure, kit.cracks

    harder = [
        [index for index, (low, high) in enumerate(zip(terms(rank - 1), terms(rank), strict=True)) if high > low]
        for rank in RANKS[1:]
    ]
    assert harder == [[0], [1], [2], [3], [3]]
    assert [len(set(words.hardships(rank))) for rank in RANKS] == list(RANKS)


@pytest.mark.parametrize("seed", ["moth", "Moth ", "", "a b", "моль 🌙", "x" * 200, 7, -7, "\ud800", "w0"])
def test_a_code_is_short_and_survives_a_chat(seed):
    for crew, rank in product(CREWS, (0, 5)):
        night = Night(seed, rank, crew)
        code = night.code
        assert len(code) <= 23 and code.isascii()
        for text in (code, code.lower(), f"try my a1 go: `{code}`!", code.replace("-", " – "), "\u200b".join(code)):
            twin = Night.from_code(text)
            assert (twin.code, twin.crew_name, twin.rank, twin.wanted) == (code, crew, rank, night.wanted)


def test_a_code_with_a_slip_is_refused():
    code = Night("moth").code
    for wrong in ("", "moth", "-" * 10**6, code[1:], code[:-1], code.replace("W0", "W1"), code.replace("W0", "W9")):
        with pytest.raises(ValueError, match="code"):
            Night.from_code(wrong)


def test_each_date_has_a_seed_that_its_code_keeps():
    day = datetime.date(2027, 1, 11)
    assert day_of(Night.from_code(Night(seed_of_day(day)).code).seed) == day
    assert [day_of(seed) for seed in ("day2027111", "day20271301", "moth")] == [None] * 3
