"""Kills a process at random moments of a whole night, drafts included, and counts what was lost or gained."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from betafite.night.night import Night
from tests.bench.figure import Figure
from tests.betafite.saves.killing_nights import faults
from tests.support.sample_night import play_everything

KILLS = 100


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as home:
        found = list(faults(Path(home), play_everything(Night("moth")), KILLS))
    yield Figure(f"{KILLS} kills in one night", f"{len(found)} faults", "", "; ".join(found[:3]), "none", not found)
