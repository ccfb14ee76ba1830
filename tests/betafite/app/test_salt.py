"""The Darkroom clock, the plan and the tips, where a cell can change either way."""

from components.commands import Lay, Lift, Run
from components.grid import indices, target_of
from components.level import Phase, Plate, new_level, tray_keys
from components.tables import PieceKind
from ecs.game import Game
from plates.guides.guide import Guide


def level(dark, old=(), notes=None, **keys):
    pictures = {"target": target_of(indices(dark)), "old": target_of(indices(old)) if old else ""}
    tray = tray_keys(dict.fromkeys(PieceKind, 1))
    return new_level("Свой", plate=Plate(night=60.0, dose=60.0, lays=9, **pictures, **tray, **keys), notes=notes or {})


def lay(kind, *cells):
    return Lay(PieceKind(kind), cells)


def tip(driver, what):
    driver.hover(what)
    return driver.app.build().tip


def test_salt_alone_runs_until_it_has_mended_a_cell_and_is_then_done(driver):
    driver.open("salt", level(["b9"], old=["d5"])).click("salt", "d5")
    assert "old picture" in tip(driver, "d5") and "Clear in 3 s" in tip(driver, "d5")
    assert driver.screen.darkroom.done == []
    driver.click("until_done", "lift_done")
    assert driver.logged() == [lay("salt", "d5"), Run(3.0), Lift("d5")] and not driver.screen.question


def test_the_clock_stops_before_salt_fades_a_dark_cell(driver):
    driver.open("salt", level(["d4", "b9"], old=["d4", "d5"])).click("salt", "d5", "onward")
    assert "Fades in 1.3 s" in tip(driver, "d4")
    driver.hold("SPACE", 2)
    assert driver.logged()[1:] == [Run(3.0), Run(1.2)] and "d4 would fade" in driver.screen.question
    driver.press("M")
    assert "d4 would fade next: lift the salt" in driver.words() and len(driver.logged()) == 3


def test_a_cell_about_to_spoil_is_said_to_be_mendable(driver):
    driver.open("salt", level(["d5", "b9"])).click("d5", "onward", "onward")
    assert "would spoil" in driver.screen.question and "Salt can mend" in driver.screen.question


def test_salt_that_keeps_a_cell_clear_stays_while_the_crystal_works(driver):
    driver.open("salt", level(["d5", "d4", "c5", "d6"])).click("d5", "salt", "f5")
    assert driver.screen.darkroom.done == []
    driver.click("d5")
    assert [piece.kind for piece in driver.screen.darkroom.done] == [PieceKind.SALT]


def test_a_plan_that_mends_what_it_spoils_is_played_without_a_question(driver):
    driver.open("salt", level(["d4", "c5", "d5", "d6"]))
    driver.screen.darkroom._planner.save((Phase(15.0, ("d5",)), Phase(2.8, salts=("e5",))))
    driver.press("ENTER")
    assert driver.logged() == [lay("crystal", "d5"), Run(15.0)]
    driver.press("ENTER")
    assert driver.game.position.won


def test_the_dose_counts_each_shining_piece_and_no_salt(driver):
    driver.open("salt", level(["b2", "f2", "b9", "c9", "g6"])).click("b2", "prism", "f2", "needle", "b9", "salt", "f9")
    driver.press("M")
    assert driver.game.position.ledger.dose == 3 * driver.game.position.ledger.ms == 9000


def test_keys_reach_all_nine_kinds_turn_a_needle_and_are_refused_on_a_flaw(driver):
    held = driver.open("salt", level(["b9"], flaws=("c5",))).screen.plate.input
    seen = []
    for _kind in PieceKind:
        driver.press("COMMA")
        seen.append(held.kind)
    assert seen == list(PieceKind)[::-1]
    driver.press("V", "V", "T", "X", "V", "LEFT", "X")
    assert driver.logged() == [lay("needle", "d5", "d6")]
    assert "flaw" in driver.screen.sender.popup.text and "A flaw" in tip(driver, "c5")
    assert "an X in 12 s" in tip(driver, "prism")


def test_a_guide_follows_a_solution_that_begins_by_bleaching():
    solution = (Phase(3.0, salts=("d5",)), Phase(3.0, ("b9",)))
    steps = [("d5", "lay"), ("run", "run"), ("d5", "lift"), ("b9", "lay"), ("run", "run")]
    notes = {"guide": [{"say": str(at), "point": point, "until": until} for at, (point, until) in enumerate(steps)]}
    game = Game(level(["b9"], old=["d5"], notes=notes, solution=solution))
    guide, said = Guide(game), []
    for command in (lay("salt", "d5"), Run(1.0), Run(2.5), Lift("d5"), lay("crystal", "b9")):
        game.apply(command)
        said.append(guide.step.say)
    assert said == ["1", "1", "2", "3", "4"]
