"""`betafite generate`."""

from pathlib import Path

from betafite.cli.output import check_output, write_output
from betafite.cli.terminal import DONE
from betafite.generator import generate
from components.tables import Mode
from plates.level_text import level_text


def generate_level(mode: str, seed: str, difficulty: int, output: Path | None) -> int:
    check_output(output)
    write_output(output, level_text(generate(Mode(mode), seed, difficulty)).encode())
    return DONE
