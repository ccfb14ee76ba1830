"""A par is called the best only when it is: against every line of play on tiny plates, and against known wins."""

from itertools import combinations, product
from random import Random

import pytest
from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.fight.boards import LANE, Boards
from betafite.solver.pars import better_wins
from betafite.solver.plate.exact import exact_schedules
from betafite.solver.plate.packing import next_groupings, packed
from components.grid import CELL_NAMES, placements, target_of
from components.level import Phase
from components.plate import Piece
from components.tables import CELLS, CLEAR, COLUMNS, DARK, STEP_MS, TICK_MS, TICK_S, WEDGES, PieceKind
from ecs.game import Game
from plates.authoring import lay_count, simulate
from plates.campaign import load_level
from plates.position_report import measures
from plates.proofs import play_to_win, verify
from tests.support import tiny
from tests.support.planted import planted_plate
from tests.support.planted_minerals import FAMILIES, planted_minerals

MEASURES = ("seconds", "dose", "lays")
TRAYS = {
    "crystals": {"crystal": 2},
    "prism": {"crystal": 1, "prism": 1},
    "needle": {"crystal": 1, "needle": 1},
    "pip": {"crystal": 1, "pip": 1},
    "bar": {"prism": 1, "bar": 1},
    "salt": {"crystal": 1, "salt": 1},
}


def shown_least(plate, measure, best, step_ms, work=2_000):
    """The value that is shown to be the least possible, if one is, starting from a par of `best`."""
    found = exact_schedules(plate, measure, best, Effort(work), step_ms)
    while True:
        try:
            phases = next(found)
            assert simulate(phases, plate.target, plate.old).match
            seconds = sum(phase.seconds for phase in phases)
            dose = sum(phase.seconds * len(phase.pieces) for phase in phases)
            best = round({"seconds": seconds, "dose": dose, "lays": lay_count(phases)}[measure], 1)
        except StopIteration as end:
            return best if end.value else None


def every_win(plate, sites, ticks):
    """For each picture that some play prints with no fog, the (seconds, dose, lays) of those plays."""
    boards = Boards(plate, Game(tiny.level(structs.replace(plate, open=False))).position)
    pieces = [Piece(kind, cells) for kind in plate.tray for cells in sorted(placements(kind)) if set(cells) <= sites]
    choices = [boards.board(each) for size in (1, 2) for each in combinations(pieces, size)]
    shades = [0, *{1 << WEDGES[cell] for cell in sites if plate.open}]
    states, wins = {boards.start}, {}
    for tick in range(1, ticks + 1):
        states = {boards.tick(*each) for each in product(states, choices, shades)} - {None}
        uses = {}
        for state in states:
            use = (tick * TICK_S, plate.dose - state.dose * TICK_S, plate.lays - state.lays)
            uses.setdefault(state.exposure, set()).add(use)
        for exposure, used in uses.items():
            units = [exposure >> LANE * cell & (1 << LANE) - 1 for cell in range(CELLS)]
            if not any(CLEAR < each < DARK for each in units):
                wins.setdefault(target_of({cell for cell in range(CELLS) if units[cell] >= DARK}), set()).update(used)
    return wins


@pytest.mark.parametrize(("tray", "is_open"), [*product(TRAYS, [False]), ("crystals", True), ("pip", True)])
def test_against_every_line_of_play_on_a_few_cells(tray, is_open):
    dice, checked, proven = Random(f"{tray} {is_open}"), 0, 0
    for _ in range(3):
        first = dice.randrange(7) * COLUMNS + dice.randrange(4)
        sites = {first, first + 1, first + dice.choice((2, COLUMNS, COLUMNS + 2))}
        sites |= set() if is_open else {first + dice.choice((3, COLUMNS + 1, 2 * COLUMNS))}
        old = target_of({first + dice.choice((0, COLUMNS, 2))}) if dice.random() < 0.4 else ""
        flaws = tuple(name for cell, name in enumerate(CELL_NAMES) if cell not in sites)
        ticks = 4 if is_open or tray == "salt" else 5
        blank = tiny.plate("g10", flaws=flaws, old=old, open=is_open, night=ticks * TICK_S, dose=30.0, lays=4)
        blank = blank.with_tray({PieceKind(kind): count for kind, count in TRAYS[tray].items()})
        wins = every_win(blank, sites, ticks)
        pictures = sorted(each for each in wins if "#" in each and each.split() != old.split())
        for picture in dice.sample(pictures, min(6, len(pictures))):
            for measure, least in zip(MEASURES, map(min, zip(*wins[picture], strict=True)), strict=True):
                plate = structs.replace(blank, target=picture)
                assert shown_least(plate, measure, least + 1, TICK_MS) in (least, None)
                checked += 1
                proven += shown_least(plate, measure, least, TICK_MS) == least
    assert proven >= (checked if tray == "crystals" and not is_open else checked / 2) > 10


