import esper
import pytest

from components.plate import Target
from components.tables import CLEAR, DARK
from systems.cells import apply_target, audit, exposures, new_cells, render, score

WANTED = [True, True] + [False] * 68


def test_new_cells_makes_seventy_unexposed_entities():
    cells = new_cells()
    assert len(set(cells)) == 70
    assert exposures() == (0,) * 70


def test_apply_target_replaces_the_last_target():
    cells = new_cells()
    apply_target([True] * 70)
    apply_target(WANTED)
    assert [esper.component_for_entity(cell, Target).dark for cell in cells] == WANTED


def test_score_and_audit_at_the_thresholds():
    exposure = [DARK, DARK - 1, CLEAR, CLEAR + 1, DARK] + [0] * 65
    assert score(WANTED, exposure) == pytest.approx(67 / 70)
    found = audit(WANTED, exposure)
    assert (found.score, found.missed, found.spoiled) == (score(WANTED, exposure), ("b1",), ("d1", "e1"))


def test_render_shows_darkness_and_fog_before_friskets():
    exposure = [DARK, DARK - 1, CLEAR + 1, CLEAR, CLEAR] + [0] * 65
    assert render(exposure, masked={0, 1, 3}) == ["#::-..."] + ["......."] * 9
