"""Rust that is built round one order of a plate's marks, so that it walks into the beams of that order and no other.

Rust is taken to climb as if it were alone. That is only a guess, and the fight is proven afterwards.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, groupby, islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

from msgspec import structs

from betafite.generator.machines import ALL_SECTORS, EXTRA_TROUBLE, Site
from betafite.generator.mark_orders import MarkOrders
from betafite.solver.fight.mark_planner import Mark
from components.level import Machine, StartingBlight
from components.machine import Place
from components.tables import BLIGHT, BlightKind, full_crust
from components.traits import Seeps, Stride, among, maybe_among
from systems.clockwork import turns_at
from systems.geometry import carried, paths, topology

CHANGES_TRIED, FILLS_TRIED = 350, 60
WAVE_SIZES = (2, 3, 4)
TICKS_TO_MATTER = 2
"""A wave that comes later than this before the picture is done could harm nobody."""
LONGEST_TRACK = 6
DECOYS = 2
"""Blight at the start that the beams need not burn, and that may tempt one away."""
ROOM_UNDER_THE_CAP = 9
NEST_LEFT = 1
TROUBLE_WEIGHT, BY_TICK = 6, (3, 3, 2, 1, 1, 1, 1)
"""A usual beam counts most against an order in the first ticks, when most rust is left to the beams."""

Entry = tuple[int, Place]
"""A tick, and where a blight stands in it."""
Beams = Sequence[Sequence[int]]
"""The sectors that are burnt in each tick."""


class Plan(NamedTuple):
    marks: tuple[Mark, ...]
    vents: tuple[int, ...]
    sizes: tuple[int, ...]
    """Of the waves."""


class Aim:
    """An order of the marks for one site, with vents that suit it. `machine` then gives the rust."""

    def __init__(self, rng: Random, site: Site, orders: MarkOrders, kinds: Sequence[BlightKind]) -> None:
        self._site, self._kinds, self._track = site, kinds, cache(self._lone_track)
        self._by_trouble = [(kind, full_crust(kind)) for kind in sorted(dict.fromkeys(kinds), key=_trouble)[::-1]]
        self._usual = orders.usual_beams(rng)
        count = max(1, (orders.ticks - TICKS_TO_MATTER) // site.machine.spawn_every)
        plan = Plan(orders.shuffled(rng), site.machine.vents, tuple(rng.choices(WAVE_SIZES, k=count)))
        best = self._worth(plan, orders.beams(plan.marks))
        for _ in range(CHANGES_TRIED):
            changed = _changed(rng, plan)
            if (beams := orders.beams(changed.marks)) and (worth := self._worth(changed, beams)) >= best:
                plan, best = changed, worth
        self._plan, self._beams, self.boards = plan, orders.beams(plan.marks), orders.boards(plan.marks)

    def machine(self, rng: Random, opening: int, pressure: int) -> Machine:
        """With up to `opening` blight at the start that the beams destroy, and `pressure` left for the automata."""
        machine, plan, beams = self._site.machine, self._plan, self._beams
        free, taken = [(0, Place(*at)) for at in self._site.free], set[Entry]()
        nests = self._nest(free)
        free = [entry for entry in free if entry not in nests]
        free.sort(key=lambda entry: -_trouble(self._burnt(entry, beams, set())))
        first = dict(islice(((entry, kind) for entry in free if (kind := self._burnt(entry, beams, taken))), opening))
        decoys = min(DECOYS, pressure // 3)
        first |= dict.fromkeys([entry for entry in reversed(free) if entry not in first][:decoys], BlightKind.SPORE)
        arriving = {entry: self._burnt(entry, beams, taken) or BlightKind.SPORE for entry in self._arrivals(plan)}
        rust = first | arriving
        left = sum(self._left(*each) for each in (rust | nests).items())
        for _ in range(FILLS_TRIED):
            entry, kind = rng.choice(list(rust)), rng.choice(self._kinds)
            more = max(1, self._left(entry, kind)) - self._left(entry, rust[entry])
            if _trouble(kind) > _trouble(rust[entry]) and left + more <= pressure:
                rust[entry], left = kind, left + more
        waves = groupby(arriving, key=itemgetter(0))
        return structs.replace(
            machine,
            vents=plan.vents,
            cap=len(first) + ROOM_UNDER_THE_CAP,
            blight=tuple(StartingBlight(kind, (*at,)) for (tick, at), kind in (nests | rust).items() if not tick),
            waves=tuple(tuple(rust[entry] for entry in wave) for _, wave in waves),
        )

    def _worth(self, plan: Plan, beams: Beams) -> int:
        """The trouble that beams save in the waves, less a little for each miss, and for each beam that is usual."""
        taken = set[Entry]()
        burnt = (self._burnt(entry, beams, taken) for entry in self._arrivals(plan))
        usual = sum(
            self._usual[tick, each] * weight
            for tick, weight in enumerate(BY_TICK[: len(beams)])
            for each in beams[tick]
        )
        return TROUBLE_WEIGHT * sum(_trouble(kind) + 1 if kind else -1 for kind in burnt) - usual

    def _arrivals(self, plan: Plan) -> Iterator[Entry]:
        machine, vents = self._site.machine, cycle(plan.vents)
        for number, size in enumerate(plan.sizes, 1):
            for _ in range(size):
                yield number * machine.spawn_every, Place(len(machine.rings), next(vents))

    def _nest(self, free: Sequence[Entry]) -> dict[Entry, BlightKind]:
        """The site's nest, moved along its ring to where the beams destroy it. It is left out if they can't."""
        rings = [each.at[0] for each in self._site.machine.blight]
        lairs = (entry for entry in free if entry[1].ring in rings and entry[1].sector not in self._plan.vents)
        burnt = (entry for entry in lairs if self._left(entry, BlightKind.NEST) <= NEST_LEFT)
        return dict.fromkeys(islice(burnt, 1), BlightKind.NEST)

    def _burnt(self, entry: Entry, beams: Beams, taken: set[Entry]) -> BlightKind | None:
        """The worst kind that beams destroy before its way meets a cell that is `taken`. Its way is then taken too."""
        for kind, crust in self._by_trouble:
            for ticks, (tick, place) in enumerate(track := self._track(entry, kind), 1):
                if tick >= len(beams) or (tick, place) in taken:
                    break
                if (crust := crust - beams[tick].count(place.sector)) <= 0:
                    taken.update(track[:ticks])
                    return kind
        return None

    def _left(self, entry: Entry, kind: BlightKind) -> int:
        """The trouble that the beams leave of a blight."""
        track = zip(self._beams[entry[0] :], self._track(entry, kind), strict=False)
        burns = sum(lit.count(place.sector) for lit, (_, place) in track)
        return _trouble(kind) - burns if burns < full_crust(kind) else 0

    def _lone_track(self, entry: Entry, kind: BlightKind) -> list[Entry]:
        """A blight's cell in each tick, until it stands on ring 1, where it meets automata, or on a grinder."""
        machine, (first, place), track = self._site.machine, entry, []
        stride, seeps = among(BLIGHT[kind], Stride).cells, maybe_among(BLIGHT[kind], Seeps)
        for tick in range(first, first + LONGEST_TRACK):
            if place.ring == 0 or place in machine.grinders:
                break
            track.append((tick, place))
            if place.ring == 1:
                break
            layout = topology(machine, tick)
            best = layout.best(paths(place, stride, layout.seeps if seeps else layout.climbs, ()))
            place = best if layout.ranks[best] < layout.ranks[place] else place
            place = carried(place, dict(turns_at(machine, tick + 1)).get(place.ring, 0))
        return track


def _changed(rng: Random, plan: Plan) -> Plan:
    marks, vents, sizes = list(plan.marks), list(plan.vents), list(plan.sizes)
    match rng.randrange(5):
        case 0 | 1:
            marks.insert(rng.randrange(len(marks)), marks.pop(rng.randrange(len(marks))))
        case 2 | 3:
            vents.pop(index := rng.randrange(len(vents)))
            vents.insert(index, rng.choice([sector for sector in ALL_SECTORS if sector not in vents]))
        case _:
            sizes[rng.randrange(len(sizes))] = rng.choice(WAVE_SIZES)
    # Vents that open in turn round the dial are the easiest to foresee.
    return Plan(tuple(marks), tuple(sorted(vents)), tuple(sizes))


@cache
def _trouble(kind: BlightKind | None) -> int:
    return full_crust(kind) + EXTRA_TROUBLE.get(kind, 0) if kind else 0
