from random import Random

import pytest
from msgspec import structs

from betafite.generator.vigil_pictures import PlateTerms, draw_plate
from betafite.solver.effort import Effort
from betafite.solver.fight.boards import Boards
from betafite.solver.fight.plate_planner import PlatePlanner
from betafite.solver.plate import schedules
from components.commands import Run
from components.level import Level, Phase
from components.tables import TICK_MS, PieceKind
from ecs.world import World
from plates.authoring import rearrange
from tests.support.fights import case


def start_of(plate, schedule, may_lift=True):
    position = World(Level(format=1, title="", plate=plate)).snapshot()
    return PlatePlanner(Boards(plate, position), schedule, Effort(), may_lift).start


def boards_after(state):
    return {tuple(sorted(piece.cells[0] for piece in choice.under(0).pieces)) for choice in state.choices()}


DOTS_AND_BLOCK = [Phase(3.0, ("b2",)), Phase(3.0, ("d3",)), Phase(3.0, ("f2",)), Phase(48.0, ("d7",))]


def test_any_phase_may_come_first_and_a_spare_tick_may_be_waited():
    plate = case("long-exposure").plate
    assert boards_after(start_of(plate, DOTS_AND_BLOCK)) == {(8,), (17,), (12,), (45,)}
    assert () in boards_after(start_of(structs.replace(plate, night=60.0), DOTS_AND_BLOCK))


def test_without_lifting_a_lone_crystal_never_moves():
    first = start_of(case("long-exposure").plate, DOTS_AND_BLOCK, may_lift=False).choices()[0].under(0)
    assert boards_after(first) == set()


@pytest.mark.parametrize("seed", range(6))
def test_every_way_through_the_states_wins_on_the_real_plate(seed):
    dice = Random(seed)
    tray = {PieceKind.CRYSTAL: 2, PieceKind.PIP: 1, PieceKind.BAR: 1}
    plate = draw_plate(dice, tray, PlateTerms((8, 13), least_dots=0, spare_ticks=3, spare_lays=0), Effort()).plate
    plate = structs.replace(plate, lays=plate.lays + seed % 3)
    start = start_of(plate, next(schedules(plate, None, Effort(), TICK_MS)))
    ways = set()
    for _ in range(8):
        world, state, way = World(Level(format=1, title="", plate=plate)), start, []
        while not state.finished:
            before, lays, choice = state, world.snapshot().ledger.lays, dice.choice(state.choices())
            state = choice.under(0)
            for command in (*rearrange(before.pieces, state.pieces), Run(TICK_MS / 1000)):
                world.apply(command)
            assert world.snapshot().ledger.lays == lays + choice.lays
            way.append(tuple(state.pieces))
            if world.snapshot().ended:
                break
        assert world.snapshot().won
        ways.add(tuple(way))
    assert len(ways) > 4
