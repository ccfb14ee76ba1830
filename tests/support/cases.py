"""The sample files in `tests/cases`."""

from pathlib import Path

from plates.logs import read_log

CASES = Path(__file__).parents[1] / "cases"


def cases(pattern):
    return sorted(CASES.glob(pattern))


def level_of(game_name):
    """The level of one of the logs in `cases/games`."""
    return read_log(CASES / "games" / f"{game_name}.jsonl").level
