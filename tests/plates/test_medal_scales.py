import pytest
from msgspec import structs

from plates.campaign import load_level, shipped
from plates.medal_scales import near_pars, scales
from plates.note_warnings import warnings_of
from plates.proofs import pars


@pytest.mark.parametrize(
    ("name", "measure", "par", "limit", "silver"),
    [
        ("first-light", "seconds", 3.0, 4.0, 3.3),
        ("first-light", "lays", 1, 2, None),
        ("patience", "lays", 1, 1, None),
        ("owl", "dose", 129.1, 180.0, 146.0),
        ("owl", "dose", 10.0, 180.0, 12.0),
        ("owl", "lays", 17, 19, 18),
        ("lamplighter", "seconds", 15.0, 21.0, 18.0),
        ("lamplighter", "winding", 3, 6, 4),
        ("midnight", "winding", 31, 47, 36),
        ("midnight", "seizures", 0, 3, 1),
    ],
)
def test_silver_is_near_the_par_and_short_of_the_limit(name, measure, par, limit, silver):
    scale = scales(load_level(name), {measure: par})[measure]
    assert (scale.limit, scale.silver) == (limit, silver)


def test_a_scale_runs_from_the_limit_to_the_par_and_stops_at_both():
    scale = scales(load_level("first-light"), {"seconds": 3.0})["seconds"]
    assert [scale.share(value) for value in (9, 4, 3.5, 3, 2)] == [0, 0, 0.5, 1, 1]


def test_the_edge_of_silver_is_exact():
    level = load_level("first-light")
    assert near_pars(level, {"seconds": 3.3, "dose": 3.4, "lays": 1}, pars(level)) == ["seconds", "lays"]


def test_a_par_is_marked_only_while_it_is_the_proven_value():
    level = structs.replace(load_level("first-light"), notes={"proven_best": {"lays": 1, "dose": 2.9}})
    assert [name for name, scale in scales(level, pars(level)).items() if scale.proven] == ["lays"]
    assert ["the par is 3" in str(each) for each in warnings_of(level)] == [True]


@pytest.mark.parametrize("note", [3, "lays", ["lays"], {"lays": "one"}, {"lasy": 1}])
def test_a_note_of_another_shape_marks_nothing_and_is_warned_of(note):
    level = structs.replace(load_level(next(iter(shipped()))), notes={"proven_best": note})
    assert not any(scale.proven for scale in scales(level, pars(level)).values()) and warnings_of(level)
