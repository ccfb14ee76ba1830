"""Which step of a guide shows. That follows from the game as it stands, so undo brings a step back."""

from functools import cached_property
from itertools import takewhile

from msgspec import structs

from components.commands import Command, Lay, Lift, Run
from components.grid import CELL_INDEX
from components.position import Position
from components.tables import ACTS
from ecs.game import Game
from ecs.history import HistoryNode
from ecs.world import World
from plates.guides.solution import GuidedSolution, guided_solution
from plates.guides.steps import GuideStep, guide_of


class Guide:
    """Picks the step to show. Opening remarks show however the level is played. Later steps show only while the
    guide's solution still wins, or, if no stored solution fits the guide, while their move is legal.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._steps = guide_of(game.level)
        self._opening = len(list(takewhile(lambda step: step.is_remark, self._steps)))
        self._cached: tuple[HistoryNode, GuideStep | None] | None = None

    @property
    def step(self) -> GuideStep | None:
        """The step that shows now, pointing at where its subject now is. It is worked out once for each position."""
        node = self._game.node
        if self._cached is None or self._cached[0] is not node:
            self._cached = node, self._find() if self._steps and not self._game.position.ended else None
        return self._cached[1]

    @cached_property
    def _solution(self) -> GuidedSolution | None:
        return guided_solution(self._game.level, self._steps)

    @cached_property
    def _world(self) -> World:
        return World(self._game.level)

    def _find(self) -> GuideStep | None:
        number, since = self._count()
        past_opening = self._opening <= number and self._opening < len(self._steps)
        # To fit a solution takes a frame or two, and a level's first remark needs none.
        solution = self._solution if past_opening or 0 < number < len(self._steps) else None
        due: list[Command] = []
        if solution and past_opening:
            if not (left := solution.due(self._game.position)):
                return None
            sharing = min(solution.steps_of[index] for index in left)
            runs = takewhile(lambda node: isinstance(node.command, Run), self._game.node.attempt())
            number = sharing[min(len(list(runs)), len(sharing) - 1)]
            due = [solution.commands[index] for index in left if number in solution.steps_of[index]]
        if number >= len(self._steps):
            return None
        step = self._steps[number]
        if solution is None and step.until and not step.is_remark:
            return step if self._allows(step, self._game.position) else None
        return self._with_current_point(step, solution.start_of(number) if solution else since, due)

    def _count(self) -> tuple[int, Position]:
        """How many steps the commands so far have ended, and the position that the last of them left."""
        game, steps, number, since = self._game, self._steps, 0, self._game.start
        board: list[Lay] = []
        for node in reversed(list(game.node.attempt())):
            command, step = node.command, steps[number]
            assert command and node.parent
            if isinstance(command, Lay):
                board.append(command)
            elif isinstance(command, Lift):
                board = [lay for lay in board if command.cell not in lay.cells]
            if command.verb == step.until and step.ends_with(command, game.position_at(node.parent)):
                number, since = number + 1, game.position_at(node)
                # A piece that was laid out of turn needn't be asked for.
                while number < len(steps) and any(steps[number].is_met_by(lay) for lay in board):
                    number += 1
            if number == len(steps):
                break
        return number, since

    def _allows(self, step: GuideStep, position: Position) -> bool:
        self._world.restore(position)
        return any(step.ends_with(command, position) for command in self._world.legal_commands())

    def _with_current_point(self, step: GuideStep, start: Position, due: list[Command]) -> GuideStep | None:
        """The step, pointing at where its unit or piece is now, or None if that is gone. It began at `start`."""
        position, point = self._game.position, step.point
        if isinstance(point, tuple) and (subject := start.unit_at(point)):
            unit = position.unit(subject.id)
            return structs.replace(step, point=tuple(unit.at)) if unit else None
        if point in ACTS and point == step.until and self._allows(step, start):
            return step if self._allows(step, position) else None
        lifts = [command.cell for command in due if isinstance(command, Lift)]
        if step.until == Lift.verb and lifts and point in CELL_INDEX and not position.piece_at(CELL_INDEX[point]):
            return structs.replace(step, point=lifts[0])
        return step
