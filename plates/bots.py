"""A ladder of bots, from one that does nothing to the solver. The weakest that wins a level says how hard it is.

In Vigil the plate work is done for all but the solver: the stored proof's boards, or else a solved schedule's, fall due
tick by tick, and whoever can pays for them. Darkroom has no walking or striking, so those two bots never win it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from msgspec import structs

from components.commands import Act, Command, Lay, Lift, Refused, Run, Step, Strike, Tick
from components.level import Level, Plate
from components.plate import Piece
from components.position import Automaton, Blight, Position
from components.tables import ACTS, CLEAR, DARK, STEP_MS, TICK_MS
from ecs.world import World
from plates.authoring import rearrange
from plates.proofs import stored_solutions
from plates.search.effort import Effort, NoWin
from plates.search.fight import solve_fight
from plates.search.fight.arena import Allowed, can_pay_for_lay
from plates.search.fight.beam import Beam
from plates.search.fight.printing import no_plate, ticks_of, timetable
from plates.search.fight.score import Taste

LADDER = ("idle", "random", "stand and strike", "walk and wait", "greedy", "solver")
LAZY = LADDER[:4]

SOLVER_WORK = 500_000
RANDOM_GAMES = 4
# Three steps reach any cell of a ring.
WALKING_TICKS = 3
WALKS_KEPT = 60
GREEDY_BREADTH = 6

Boards = list[Sequence[Piece]]
Policy = Callable[[Position, list[Command]], Command | None]
"""Picks one of an automaton's legal orders, or None to leave it be."""


def wins(bot: str, level: Level) -> bool:
    """Whether one of `LADDER` wins a level. The answer is the same every time."""
    return next(_results(level, [bot]))


def weakest_winner(level: Level) -> str | None:
    return next((bot for bot, won in zip(LADDER, _results(level, LADDER), strict=True) if won), None)


def falls_to_lazy_defence(level: Level) -> bool:
    return any(_results(level, LAZY))


def _results(level: Level, bots: Sequence[str]) -> Iterator[bool]:
    boards = _plate_work(level, level.plate) if level.plate and level.machine and bots != ["solver"] else []
    for bot in bots:
        if bot not in LADDER:
            raise ValueError(f"No bot is called {bot!r}. There are: {', '.join(LADDER)}")
        if bot == "solver":
            yield _solver_wins(level)
        elif level.machine is None:
            yield _darkroom_bot_wins(bot, level)
        else:
            yield bool(boards or not level.plate) and _machine_bot_wins(bot, level, boards)


def _machine_bot_wins(bot: str, level: Level, boards: Boards) -> bool:
    match bot:
        case "idle":
            return _policy_wins(level, boards, lambda *_: None)
        case "random":
            return any(_policy_wins(level, boards, partial(_any_order, Random(seed))) for seed in range(RANDOM_GAMES))
        case "stand and strike":
            return any(_policy_wins(level, boards, partial(_blow, plain)) for plain in (False, True))
        case "walk and wait":
            width = WALKS_KEPT // len(World(level).snapshot().automata)
            return _beam_wins(level, boards, width, width, _walking)
        case _:
            return _beam_wins(level, boards, 1, GREEDY_BREADTH, lambda *_: True)


def _solver_wins(level: Level) -> bool:
    effort = Effort(work=SOLVER_WORK)
    if level.plate and not level.machine:
        from plates.search.darkroom import schedules

        return next(schedules(level.plate, World(level).snapshot(), effort, STEP_MS), None) is not None
    try:
        return solve_fight(level, None, effort) is not None
    except NoWin:
        return False


def _plate_work(level: Level, plate: Plate) -> Boards:
    """What lies on the plate at each tick of a way to the picture. Empty if none is known."""
    world = World(level)
    start, boards = world.snapshot(), Boards()
    try:
        for command in next(iter(stored_solutions(level).values()), []):
            world.apply(command)
            if isinstance(command, Tick):
                position = world.snapshot()
                boards.append(position.pieces)
                if position.won:
                    return boards
    except Refused:
        pass
    from plates.search.darkroom import schedules

    schedule = next(schedules(plate, start, Effort(work=SOLVER_WORK), TICK_MS), [])
    return [phase.pieces for phase in schedule for _ in range(ticks_of(phase))]


def _policy_wins(level: Level, boards: Boards, policy: Policy) -> bool:
    world = World(level)
    with world:
        while not (position := world.snapshot()).ended:
            if boards and (position.tick >= len(boards) or not _lay_out(world, boards[position.tick])):
                return False
            for automaton in position.automata:
                while (orders := world.legal_orders(automaton.id)) and (order := policy(world.snapshot(), orders)):
                    world.apply(order)
            world.apply(Tick())
    return position.won


def _lay_out(world: World, board: Sequence[Piece]) -> bool:
    """Puts a board on the plate, with the best-wound automaton paying for each lay. False if none can."""
    for change in rearrange(world.snapshot().pieces, board):
        if isinstance(change, Lay):
            payers: list[Automaton] = list(filter(can_pay_for_lay, world.snapshot().automata))
            if not payers:
                return False
            change = structs.replace(change, unit=max(payers, key=lambda payer: payer.winding).id)
        world.apply(change)
    return True


def _any_order(dice: Random, _: Position, orders: list[Command]) -> Command | None:
    return dice.choice(orders) if dice.random() < 0.5 else None


def _blow(plain: bool, position: Position, orders: list[Command]) -> Command | None:
    """The blow that takes off most crust, the cheapest such, at the weakest blight. A plain one is always a strike."""
    blows = [
        ((-min(ACTS[order.verb].power, target.crust), ACTS[order.verb].cost, target.crust), order)
        for order in orders
        if isinstance(order, Strike if plain else Act) and isinstance(target := position.unit(order.target), Blight)
    ]
    return min(blows, key=lambda blow: blow[0])[1] if blows else None


def _walking(order: Command, tick: int) -> bool:
    return isinstance(order, Step) and tick < WALKING_TICKS


def _beam_wins(level: Level, boards: Boards, width: int, breadth: int, allowed: Allowed) -> bool:
    assert level.machine
    beam = Beam(level.machine, World(level).snapshot(), Effort(), allowed)
    return beam.sweep([timetable(boards) if boards else no_plate()], width, breadth, Taste()) is not None


def _darkroom_bot_wins(bot: str, level: Level) -> bool:
    return False
