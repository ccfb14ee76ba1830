"""Simple players, each of which says whether it wins a fight. In Vigil they are given each tick's board to lay."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.fight.beam import GREEDY, Beam, BeamSettings
from betafite.solver.fight.move_graph import Allowed
from betafite.solver.fight.plate_states import fixed_boards, no_plate, ticks_of
from betafite.solver.plate import schedules
from components.commands import ACT_COMMANDS, Act, Command, Lay, Step, Tick
from components.level import Level
from components.plate import Piece
from components.position import Blight, Position
from components.tables import ACTS, TICK_MS
from ecs.world import World
from plates.authoring import rearrange
from plates.proofs import NotProven, play_to_win, stored_solutions

RANDOM_GAMES = 4
WALKING_TICKS = 3
"""Three steps reach any cell of a ring."""
WALKS_KEPT = 48
"""The beam's width is this divided among the automata, since each one more makes a candidate slower to expand."""

Boards = list[Sequence[Piece]]
"""What lies on the plate at each tick. Escapement has none."""
Policy = Callable[[Position, list[Command]], Command | None]
"""Picks one of an automaton's legal orders, or None to leave it be."""


def idle(level: Level, boards: Boards, effort: Effort) -> bool:
    return _policy_wins(level, boards, effort, lambda *_: None)


def random_orders(level: Level, boards: Boards, effort: Effort) -> bool:
    return any(_policy_wins(level, boards, effort, partial(_any_order, Random(seed))) for seed in range(RANDOM_GAMES))


def stand_and_strike(level: Level, boards: Boards, effort: Effort) -> bool:
    """Hits whatever is in reach, and never moves: one game with each kind's own blow, and one with strikes alone."""
    return any(_policy_wins(level, boards, effort, partial(_blow, kind)) for kind in (Act, ACT_COMMANDS["strike"]))


def walk_and_wait(level: Level, boards: Boards, effort: Effort) -> bool:
    """Searches for the best cells to walk to in the first ticks, and gives no order after that."""
    assert level.machine
    width = WALKS_KEPT // len(level.machine.automata)
    return _beam_wins(level, boards, effort, BeamSettings(width, width // 2), _walking)


def greedy(level: Level, boards: Boards, effort: Effort) -> bool:
    """Plays each tick's best orders by the solver's own score."""
    return _beam_wins(level, boards, effort, GREEDY, lambda *_: True)


BOTS = {
    "idle": idle,
    "random": random_orders,
    "stand and strike": stand_and_strike,
    "walk and wait": walk_and_wait,
    "greedy": greedy,
}
LAZY = tuple(BOTS)[:-1]


def boards_by_tick(level: Level, effort: Effort) -> Boards:
    """The boards of the stored proof, or else of a solved schedule. Empty if there is neither."""
    if level.plate is None:
        return []
    with suppress(NotProven):
        game = play_to_win(level, next(iter(stored_solutions(level).values()), []))
        ticks = [node for node in game.node.attempt() if isinstance(node.command, Tick)]
        return [game.position_at(node).pieces for node in reversed(ticks)]
    schedule = next(schedules(level.plate, None, effort, TICK_MS), [])
    return [phase.pieces for phase in schedule for _ in range(ticks_of(phase))]


def _policy_wins(level: Level, boards: Boards, effort: Effort, policy: Policy) -> bool:
    world = World(level)
    with world:
        while not (position := world.snapshot()).ended:
            if level.plate and (position.tick >= len(boards) or not _lay_out(world, boards[position.tick])):
                return False
            for automaton in position.automata:
                while (orders := world.legal_orders(automaton.id)) and (order := policy(world.snapshot(), orders)):
                    world.apply(order)
            world.apply(Tick())
            effort.spend(len(position.automata))
    return position.won


def _lay_out(world: World, board: Sequence[Piece]) -> bool:
    """Puts a board on the plate, with the best-wound automaton paying for each lay. False if none can."""
    for change in rearrange(world.snapshot().pieces, board):
        if isinstance(change, Lay):
            payers = [automaton for automaton in world.snapshot().automata if automaton.can_pay_for_lay]
            if not payers:
                return False
            change = structs.replace(change, unit=max(payers, key=lambda payer: payer.winding).id)
        world.apply(change)
    return True


def _any_order(rng: Random, _: Position, orders: list[Command]) -> Command | None:
    return rng.choice(orders) if rng.random() < 0.5 else None


def _blow(kind: type[Act], position: Position, orders: list[Command]) -> Command | None:
    """The blow that takes off most crust; of those the cheapest, and at the weakest blight."""
    blows: list[tuple[tuple[int, int, int], Command]] = []
    for order in orders:
        if isinstance(order, kind) and isinstance(target := position.unit(order.target), Blight):
            row = ACTS[order.verb]
            blows.append(((-min(row.power, target.crust), row.cost, target.crust), order))
    return min(blows, key=lambda blow: blow[0])[1] if blows else None


def _walking(order: Command, tick: int) -> bool:
    return isinstance(order, Step) and tick < WALKING_TICKS


def _beam_wins(level: Level, boards: Boards, effort: Effort, settings: BeamSettings, allowed: Allowed) -> bool:
    assert level.machine
    beam = Beam(level.machine, World(level).snapshot(), effort, allowed)
    return beam.run([fixed_boards(boards) if level.plate else no_plate()], settings) is not None
