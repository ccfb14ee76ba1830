"""Whether a level asks anything of its player: which lazy bots win it, and what it can be won without."""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from betafite.generator import plate_bots
from betafite.generator.bots import LAZY, any_bot_wins
from betafite.generator.gate_bot import gate_bot_wins
from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.simulator import Simulator
from betafite.solver.solve import search
from betafite.text import N_, _, label
from components.commands import Command, Lay, Step
from components.level import Level
from plates.aids import AIDS, BEAM, acts_of, aids_of, without_aids
from plates.proofs import NotProven, pars, play_to_win, stored_solutions

BOT_WORK = 200_000
PLUG = "plug the bridges"
BOT_NAMES = {
    "idle": N_("Doing nothing"),
    "random": N_("Random moves"),
    "stand and strike": N_("Stand and strike"),
    "walk and wait": N_("Walk and wait"),
    PLUG: N_("Plug the bridges"),
    "greedy": N_("Greedy play"),
}


class Need(Enum):
    """The values are what the author is told."""

    SPARE = N_("not needed")
    SHOWN = N_("needed")
    LIKELY = N_("no win found without it")


class Finding(NamedTuple):
    need: Need
    win: tuple[Command, ...] = ()
    """Of a spare one: a win without it, on the level `without_aids`."""


def bots_for(level: Level) -> tuple[str, ...]:
    """The weakest first. In Vigil the one that plugs needs a proof, to take its lays from."""
    if level.machine is None:
        return tuple(plate_bots.BOTS)
    return (*LAZY, "greedy", *([PLUG] if level.plate is None or pars(level) else []))


def bot_wins(level: Level, bot: str) -> bool:
    if level.machine is None:
        return plate_bots.BOTS[bot](level)
    if bot == PLUG:
        return gate_bot_wins(level)
    return any_bot_wins([bot], level, Simulator(level.machine), Effort(BOT_WORK))


def means_of(level: Level) -> list[str]:
    """What the level gives the player: its pieces, steps, acts, fittings, grinders and beams."""
    pieces = [str(kind) for kind in level.plate.tray] if level.plate else []
    if level.machine is None:
        return pieces
    aids = aids_of(level)
    return [*pieces, Step.verb, *acts_of(level), *(aid for aid in AIDS if aid in aids)]


def means_name(word: str) -> str:
    return _("Open glass") if word == BEAM else label(word)


def need_of(level: Level, word: str, seconds: float) -> Finding:
    """A stored solution that does without it spares the search."""
    for commands in stored_solutions(level).values():
        with suppress(NotProven):
            win = play_to_win(without_aids(level, {word}), commands).commands
            if not _uses(win, word):
                return Finding(Need.SPARE, tuple(win))
    try:
        found = search(level, None, Effort(seconds=seconds), frozenset({word}))
    except NoWin:
        return Finding(Need.SHOWN)
    return Finding(Need.SPARE, tuple(found)) if found else Finding(Need.LIKELY)


def _uses(commands: Iterable[Command], word: str) -> bool:
    return any(each.verb == word or (isinstance(each, Lay) and each.piece == word) for each in commands)
