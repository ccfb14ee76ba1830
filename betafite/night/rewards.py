"""Drawing a draft: three rewards of about one worth, each of use to the crew as it stands."""

from collections.abc import Iterable
from random import Random

from betafite.generator.machines import NEEDLESS_FITTING, Member
from betafite.night.crews import GOVERNOR, HAMMER, LANCER, PAWL, WINDER
from betafite.night.records import HOURS, LARGEST_CREW, Kit, Reward
from components.tables import AutomatonKind, Fitting, PieceKind

BEARINGS, RATCHET, FLYWHEEL, WEIGHT = Fitting.BEARINGS, Fitting.RATCHET, Fitting.FLYWHEEL, Fitting.WEIGHT
PLATING, MAINSPRING, BARBS, PENDULUM = Fitting.PLATING, Fitting.MAINSPRING, Fitting.BARBS, Fitting.PENDULUM
HOOK, SPIKE, TONGS = Fitting.HOOK, Fitting.SPIKE, Fitting.TONGS
DRAFT = 3
RECRUITS_FROM, FIFTH_RECRUITED_FROM = 2, 5

# A rewind on the hardest card would pay for its own risk, and leave no reason to take another.
FITTINGS = {
    1: tuple(Reward(each, rewinds=1) for each in (PLATING, BARBS, HOOK, SPIKE)),
    2: tuple(map(Reward, (RATCHET, WEIGHT, MAINSPRING, PENDULUM))),
    3: tuple(map(Reward, (BEARINGS, RATCHET, FLYWHEEL, WEIGHT))),
}
OTHERS = {
    1: (Reward(rewinds=2), Reward(TONGS, rewinds=1), Reward(piece=PieceKind.PIP, rewinds=1)),
    2: tuple(Reward(piece=each) for each in (PieceKind.CRYSTAL, PieceKind.NEEDLE, PieceKind.PRISM)),
    3: tuple(Reward(piece=each, rewinds=1) for each in (PieceKind.CRYSTAL, PieceKind.NEEDLE)),
}
"""By a card's grade. A draft has two of `FITTINGS` and one of these."""
RECRUITS: dict[AutomatonKind, tuple[tuple[Fitting, ...], ...]] = {
    HAMMER: ((), (PLATING,), (RATCHET,)),
    LANCER: ((), (HOOK,), (FLYWHEEL,)),
    PAWL: ((), (WEIGHT,), (BEARINGS,)),
    WINDER: ((HOOK,), (MAINSPRING,), (MAINSPRING, SPIKE)),
    GOVERNOR: ((SPIKE,), (FLYWHEEL,), (FLYWHEEL, SPIKE)),
}
"""What each comes with, by grade. The two that have no blow of their own come with more."""
SUITS = {
    FLYWHEEL: (HAMMER, LANCER, GOVERNOR, WINDER),
    WEIGHT: (PAWL, LANCER),
    RATCHET: (HAMMER, LANCER),
    BARBS: (PAWL,),
    PLATING: (PAWL,),
    PENDULUM: (PAWL, WINDER),
    HOOK: (GOVERNOR, WINDER, LANCER, HAMMER),
    SPIKE: (GOVERNOR, WINDER, PAWL, HAMMER),
}
"""Who does best with a fitting, the best first."""


def draw_rewards(dice: str, grade: int, hour: int, kit: Kit) -> tuple[Reward, ...]:
    if hour == HOURS:
        return ()
    rng = Random(f"rewards {dice}")
    # A recruit is worth three or four fittings, so it is only ever offered against other recruits.
    largest = LARGEST_CREW if hour >= FIFTH_RECRUITED_FROM and grade == 3 else LARGEST_CREW - 1
    if hour >= RECRUITS_FROM and len(kit.crew) < largest:
        kinds = rng.sample(list(RECRUITS), DRAFT)
        return tuple(Reward(recruit=Member(kind, RECRUITS[kind][grade - 1])) for kind in kinds)
    fittings, others = (rng.sample(pool[grade], len(pool[grade])) for pool in (FITTINGS, OTHERS))
    # The last hour must be won however few cracks there are, so none is mended just before it.
    if grade == 2 and kit.cracks and hour < HOURS - 1:
        others.insert(0, Reward(mends=1))
    usable = [each for each in fittings if _of_use(kit, each)][: DRAFT - 1]
    spare = [*OTHERS[2], Reward(rewinds=grade + 1)]  # For a crew that has no room left.
    return tuple(dict.fromkeys([*usable, *(each for each in others if _of_use(kit, each)), *spare]))[:DRAFT]


def bearers(kit: Kit, reward: Reward) -> tuple[int, ...]:
    """Those of the crew who have room for a reward's fitting, the best suited first."""
    if not (fitting := reward.fitting):
        return ()
    order = [*SUITS.get(fitting, ()), *AutomatonKind]
    able = (index for index in range(len(kit.crew)) if kit.has_room(index, fitting))
    return tuple(sorted(able, key=lambda index: order.index(kit.crew[index].kind)))


def kits_after(kit: Kit, draft: Iterable[Reward]) -> list[Kit]:
    """What each way of taking a reward would leave. Those that give a fitting to its best bearer come first."""
    picks = [(turn, each, member) for each in draft for turn, member in enumerate(bearers(kit, each) or [None])]
    return [kit.with_reward(each, member) for _turn, each, member in sorted(picks, key=lambda pick: pick[0])]


def _of_use(kit: Kit, reward: Reward) -> bool:
    if reward.fitting:
        kinds = (kit.crew[index].kind for index in bearers(kit, reward))
        return any(reward.fitting is not NEEDLESS_FITTING.get(kind) for kind in kinds)
    return reward.piece is not PieceKind.PIP or reward.piece not in kit.pieces
