"""Tightening a proven draft's budgets to what its wins use."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec import structs

from betafite.drafts.draft import Draft, Limits
from betafite.drafts.review import review
from components.commands import Command
from components.level import Level
from plates.position_report import measures
from plates.proofs import NotProven, play_to_win, stored_solutions

MEASURES = {"night": ("seconds", 0.1), "dose": ("dose", 0.1), "lays": ("lays", 1)}
"""For each budget: the measure that counts against it, and the least that a level may set."""


class Win(NamedTuple):
    commands: list[Command]
    reached: dict[str, float]


def stored_wins(level: Level) -> list[Win]:
    """Empty unless the level is proven."""
    try:
        games = [play_to_win(level, commands) for commands in stored_solutions(level).values()]
    except NotProven:
        return []
    return [Win(game.commands, measures(level, game.position)) for game in games]


def budgets_for(results: Sequence[Mapping[str, float]]) -> Limits:
    """The least that allow all of these results."""
    return {key: max(least, *(each[name] for each in results)) for key, (name, least) in MEASURES.items()}


def budgets_at_par(wins: Sequence[Win]) -> Limits:
    """The pars themselves if one win meets them all. Otherwise the least that leave a win for each par."""
    results = [win.reached for win in wins]
    pars = {name: min(each[name] for each in results) for name in results[0]}
    holders = [[each for each in results if each[name] == par] for name, par in pars.items()]
    return min(map(budgets_for, product(*holders)), key=lambda budgets: prod(budgets.values()))


def tightened(draft: Draft, budgets: Limits) -> Draft:
    """With these budgets locked, and only the solutions that still win."""
    checked = review(structs.replace(draft, fixed=draft.fixed | budgets))
    assert checked.level
    return structs.replace(checked.draft, alternatives=checked.level.alternatives)
