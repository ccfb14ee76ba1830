from collections import Counter
from random import Random

import pytest

from betafite.generator.motifs import IN_WHOLE_TICKS, MOTIFS, OBSCURE, ONE_WAY, STARLESS, STARRY
from betafite.generator.pictures import Picture, placed, titles_of_size, with_stars
from betafite.generator.vigil_pictures import PlateTerms, draw_plate
from betafite.solver.effort import Effort
from components.tables import COLUMNS, ROWS, PieceKind


def test_the_motifs_are_many_and_unlike_and_fit_the_plate():
    assert len(set(MOTIFS.values())) == len(MOTIFS) >= 60
    assert {title for titles in IN_WHOLE_TICKS.values() for title in titles} <= MOTIFS.keys()
    for title, motif in MOTIFS.items():
        rows = motif.split()
        assert len(rows) <= ROWS
        assert {len(row) for row in rows} == {min(COLUMNS, len(rows[0]))}
        assert all(len(placed(Random(seed), title).cells) == motif.count("#") for seed in range(4))


def test_open_glass_has_many_motifs_and_no_generated_level_an_obscure_one():
    on_open_glass = {title for table in (STARRY, STARLESS) for titles in table.values() for title in titles}
    assert len(on_open_glass) >= 40
    assert on_open_glass | set(titles_of_size(range(70))) <= MOTIFS.keys() - OBSCURE
    terms = PlateTerms((1, 13), least_dots=0, left_out=frozenset(IN_WHOLE_TICKS[PieceKind.CRYSTAL][1:]))
    assert draw_plate(Random(0), {PieceKind.CRYSTAL: 1}, terms, Effort()).title == IN_WHOLE_TICKS[PieceKind.CRYSTAL][0]


def test_a_key_is_mirrored_and_a_letter_never():
    def ways(title):
        pictures = (placed(Random(seed), title).cells for seed in range(20))
        return {frozenset(cell - min(cells) for cell in cells) for cells in pictures}

    assert len(ways("The key")) == 2
    assert all(len(ways(title)) == 1 for title in ONE_WAY)


def test_stars_stand_clear_of_the_motif():
    starry = with_stars(Random(0), heart := placed(Random(0), "The heart"), 4)
    assert (heart.dots, starry.dots, len(starry.cells - heart.cells)) == (0, 4, 4)


@pytest.mark.parametrize("second", [PieceKind.CRYSTAL, PieceKind.NEEDLE, PieceKind.PRISM])
def test_a_plate_for_open_glass_takes_nine_ticks_and_has_dots(second):
    drawn = draw_plate(Random(0), Counter([PieceKind.CRYSTAL, second]), PlateTerms(flaws=3), Effort())
    assert drawn.ticks >= 9
    assert Picture("", frozenset(cell for cell, dark in enumerate(drawn.plate.wanted) if dark)).dots >= 4


def test_terms_that_no_motif_meets_are_given_up_and_a_tray_needs_a_crystal():
    assert draw_plate(Random(0), {PieceKind.CRYSTAL: 1}, PlateTerms(least_dots=40), Effort()).title in MOTIFS
    with pytest.raises(ValueError, match="must hold a crystal"):
        draw_plate(Random(0), {PieceKind.NEEDLE: 1}, PlateTerms(), Effort())
