"""Simple players, each of which says whether it wins a fight. In Vigil they are told which pieces to lay, and when."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import structs

from betafite.solver.effort import Effort
from betafite.solver.fight.beam import GREEDY, Allowed, Beam, BeamSettings
from betafite.solver.fight.plate_states import fixed_boards, no_plate, ticks_of
from betafite.solver.fight.simulator import Simulator
from betafite.solver.plate import schedules
from components.commands import Act, Command, Lay, Step, Strike, Tick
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
LAZY = ("idle", "random", "stand and strike", "walk and wait")

Policy = Callable[[Position, list[Command]], Command | None]
"""Picks one of an automaton's legal orders, or None to leave it be."""


def any_bot_wins(bots: Iterable[str], level: Level, simulator: Simulator, effort: Effort) -> bool:
    """The bots are the `LAZY` ones, and "greedy". docs/campaign.md says how each plays."""
    boards = _boards_by_tick(level, effort)
    policy_wins = partial(_policy_wins, level, boards, effort)

    def beam_wins(settings: BeamSettings, allowed: Allowed) -> bool:
        beam = Beam(simulator, World(level).snapshot(), effort, allowed)
        return beam.run([fixed_boards(boards) if level.plate else no_plate()], settings) is not None

    width = WALKS_KEPT // len(simulator.machine.automata)
    wins: dict[str, Callable[[], bool]] = {
        "idle": lambda: policy_wins(lambda *_: None),
        "random": lambda: any(policy_wins(partial(_any_order, Random(seed))) for seed in range(RANDOM_GAMES)),
        "stand and strike": lambda: any(policy_wins(partial(_best_blow, kind)) for kind in (Act, Strike)),
        "walk and wait": lambda: beam_wins(BeamSettings(width, width // 2), _is_early_step),
        "greedy": lambda: beam_wins(GREEDY, lambda *_: True),
    }
    return any(wins[bot]() for bot in bots)


def _boards_by_tick(level: Level, effort: Effort) -> list[Sequence[Piece]]:
    """What lies on the plate at each tick of the stored proof, or else of a solved schedule, if there is either."""
    if level.plate is None:
        return []
    with suppress(NotProven):
        game = play_to_win(level, next(iter(stored_solutions(level).values()), []))
        ticks = [node for node in game.node.attempt() if isinstance(node.command, Tick)]
        return [game.position_at(node).pieces for node in reversed(ticks)]
    schedule = next(schedules(level.plate, None, effort, TICK_MS), [])
    return [phase.pieces for phase in schedule for _ in range(ticks_of(phase))]


def _policy_wins(level: Level, boards: list[Sequence[Piece]], effort: Effort, policy: Policy) -> bool:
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


def _best_blow(kind: type[Act], position: Position, orders: list[Command]) -> Command | None:
    """The blow that takes off most crust; of those the cheapest, and at the weakest blight."""
    blows: list[tuple[tuple[int, int, int], Command]] = []
    for order in orders:
        if isinstance(order, kind) and isinstance(target := position.unit(order.target), Blight):
            row = ACTS[order.verb]
            blows.append(((-min(row.power, target.crust), row.cost, target.crust), order))
    return min(blows, key=lambda blow: blow[0])[1] if blows else None


def _is_early_step(order: Command, tick: int) -> bool:
    return isinstance(order, Step) and tick < WALKING_TICKS
