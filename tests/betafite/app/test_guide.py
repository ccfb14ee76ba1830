"""The guide's card, as a player meets it."""

from components.commands import ACT_COMMANDS, Step, Tick


def test_the_card_follows_another_order_and_undo_brings_it_back(driver):
    driver.open("first-blow")
    for command in (ACT_COMMANDS["strike"](1, 2), Step(1, (1, 12)), Tick()):
        driver.give(command)
    assert "A step and an act fit" in driver.words() and "marked cell" not in driver.words()
    driver.give(Step(1, (1, 2)))
    assert "GUIDE" not in driver.words()
    driver.click("undo")
    assert "A step and an act fit" in driver.words()
