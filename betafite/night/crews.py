"""The four crews that a night can start with."""

from betafite.generator.machines import Member
from components.data import Data
from components.tables import AutomatonKind, Fitting, PieceKind

HAMMER, LANCER, PAWL = AutomatonKind.HAMMER, AutomatonKind.LANCER, AutomatonKind.PAWL
WINDER, GOVERNOR = AutomatonKind.WINDER, AutomatonKind.GOVERNOR


class Crew(Data):
    members: tuple[Member, ...]
    pieces: tuple[PieceKind, ...]
    medals: int
    """How many of the campaign's medals open it."""


CREWS = {
    "watch": Crew(
        (Member(HAMMER), Member(LANCER), Member(PAWL, (Fitting.WEIGHT,))),
        (PieceKind.CRYSTAL, PieceKind.NEEDLE),
        medals=0,
    ),
    "forge": Crew(
        (Member(HAMMER, (Fitting.FLYWHEEL,)), Member(WINDER), Member(PAWL, (Fitting.BARBS,))),
        (PieceKind.CRYSTAL, PieceKind.CRYSTAL),
        medals=6,
    ),
    "orrery": Crew(
        (Member(GOVERNOR, (Fitting.FLYWHEEL, Fitting.SPIKE)), Member(LANCER), Member(HAMMER, (Fitting.TONGS,))),
        (PieceKind.CRYSTAL, PieceKind.PRISM),
        medals=15,
    ),
    "duellists": Crew(
        (Member(LANCER, (Fitting.BEARINGS, Fitting.FLYWHEEL)), Member(HAMMER, (Fitting.RATCHET, Fitting.MAINSPRING))),
        (PieceKind.CRYSTAL, PieceKind.NEEDLE),
        medals=30,
    ),
}
"""A code names a crew by its first letter."""
FIRST_CREW = next(iter(CREWS))
