"""`betafite generate`."""

from pathlib import Path

from betafite import generator
from betafite.cli.output_file import check_output, write_output
from plates.level_writer import level_text


def generate(mode: str, seed: str, difficulty: int, output: Path | None) -> None:
    check_output(output)
    write_output(output, level_text(generator.generate(mode, seed, difficulty)).encode())
