from components.commands import Lay, Lift, Run
from components.level import Phase
from plates.authoring import commands_of, phases_of, simulate, simulate_unmasked, tray_demand
from tests.support.tiny import target

PHASES = [Phase(12.0, ("b3", "f3"), (("g3",),)), Phase(3.0, ("d9",), (("a1", "b1"), ("g3",)))]


def test_simulate_reads_the_target_and_the_costs_off_the_result():
    result = simulate(PHASES)
    assert result.target == target("b2", "a3", "b3", "c3", "b4", "f2", "e3", "f3", "f4", "d9")
    assert (result.match, result.seconds, result.crystal_seconds, result.peak_crystals) == (True, 15, 27, 2)


def test_simulate_audits_against_a_given_target():
    result = simulate([Phase(3.0, ("a1",))], target("g10"))
    assert (result.match, result.audit.missed, result.audit.spoiled) == (False, ("g10",), ("a1",))
    assert result.cells[0] == 256 * 3000


def test_fog_never_matches():
    assert simulate([Phase(5.0, ("a1",))]).audit.spoiled == ("b1", "a2")


def test_simulate_unmasked_shows_whether_the_masks_earn_their_place():
    assert simulate_unmasked(PHASES).audit.spoiled == ("g3",)
    assert simulate_unmasked(PHASES[1:]).match


def test_the_tray_demand_is_the_most_in_any_one_phase():
    assert tray_demand(PHASES) == {"crystal": 2, "pip": 1, "bar": 1}


def test_between_phases_only_what_differs_is_lifted_and_then_laid():
    second = [Lift("b3"), Lift("f3"), Lay("crystal", ("d9",)), Lay("bar", ("a1", "b1")), Run(3.0)]
    assert commands_of(PHASES)[4:] == second


def test_phases_are_read_back_from_commands_with_runs_of_one_board_joined():
    assert phases_of([*commands_of(PHASES), Run(0.1)]) == [PHASES[0], Phase(3.1, ("d9",), PHASES[1].friskets)]
