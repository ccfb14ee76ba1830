from itertools import pairwise

import numpy as np
import pytest
from msgspec import structs

from components.tables import CELLS, COLUMNS, ROWS
from plates.campaign import load_level
from render.prints import STAGES, print_picture, target_picture
from render.prints.drawing import parsed
from render.prints.picture import PLATE_SHARE

HEIGHT = 200


def with_target(wanted):
    duck = load_level("duck")
    rows = np.where(np.reshape(wanted, (ROWS, COLUMNS)), "#", ".")
    return structs.replace(duck, plate=structs.replace(duck.plate, target="".join("".join(r) + "\n" for r in rows)))


def at_the_cells(picture, share=PLATE_SHARE):
    grey, side = np.asarray(picture.convert("L")), picture.height * share / ROWS
    rows, columns = np.divmod(np.arange(CELLS), COLUMNS)
    y, x = picture.height / 2 + (rows - 4.5) * side, picture.width / 2 + (columns - 3) * side
    return grey[y.astype(int), x.astype(int)]


@pytest.mark.parametrize("share", [0.05, 0.3, 0.6, 0.9, 1])
def test_any_target_is_light_where_its_cells_are_and_dark_elsewhere(share):
    wanted = np.random.default_rng(1).random(CELLS) < share
    assert np.array_equal(at_the_cells(print_picture(with_target(wanted), HEIGHT)) > 100, wanted)


def test_the_paper_darkens_at_each_stage_and_starts_blank():
    stages = [at_the_cells(print_picture(load_level("duck"), HEIGHT, stage=stage)) for stage in range(STAGES)]
    assert np.ptp(stages[0]) < 6
    assert all(later[0] < earlier[0] - 15 for earlier, later in pairwise(stages))


def test_a_drawing_shows_only_in_the_last_stage():
    duck, drawing = load_level("duck"), "fill 9 o 5 95 4"
    corner = [at_the_cells(print_picture(duck, HEIGHT, drawing, stage))[CELLS - COLUMNS] for stage in (2, 3)]
    assert corner[0] < 100 < corner[1]


@pytest.mark.parametrize("name", ["duck", "first-blow", "last-night"])
@pytest.mark.parametrize("height", [2, 9, 60])
def test_a_print_has_the_height_that_is_asked_for(name, height):
    assert print_picture(load_level(name), height).height == height


def test_the_target_is_the_bare_cells():
    plate = load_level("duck").plate
    assert tuple(at_the_cells(target_picture(plate, HEIGHT), 0.9) < 100) == plate.wanted


def test_marks_are_copied_by_mirror_step_and_turn():
    def ends(line):
        return [complex(np.round(mark.points[-1])) for mark in parsed(line)]

    assert ends("line 9 1 M 0 0 10 5 | mirror") == [10 + 5j, 60 + 5j]
    assert ends("line 9 1 M 0 0 Q 9 0 10 5 | step 2 1 2") == [10 + 5j, 11 + 7j]
    assert ends("ray 9 1 M 0 0 S 4 4 10 0 | turn 4 0 0") == [10, 10j, -10, -10j]
