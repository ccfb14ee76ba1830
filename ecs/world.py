"""One level's entities and systems. esper keeps its current world in a module global; only this file switches it."""

import weakref
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from threading import RLock

import esper

from components.argument_checks import expect
from components.commands import Command
from components.events import Event, Jumped
from components.level import Level
from components.position import Position
from components.refusals import Refused
from components.update import Update
from ecs import snapshots
from ecs.level_setup import set_up_level
from ecs.schedule import add_systems
from systems.legal_commands import legal_commands, legal_orders
from systems.lookup import entity_of

_numbers = count(1)
LOCK = RLock()
"""Held by whoever is in a world."""
# Worlds to delete. A finalizer can run in the middle of another world's system, so it can't delete one itself.
_worlds_to_delete: list[str] = []


class IsolatedWorld:
    """An esper world of its own. Inside `with`, it is the current one."""

    def __init__(self) -> None:
        self._name = f"betafite-{next(_numbers)}"
        self._outer: list[str] = []
        weakref.finalize(self, _worlds_to_delete.append, self._name)
        with self:
            esper.create_entity()  # The first is `lookup.GAME`.
            while _worlds_to_delete:
                esper.delete_world(_worlds_to_delete.pop())

    def __enter__(self) -> None:
        self._outer.append(self._enter())

    def __exit__(self, *_: object) -> None:
        self._leave(self._outer.pop())

    def _enter(self) -> str:
        """Returns the world to go back to. What runs at every move calls this itself, as `with` takes twice as long."""
        LOCK.acquire()
        outer = esper.current_world
        if outer != self._name:
            esper.switch_world(self._name)
        return outer

    def _leave(self, outer: str) -> None:
        if outer != self._name:
            esper.switch_world(outer)
        LOCK.release()


class World(IsolatedWorld):
    """A game with no history: what play, forecast, search and replay all apply their commands to.

    Every method enters the world by itself. Holding `with world:` round a long loop saves the switching.
    """

    def __init__(self, level: Level, position: Position | None = None) -> None:
        expect(level, Level, "level")
        if position is not None:
            _check_fit(level, position)
        super().__init__()
        self.level = level
        with self:
            set_up_level(level)
            add_systems()
            if position:
                snapshots.restore(position)

    def apply(self, command: Command, start: Position | None = None) -> list[Event]:
        """Runs the systems on one command, and returns what happened. Raises `Refused` with nothing changed.

        A `start` is restored first.
        """
        update = Update(command)
        outer = self._enter()
        try:
            if start:
                snapshots.restore(start)
            esper.process(update)
        finally:
            self._leave(outer)
        return update.events

    def play_from(self, position: Position, commands: Iterable[Command]) -> tuple[list[Command], Position]:
        """Plays commands from a position until one is refused. Returns those that were played, and where they led."""
        played = []
        with self, suppress(Refused):
            self.restore(position)
            for command in commands:
                self.apply(command)
                played.append(command)
        return played, self.snapshot()

    def snapshot(self) -> Position:
        outer = self._enter()
        try:
            return snapshots.snapshot()
        finally:
            self._leave(outer)

    def restore(self, position: Position) -> None:
        outer = self._enter()
        try:
            snapshots.restore(position)
        finally:
            self._leave(outer)

    def jump(self, position: Position) -> list[Event]:
        """Restores a position and runs the systems with no command, so that rendering shows it."""
        update = Update(events=[Jumped()])
        with self:
            snapshots.restore(position)
            esper.process(update)
        return update.events

    def legal_commands(self) -> list[Command]:
        outer = self._enter()
        try:
            return legal_commands()
        finally:
            self._leave(outer)

    def legal_orders(self, unit_id: int) -> list[Command]:
        """The steps and acts of one automaton, in a game that is still on."""
        with self:
            entity = entity_of(unit_id)
            return [] if entity is None else legal_orders(entity)

    def add_last(self, system: esper.Processor) -> None:
        """Adds a system that runs after all the rules."""
        with self:
            esper.add_processor(system, priority=0)

    def remove(self, system: esper.Processor) -> None:
        with self:
            esper.remove_processor(type(system))


def _check_fit(level: Level, position: Position) -> None:
    expect(position, Position, "position")
    machine = level.machine
    crew, rings = ([each.kind for each in machine.automata], len(machine.rings)) if machine else ([], 0)
    same_boards = bool(position.exposure) == bool(level.plate) and all(unit.at.ring <= rings for unit in position.units)
    if not same_boards or [each.kind for each in position.automata] != crew:
        raise ValueError("position is not one of this level")