@pytest.mark.parametrize("family", [*FAMILIES, "friskets"])
def test_a_known_win_is_never_ruled_out_even_with_nothing_to_spare(family):
    dice = Random(family)
    plate = planted_minerals(dice, family, 1) if family in FAMILIES else planted_plate(dice, 2, 1, 1)
    used = verify(tiny.level(plate))
    tight = structs.replace(plate, night=used["seconds"], dose=max(0.1, used["dose"]), lays=used["lays"])
    assert (shown_least(tight, "lays", used["lays"] + 1, STEP_MS, 60) or 0) <= used["lays"]


@pytest.mark.parametrize("name", ["two-lamps", "good-neighbours", "home-guard", "burning-glass"])
def test_a_shipped_mark_is_proven_and_one_step_more_is_not(name):
    level = load_level(name)
    pars = verify(level)
    for measure in MEASURES:
        assert shown_least(level.plate, measure, pars[measure], level.step_ms) == pars[measure]
        assert shown_least(level.plate, measure, pars[measure] + 0.1, level.step_ms) in (pars[measure], None)


def test_sharing_a_stay_between_two_pieces_costs_a_lay():
    stays, tray = {Piece(PieceKind.CRYSTAL, (cell,)): 2 for cell in range(3)}, {PieceKind.CRYSTAL: 2}
    assert packed(stays, tray, night=3, spare_lays=0) is None
    assert packed(stays, tray, night=3, spare_lays=1) == [list(stays)]
    assert len(packed(stays, tray, night=4, spare_lays=0)) == 2
    assert packed(stays, tray, night=2, spare_lays=9) is None


def test_stays_that_fit_the_night_fit_one_of_the_groupings_and_others_fit_none():
    dice, tray, night = Random(1), {PieceKind.CRYSTAL: 3}, 10

    def some_case_fits(groups, stays, spare):
        if any(sum(map(stays.get, group.pieces)) > group.size * night for group in groups):
            return False
        cases = next_groupings(groups, stays, tray, spare)
        return not cases or any(some_case_fits(each, stays, spare) for each in cases)

    seen = set()
    for spare in [0, 1] * 60:
        stays = {Piece(PieceKind.CRYSTAL, (cell,)): dice.randint(3, 9) for cell in range(5)}
        fits = packed(stays, tray, night, spare) is not None
        assert some_case_fits((), stays, spare) == fits
        seen.add((spare, fits))
    assert len(seen) == 4


@pytest.mark.parametrize(("lays", "seconds"), [(3, 6.0), (4, 4.5)])
def test_improve_reaches_the_best_and_says_so(lays, seconds):
    solution = tuple(Phase(3.0, (cell,)) for cell in ("a1", "d5", "g10"))
    level, unbeatable = tiny.level(tiny.plate("a1", "d5", "g10", lays=lays, solution=solution)), set()
    *_, win = better_wins(level, Effort(5_000), unbeatable=unbeatable)
    assert measures(level, play_to_win(level, win).position)["seconds"] == seconds
    assert unbeatable == set(MEASURES)


def test_nothing_is_claimed_when_the_effort_runs_out():
    level = load_level("cutting-corners")
    assert shown_least(level.plate, "dose", verify(level)["dose"], STEP_MS, work=1) is None
