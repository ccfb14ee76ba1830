"""Vigils on open glass that are won by reading the rust and laying to suit it, and lost by lays fixed beforehand."""

from random import Random

from msgspec import structs

from betafite.generator.aiming import Aim
from betafite.generator.bots import BoardsByTick
from betafite.generator.machines import draw_site
from betafite.generator.mark_orders import MarkOrders
from betafite.generator.proving import beats, with_proof
from betafite.generator.terms import FightKind, Terms
from betafite.generator.tightening import tightened
from betafite.generator.vigil_pictures import PlateTerms, draw_print
from betafite.solver.effort import Effort
from betafite.solver.fight.beam import Beam, BeamSettings, commands_along
from betafite.solver.fight.evaluation import ON_OPEN_GLASS
from betafite.solver.fight.fixed_lays import fixed_lays
from betafite.solver.fight.simulator import Simulator
from components.commands import Command
from components.level import Level, new_level
from components.tables import FULL_WINDING
from ecs.world import World

SEARCH, SEARCH_WORK = BeamSettings(2, 2, ON_OPEN_GLASS), 1_500
AIMING_WORK = 130
"""About what aiming costs, in a search's units."""
PATIENCE, LAST_BLIND_TRY = 6_000, 4_500
"""Past this much work the best fight so far will do; and past this no more obvious orders are tried."""
WAVE_EVERY, VENTS_AS_FOR_PRESSURE = 2, 21


def aimed_vigil(rng: Random, terms: Terms) -> Level:
    """A proven level. The terms' pressure is what the beams of its proof leave for the automata."""
    assert isinstance(terms.picture, PlateTerms)
    effort, grade, pressure = Effort(), terms.grade, terms.pressure
    picture, schedule = draw_print(rng, terms.tray, terms.picture, effort)
    nest, opening = terms.kind is FightKind.LAST_HOUR, grade.opening
    too_easy: list[Level] = []  # Greedy wins these.
    nearly: list[Level] = []  # Greedy loses these, but an obvious order may win.
    while True:
        if (spares := nearly or too_easy) and effort.spent >= PATIENCE:
            if beats(level := spares.pop(), grade.losers, effort):
                return level
            continue
        plate = structs.replace(picture.plate, open=True)
        site = draw_site(rng, terms.crew, terms.rings, VENTS_AS_FOR_PRESSURE, terms.grinders, nest)
        site = structs.replace(site, machine=structs.replace(site.machine, spawn_every=WAVE_EVERY))
        start = World(new_level(plate=plate, machine=site.machine)).snapshot()
        orders = MarkOrders(plate, start, schedule)
        aim = Aim(rng, site, orders, terms.rust)
        effort.spend(AIMING_WORK)
        level = new_level(plate=plate, machine=aim.machine(rng, opening, pressure))
        if not (proof := _win_with(level, aim.boards, effort)):
            if not pressure:
                # Not even the lightest fight leaves this crew enough winding for the lays.
                picture, schedule = draw_print(rng, terms.tray, terms.picture, effort)
                opening = max(1, opening - 1)
            nest, pressure = False, pressure * 2 // 3 if effort.spent < PATIENCE else 0
            continue
        level = tightened(rng, with_proof(level, picture.title, proof), terms.rust, effort.share(grade.tightening))
        if effort.spent >= PATIENCE and nearly:
            continue
        if effort.spent < PATIENCE and grade.foresight and not beats(level, ["greedy"], effort):
            too_easy.append(level)
        elif grade.aim_needed and _falls_to_an_obvious_order(level, orders, effort):
            nearly.append(level)
        elif beats(level, grade.losers, effort):
            return level
        pressure += 1


def _falls_to_an_obvious_order(level: Level, orders: MarkOrders, effort: Effort) -> bool:
    """The crew starts with a little more winding, which stands for fighting better than so narrow a search does."""
    assert level.machine
    crew = tuple(structs.replace(each, winding=min(FULL_WINDING, each.winding + 1)) for each in level.machine.automata)
    wound = new_level(plate=level.plate, machine=structs.replace(level.machine, automata=crew))
    return any(
        _win_with(wound, orders.boards(each), effort) for each in orders.obvious if effort.spent < LAST_BLIND_TRY
    )


def _win_with(level: Level, boards: BoardsByTick, effort: Effort) -> list[Command]:
    """A win with the boards in this order, or no commands."""
    assert level.plate and level.machine
    start = World(level).snapshot()
    beam = Beam(Simulator(level.machine), start, effort.share(SEARCH_WORK), lambda *_: True)
    win = beam.run([fixed_lays(level.plate, start, boards)], SEARCH)
    return commands_along(win.path) if win else []
