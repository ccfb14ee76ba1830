"""Open glass, the new rust, fittings and the goal `clear`, as the play screen tells of them."""

import pytest
from msgspec import structs

from betafite.app.hud.cell_tips import of_cell
from betafite.app.hud.place_tips import of_place
from betafite.app.hud.tick_summary import tick_summary
from components.commands import Lay, Shove, Thrust, Tick
from components.grid import CELL_INDEX
from components.level import StartingBlight
from components.tables import BlightKind, Mode, Reason
from ecs.forecast import Forecaster
from ecs.game import Game
from ecs.plate_forecast import PlateForecaster
from plates.campaign import load_level
from plates.logs import read_log
from tests.betafite.app.test_salt import tip
from tests.support.cases import CASES, cases
from tests.support.driver import Driver
from tests.support.monkey import Monkey

EVERYTHING = load_level(CASES / "hud" / "everything.toml")
SHADED = load_level(CASES / "hud" / "beam-and-shade.toml")
BATTLE = load_level(CASES / "unsolved" / "battle-1.toml")


def battle(**changes):
    return structs.replace(BATTLE, machine=structs.replace(BATTLE.machine, **changes))


def test_pointing_at_each_new_thing_says_what_it_will_do(driver):
    driver.open("everything", EVERYTHING).click("b7")
    expected = {
        (1, 4): ["shell", "shades wedge IV", "bite the Hammer"],
        (2, 9): ["burst at ring 2, sector X", "barges to ring 1, sector IX", "Barbs then prick it. That destroys it."],
        (2, 10): ["grinder under it takes 2. That destroys it. Its burst will reach 2·IX."],
        (3, 8): ["no bridge", "Light from b7 burns off 1 crust", "climb to ring 2, sector VIII"],
        (3, 6): ["will bud at ring 3, sector V"],
        (3, 5): ["A nest will bud a spore here"],
        (1, 6): ["A grinder"],
        (1, 8): ["Light from b7", "would shade wedge VIII"],
        (1, 9): ["barge it to ring 2, sector IX", "bearings, flywheel and barbs"],
        "b7": ["beam runs down sector VIII", "burn the rust at 3·VIII"],
        "f7": ["The scale on ring 1 shades wedge IV"],
        ("tick", 2): ["1 nest buds"],
        ("tongs", 3): ["from any ring"],
    }
    assert {what: [part for part in parts if part in tip(driver, what)] for what, parts in expected.items()} == expected
    summary = "Light burns rust at 3·VIII. Rust shades wedge IV. A grinder grinds at 2·X. A blister bursts at 2·X."
    assert f"{summary} A gall barges to 1·IX. A bud comes at 3·V." in tip(driver, "tick")


@pytest.mark.parametrize("path", cases("format-2/*.jsonl"), ids=lambda path: path.stem)
def test_every_unit_has_a_tip_and_the_pencil_knows_the_coming_tick(path):
    log = read_log(path)
    level, game, forecaster = log.level, Game(log.level), Forecaster(log.level)
    for entry in log.entries:
        position = game.position
        if entry.command == Tick() or not level.machine:
            forecast = forecaster(position)
            assert all(tick_summary(level, forecast))
            assert all(of_place(level.machine, unit.at, forecast, level.plate) for unit in position.units)
            assert all(of_cell(level, forecast, piece.cells[0]) for piece in position.pieces)
            if level.mode is Mode.VIGIL:
                assert PlateForecaster(level, position.tick)(position).after.exposure == forecast.after.exposure
        game.apply(entry.command)


def test_a_pendulum_acts_twice_with_acts_from_its_fittings_by_keys(driver):
    driver.open("everything", EVERYTHING).press("A")
    assert "step, 2 acts" in driver.words()
    driver.press("C", "C", "C", "C", "X")
    assert driver.logged() == [Thrust(1, 4)] and "2 acts" not in driver.words()
    driver.press("C", "C", "C", "X")
    assert driver.logged() == [Thrust(1, 4), Shove(1, 4)]
    assert driver.game.position.unit(1).acted


