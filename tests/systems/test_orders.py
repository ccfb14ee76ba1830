import esper
import pytest

from components.commands import Crank, Lay, Lift, Run, Shove, Slew, Smash, Step, Strike, Thrust, Tick, Wind
from components.level import Ring
from components.machine import OrdersUsed
from components.plate import Budget, BudgetUsed, Piece, Tray
from components.position import Verdict
from components.refusals import Refused
from components.tables import Outcome, PieceKind, Reason
from components.traits import Crust
from systems.cells import apply_target, new_cells
from systems.lookup import put, the
from systems.orders import OrdersSystem
from tests.support.tiny import OPEN, SHUT, at, automaton, blight, machine, piece, run_alone, winding


def order(command):
    return run_alone(OrdersSystem, command=command)


def refused(command, why):
    with pytest.raises(Refused, match=why):
        order(command)


def crust(entity):
    return esper.component_for_entity(entity, Crust).left


def put_plate(night=60_000, dose=60_000):
    new_cells()
    apply_target([True] + [False] * 69)
    put(Budget(night, dose, lays=3))
    put(Tray(((PieceKind.CRYSTAL, 2), (PieceKind.ELBOW, 1))))


def test_a_step_needs_a_short_empty_path():
    put(machine(OPEN, Ring((2,))))
    hammer, winder = automaton("hammer", 1, 1), automaton("winder", 1, 12)
    for goal, why in {
        (1, 4): "at most 2",
        (1, 11): "empty",
        (1, 1): "taken",
        (0, 12): "ring 0",
        (3, 1): "not on",
    }.items():
        refused(Step(1, goal), why)
    order(Step(1, (2, 2))), order(Step(2, (1, 3)))
    assert (at(hammer), winding(hammer), at(winder)) == ((2, 2), 3, (1, 3))
    refused(Step(1, (2, 3)), "already stepped")


@pytest.mark.parametrize(("kind", "act", "left", "kept"), [("winder", Strike, 3, 3), ("hammer", Smash, 1, 2)])
def test_a_blow_needs_a_neighbour_and_the_ticks_one_act(kind, act, left, kept):
    put(machine())
    striker, canker, _ = automaton(kind, 1, 1), blight("canker", 1, 12), blight("spore", 2, 1)
    refused(act(1, 3), "rust on a neighbouring")
    order(act(1, 2))
    assert (crust(canker), winding(striker)) == (left, kept)
    refused(Strike(1, 2), "already acted")


@pytest.mark.parametrize("place", [(2, 3), (2, 11), (1, 1), (3, 1)])
def test_a_thrust_passes_over_pieces_and_needs_no_bridge(place):
    put(machine(SHUT, SHUT, SHUT))
    _, canker = automaton("lancer", 2, 1), blight("canker", *place)
    blight("spore", 2, 4), blight("spore", 1, 2), automaton("hammer", 2, 2)
    refused(Thrust(1, 3), "within 2"), refused(Thrust(1, 4), "within 2"), refused(Thrust(1, 5), "needs rust")
    order(Thrust(1, 2))
    assert crust(canker) == 2


@pytest.mark.parametrize(("ring", "blocked", "lands_on"), [(1, False, 2), (1, True, 1), (2, False, 2)])
def test_a_shove_throws_outward_where_there_is_room(ring, blocked, lands_on):
    put(machine())
    _, creep = automaton("pawl", ring, 1), blight("creep", ring, 2)
    if blocked:
        blight("spore", 2, 2)
    order(Shove(1, 2))
    assert (at(creep), crust(creep)) == ((lands_on, 2), 1)


def test_one_that_is_wound_may_use_what_it_has_not_used():
    put(machine())
    _, hammer = automaton("lancer", 1, 1), automaton("hammer", 1, 3, winding=1)
    blight("spore", 1, 4)
    order(Step(2, (1, 2)))
    refused(Strike(2, 3), "seized")
    order(Wind(1, 2))
    assert (winding(hammer), esper.component_for_entity(hammer, OrdersUsed).acted) == (2, False)
    refused(Step(2, (1, 3)), "already stepped"), refused(Wind(2, 1), "seized automaton")


def test_a_crank_fills_up_to_six():
    put(machine())
    _, low, _ = automaton("winder", 1, 2), automaton("pawl", 1, 1, winding=3), automaton("hammer", 1, 3, winding=6)
    refused(Crank(1, 3), "below 6"), refused(Crank(3, 1), "Only the winder")
    order(Crank(1, 2))
    assert winding(low) == 6


def test_a_slew_turns_its_own_ring():
    put(machine())
    pieces = automaton("governor", 1, 1), blight("spore", 1, 7), automaton("governor", 2, 1, winding=1)
    refused(Slew(1, 2), "1 or -1"), refused(Slew(3, 1), "Needs 2"), refused(Slew(2, 1), "no automaton")
    order(Slew(1, -1))
    assert [at(each) for each in pieces] == [(1, 12), (1, 6), (2, 1)]


def test_a_lay_needs_its_shape_room_the_tray_and_the_budget():
    put_plate()
    elbow = Lay(PieceKind.ELBOW, ("b2", "a1", "b1"))
    refused(Lay(PieceKind.ELBOW, ("g1", "a2", "g2")), "shape"), refused(Lay(PieceKind.PIP, ("a1",)), "has no pip")
    order(elbow)
    refused(Lay(PieceKind.CRYSTAL, ("b1",)), "holds a piece"), refused(Lay(PieceKind.ELBOW, ("c5", "d5", "d6")), "left")
    for command in (Lift("b2"), elbow, Lift("b1"), elbow):
        order(command)
    refused(Lay(PieceKind.CRYSTAL, ("g9",)), "No lays"), refused(Lift("a2"), "no piece")
    assert [each for _, each in esper.get_component(Piece)] == [Piece(PieceKind.ELBOW, (0, 1, 8))]
    assert the(BudgetUsed).lays == 3


def test_in_vigil_a_lay_is_paid_for_from_ring_one():
    put_plate(), put(machine())
    payer, _ = automaton("hammer", 1, 1), automaton("pawl", 2, 1)
    refused(Lay(PieceKind.CRYSTAL, ("a1",)), "needs a unit"), refused(Lay(PieceKind.CRYSTAL, ("a1",), 2), "ring 1")
    order(Lay(PieceKind.CRYSTAL, ("a1",), 1)), order(Lay(PieceKind.CRYSTAL, ("a2",), 1))
    assert (winding(payer), esper.component_for_entity(payer, OrdersUsed)) == (2, OrdersUsed(rest_broken=True))


@pytest.mark.parametrize(
    ("night", "dose", "ms"), [(60_000, 60_000, 3000), (2050, 60_000, 2100), (60_000, 1000, 1100), (60_000, 999, 1000)]
)
def test_a_run_is_cut_short_at_the_step_that_ends_the_game(night, dose, ms):
    put_plate(night, dose)
    piece("crystal", "a1")
    assert order(Run(0.3)).ms == 300
    assert order(Run(50.0)).ms == ms


def test_each_mode_has_its_own_way_to_move_time():
    refused(Tick(), "Darkroom has no ticks")
    put(machine())
    refused(Run(1.0), "Darkroom only"), refused(Lift("a1"), "no plate")
    assert (order(Tick()).ends_tick, order(Tick()).ms) == (True, 0)
    put_plate()
    assert order(Tick()).ms == 3000
    put(Verdict(Outcome.LOST, Reason.GATE))
    refused(Tick(), "ended")
