"""The order of the systems, and when each runs. The window adds rendering after the last."""

from collections.abc import Callable

import esper

from components.commands import Run, Tick
from components.update import Update
from systems.blight import BlightSystem
from systems.budding import BuddingSystem
from systems.bursts import BurstSystem
from systems.clockwork import ClockworkSystem
from systems.exposure import ExposureSystem
from systems.hazards import HazardSystem
from systems.masking import MaskingSystem
from systems.open_glass import ShadeSystem
from systems.orders import OrdersSystem
from systems.referee import RefereeSystem
from systems.spawning import SpawningSystem
from systems.winding import WindingSystem

Condition = Callable[[Update], bool]


def a_command_is_given(update: Update) -> bool:
    return update.command is not None


def a_frisket_moves(update: Update) -> bool:
    return update.moves_frisket


def a_burst_is_due(update: Update) -> bool:
    return bool(update.bursting)


def the_plate_is_exposed(update: Update) -> bool:
    return update.ms > 0


def the_tick_ends(update: Update) -> bool:
    """A blight that passes the gate ends the game at once, and the rest of the tick is skipped."""
    return update.ends_tick and not update.game_over


def time_has_passed(update: Update) -> bool:
    return (update.ends_tick or update.ms > 0) and not update.game_over


ONLY_AS_TIME_PASSES = (the_plate_is_exposed, the_tick_ends, time_has_passed)
"""These are asked only about a tick or a run. Most commands are neither."""

SCHEDULE: list[tuple[type[esper.Processor], Condition]] = [
    (OrdersSystem, a_command_is_given),
    (MaskingSystem, a_frisket_moves),
    (HazardSystem, the_tick_ends),
    (BurstSystem, a_burst_is_due),
    (ShadeSystem, the_tick_ends),
    (ExposureSystem, the_plate_is_exposed),
    (BlightSystem, the_tick_ends),
    (ClockworkSystem, the_tick_ends),
    (BuddingSystem, the_tick_ends),
    (SpawningSystem, the_tick_ends),
    (WindingSystem, the_tick_ends),
    (RefereeSystem, time_has_passed),
]


class Schedule(esper.Processor):
    """Runs each system whose condition holds, which esper has no way to say."""

    def __init__(self) -> None:
        self._systems = [(condition, system().process) for system, condition in SCHEDULE]
        self._untimed = [(condition, run) for condition, run in self._systems if condition not in ONLY_AS_TIME_PASSES]

    def process(self, update: Update) -> None:
        for condition, run in self._systems if type(update.command) in (Tick, Run) else self._untimed:
            if condition(update):
                run(update)


def add_systems() -> None:
    """Adds the schedule to the current world. esper runs the highest priority first."""
    esper.add_processor(Schedule(), priority=1)
