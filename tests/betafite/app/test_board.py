"""The machine's marks, its picking and its plan view, on the real screens."""

from itertools import islice

import numpy as np
import pytest

from betafite.app import routes
from components.commands import Smash, Tick
from components.events import Arrived, Bit
from components.machine import Place
from ecs.forecast import Forecaster
from ecs.game import Game
from ecs.intents import intents
from plates.campaign import load_level
from plates.level_files import parse_level
from plates.log_playback import Recording
from plates.logs import read_log
from systems.geometry import topology
from tests.support.campaign import machine_levels, solution
from tests.support.cases import CASES
from tests.support.driver import Driver
from tests.support.made_up_language import faults_on_screen, in_made_up_language
from tests.support.visibility import Findings, cell_pixels, click, look, pixels_of, positions


def fight(blight, automata='{ kind = "hammer", at = [1, 3] }', outer="{ bridges = [6] }"):
    return parse_level(f"""
format = 1
title = "Fight"
[machine]
rings = [{{ bridges = [12] }}, {outer}]
vents = [1, 7]
spawn_every = 2
cap = 9
waves = [["creep"]]
automata = [{automata}]
blight = [{", ".join(f'{{ kind = "{kind}", at = {list(at)} }}' for kind, at in blight)}]
hour = 9
""")


def at_tick(driver, name, tick):
    driver.app.change_settings(guide=False, reduced_motion=True)
    player = driver.open(name).screen.sender
    for command in solution(name):
        if player.position.tick < tick:
            player.give(command)
    return stage_of(driver)


def stage_of(driver):
    driver.app.refresh()
    driver.app.build()
    driver.screen.stages.advance(9, idle=False)
    driver.screen.stages.advance(0, idle=False)
    return driver.screen.stages.machine


def cell_under(stage, layer):
    """The cell nearest to the middle of what a layer draws."""
    from render.stage.dial import place_at

    rows, columns = np.divmod(pixels_of(stage.view, layer), stage.view.size[0])
    return place_at(*stage.view.on_floor(columns.mean(), rows.mean()), 4)


@pytest.mark.parametrize(("name", "tick"), [("last-night", 8), ("wheels-within-wheels", 14), ("all-hands", 10)])
def test_nothing_is_covered_and_every_click_lands(driver, name, tick):
    found = Findings()
    for label in islice((each for each in positions(driver, name) if each.endswith(f"tick {tick}")), 3):
        look(driver, label, found)
        click(driver, label, found)
    assert min(share for share, *_ in found.pieces + found.bridges + found.tags) >= 0.8
    assert found.counts["points"] and not found.stray_marks and not found.wrong_clicks


def test_a_creep_on_the_narrow_ring_keeps_its_spines_out_of_the_step_beside_it(driver):
    found = Findings()
    label = next(each for each in positions(driver, "witching-hour") if "('alternatives', 0) 33," in each)
    assert driver.game.position.unit_at(Place(1, 4)).kind == "creep"
    click(driver, label, found)
    assert found.counts["points"] and not found.wrong_clicks


def test_each_intent_is_what_the_tick_really_does_in_every_level():
    carried = 0
    for name, level in machine_levels().items():
        game, forecaster = Game(level), Forecaster(level)
        for command in solution(name):
            planned, events = intents(forecaster(game.position)), game.apply(command)
            if command == Tick():
                arrived = {event.unit for event in events if isinstance(event, Arrived)}
                stands = {unit.id: unit.at for unit in game.position.blight if unit.id not in arrived}
                assert {unit: intent.end for unit, intent in planned.items() if not intent.gone} == stands
                assert {each.bite for each in planned.values()} - {None} == {e for e in events if isinstance(e, Bit)}
                carried += sum(intent.carried for intent in planned.values())
    assert carried > 50


@pytest.mark.parametrize(("name", "tick"), [("last-night", 0), ("last-night", 3), ("wheels-within-wheels", 12)])
def test_each_blights_mark_is_drawn_on_the_cell_where_it_then_stands(driver, name, tick):
    from render.stage.gauges import crust_gauge, letter_disc

    at_tick(driver, name, tick)
    while driver.screen.sender.forecast().if_stopped:
        driver.screen.sender.give(solution(name)[len(driver.game.commands)])
    stage, before, twin = stage_of(driver), driver.game.position, driver.game.copy()
    marks, units, letters = stage.forecast_layers().marks, stage.unit_layers(), stage.letters(before)
    twin.apply(Tick())
    assert len(set(letters.values())) == len(before.blight) > 2
    for blight in before.blight:
        then, mark, letter = twin.position.unit(blight.id).at, marks[blight.id], letters[blight.id]
        assert units[blight.id].gauge[0].parts[0].mesh is crust_gauge(
            blight.kind, blight.crust, letter, then == blight.at, None
        )
        if then != blight.at:
            assert cell_under(stage, mark.floor[0]) == then and mark.tag[-1].parts[0].mesh is letter_disc(letter)
            x, y, *_ = mark.tag[-1].parts[0].poses[0]
            assert round(np.degrees(np.arctan2(x, y)) / 30) % 12 == then.sector % 12


