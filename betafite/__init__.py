"""Betafite from Python: levels, games, commands, events, the solver and the generator. See docs/python.md."""

from typing import TYPE_CHECKING

from components.commands import (
    Act,
    Command,
    Crank,
    Lay,
    Lift,
    Redo,
    Restart,
    Run,
    Shove,
    Slew,
    Smash,
    Step,
    Strike,
    Thrust,
    Tick,
    Undo,
    Wind,
)
from components.events import (
    Acted,
    Arrived,
    Barged,
    Beamed,
    Bit,
    Budded,
    Burst,
    Chipped,
    Climbed,
    Ended,
    Event,
    Exposed,
    Ground,
    Jumped,
    Laid,
    Lifted,
    Pricked,
    Shaded,
    Stepped,
    Thrown,
    Ticked,
    Turned,
    WindingChanged,
)
from components.level import Level, Phase
from components.position import Automaton, Blight, Position
from components.refusals import Refused
from components.tables import Mode
from ecs.forecast import Forecaster
from ecs.game import Game
from plates.authoring import simulate, simulate_unmasked, tray_demand
from plates.campaign import load_level, shipped
from plates.files.reading import BadInput
from plates.level_files import parse_level
from plates.logs import HashMismatch, log_of, read_log, replay
from plates.position_report import report
from plates.proofs import NotProven, verify

__version__ = "0.2.0"
__all__ = [
    "Act", "Acted", "Arrived", "Automaton", "BadInput", "Barged", "Beamed", "Bit", "Blight", "Budded", "Burst",
    "Chipped", "Climbed", "Command", "Crank", "Effort", "Ended", "Event", "Exposed", "Forecaster", "Game", "Ground",
    "HashMismatch", "Jumped", "Laid", "Lay", "Level", "Lift", "Lifted", "Mode", "Night", "NotProven", "Phase",
    "Position", "Pricked", "Redo", "Refused", "Restart", "Run", "Shaded", "Shove", "Slew", "Smash", "Step", "Stepped",
    "Strike", "Thrown", "Thrust", "Tick", "Ticked", "Turned", "Undo", "Wind", "WindingChanged", "find_hint", "generate",
    "level_text", "load_level", "log_of", "parse_level", "read_log", "replay", "report", "shipped", "simulate",
    "simulate_unmasked", "solve", "tray_demand", "verify",
]  # fmt: skip

if TYPE_CHECKING:
    from betafite.generator import generate
    from betafite.night.night import Night
    from betafite.solver.effort import Effort
    from betafite.solver.hints import find_hint
    from betafite.solver.solve import solve
    from plates.level_writer import level_text
else:

    def __getattr__(name: str) -> object:
        """Imports what needs numpy or tomlkit when it is first used, as a replay starts in half the time without."""
        if name in __all__:
            from betafite.generator import generate
            from betafite.night.night import Night
            from betafite.solver.effort import Effort
            from betafite.solver.hints import find_hint
            from betafite.solver.solve import solve
            from plates.level_writer import level_text

            return {each.__name__: each for each in (Effort, Night, find_hint, generate, level_text, solve)}[name]
        raise AttributeError(f"module 'betafite' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
