"""Levels and play for the tests of saves."""

from contextlib import suppress

from msgspec import structs

from components.commands import Lay, Redo, Restart, Run, Undo
from components.level import Level, Phase, Plate
from components.refusals import Refused
from components.tables import PieceKind
from plates.authoring import simulate
from plates.logs import read_log, replay
from tests.support.random_play import legal_command


def lay(cell):
    return Lay(PieceKind.CRYSTAL, (cell,))


SOLUTION = (Phase(12.0, ("b3",)),)
PLUS = Level(
    format=1,
    title="Plus",
    plate=Plate(target=simulate(SOLUTION).target, crystals=3, night=60.0, dose=90.0, lays=20, solution=SOLUTION),
)
CHANGED = structs.replace(PLUS, plate=structs.replace(PLUS.plate, night=50.0))
PERFECT = [lay("b3"), Run(12.0)]
SLOW = [Run(1.0), *PERFECT]
"""Misses the medal for seconds."""
BEGUN = [lay("b3"), Run(1.0), Run(2.0)]
ALL_MEDALS = {"seconds", "dose", "lays"}


def play(session, commands):
    for command in commands:
        session.apply(command, session.seconds + 1)
    return session


def wander(dice, session):
    """Gives one accepted command, which is often an undo, a redo or a restart."""
    while True:
        with suppress(Refused):
            command = dice.choice([Undo(), Undo(), Undo(), Redo(), Redo(), None, None, None, None, None])
            command = Restart() if dice.random() < 0.05 else command or legal_command(dice, session.game)
            return session.apply(command, session.seconds + 1)


def replayed(path):
    log = read_log(path)
    assert not log.warning
    return replay(log)


def past(game):
    """The hash of each position that undo leads back through, from this one."""
    twin = game.copy()
    hashes = [twin.hash]
    while twin.node.parent:
        twin.apply(Undo())
        hashes.append(twin.hash)
    return hashes


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}
