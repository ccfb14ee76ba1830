"""Matching a guide's steps to a stored solution, and finding where in that solution a player is."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from components.commands import LONGEST_RUN_S, Act, Command, Lay, Lift, Run, Slew, Step, Tick, run_of
from components.grid import CELL_INDEX, indices
from components.level import Level
from components.plate import Piece
from components.position import Automaton, Position
from components.refusals import Refused
from components.tables import STEP_MS
from ecs.world import World
from plates.guides.steps import GuideStep
from plates.proofs import stored_solutions
from systems.cells import reads_right
from systems.plate_countdowns import waits


class GuidedSolution:
    """A winning solution, with the guide's step for each command.

    Commands are referred to by index. A turn is the commands up to and including a tick or a run.
    """

    def __init__(self, world: World, commands: list[Command], positions: list[Position]) -> None:
        self._world = world
        self.commands = commands
        self.positions = positions
        """The position before each command, and then the win."""
        ends = [index + 1 for index, command in enumerate(commands) if isinstance(command, Run | Tick)]
        self._turns = [range(start, stop) for start, stop in pairwise([0, *ends])]
        self.steps_of: list[list[int]] = [[] for _ in commands]
        """The step that shows while each command is due. Several share a run that the player gives in parts."""

    def fit(self, steps: Sequence[GuideStep]) -> bool:
        """Fills in `steps_of`. Returns whether the solution has a command to end each step."""
        done = 0
        for number, step in enumerate(steps):
            if done and isinstance(self.commands[done - 1], Run) and self._end_of(step, done) is None:
                if step.until not in (None, Run.verb):
                    return False
                self.steps_of[done - 1].append(number)
            elif (end := self._end_of(step, done)) is not None:
                self.steps_of[end], done = [number], max(done, end + 1)
            elif step.until:
                return False
        # A step that asks for one lift stands for all the lifts of that turn.
        for turn in self._turns:
            lifts = [index for index in turn if isinstance(self.commands[index], Lift)]
            lifting = next(filter(None, (self.steps_of[index] for index in lifts)), [])
            for index in lifts:
                self.steps_of[index] = self.steps_of[index] or lifting
        # Any other command belongs to the next step that is ended.
        following = [len(steps)]
        for index in reversed(range(len(self.commands))):
            self.steps_of[index] = self.steps_of[index] or following
            following = [min(following[0], self.steps_of[index][0])]
        return True

    def start_of(self, number: int) -> Position:
        """The position in which a step first shows."""
        return self.positions[next((at for at, steps in enumerate(self.steps_of) if number in steps), -1)]

    def due(self, position: Position) -> list[int]:
        """The commands of the current turn that are still to be given. Empty if the solution no longer wins."""
        world = self._world
        for turn in self._turns_near(position):
            left = [index for index in turn[:-1] if not self._is_given(index, position)]
            # An automaton that got there another way may have no need to step, or none to act either.
            for spare in ((), (Step,), (Step, Act, Slew)):
                needed = [index for index in left if not isinstance(self.commands[index], spare)]
                if spare and len(needed) == len(left):
                    continue
                left = needed
                given, ready = world.play_from(position, [self.commands[index] for index in left])
                endings = self._endings(turn, ready)
                if len(given) == len(left) and any(world.play_from(ready, each)[1].won for each in endings):
                    return [*left, turn[-1]]
        return []

    def _end_of(self, step: GuideStep, done: int) -> int | None:
        """The first command from `done` on that ends a step. Lays and lifts earlier in the turn count too, as a file
        lists a board's pieces in no special order.
        """
        last = len(self.commands) - 1
        if step.until is None:
            return last if done <= last else None
        earlier = next((range(turn.start, done) for turn in self._turns if done in turn), range(0))
        free = [i for i in earlier if isinstance(self.commands[i], Lay | Lift) and not self.steps_of[i]]
        ends = (i for i in (*free, *range(done, last + 1)) if step.ends_with(self.commands[i], self.positions[i]))
        return next(ends, None)

    def _turns_near(self, position: Position) -> list[range]:
        """The turns that the player may be in: up to three in Darkroom, where a run may stop early or late."""
        if self._world.level.machine:
            return self._turns[position.tick : position.tick + 1]
        now = next((at for at, turn in enumerate(self._turns[:-1]) if not self._is_over(turn, position)), None)
        now = len(self._turns) - 1 if now is None else now
        return [self._turns[at] for at in (now, now - 1, now + 1) if 0 <= at < len(self._turns)]

    def _is_over(self, turn: range, position: Position) -> bool:
        if settled := self._settled(turn):
            return self._right(position) >= settled
        return position.ledger.ms >= self.positions[turn.stop].ledger.ms

    def _settled(self, turn: range) -> set[int]:
        """The cells that a turn puts right, and that stay so. With salt, a later turn may undo others."""
        later = (self._right_at[each.stop] for each in self._turns if each.stop >= turn.stop)
        return set.intersection(*later) - self._right_at[turn.start]

    def _right(self, position: Position) -> set[int]:
        plate = self._world.level.plate
        wanted = plate.wanted if plate else ()
        return {cell for cell, units in enumerate(position.exposure) if reads_right(wanted[cell], units)}

    @cached_property
    def _right_at(self) -> dict[int, set[int]]:
        """The cells that read right at the start, and at the end of each turn."""
        return {index: self._right(self.positions[index]) for index in (0, *(turn.stop for turn in self._turns))}

    def _is_given(self, index: int, position: Position) -> bool:
        match command := self.commands[index]:
            case Lay():
                return Piece(command.piece, indices(command.cells)) in position.pieces
            case Lift():
                return self.positions[index].piece_at(CELL_INDEX[command.cell]) not in position.pieces
            case Step() | Act() | Slew() if isinstance(unit := position.unit(command.unit), Automaton):
                after = self.positions[index + 1].unit(command.unit)
                assert isinstance(after, Automaton)
                return unit.stepped if isinstance(command, Step) else unit.acts_left <= after.acts_left
        return False

    def _endings(self, turn: range, ready: Position) -> Iterator[list[Command]]:
        """Ways to close a turn and play on. A run lasts until its cells are right, until its time, or as stored."""
        plate, closing, rest = self._world.level.plate, self.commands[turn[-1]], self.commands[turn.stop :]
        if plate and isinstance(closing, Run):
            to_the_win = Run(LONGEST_RUN_S)
            if not rest:
                yield [to_the_win]
                return
            rest, left = [*rest[:-1], to_the_win], waits(plate, ready)
            until_right = max((left.get(cell, 0) for cell in self._settled(turn) - self._right(ready)), default=0)
            until_due = (self.positions[turn.stop].ledger.ms - ready.ledger.ms) // STEP_MS
            for steps in (until_right, until_due):
                if 0 < steps <= LONGEST_RUN_S * 1000 // STEP_MS:
                    yield [run_of(steps), *rest]
        yield [closing, *rest]


def guided_solution(level: Level, steps: Sequence[GuideStep]) -> GuidedSolution | None:
    """The first stored solution that wins and fits the guide."""
    for solution in stored_solutions(level).values():
        world = World(level)
        positions = [world.snapshot()]
        for command in solution:
            try:
                world.apply(command)
            except Refused:
                break
            positions.append(world.snapshot())
        guided = GuidedSolution(world, solution[: len(positions) - 1], positions)
        if positions[-1].won and guided.fit(steps):
            return guided
    return None
