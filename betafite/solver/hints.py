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

QUICK_SECONDS, LONG_SECONDS = 0.85, 4.5
SHORT_WAY_BACK, LITTLE_DOUBT = 3, 2
"""In commands. A quick hint is good enough if its way back is short, or can't be much too long."""
SMALL_CREW = 2
"""With so few automata the quick search is a wide one, so twice as long a way back is taken on its word."""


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
    in_doubt: int = 0
    """How many of the commands to undo a longer search might spare. If that is all of them, it might find a move."""

    @property
    def settled(self) -> bool:
        return not self.in_doubt


def find_hint(
    level: Level, commands: Sequence[Command], effort: Effort | None = None, known_plan: Sequence[Command] = ()
) -> Hint:
    """A hint for the position that `commands` lead to. `known_plan` is a win from the start, tried before any other.

    Unless given an effort, it searches for under a second, and for some seconds more only if that leaves a poor hint.
    """
    expect(effort, Effort | None, "effort")
    commands, known_plan = _checked(commands, "commands"), _checked(known_plan, "known_plan")
    if effort:
        return _searched(level, commands, known_plan, effort)
    hint = quick_hint(level, commands, known_plan)
    return long_hint(level, commands, hint.line) if is_poor(level, hint) else hint


def quick_hint(level: Level, commands: Sequence[Command], known_plan: Sequence[Command]) -> Hint:
    return _searched(level, commands, known_plan, Effort.processor_time(QUICK_SECONDS))


def long_hint(level: Level, commands: Sequence[Command], known_plan: Sequence[Command]) -> Hint:
    """Given the `line` of an earlier hint, it sends the player back no further than that did."""
    return _searched(level, commands, known_plan, Effort.processor_time(LONG_SECONDS))


def is_poor(level: Level, hint: Hint) -> bool:
    """Whether a long search is worth the wait."""
    if not hint.line:
        return not hint.settled
    small_fight = level.machine and len(level.machine.automata) <= SMALL_CREW
    return hint.undo > SHORT_WAY_BACK * (2 if small_fight else 1) and hint.in_doubt > LITTLE_DOUBT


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


def _searched(level: Level, commands: Sequence[Command], known_plan: Sequence[Command], effort: Effort) -> Hint:
    game = Game(level)
    with game.world:
        for command in commands:
            game.apply(command)
    position, commands = game.position, game.commands
    if position.won:
        return Hint(_("This level is won."), line=tuple(commands))

    prospects = Prospects(game, KnownWins(level, [known_plan, *stored_solutions(level).values()]))
    prospects.narrow(effort)
    undo, plan, in_doubt = prospects.undo, prospects.plan, prospects.in_doubt
    if plan and not undo:
        return _next_move(level, position, commands, plan)
    if position.ended:
        trouble = prospects.proof
    elif prospects.ruled_out >= 0:
        trouble = " ".join(filter(None, (_("This can no longer be won."), prospects.proof)))
    else:
        trouble = _("No way to win was found from here, though there may be one.")
    if plan is None:
        return Hint(_("No position of this game is known to be winnable."), trouble=trouble, in_doubt=in_doubt)
    line = (*commands[:-undo], *plan)
    return Hint(hint_text.way_back(undo), undo=undo, trouble=trouble, line=line, in_doubt=in_doubt)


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
