"""Generated Darkroom levels. The generator's benchmark runs the same checks over many more seeds."""

from functools import cache
from random import Random

import pytest
from msgspec import structs

from betafite.generator.darkroom_levels import RECIPES, generate_darkroom
from betafite.generator.motifs import MOTIFS
from plates.authoring import simulate_unmasked
from plates.level_files import parse_level
from plates.level_writer import level_text
from plates.proofs import verify


def shape(rows):
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    left, top = map(min, zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


@cache
def generated(seed, difficulty):
    return generate_darkroom(Random(seed), difficulty)


@pytest.mark.parametrize("difficulty", RECIPES)
def test_it_is_proven_shows_what_its_title_names_and_survives_its_file(difficulty):
    level = generated(1, difficulty)
    assert verify(parse_level(level_text(level))) == verify(level)
    rows = MOTIFS[level.title].split()
    assert shape(level.plate.target.split()) in (shape(rows), shape([row[::-1] for row in rows]))
    assert level.format == (1 if difficulty < 3 else 2)


@pytest.mark.parametrize("difficulty", [2, 3, 4, 5])
def test_its_friskets_and_salt_earn_their_place(difficulty):
    plate = generated(1, difficulty).plate
    unsalted = [structs.replace(phase, salts=()) for phase in plate.solution]
    assert simulate_unmasked(unsalted, plate.target, plate.old).audit.spoiled


def test_a_harder_plate_is_larger_and_has_less_to_spare():
    levels = [generated(1, difficulty) for difficulty in (1, 3, 5)]
    sizes = [level.plate.target.count("#") for level in levels]
    spare = [level.plate.lays - verify(level)["lays"] for level in levels]
    assert sizes == sorted(set(sizes))
    assert spare == [6, 2, 0]


def test_a_seed_repeats_and_seeds_differ():
    assert generate_darkroom(Random(1), 2) == generated(1, 2)
    assert len({level_text(generated(seed, 1)) for seed in range(10)}) == 10
