"""Worlds for a game's copies. Most copies are soon dropped, and restoring a world is far quicker than building one."""

from weakref import ref

from components.level import Level
from ecs.world import LOCK, World

MOST_WORLDS = 4


class WorldPool:
    """The last few worlds that were built for one level's copies. Each is lent again once its borrower is gone."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._borrowers: dict[World, ref[object]] = {}

    def lend(self, borrower: object) -> World:
        """A world in whatever position it was left."""
        with LOCK:
            for world, last_borrower in self._borrowers.items():
                if last_borrower() is None:
                    self._borrowers[world] = ref(borrower)
                    return world
            if len(self._borrowers) == MOST_WORLDS:
                self.give_away(next(iter(self._borrowers)))
            world = World(self._level)
            self._borrowers[world] = ref(borrower)
            return world

    def give_away(self, world: World) -> None:
        """It will never be lent again."""
        with LOCK:
            self._borrowers.pop(world, None)
