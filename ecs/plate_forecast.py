"""The forecast of a Vigil's plate by itself: the machine stands still, and nobody has to pay for a lay."""

import esper
from msgspec import structs

from components.events import Event
from components.level import Level
from components.machine import Clock
from components.plate import OpenGlass
from components.tables import TICK_MS
from components.update import Update
from ecs.forecast import Forecaster
from systems.bursts import BurstSystem
from systems.exposure import ExposureSystem
from systems.hazards import HazardSystem
from systems.lookup import GAME, put, the
from systems.open_glass import ShadeSystem
from systems.referee import RefereeSystem


class PlateForecaster(Forecaster):
    """It takes the Vigil's own positions, and lays that name no unit."""

    def __init__(self, level: Level, present: int | None = None) -> None:
        """Where the rust stands is known only in the `present` tick, so only that has beams and shade."""
        self._present, self._machine = present if level.plate and level.plate.open else None, level.machine
        plate = level.plate and structs.replace(level.plate, open=False)
        super().__init__(structs.replace(level, plate=plate, machine=None, alternatives=()))

    def _end_tick(self) -> tuple[Event, ...]:
        # A run would stop at the first step with a verdict, where a tick is exposed in full.
        update = Update(ms=TICK_MS)
        if the(Clock).tick == self._present:
            self._shade(update)
        ExposureSystem().process(update)
        put(Clock(the(Clock).tick + 1))
        RefereeSystem().process(update)
        return tuple(update.events)

    def _shade(self, update: Update) -> None:
        """The machine is lent to the world for these systems only, since with it a lay would need a payer."""
        lent = self._machine, OpenGlass()
        for component in lent:
            put(component)
        for system in (HazardSystem, BurstSystem, ShadeSystem):
            system().process(update)
        for component in lent:
            esper.remove_component(GAME, type(component))
