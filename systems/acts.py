"""The acts that have a target: whom each can reach, and what it does."""

from collections.abc import Callable, Iterable

import esper

from components.data import Data
from components.events import Thrown
from components.level import Machine
from components.machine import Place, Spring
from components.refusals import Rule
from components.tables import FULL_WINDING, LANCE_REACH, ActKind
from components.traits import Crust, Heft, KillGain, Shell
from components.update import Update
from systems.geometry import Ways, carried, place_at
from systems.lookup import id_of, occupants, the
from systems.referee import Referee


def _neighbours(ways: Ways, place: Place) -> Iterable[Place]:
    return ways[place]


def _lance_reach(ways: Ways, place: Place) -> Iterable[Place]:
    along = [carried(place, by) for by in range(-LANCE_REACH, LANCE_REACH + 1) if by]
    return (*along, place_at(place.ring - 1, place.sector), place_at(place.ring + 1, place.sector))


def _is_blight(entity: int) -> bool:
    return esper.has_component(entity, Crust)


def _wound_below(limit: int) -> Callable[[int], bool]:
    return lambda entity: (spring := esper.try_component(entity, Spring)) is not None and spring.winding < limit


def _blow(update: Update, actor: int, target: int, power: int) -> None:
    heft, shell = esper.try_component(actor, Heft), esper.try_component(target, Shell)
    Referee(update).chip(target, max(0, power + (heft.points if heft else 0) - (shell.points if shell else 0)))
    if not esper.entity_exists(target) and (gain := esper.try_component(actor, KillGain)):
        Referee(update).give(actor, gain.winding)


def _give(update: Update, actor: int, target: int, power: int) -> None:
    Referee(update).give(target, power)


def _blow_and_throw(update: Update, actor: int, target: int, power: int) -> None:
    start = esper.component_for_entity(target, Place)
    _blow(update, actor, target, power)
    landing = place_at(start.ring + 1, start.sector)
    if esper.entity_exists(target) and landing.ring <= len(the(Machine).rings) and landing not in occupants():
        esper.add_component(target, landing)
        update.events.append(Thrown(id_of(target), (start, landing)))


class ActRule(Data):
    reach: Callable[[Ways, Place], Iterable[Place]]
    is_valid_target: Callable[[int], bool]
    effect: Callable[[Update, int, int, int], None]
    needs: Rule
    """The refusal for any other target."""

    @property
    def hostile(self) -> bool:
        return self.is_valid_target is _is_blight


ACT_RULES: dict[str, ActRule] = {
    ActKind.STRIKE: ActRule(_neighbours, _is_blight, _blow, Rule.NO_RUST_BESIDE),
    ActKind.WIND: ActRule(_neighbours, _wound_below(1), _give, Rule.NO_SEIZED_BESIDE),
    ActKind.SMASH: ActRule(_neighbours, _is_blight, _blow, Rule.NO_RUST_BESIDE),
    ActKind.THRUST: ActRule(_lance_reach, _is_blight, _blow, Rule.NO_RUST_IN_REACH),
    ActKind.SHOVE: ActRule(_neighbours, _is_blight, _blow_and_throw, Rule.NO_RUST_BESIDE),
    ActKind.CRANK: ActRule(_neighbours, _wound_below(FULL_WINDING), _give, Rule.NO_SLACK_BESIDE),
}