def test_prices_are_the_automatons_own_and_tongs_pay_from_afar(driver):
    driver.open("everything", EVERYTHING).click(("automaton", 2))
    assert "for 0 winding" in tip(driver, (1, 10)) and "Thrust, for 1 winding" in tip(driver, "thrust")
    driver.click(("automaton", 3), "b7")
    assert driver.logged() == [Lay("crystal", ("b7",), 3)]


def test_the_pencil_counts_this_ticks_shade_and_what_its_own_beams_destroy(driver):
    driver.open("shaded", SHADED).click("pencil", "f7")
    pencil, f7 = driver.screen.pencil, CELL_INDEX["f7"]
    assert pencil.projection.position_at(1).exposure[f7] == 0 < pencil.projection.position_at(2).exposure[f7]
    assert "lay crystal f7, beam IV" in driver.words() and "assumes none after it" in driver.words()
    driver.click((1, 3), "smash", (1, 4))
    assert pencil.projection.position_at(1).exposure[f7] > 0


@pytest.mark.parametrize("again", [("redo",), (("tick", 1),)])
def test_redo_asks_before_it_passes_a_sketch(driver, again):
    driver.open("shaded", SHADED).click("tick", "undo", "pencil", "b7", "pencil", *again)
    assert driver.game.position.tick == 0 and "lay crystal b7" in driver.screen.question
    driver.click(*again)
    assert driver.game.position.tick == 1


def test_neither_holding_redo_nor_tapping_it_quickly_answers_its_question(driver):
    driver.open("shaded", SHADED).click("tick", "undo", "pencil", "b7", "pencil")
    driver.hold("Y", 2)
    assert driver.game.position.tick == 0
    driver.press("ESCAPE")
    driver.double_press("Y", times=3)
    assert driver.game.position.tick == 0 and driver.screen.question


def test_redo_that_gives_the_sketch_on_its_way_does_not_ask(driver):
    driver.open("shaded", SHADED).click("pencil", "b7", "pencil", "give_due", "tick", "undo", "undo", ("tick", 1))
    assert driver.game.position.tick == 1


def test_a_hints_move_asks_before_it_passes_a_sketch(driver):
    driver.open("shaded", SHADED).screen.sender.give(*SHADED.machine.proof[:2])
    driver.click("pencil", "b7", "pencil")
    driver.press("H", "H", "H")
    assert driver.game.position.tick == 0 and "lift crystal b7" in driver.screen.question
    driver.press("H")
    assert driver.game.position.tick == 1


def test_the_offer_of_acts_stands_clear_of_the_hint_card(tmp_path):
    hammer = structs.replace(BATTLE.machine.automata[0], at=(3, 11))
    level = battle(automata=(hammer,), blight=(StartingBlight(BlightKind.CANKER, (3, 10)),))
    guided = structs.replace(level, notes={"guide": [{"say": "A long remark. " * 14}]})
    driver = Driver(tmp_path, (1024, 600)).open("guided", guided)
    driver.click((3, 11), (3, 10))
    card = driver.control(("wheel", "advice")).rect
    offered = [driver.control(order).rect for order in driver.screen.machine.input.offer]
    assert len(offered) == 2 and not any(map(card.meets, offered))
    driver.close()


def test_under_clear_the_hour_is_a_deadline_and_an_empty_machine_wins(driver):
    spore = StartingBlight(BlightKind.SPORE, (2, 2))
    driver.open("ground", battle(blight=(spore,)))
    assert "Destroy all rust by tick 10" in driver.words() and "No rust is left, so you win." in driver.words()
    assert "you lose" in tip(driver, ("tick", 10)) and "You lose at tick 10" in tip(driver, "end")
    driver.press("ENTER")
    driver.wait(1)
    assert "THE RUST IS GONE" in driver.words()
    assert "A wave arrives before" in driver.open("wave", battle(blight=(spore,), spawn_every=1)).words()
    driver.open("late", battle(hour=1)).press("ENTER", "ENTER")
    assert driver.game.position.reason is Reason.HOUR and "rust still on the machine" in driver.words()


@pytest.mark.parametrize("mode", Mode)
def test_a_monkey_breaks_nothing(tmp_path, monkeypatch, mode):
    monkeypatch.chdir(tmp_path)
    monkey = Monkey(tmp_path, seed=2)
    monkey.leap = lambda number: monkey.open_format_2(mode)
    monkey.run(120)
    assert monkey.checks
