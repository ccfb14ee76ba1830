"""The search is right for components and systems that it has never heard of."""

import esper
import pytest

from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight.beam import Beam, BeamSettings, commands_along
from betafite.solver.fight.plate_states import no_plate
from betafite.solver.fight.simulator import Simulator
from betafite.solver.solve import search
from components.commands import Lay, Step
from components.data import Data
from components.level import StartingAutomaton, StartingBlight
from components.machine import Clock
from components.refusals import Refused, Rule
from components.tables import AutomatonKind, BlightKind, Outcome, Reason
from components.traits import Stride
from ecs import schedule
from ecs.world import World
from systems.lookup import entity_of, maybe_the, put, the
from systems.referee import Referee
from tests.support.fights import after, case, with_machine

HAMMER = StartingAutomaton(AutomatonKind.HAMMER, (1, 6), 6)
QUIET = with_machine(case("give-ground"), automata=(HAMMER,), blight=(), waves=((),), hour=4)


class Visited(Data):
    """Says that an automaton has stood on a certain cell, which nothing else in a position shows."""


@pytest.mark.parametrize("errand", [Step(1, (1, 5)), Step(1, (1, 7))])
@pytest.mark.parametrize("holder", ["the game", "the automaton", "an entity of its own"])
def test_positions_that_differ_only_in_a_new_component_are_told_apart(monkeypatch, holder, errand):
    class ErrandSystem(esper.Processor):
        """The game is lost unless the Hammer visits a neighbouring cell, and is back on 6 at the end."""

        def process(self, update):
            if update.command == errand and not esper.get_component(Visited):
                if holder == "the game":
                    put(Visited())
                elif holder == "the automaton":
                    esper.add_component(entity_of(1), Visited())
                else:
                    esper.create_entity(Visited())
            done = maybe_the(Visited) or esper.get_component(Visited)
            home = (1, 6) in esper.components_for_entity(entity_of(1))
            if update.ends_tick and the(Clock).tick == 3 and not (done and home):
                Referee(update).finish(Outcome.LOST, Reason.GATE)

    monkeypatch.setattr(schedule, "SCHEDULE", [*schedule.SCHEDULE, (ErrandSystem, lambda _: True)])
    # So wide a beam keeps every position, and loses the win only by taking two for one.
    beam = Beam(Simulator(QUIET.machine), World(QUIET).snapshot(), Effort(), lambda *_: True)
    commands = commands_along(beam.run([no_plate()], BeamSettings(1000, 1000)).path)
    assert errand in commands and after(QUIET, commands).won
    with pytest.raises(NoWin):
        search(QUIET, None, Effort(50_000), frozenset(["step"]))


def test_a_lay_is_not_paid_for_by_an_automaton_that_a_new_rule_forbids(monkeypatch):
    class NoHammerLaysSystem(esper.Processor):
        def process(self, update):
            if isinstance(update.command, Lay) and update.command.unit == 1:
                raise Refused(Rule.PAYER_OFF_RING)

    monkeypatch.setattr(schedule, "SCHEDULE", [(NoHammerLaysSystem, lambda _: True), *schedule.SCHEDULE])
    pair = (HAMMER, StartingAutomaton(AutomatonKind.PAWL, (1, 2), 6))
    level = with_machine(case("long-exposure"), automata=pair, blight=(), waves=((),))
    assert {each.unit for each in search(level, None, Effort(50_000)) if isinstance(each, Lay)} == {2}


def test_a_blights_threat_is_read_from_its_own_components():
    level = with_machine(QUIET, blight=(StartingBlight(BlightKind.SPORE, (1, 9)),), hour=9)
    world, simulator = World(level), Simulator(level.machine)
    quick = world.snapshot().blight[0]
    with world:
        esper.add_component(entity_of(quick.id), Stride(1))
    with simulator.world:
        assert simulator.ticks_to_gate(quick, 0) < simulator.ticks_to_gate(world.snapshot().blight[0], 0)
