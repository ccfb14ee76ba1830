"""What is seen and what a click picks, in every position of the stored solutions and format 2's games, at 1280×720."""

from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.figure import Figure
from tests.support.campaign import machine_levels
from tests.support.cases import cases
from tests.support.driver import Driver
from tests.support.visibility import Findings, click, logged_positions, look, positions

LEAST_SEEN = 0.8


def sweep(names, logs):
    found = Findings()
    with TemporaryDirectory() as folder:
        driver = Driver(Path(folder))
        games = [*(positions(driver, name) for name in names), *(logged_positions(driver, path) for path in logs)]
        for label in chain(*games):
            look(driver, label, found)
            click(driver, label, found)
        driver.close()
    return found


def measure():
    found = sweep(machine_levels(), cases("format-2/[ev]*.jsonl"))
    over = f"over {found.counts['positions']:,} positions"
    for things, shares in (("piece", found.pieces), ("open bridge", found.bridges), ("letter's disc", found.tags)):
        least = min(shares)[0]
        yield Figure(f"least seen of any {things}, {over}", f"{least:.0%}", target="80%", met=least >= LEAST_SEEN)
    yield Figure("least seen of any body, if its own gauge counts as cover", f"{min(found.bodies)[0]:.0%}")
    yield Figure("least seen of any grinder, under whatever stands on it", f"{min(found.grinders)[0]:.0%}")
    stray, wrong = len(found.stray_marks), len(found.wrong_clicks)
    yield Figure(f"pieces under another's mark, of {len(found.pieces):,}", str(stray), target="0", met=not stray)
    targets = f"legal targets with a point that picks another cell, of {found.counts['targets']:,}"
    yield Figure(targets, str(wrong), target="0", met=not wrong)
