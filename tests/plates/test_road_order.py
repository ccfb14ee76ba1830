"""The order in which a new player meets things."""

from components.tables import Mode
from plates.campaign import CHAPTERS, load_level, main_road, shipped
from plates.guides.steps import guide_of

MAIN = {name: load_level(name) for name in main_road()}


def test_the_machine_comes_third_and_every_mode_within_twelve_levels():
    modes = [level.mode for level in MAIN.values()]
    assert modes.index(Mode.ESCAPEMENT) == 2 and set(modes[:12]) == set(Mode)


def test_only_the_first_level_of_each_mode_has_its_moves_marked():
    def dictates(level):
        return any(step.point not in (None, "onward") and not step.is_remark for step in guide_of(level))

    assert [name for name, level in MAIN.items() if dictates(level)] == ["first-light", "first-blow", "lamplighter"]


def test_each_chapter_lists_its_main_road_and_then_its_side_road():
    places = [(list(CHAPTERS.values()).index(each.chapter), each.side) for each in shipped().values()]
    assert places == sorted(places)


def test_no_level_has_a_kind_that_the_main_road_has_yet_to_bring_in():
    known = set()
    for name, each in shipped().items():
        if machine := load_level(name).machine:
            kinds = {unit.kind for unit in machine.automata + machine.blight}.union(*machine.waves)
            assert kinds <= known or not (each.side or load_level(name).plate), name
            known |= kinds
