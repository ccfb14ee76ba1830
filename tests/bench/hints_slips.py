"""How long a hint takes after a few moves that are a little wrong."""

from collections.abc import Iterator

from tests.bench.figure import Figure
from tests.bench.hint_waits import hint_figures


def measure() -> Iterator[Figure]:
    return hint_figures("slips")
