"""The order of the systems, and when each runs. The window adds rendering after the last."""

from collections.abc import Callable

import esper

from components.commands import Lay, Lift
from components.update import Update
from systems.blight import BlightSystem
from systems.clockwork import ClockworkSystem
from systems.exposure import ExposureSystem
from systems.masking import MaskingSystem
from systems.orders import OrdersSystem
from systems.referee import RefereeSystem
from systems.spawning import SpawningSystem
from systems.winding import WindingSystem

Condition = Callable[[Update], bool]


def a_command_is_given(update: Update) -> bool:
    return update.command is not None


def a_piece_moves(update: Update) -> bool:
    return type(update.command) in (Lay, Lift)


def the_plate_is_exposed(update: Update) -> bool:
    return update.ms > 0


def the_tick_ends(update: Update) -> bool:
    """A blight that passes the gate ends the game at once, and the rest of the tick is skipped."""
    return update.ends_tick and not update.game_over


def time_has_passed(update: Update) -> bool:
    return (update.ends_tick or update.ms > 0) and not update.game_over


SCHEDULE: list[tuple[type[esper.Processor], Condition]] = [
    (OrdersSystem, a_command_is_given),
    (MaskingSystem, a_piece_moves),
    (ExposureSystem, the_plate_is_exposed),
    (BlightSystem, the_tick_ends),
    (ClockworkSystem, the_tick_ends),
    (SpawningSystem, the_tick_ends),
    (WindingSystem, the_tick_ends),
    (RefereeSystem, time_has_passed),
]


class RunIf(esper.Processor):
    """Runs a system when its condition holds, which esper has no way to say."""

    def __init__(self, system: esper.Processor, condition: Condition) -> None:
        self._run, self._condition = system.process, condition

    def process(self, update: Update) -> None:
        if self._condition(update):
            self._run(update)


def add_systems() -> None:
    """Adds the schedule to the current world. esper runs the highest priority first."""
    for index, (system, condition) in enumerate(SCHEDULE):
        esper.add_processor(RunIf(system(), condition), priority=len(SCHEDULE) - index)
