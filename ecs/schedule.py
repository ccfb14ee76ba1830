"""The order of the systems. It stands here and nowhere else. The window adds rendering after the last."""

import esper

from systems.blight import BlightSystem
from systems.clockwork import ClockworkSystem
from systems.exposure import ExposureSystem
from systems.masking import MaskingSystem
from systems.orders import OrdersSystem
from systems.referee import RefereeSystem
from systems.spawning import SpawningSystem
from systems.winding import WindingSystem

SYSTEMS: list[type[esper.Processor]] = [
    OrdersSystem,
    MaskingSystem,
    ExposureSystem,
    BlightSystem,
    ClockworkSystem,
    SpawningSystem,
    WindingSystem,
    RefereeSystem,
]
