"""A position's hash, as docs/files.md defines it. Stored logs hold these, so what it gives must never change."""

from functools import lru_cache
from hashlib import sha256

from msgspec import Raw
from msgspec.json import encode

from components.grid import CELL_NAMES
from components.machine import Clock, MedalCounts, OrdersUsed, SpawnState, Spring, Unit
from components.plate import BudgetUsed, Crystal, Frisket, Masked, Piece
from components.position import Automaton, Blight, Position, Verdict
from components.tables import AUTOMATA, BLIGHT, PieceKind, Reason
from components.traits import Components, Crust, maybe_among


def position_hash(position: Position) -> str:
    """Sixteen hex digits. Seven fixed items tell the state of format 1, and an eighth holds whatever they leave out."""
    used, spawns, counts = position.ledger, position.the(SpawnState), position.the(MedalCounts)
    automata, blight = list(map(_unit, position.automata)), list(map(_unit, position.blight))
    items = [
        (position.outcome, position.reason, position.tick),
        (used.ms, used.dose, used.lays),
        position.exposure,
        [(piece.kind, piece.cells) for piece in position.pieces],
        [item for item, _ in automata],
        [item for item, _ in blight],
        (spawns.next_id, spawns.next_vent, counts.paid, counts.seizures),
    ]
    told = (
        Clock(position.tick, blight_acted=position.reason is Reason.GATE),
        BudgetUsed(used.ms, used.dose, used.lays),
        SpawnState(spawns.next_id, spawns.next_vent),
        MedalCounts(counts.paid, counts.seizures),
        Verdict(position.outcome, position.reason),
    )
    rest = [each for _, untold in automata + blight for each in untold]
    rest += _untold("game", position.singletons, told) + _untold_of_plate(position.others, position.on_cells)
    return sha256(encode([*items, rest] if rest else items)).hexdigest()[:16]


@lru_cache(maxsize=1024)
def _unit(unit: Automaton | Blight) -> tuple[Raw, list[object]]:
    """Its entry in item 5 or 6, and in item 8."""
    if isinstance(unit, Automaton):
        state: tuple[object, ...] = unit.winding, unit.stepped, unit.acted, unit.rest_broken
        told = (*AUTOMATA[unit.kind], Spring(unit.winding), OrdersUsed(unit.stepped, unit.acted, unit.rest_broken))
    else:
        state = (unit.crust,)
        told = (*(each for each in BLIGHT[unit.kind] if type(each) is not Crust), Crust(unit.crust))
    item = Raw(encode((unit.id, unit.kind, unit.at, *state)))
    return item, _untold(unit.id, unit.components, (*told, Unit(unit.id, unit.kind), unit.at))


@lru_cache(maxsize=64)
def _untold_of_plate(others: tuple[Components, ...], on_cells: tuple[tuple[int, Components], ...]) -> list[object]:
    """Item 4 tells each piece's tag, and which cells are masked."""
    rest: list[object] = []
    covered: set[int] = set()
    for components in others:
        piece = maybe_among(components, Piece)
        shines = piece and piece.kind is PieceKind.CRYSTAL
        covered.update(piece.cells if piece and not shines else ())
        told = (Piece(piece.kind, piece.cells), Crystal() if shines else Frisket()) if piece else ()
        rest += _untold(piece.cells if piece else None, components, told)
    found = dict(on_cells)
    for cell in sorted(covered | found.keys()):
        rest += _untold(CELL_NAMES[cell], found.get(cell, ()), (Masked(),) if cell in covered else ())
    return rest


def _untold(owner: object, components: Components, told: Components) -> list[object]:
    """An entry of item 8, if an entity has a component that the other items do not tell, or lacks one that they do."""
    if set(components) == set(told):
        return []
    lacked = dict.fromkeys(sorted(type(each).__name__ for each in told if each not in components))
    return [(owner, lacked | {type(each).__name__: each for each in components if each not in told})]
