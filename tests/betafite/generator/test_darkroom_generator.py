"""Generated Darkroom levels. The generator's benchmark runs the same checks over many more seeds."""

from functools import cache
from random import Random

import pytest

from betafite.generator.darkroom_levels import RECIPES, generate_plate
from components.level import Level
from plates.authoring import simulate_unmasked
from plates.level_files import parse_level
from plates.level_writer import level_text
from plates.proofs import verify


@cache
def generated(seed, difficulty):
    return Level(format=1, title="Plate", plate=generate_plate(Random(seed), difficulty))


@pytest.mark.parametrize("difficulty", RECIPES)
def test_it_is_proven_symmetrical_and_survives_its_file(difficulty):
    level = generated(1, difficulty)
    assert verify(parse_level(level_text(level))) == verify(level)
    rows = [row for row in level.plate.target.split() if "#" in row]
    assert [row[::-1] for row in rows] in (rows, rows[::-1])


@pytest.mark.parametrize("difficulty", [2, 3, 4, 5])
def test_its_friskets_earn_their_place(difficulty):
    plate = generated(1, difficulty).plate
    assert simulate_unmasked(plate.solution, plate.target).audit.spoiled


def test_a_harder_plate_is_larger_and_has_less_to_spare():
    levels = [generated(1, difficulty) for difficulty in (1, 3, 5)]
    sizes = [level.plate.target.count("#") for level in levels]
    spare = [level.plate.lays - verify(level)["lays"] for level in levels]
    assert sizes == sorted(set(sizes))
    assert spare == [6, 2, 0]


def test_a_seed_repeats_and_seeds_differ():
    assert generate_plate(Random(1), 2) == generated(1, 2).plate
    assert len({generated(seed, 1).plate.target for seed in range(10)}) == 10
