"""Hints: the next move from the position as it stands, or how far to undo when no win is found from there."""

from collections.abc import Iterable, Iterator, Sequence

from betafite.solver import hint_text
from betafite.solver.effort import Effort
from betafite.solver.known_wins import KnownWins
from betafite.solver.nudges import nudge
from betafite.solver.prospects import Prospects
from betafite.solver.solve import winning_part
from betafite.text import _
from components.argument_checks import expect
from components.commands import Command, Lay, Lift
from components.data import Data
from components.grid import CELL_INDEX
from components.level import Level
from components.machine import Place
from components.position import Position
from ecs.game import Game
from ecs.world import World
from plates.proofs import stored_solutions

QUICK_SECONDS, USUAL_SECONDS = 0.8, 4.5
SHARE_FOR_HERE = 0.6
"""The rest of the effort is kept for finding how far to undo."""


class Hint(Data):
    """Its texts are in the player's language. `cells` and `places` are where the move happens."""

    nudge: str
    """Points the way without giving the move. With `trouble`, it says what can be done about that."""
    move: tuple[Command, ...] = ()
    """The next gesture: one command, or a lift and a lay. Empty with `trouble`, and once the level is won."""
    move_text: str = ""
    plan: tuple[Command, ...] = ()
    """The whole way from here to the win. It starts with `move`."""
    cells: tuple[int, ...] = ()
    places: tuple[Place, ...] = ()
    undo: int = 0
    """With `trouble`, the commands to undo to reach the last position known to be winnable, if one is known."""
    trouble: str | None = None
    line: tuple[Command, ...] = ()
    """A win from the level's start, to give as `known_plan` next time."""
    settled: bool = True
    """False where a longer search might find a move, or fewer commands to undo."""


def find_hint(
    level: Level, commands: Sequence[Command], effort: Effort | None = None, known_plan: Sequence[Command] = ()
) -> Hint:
    """A hint for the position that `commands` lead to. `known_plan` is a win from the start, tried before any other."""
    expect(effort, Effort | None, "effort")
    effort, game = effort or Effort.processor_time(USUAL_SECONDS), Game(level)
    with game.world:
        for command in _checked(commands, "commands"):
            game.apply(command)
    position, commands = game.position, game.commands
    if position.won:
        return Hint(_("This level is won."), line=tuple(commands))

    known = KnownWins(level, [_checked(known_plan, "known_plan"), *stored_solutions(level).values()])
    prospects = Prospects(game, known)
    back = prospects.known_way_back()
    here = prospects.after(0, effort.portion(SHARE_FOR_HERE if back.undo > 1 else 1))
    if here.plan:
        return _next_move(level, position, commands, here.plan)

    back = prospects.way_back(back, effort)
    lost = bool(here.proof or back.ruled_out)
    settled = lost and back.ruled_out == back.undo - 1
    if position.ended:
        trouble = here.proof
    elif lost:
        trouble = " ".join(filter(None, (_("This can no longer be won."), here.proof)))
    else:
        trouble = _("No way to win was found from here, though there may be one.")
    if back.plan is None:
        return Hint(_("No position of this game is known to be winnable."), trouble=trouble, settled=settled)
    line = (*commands[: -back.undo], *back.plan)
    return Hint(hint_text.way_back(back.undo), undo=back.undo, trouble=trouble, line=line, settled=settled)


def quick_hint(level: Level, commands: Sequence[Command], known_plan: Sequence[Command] = ()) -> Hint:
    """What can be found within a second. Unless it is settled, `find_hint` may do better from its `line`."""
    return find_hint(level, commands, Effort.processor_time(QUICK_SECONDS), known_plan)


def known_hint(game: Game, known_plan: Sequence[Command] = ()) -> Hint | None:
    """The hint, where a known win leads on from the game's position. It takes no search."""
    wins = [known_plan, *stored_solutions(game.level).values()]
    plan = _rest_of_followed(game, wins) or KnownWins(game.level, wins).plan_from(game.position)
    return _next_move(game.level, game.position, game.commands, plan) if plan else None


def _rest_of_followed(game: Game, wins: Iterable[Sequence[Command]]) -> list[Command] | None:
    """What is left of the first win, if the game has followed it to the letter. Then no other need be played."""
    past, win = list(game.commands), next(filter(None, wins), ())
    if not game.level.machine or list(win[: len(past)]) != past:
        return None
    return winning_part(World(game.level), game.position, win[len(past) :])


def _checked(commands: Iterable[Command], name: str) -> list[Command]:
    expect(commands, Iterable, name)
    for command in (commands := list(commands)):
        expect(command, Command, f"each item of {name}")
    return commands


def _next_move(level: Level, position: Position, past: Sequence[Command], plan: list[Command]) -> Hint:
    world = World(level)
    wins = (winning_part(world, position, each) for each in _with_lay_brought_forward(position, plan))
    joined = next(filter(None, wins), None)
    plan = joined or plan
    move = tuple(plan[: 2 if joined else 1])
    return Hint(
        nudge=nudge(world, level, position, plan),
        move=move,
        move_text=hint_text.move_text(position, move),
        plan=tuple(plan),
        cells=hint_text.cells_of(position, move),
        places=hint_text.places_of(position, move),
        line=(*past, *plan),
    )


def _with_lay_brought_forward(position: Position, plan: list[Command]) -> Iterator[list[Command]]:
    """Where a plan starts with a lift: the plan with a lay of the same piece next, so that the two are one drag."""
    lift = plan[0]
    piece = position.piece_at(CELL_INDEX[lift.cell]) if isinstance(lift, Lift) else None
    if piece is None:
        return
    for index, command in enumerate(plan):
        if not isinstance(command, Lay | Lift):
            return
        if isinstance(command, Lay) and command.piece == piece.kind:
            yield [lift, command, *plan[1:index], *plan[index + 1 :]]
