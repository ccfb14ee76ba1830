"""Simple players, each of which says whether it wins a fight. In Vigil most are told what to lay, and when."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from random import Random

from msgspec import structs

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.beam import GREEDY, Allowed, Beam, BeamSettings
from betafite.solver.fight.fixed_lays import fixed_lays
from betafite.solver.fight.plate_states import fixed_boards, no_plate, ticks_of
from betafite.solver.fight.search import attempts
from betafite.solver.fight.simulator import Simulator
from betafite.solver.plate import schedules
from components.commands import Act, Command, Lay, Step, Strike, Tick
from components.level import Level, Phase
from components.plate import Piece
from components.position import Blight, Position
from components.tables import ACTS, TICK_MS, act_cost
from components.traits import Heft, Shell, maybe_among
from ecs.world import World
from plates.authoring import rearrange
from plates.proofs import NotProven, play_to_win, stored_solutions

RANDOM_GAMES = 4
WALKING_TICKS = 3
"""Three steps reach any cell of a ring."""
WALKS_KEPT = 48
"""The beam's width is this divided among the automata, since each one more makes a candidate slower to expand."""
OPEN_PLATE_WORK = 6000
"""A picture that needs shade has no schedule, and the search for one would not end."""
LAZY = ("idle", "random", "stand and strike", "walk and wait")

BoardsByTick = list[Sequence[Piece]]
"""What lies on the plate in each tick."""
Policy = Callable[[Position, list[Command]], Command | None]
"""Picks one of an automaton's legal orders, or None to leave it be."""


def any_bot_wins(bots: Iterable[str], level: Level, simulator: Simulator, effort: Effort) -> bool:
    """The bots are the `LAZY` ones, and "greedy". docs/campaign.md says how each plays."""
    start, open_glass = World(level).snapshot(), level.plate is not None and level.plate.open
    given = cache(partial(given_boards, level, effort))

    def policy_wins(policy: Policy) -> bool:
        return _policy_wins(level, given(), effort, policy)

    def beam_wins(boards: BoardsByTick, settings: BeamSettings, allowed: Allowed = lambda *_: True) -> bool:
        plate = fixed_boards(boards) if level.plate else no_plate()
        if level.plate and open_glass:
            plate = fixed_lays(level.plate, start, boards)
        return Beam(simulator, start, effort, allowed).run([plate], settings) is not None

    def aims_greedily() -> bool:
        with suppress(NoWin):
            return bool(next(attempts(level, simulator, start, effort), None))
        return False

    width = WALKS_KEPT // len(simulator.machine.automata)
    wins: dict[str, Callable[[], bool]] = {
        "idle": lambda: policy_wins(lambda *_: None),
        "random": lambda: any(policy_wins(partial(_any_order, Random(seed))) for seed in range(RANDOM_GAMES)),
        "stand and strike": lambda: any(policy_wins(partial(_best_blow, kind)) for kind in (Act, Strike)),
        "walk and wait": lambda: beam_wins(given(), BeamSettings(width, width // 2), _is_early_step),
        "greedy": lambda: aims_greedily() if open_glass else beam_wins(given(), GREEDY),
    }
    return any(wins[bot]() for bot in bots)


def given_boards(level: Level, effort: Effort) -> BoardsByTick:
    """On open glass the order of the lays is half of the defence, so the proof's are told only as a last resort."""
    if level.plate and level.plate.open:
        return _solved_boards(level, effort.share(OPEN_PLATE_WORK)) or _proven_boards(level)
    return _proven_boards(level) or _solved_boards(level, effort)


def by_tick(schedule: Iterable[Phase]) -> BoardsByTick:
    return [phase.pieces for phase in schedule for _ in range(ticks_of(phase))]


def _solved_boards(level: Level, effort: Effort) -> BoardsByTick:
    return by_tick(next(schedules(level.plate, None, effort, TICK_MS), [])) if level.plate else []


def _proven_boards(level: Level) -> BoardsByTick:
    if level.plate:
        with suppress(NotProven):
            game = play_to_win(level, next(iter(stored_solutions(level).values()), []))
            ticks = [node for node in game.node.attempt() if isinstance(node.command, Tick)]
            return [game.position_at(node).pieces for node in reversed(ticks)]
    return []


def _policy_wins(level: Level, boards: BoardsByTick, effort: Effort, policy: Policy) -> bool:
    world = World(level)
    with world:
        while not (position := world.snapshot()).ended:
            # The last board is left lying, in case shade has held it back.
            if level.plate and not (boards and _lay_out(world, boards[min(position.tick, len(boards) - 1)])):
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
            striker = next(each.components for each in position.automata if each.id == order.unit)
            heft, shell = maybe_among(striker, Heft), maybe_among(target.components, Shell)
            harm = ACTS[order.verb].power + (heft.points if heft else 0) - (shell.points if shell else 0)
            if harm > 0:
                blows.append(((-min(harm, target.crust), act_cost(striker, order.verb), target.crust), order))
    return min(blows, key=lambda blow: blow[0])[1] if blows else None


def _is_early_step(order: Command, tick: int) -> bool:
    return isinstance(order, Step) and tick < WALKING_TICKS
