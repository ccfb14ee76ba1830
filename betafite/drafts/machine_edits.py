"""Changes to a machine. Each gives a sound machine, or raises `EditRefused` with a line for the author."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import structs

from components.level import Machine, Ring, StartingAutomaton, StartingBlight
from components.tables import MOST_AUTOMATA, AutomatonKind, BlightKind

T = TypeVar("T")
Spot = tuple[int, int]
Starter = StartingAutomaton | StartingBlight

NEW_RING = Ring((4, 8, 12), bridge_step=1)


class EditRefused(Exception):
    """The change would leave the machine unsound. The message tells the author why."""


def spliced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """With the item at `index` replaced by any number of others."""
    return *items[:index], *new, *items[index + 1 :]


def piece_at(machine: Machine, spot: Spot | None) -> Starter | None:
    return next((piece for piece in _pieces(machine) if piece.at == spot), None)


def with_piece(machine: Machine, spot: Spot, kind: AutomatonKind | BlightKind) -> Machine:
    """It takes the place, and so the id, of whatever stood there."""
    at = spot[0], spot[1]
    new = StartingAutomaton(kind, at) if isinstance(kind, AutomatonKind) else StartingBlight(kind, at)
    old = piece_at(machine, spot)
    return _swapped(machine, old, new) if old else _with_pieces(machine, [*_pieces(machine), new])


def without_piece(machine: Machine, spot: Spot) -> Machine:
    return _with_pieces(machine, [piece for piece in _pieces(machine) if piece.at != spot])


def moved(machine: Machine, start: Spot, goal: Spot) -> Machine:
    """A piece that stands at the goal changes places with it."""
    exchange = {start: (goal[0], goal[1]), goal: (start[0], start[1])}
    return _with_pieces(
        machine, [structs.replace(each, at=exchange.get(each.at, each.at)) for each in _pieces(machine)]
    )


def with_winding(machine: Machine, automaton: StartingAutomaton, winding: int) -> Machine:
    return _swapped(machine, automaton, structs.replace(automaton, winding=winding))


def with_ring(machine: Machine, number: int, **changes: object) -> Machine:
    ring = structs.replace(machine.rings[number - 1], **changes)
    return structs.replace(machine, rings=spliced(machine.rings, number - 1, ring))


def with_ring_count(machine: Machine, count: int) -> Machine:
    """Rings are added and taken away at the rim. A ring takes its pieces with it."""
    machine = _with_pieces(machine, [piece for piece in _pieces(machine) if piece.at[0] <= count])
    return structs.replace(machine, rings=(machine.rings + (NEW_RING,) * count)[:count])


def toggled_bridge(machine: Machine, spot: Spot) -> Machine:
    """On ring 1 this moves the gate."""
    ring, sector = spot
    bridges = (sector,) if ring == 1 else _toggled(machine.rings[ring - 1].bridges, sector, "Each ring needs a bridge")
    return with_ring(machine, ring, bridges=bridges)


def toggled_vent(machine: Machine, sector: int) -> Machine:
    return structs.replace(machine, vents=_toggled(machine.vents, sector, "A machine needs a vent"))


def with_wave_count(machine: Machine, index: int, kind: BlightKind, count: int) -> Machine:
    """Sets how many of one kind a wave has. They join and leave at its end, so the others keep their order."""
    wave = machine.waves[index]
    spare = set([at for at, each in enumerate(wave) if each is kind][count:])
    wave = tuple(each for at, each in enumerate(wave) if at not in spare) + (kind,) * (count - wave.count(kind))
    return structs.replace(machine, waves=spliced(machine.waves, index, wave))


def with_wave_copies(machine: Machine, index: int, copies: int) -> Machine:
    """With two copies of a wave, or none."""
    waves = spliced(machine.waves, index, *[machine.waves[index]] * copies)
    if not waves:
        raise EditRefused("A machine needs a wave, though it may be empty")
    return structs.replace(machine, waves=waves)


def _toggled(sectors: tuple[int, ...], sector: int, complaint: str) -> tuple[int, ...]:
    if sectors == (sector,):
        raise EditRefused(f"{complaint}: add another before you take this one away")
    return spliced(sectors, sectors.index(sector)) if sector in sectors else (*sectors, sector)


def _pieces(machine: Machine) -> tuple[Starter, ...]:
    return machine.automata + machine.blight


def _swapped(machine: Machine, old: Starter, new: Starter) -> Machine:
    return _with_pieces(machine, [new if piece == old else piece for piece in _pieces(machine)])


def _with_pieces(machine: Machine, pieces: Sequence[Starter]) -> Machine:
    automata = tuple(piece for piece in pieces if isinstance(piece, StartingAutomaton))
    if len(automata) > MOST_AUTOMATA:
        raise EditRefused(f"A machine holds {MOST_AUTOMATA} automata at most")
    if not any(automaton.winding for automaton in automata):
        raise EditRefused("A machine needs at least one running automaton")
    blight = tuple(piece for piece in pieces if isinstance(piece, StartingBlight))
    return structs.replace(machine, automata=automata, blight=blight)
