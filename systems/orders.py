"""Orders: the beat's command is checked and carried out. A command that moves time only says how much."""

from collections.abc import Iterator

import esper

from components.beat import Beat
from components.commands import Act, Command, Lay, Lift, Refused, Run, Slew, Step, Tick, run_of, whole_steps
from components.level import Machine
from components.machine import Spring
from components.plate import Glass
from components.position import Verdict
from components.tables import STEP_MS, TICK_MS
from systems import plate_orders, unit_orders
from systems.lookup import id_of, maybe_the, the
from systems.timing import steps_until_verdict


class OrdersSystem(esper.Processor):
    def process(self, beat: Beat) -> None:
        command = beat.command
        if command is None:
            return
        verdict = the(Verdict)
        if verdict.reason:
            raise Refused(f"The game has ended ({verdict.outcome}): only undo, redo and restart are left")
        match command:
            case Tick():
                if maybe_the(Machine) is None:
                    raise Refused("Darkroom has no ticks: time moves by run")
                beat.ends_tick = True
                beat.ms = TICK_MS if maybe_the(Glass) else 0
            case Run():
                if maybe_the(Machine):
                    raise Refused("Run is for Darkroom only: here time moves by tick")
                beat.ms = steps_until_verdict(whole_steps(command.seconds)) * STEP_MS
            case Lay() | Lift() if maybe_the(Glass) is None:
                raise Refused("Escapement has no plate")
            case Lay():
                plate_orders.lay(beat, command)
            case Lift():
                plate_orders.lift(beat, command)
            case Step():
                unit_orders.step(beat, command)
            case Slew():
                unit_orders.slew(beat, command)
            case Act():
                unit_orders.act(beat, command)
            case _:
                raise TypeError(f"The systems take no {command!r}: undo, redo and restart belong to a Game")


def legal_commands() -> Iterator[Command]:
    """Every command that `OrdersSystem` would accept. The shortest run stands for all runs."""
    if the(Verdict).reason:
        return
    for entity in sorted((entity for entity, _ in esper.get_component(Spring)), key=id_of):
        yield from unit_orders.legal_orders(entity)
    if maybe_the(Glass):
        yield from plate_orders.legal_plate_orders()
    yield Tick() if maybe_the(Machine) else run_of(1)
