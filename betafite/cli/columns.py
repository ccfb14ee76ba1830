"""Laying text out by a terminal's columns, of which a Chinese character takes two and an accent none.

rich is imported only where it is needed, as most commands start sooner without it.
"""

from collections.abc import Iterable

from betafite.cli.printing import as_printed


def width_of(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)


def table(rows: Iterable[Iterable[str]], gap: int = 2) -> list[str]:
    """A line for each row, with the cells of a column one under another."""
    cells = [list(map(as_printed, row)) for row in rows]
    widths = [max(map(width_of, column)) + gap for column in zip(*cells, strict=True)]
    return ["".join(map(_padded, row, widths)).rstrip() for row in cells]


def wrapped(text: str, width: int) -> list[str]:
    from rich.console import Console
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(as_printed(text)).wrap(Console(), width)]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))
