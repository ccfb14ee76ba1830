"""How long a hint takes after four random commands."""

from collections.abc import Iterator

from tests.bench.figure import Figure
from tests.bench.hint_waits import hint_figures


def measure() -> Iterator[Figure]:
    return hint_figures("random commands")
