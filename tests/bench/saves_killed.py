"""Kills a process at random moments of its play, and counts what was lost."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.figure import Figure
from tests.betafite.saves.killing import losses

KILLS = 200


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as home:
        lost = list(losses(Path(home), KILLS))
    yield Figure(f"{KILLS} kills in mid-play", f"{len(lost)} losses", "", "; ".join(lost[:3]), "none", not lost)
