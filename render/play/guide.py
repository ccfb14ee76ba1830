"""The sentences that guide a first lesson. Which one shows follows from the commands given, so undo undoes it too."""

from collections.abc import Iterable

import msgspec

from components.commands import Command
from components.level import Level


class GuideStep(msgspec.Struct, frozen=True):
    say: str
    point: str | tuple[int, int] | None = None
    """A cell, a place, or the name of a control."""
    until: str | None = None
    """The verb that ends this step."""


def guide_of(level: Level) -> list[GuideStep]:
    """Notes may hold anything, so a `guide` of another shape is simply not one."""
    try:
        return msgspec.convert(level.notes.get("guide", []), list[GuideStep])
    except msgspec.ValidationError:
        return []


def step_after(steps: list[GuideStep], commands: Iterable[Command]) -> GuideStep | None:
    remaining = iter(steps)
    step = next(remaining, None)
    for command in commands:
        if step and command.verb == step.until:
            step = next(remaining, None)
    return step
