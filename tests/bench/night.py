"""The Long Night's balance, by bots, and the wait for its cards. NIGHT_SEEDS=10 gives a first look."""

import os
from collections import Counter
from collections.abc import Iterator
from copy import copy
from random import Random
from statistics import median
from time import process_time

from betafite.generator.machines import Member
from betafite.night.cards import make, request_for, slots
from betafite.night.crews import CREWS, FIRST_CREW
from betafite.night.night import Night
from betafite.night.records import HOURS, Reward, Stage
from betafite.night.rewards import bearers, draw_rewards
from components.tables import AutomatonKind, Fitting
from ecs.game import Game
from tests.bench.figure import Figure
from tests.support import night_bots as bots

SEEDS = int(os.environ.get("NIGHT_SEEDS", "100"))


def measure() -> Iterator[Figure]:
    for rank in (0, 5):
        yield bodies(SEEDS, rank)
        yield greedy(SEEDS, rank)
        yield from solver(SEEDS, rank)
    for crew in list(CREWS)[1:]:
        yield greedy(SEEDS, 0, crew)
    yield rewards_matter(SEEDS)
    yield most_offered(SEEDS)
    yield best_picks(SEEDS)
    yield winder(SEEDS)
    yield first_cards(SEEDS)


def nights(
    seeds: int, fighter: bots.Fighter, rank: int = 0, crew: str = FIRST_CREW, rewards: bool = True
) -> list[Night]:
    return [bots.play(Night(seed, rank, crew), fighter, rewards) for seed in range(seeds)]


def dawns(played: list[Night]) -> int:
    return sum(night.outcome == "won" for night in played)


def _row(work: str, played: list[Night], target: str, met: bool) -> Figure:
    fights = [each.won for night in played for each in night.road]
    won = f"{sum(fights)} of {len(fights)} fights won"
    return Figure(work, f"dawn in {dawns(played)} of {len(played)}", "", won, target, met)


def bodies(seeds: int, rank: int) -> Figure:
    played = nights(seeds, bots.bodies, rank)
    return _row(f"bodies only, rank {rank}", played, "none", not dawns(played))


def greedy(seeds: int, rank: int, crew: str = FIRST_CREW) -> Figure:
    played = nights(seeds, bots.greedy, rank, crew)
    met = not dawns(played) if rank else 5 <= 100 * dawns(played) / seeds <= 25
    return _row(f"greedy, rank {rank}, {crew}", played, "none" if rank else "5 to 25%", met)


def solver(seeds: int, rank: int) -> Iterator[Figure]:
    seconds = []

    def timed(night: Night):
        started, plan = process_time(), bots.solver(night)
        seconds.append(process_time() - started)
        return plan

    played = nights(seeds, timed, rank)
    cards = [each for night in played for each in night.road]
    yield _row(f"the solver, rank {rank}", played, "always", all(each.won for each in cards))
    yield Figure(f"solving a card, rank {rank}", f"median {median(seconds):.2f} s, most {max(seconds):.1f} s")
    eased = sum(each.card.eased for each in cards)
    target, met = ("", None) if rank else ("under 1 in 10", 10 * eased < len(cards))
    yield Figure(f"cards eased, rank {rank}", f"{eased} of {len(cards)}", "", f"{eased / len(cards):.0%}", target, met)


def rewards_matter(seeds: int) -> Figure:
    taking, refusing = (dawns(nights(seeds, bots.modest, rewards=rewards)) for rewards in (True, False))
    ours, beside = f"dawn in {taking} of {seeds}", f"refusing them, {refusing} of {seeds}"
    return Figure("a modest search, taking rewards", ours, beside, "", "twice as often", taking >= max(1, 2 * refusing))


def most_offered(seeds: int) -> Figure:
    """No reward is the best pick more often than it is offered. This needs no fights: every card counts as won."""
    offered, drafts = Counter[str](), seeds * (HOURS - 1)
    for seed in range(seeds):
        dice, kit = Random(seed), Night().kit
        for hour in range(1, HOURS):
            slot = dice.choice(slots(str(seed), 0, hour))
            draft = draw_rewards(slot.dice, slot.grade, hour, kit)
            offered.update({*map(_name, draft), *("any recruit" for each in draft if each.recruit)})
            kit = kit.with_reward(reward := dice.choice(draft), next(iter(bearers(kit, reward)), None))
    shares = [f"{name} {count / drafts:.0%}" for name, count in offered.most_common(4)]
    met = max(offered.values()) <= 0.4 * drafts
    return Figure(f"the reward most offered in {drafts} drafts", shares[0], ", ".join(shares[1:]), "", "40%", met)


def best_picks(seeds: int) -> Figure:
    """One draft of each night. Each pick is played to the end by a bot that uses its rewinds, and a tie is shared."""
    best, drafts = Counter[str](), 0
    for seed in range(seeds):
        hour = 1 + seed % (HOURS - 1)
        night = bots.play(Night(seed), bots.rewinder, until=lambda at, h=hour: at.hour >= h and at.stage is Stage.DRAFT)
        if night.stage is Stage.DRAFT:
            worths = {reward: _worth(copy(night), reward) for reward in night.choices}
            winners = [reward for reward, worth in worths.items() if worth == max(worths.values())]
            best.update({_name(reward): 1 / len(winners) for reward in winners})
            drafts += 1
    shares = [f"{name} {count / drafts:.0%}" for name, count in best.most_common(4)]
    met = max(best.values()) <= 0.4 * drafts
    return Figure(f"the best pick of {drafts} drafts", shares[0], ", ".join(shares[1:]), "", "at most 40%", met)


def _worth(night: Night, reward: Reward) -> tuple[bool, int, int]:
    night.choose(reward)
    bots.play(night, bots.rewinder)
    return night.outcome == "won", sum(each.won for each in night.road), -sum(each.rewinds_spent for each in night.road)


def _name(reward: Reward) -> str:
    return str(reward.fitting or reward.piece or (reward.recruit.kind if reward.recruit else reward.kind))


def winder(seeds: int) -> Figure:
    """With a flywheel and a pendulum it makes winding out of nothing. Each crew fights the fifth hour's cards."""
    won, fittings = [], (Fitting.FLYWHEEL, Fitting.PENDULUM)
    for kind in (AutomatonKind.WINDER, AutomatonKind.HAMMER):
        kit = Night().kit.with_reward(Reward(recruit=Member(kind, fittings)), None)
        fights = [make(request_for(slots(str(seed), 0, 5)[seed % 3], kit, None)) for seed in range(seeds)]
        won.append(sum(not each.eased and any(bots.runs(Game(each.level), 1)) for each in fights))
    work = "greedy wins with a fourth automaton that has a flywheel and a pendulum"
    return Figure(work, f"a Winder, {won[0]} of {seeds}", f"a Hammer, {won[1]} of {seeds}")


def first_cards(seeds: int) -> Figure:
    seconds = []
    for seed in range(seeds):
        started = process_time()
        for request in Night(seed, crew=list(CREWS)[seed % len(CREWS)]).wanted:
            make(request)
        seconds.append(process_time() - started)
    ours = f"median {median(seconds):.2f} s, most {max(seconds):.2f} s"
    return Figure(f"making the first cards on one core, {seeds} nights", ours, "", "", "2 s", max(seconds) <= 2)
