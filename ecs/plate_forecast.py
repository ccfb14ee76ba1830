"""The forecast of a Vigil's plate by itself: the machine stands still, and nobody has to pay for a lay."""

from msgspec import structs

from components.events import Event
from components.level import Level
from components.machine import Clock
from components.tables import TICK_MS
from components.update import Update
from ecs.forecast import Forecaster
from systems.exposure import ExposureSystem
from systems.lookup import put, the
from systems.referee import RefereeSystem


class PlateForecaster(Forecaster):
    """It takes the Vigil's own positions, and lays that name no unit."""

    def __init__(self, level: Level) -> None:
        plate = level.plate and structs.replace(level.plate, open=False)
        super().__init__(structs.replace(level, plate=plate, machine=None, alternatives=()))

    def _end_tick(self) -> tuple[Event, ...]:
        # A run would stop at the first step with a verdict, where a tick is exposed in full.
        update = Update(ms=TICK_MS)
        ExposureSystem().process(update)
        put(Clock(the(Clock).tick + 1))
        RefereeSystem().process(update)
        return tuple(update.events)
