"""A night's fight as a `LevelSession`, so that it is played on the same screen as any level."""

from pathlib import Path

from betafite.night.night import Night
from betafite.saves.json_file import JsonFile
from betafite.saves.records import Plans
from components.commands import Command
from components.data import Data
from components.events import Event


class HourPlans(Data):
    hour: int
    plans: Plans


class NightSession:
    """The night stores the commands. No medals are won, so no attempt counts as helped."""

    log_path: Path | None = None
    helped = False

    def __init__(self, key: str, night: Night, plans: JsonFile[HourPlans]) -> None:
        assert night.game, "a fight must be under way"
        self.key, self.night, self.game, self.level = key, night, night.game, night.game.level
        self._hour, self._file, stored = night.hour, plans, plans.read()
        self.plans = stored.plans if stored and stored.hour == night.hour else Plans()
        self.seconds = night.seconds

    def mark_helped(self) -> None:
        """Raises `Refused` with no rewind left."""
        self.night.pay_for_hint()

    def save_plans(self, plans: Plans) -> None:
        self.plans = plans
        self._file.replace(HourPlans(self._hour, plans))

    def apply(self, command: Command, t: float) -> list[Event]:
        events = self.game.apply(command, t)
        self.seconds = t
        return events

    def close(self) -> None:
        """Each command was saved as it came."""
