"""Pictures for the map. Lengths are in the tower's own units: across from its axis, and up from its foot."""

from render.tower.light import beams, glow
from render.tower.outside import HEIGHT, SEA_LEVEL, WIDTH, walls
from render.tower.storeys import SLAB, STOREYS, WALL, Storey, room

__all__ = ["HEIGHT", "SEA_LEVEL", "SLAB", "STOREYS", "WALL", "WIDTH", "Storey", "beams", "glow", "room", "walls"]
