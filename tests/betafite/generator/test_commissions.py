from itertools import product
from random import Random

import pytest
from msgspec import structs

from betafite.generator.commissions import commission
from betafite.generator.machines import PLAIN_BLIGHT, Member, crust_of, draw_site
from betafite.generator.terms import FightKind, Grade, Terms
from betafite.generator.tightening import a_little_harder, tightened
from betafite.generator.vigil_pictures import PlateTerms, draw_plate
from betafite.solver.effort import Effort
from components.tables import AutomatonKind, BlightKind, Fitting, Goal, PieceKind
from plates.proofs import verify

PAIR = (Member(AutomatonKind.HAMMER, (Fitting.RATCHET, Fitting.WEIGHT)), Member(AutomatonKind.LANCER))
TRAY = {PieceKind.CRYSTAL: 2}


@pytest.mark.parametrize("kind", FightKind)
def test_each_kind_is_proven_for_the_crew_and_tray_as_given(kind):
    level = commission(Random(1), Terms(kind, PAIR, 8, TRAY)).level
    assert verify(level)
    assert tuple(Member(each.kind, each.fittings) for each in level.machine.automata) == PAIR
    assert (level.machine.goal is Goal.CLEAR) == (kind is FightKind.CLEAR)
    nests = sum(each.kind is BlightKind.NEST for each in level.machine.blight)
    assert nests == (kind in (FightKind.CLEAR, FightKind.LAST_HOUR))
    if kind in (FightKind.HOLD, FightKind.CLEAR):
        assert level.plate is None
    else:
        assert (level.plate.tray, level.plate.open) == (TRAY, kind is not FightKind.VIGIL)


def test_a_stronger_crew_meets_the_same_rust():
    crews = PAIR, (*PAIR, Member(AutomatonKind.PAWL, (Fitting.BEARINGS,)))
    weak, strong = (commission(Random(2), Terms(FightKind.HOLD, crew, 10, hour=8)) for crew in crews)
    assert not weak.eased
    assert not strong.eased
    machines = [structs.replace(each.level.machine, proof=()) for each in (weak, strong)]
    assert structs.replace(machines[1], automata=machines[1].automata[:2]) == machines[0]


@pytest.mark.parametrize("kind", [FightKind.HOLD, FightKind.CLEAR, FightKind.LAST_HOUR])
def test_too_much_for_the_crew_is_eased_and_says_so(kind):
    made = commission(Random(3), Terms(kind, PAIR[1:], 60, TRAY, widths=(2,)))
    assert made.eased
    assert made.pressure < 60
    assert verify(made.level)


def test_the_last_hour_keeps_its_picture_when_the_tray_has_grown():
    picture = draw_plate(Random(4), TRAY, PlateTerms(), Effort())
    tray = TRAY | {PieceKind.PRISM: 1, PieceKind.BAR: 1}
    level = commission(Random(4), Terms(FightKind.LAST_HOUR, PAIR, 8, tray, picture)).level
    assert (level.title, level.plate.target, level.plate.tray) == (picture.title, picture.plate.target, tray)
    assert verify(level)


def test_terms_that_give_no_level_make_way_for_others():
    hopeless = Grade(least_ticks=99, instead=Terms(FightKind.HOLD, PAIR, 8))
    level = commission(Random(1), Terms(FightKind.CLEAR, PAIR, 6, grade=hopeless)).level
    assert level.machine.goal is Goal.HOUR
    assert verify(level)


def test_a_little_harder_adds_to_the_waves_alone():
    machine = commission(Random(1), Terms(FightKind.HOLD, PAIR, 8)).level.machine
    harder = a_little_harder(Random(1), machine, PLAIN_BLIGHT)
    assert sum(map(crust_of, harder.waves)) > sum(map(crust_of, machine.waves))
    assert (harder.blight, harder.automata, harder.proof) == (machine.blight, machine.automata, ())


def test_no_site_wins_itself():
    for seed, rings in product(range(50), (2, 3, 4)):
        machine = draw_site(Random(seed), PAIR, rings, 30, grinders=4, nest=seed % 2 == 0).machine
        assert all((rings, vent) not in machine.grinders for vent in machine.vents)
        assert all(nest.at[0] != ring for nest in machine.blight for ring, _ in machine.grinders)
        assert machine.rings[0].bridge_step not in (0, machine.rings[0].turn)


def test_tightening_adds_rust_and_keeps_the_proof():
    def rust(level):
        return crust_of([each.kind for each in level.machine.blight]) + sum(map(crust_of, level.machine.waves))

    level = commission(Random(1), Terms(FightKind.OPEN_VIGIL, PAIR, 12, TRAY)).level
    harder = tightened(Random(1), level, PLAIN_BLIGHT, Effort(500))
    assert rust(harder) > rust(level)
    assert verify(harder) == verify(level)
