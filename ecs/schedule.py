"""The order of the systems, and when each runs. The window adds rendering after the last."""

from collections.abc import Callable

import esper

from components.beat import Beat
from components.commands import Lay, Lift
from systems.blight import BlightSystem
from systems.clockwork import ClockworkSystem
from systems.exposure import ExposureSystem
from systems.masking import MaskingSystem
from systems.orders import OrdersSystem
from systems.referee import RefereeSystem
from systems.spawning import SpawningSystem
from systems.winding import WindingSystem

Condition = Callable[[Beat], bool]


def a_command_is_given(beat: Beat) -> bool:
    return beat.command is not None


def a_piece_moves(beat: Beat) -> bool:
    return type(beat.command) in (Lay, Lift)


def the_plate_is_exposed(beat: Beat) -> bool:
    return beat.ms > 0


def the_tick_ends(beat: Beat) -> bool:
    """A blight that passes the gate ends the game at once, and the rest of the tick is skipped."""
    return beat.ends_tick and not beat.game_over


def time_has_passed(beat: Beat) -> bool:
    return (beat.ends_tick or beat.ms > 0) and not beat.game_over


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

    def process(self, beat: Beat) -> None:
        if self._condition(beat):
            self._run(beat)


def add_systems() -> None:
    """Adds the schedule to the current world. esper runs the highest priority first."""
    for index, (system, condition) in enumerate(SCHEDULE):
        esper.add_processor(RunIf(system(), condition), priority=len(SCHEDULE) - index)
