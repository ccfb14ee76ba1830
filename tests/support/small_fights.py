"""Fights that are small enough to be checked by eye. No wave comes, and bridges are shut unless a test says."""

from components.grid import indices, target_of
from components.level import Machine, Plate, Ring, StartingAutomaton, StartingBlight, new_level

SHUT = Ring((12,), bridge_first=99)


def picture(cells):
    return target_of(frozenset(indices(cells.split())))


def machine(crew, rust=(), gate=SHUT, outer=SHUT, **keys):
    automata, blight = tuple(StartingAutomaton(*each) for each in crew), tuple(StartingBlight(*each) for each in rust)
    return Machine((gate, outer), (1,), 99, 9, ((),), automata, blight, **keys)


def vigil(cells, machine, **keys):
    keys = {"crystals": 1, "night": 30.0, "dose": 90.0, "lays": 9, "open": True} | keys
    return new_level(plate=Plate(target=picture(cells), **keys), machine=machine)


LONE = [("hammer", (1, 3), 6)]
# The spore passes the gate in the first tick, and only a beam at XI can reach it.
SHOT = vigil("a1 g10", machine([("hammer", (1, 5), 6)], [("spore", (1, 11))], gate=Ring((12,))), lays=2)
