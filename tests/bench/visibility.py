"""What is seen and what a click picks, in every position of every stored solution with a machine, at 1280×720."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.figure import Figure
from tests.support.campaign import machine_levels
from tests.support.driver import Driver
from tests.support.visibility import Findings, click, look, positions

LEAST_SEEN = 0.8


def sweep(names):
    found = Findings()
    with TemporaryDirectory() as folder:
        driver = Driver(Path(folder))
        for name in names:
            for label in positions(driver, name):
                look(driver, label, found)
                click(driver, label, found)
        driver.close()
    return found


def measure():
    found = sweep(machine_levels())
    over = f"over {found.counts['positions']:,} positions"
    for things, shares in (("piece", found.pieces), ("open bridge", found.bridges), ("letter's disc", found.tags)):
        least = min(shares)[0]
        yield Figure(f"least seen of any {things}, {over}", f"{least:.0%}", target="80%", met=least >= LEAST_SEEN)
    yield Figure("least seen of any body, if its own gauge counts as cover", f"{min(found.bodies)[0]:.0%}")
    stray, wrong = len(found.stray_marks), len(found.wrong_clicks)
    yield Figure(f"pieces under another's mark, of {len(found.pieces):,}", str(stray), target="0", met=not stray)
    targets = f"legal targets with a point that picks another cell, of {found.counts['targets']:,}"
    yield Figure(targets, str(wrong), target="0", met=not wrong)