def test_a_loss_leaves_the_other_marks_and_bites_cost_on_the_gauge(driver):
    from render.stage.gauges import winding_gauge

    driver.open("fight", fight([("spore", (1, 11)), ("creep", (1, 4)), ("canker", (2, 8))]))
    stage = stage_of(driver)
    marks = stage.forecast_layers().marks
    assert driver.screen.forecast.after.reason == "gate"
    assert marks[2].tag and marks[3].bite and cell_under(stage, marks[4].floor[0]) == (2, 10)
    assert stage.unit_layers()[1].gauge[0].parts[0].mesh is winding_gauge(4, 2, 1)


def test_a_path_its_order_and_its_reason_come_only_when_asked_for(driver):
    driver.open("fight", fight([("creep", (1, 4)), ("canker", (2, 8))], outer="{ bridges = [6], turn = 1 }"))

    def shown():
        return len(stage_of(driver).forecast_layers().under), "2" in driver.words().split("Rust")[0].split()[:2]

    quiet = shown()
    driver.hover((2, 8))
    asked = shown()
    assert asked[0] > quiet[0] and (quiet[1], asked[1]) == (False, True)
    assert "climb to ring 2, sector X, the nearest" in driver.words()
    assert "carries it to ring 2, sector XI" in driver.words()
    driver.app.mouse_move(5, 715)
    driver.key("D", True)
    assert shown() == asked
    driver.key("D", False)
    assert shown() == quiet
    driver.click("show_all")
    assert shown() == asked


@pytest.mark.parametrize(("winding", "reason"), [(2, "since that seizes it"), (3, "no neighbour has less winding")])
def test_a_bite_says_why_it_picks_its_victim(driver, winding, reason):
    automata = f'{{ kind = "hammer", at = [1, 3], winding = {winding} }}, {{ kind = "lancer", at = [1, 5] }}'
    driver.open("fight", fight([("creep", (1, 4))], automata)).hover((1, 4))
    assert "bite the Hammer for 2" in driver.words() and reason in driver.words()


def test_a_target_behind_the_hammer_takes_every_click_from_a_low_camera(driver):
    level = fight([("creep", (2, 12))], '{ kind = "hammer", at = [1, 12] }', "{ bridges = [12] }")
    driver.open("fight", level).click((1, 12), "smash")
    driver.screen.stages.camera.orbit(0, -90)
    stage = stage_of(driver)
    hidden = np.intersect1d(pixels_of(stage.view, stage.unit_layers()[1].body), cell_pixels(stage.view, Place(2, 12)))
    points = np.column_stack(np.divmod(hidden, stage.view.size[0])[::-1]) + stage._viewport[:2] + 0.5
    assert len(points) > 50 and {stage.pick(x, y) for x, y in points} == {(2, 12)}
    driver.point_of = lambda what: tuple(points[len(points) // 2])
    driver.click((2, 12))
    assert driver.logged() == [Smash(1, 2)]


@pytest.mark.parametrize("tick", range(3))
def test_a_stepping_wheel_shows_its_next_sectors_and_its_way_in_every_tick(driver, tick):
    from render.stage.overlays.clockwork import PALE_GOLD, _opening, _stepping

    stage, machine = at_tick(driver, "witching-hour", tick), load_level("witching-hour").machine
    parts = [layer.parts[0] for layer in stage.scene().foreground()]
    onward = topology(machine, tick + 2 - tick % 2).bridges[1]
    for mesh in (_opening(2, PALE_GOLD), _stepping(2, -1, PALE_GOLD)):
        assert {part.poses[0].turn / 30 for part in parts if part.mesh is mesh} == onward


def test_a_later_tick_shows_its_bridges_and_its_arrivals_vents(driver):
    from render.stage.overlays.clockwork import arrival_layers
    from render.stage.scenery.fixtures import bridge_layers

    level = fight([], outer="{ bridges = [6], bridge_step = 1 }")
    driver.open("fight", level).hover(("tick", 4))
    layers = stage_of(driver).scene().foreground()
    assert "At tick 4" in driver.words()
    assert [deck in layers for tick in (0, 4) for deck, _ in bridge_layers(level.machine, tick, 0, 0)[1:]] == [0, 1]
    assert [set(arrival_layers(2, [("creep", vent)])) <= set(layers) for vent in (1, 7)] == [False, True]


def test_the_plan_view_picks_and_is_remembered_in_play_and_in_a_replay(tmp_path):
    driver = Driver(tmp_path)
    driver.open("last-night").press("P", "S")
    assert stage_of(driver).camera.aim.elevation == 90
    driver.close()
    driver = Driver(tmp_path)
    stage = stage_of(driver.open("last-night"))
    places = [Place(ring, sector) for ring in range(1, 5) for sector in range(1, 13)]
    assert stage.camera.aim.elevation == 90 and [stage.pick(*stage.locate(each)) for each in places] == places
    driver.app.open(routes.Watch(Recording(read_log(CASES / "games" / "escapement-3.jsonl"))))
    assert stage_of(driver).camera.flat
    driver.click("plan_view")
    assert stage_of(driver).camera.aim.elevation < 90 and not driver.app.settings.plan_view
    driver.close()


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_the_help_on_marks_and_the_tips_on_rust_are_in_the_catalogue(tmp_path, text_scale):
    with in_made_up_language(tmp_path):
        driver = Driver(tmp_path / "home", (1024, 600), text_scale=text_scale)
        at_tick(driver, "wheels-within-wheels", 6)
        for blight in driver.game.position.blight:
            driver.hover(tuple(blight.at))
            assert not faults_on_screen(driver)
        driver.press("F1")
        driver.control("marks").action()
        assert not faults_on_screen(driver)
        driver.close()
