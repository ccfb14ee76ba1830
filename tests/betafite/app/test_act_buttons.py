import pytest

from components.commands import Slew
from components.tables import NUMERALS


@pytest.mark.parametrize(("row", "by"), [(0, -1), (1, 1)])
def test_a_slew_button_names_the_sector_to_which_it_carries_the_governor(driver, row, by):
    driver.open("grist-to-the-mill").click(("automaton", 1))
    named = [word[1:] for word in driver.words().split() if word.startswith("→")]
    driver.click(Slew(1, by))
    assert named[row] == NUMERALS[driver.game.position.unit(1).at.sector - 1]
