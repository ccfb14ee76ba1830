"""`python -m tests.pictures.levels_table` remakes docs/campaign.md: each level's idea, pars and weakest winner."""

from multiprocessing import get_context
from pathlib import Path

from plates.campaign import load_level, shipped
from plates.proofs import verify
from tests.support.ladder import weakest_winner

PAGE = Path(__file__).parents[2] / "docs/campaign.md"
HEAD = """\
# The campaign

The road climbs a clock tower in 12 chapters, each with a main road and a side road.
[Playing](playing.md#prints-and-medals) says what opens them.
A chapter is a folder of `plates/levels`. There `03-NAME.toml` is third on the main road,
and `side1-NAME.toml` first on the side road.

Every shipped level follows, in order. **The ideas are spoilers:** the game shows each only after the win.
`betafite play NAME` opens a level, and `uv run python -m tests.pictures.levels_table` remakes this page.

A par is the best that a level's stored solutions reach in one measure.
The last column is the first of these bots that wins:

| bot | how it plays |
|---|---|
| idle | gives no orders |
| random | gives any legal orders, in a few seeded games |
| stand and strike | hits whatever is in reach, and never moves |
| walk and wait | walks to the best cells in the first ticks, and then does nothing |
| greedy | plays what is best for the moment, and never looks further |
| solver | searches, without reading the stored solutions |

In Vigil the plate work is done for every bot but the solver. On open glass the lazy ones lay in the plate solver's
order, and greedy aims its own lays.

| chapter | road | mode | level | name | idea | pars | weakest winner |
|---|---|---|---|---|---|---|---|
"""


def row(name: str) -> str:
    level = load_level(name)
    pars = ", ".join(f"{measure} {par:g}" for measure, par in verify(level).items())
    each = shipped()[name]
    about = (
        each.chapter,
        "side" if each.side else "main",
        level.mode.capitalize(),
        level.title,
        f"`{name}`",
        level.notes["lesson"],
    )
    return f"| {' | '.join((*about, pars, weakest_winner(level) or 'none'))} |\n"


def main() -> None:
    with get_context("spawn").Pool() as pool:
        PAGE.write_text(HEAD + "".join(pool.map(row, shipped(), chunksize=1)), encoding="utf-8")


if __name__ == "__main__":
    main()
