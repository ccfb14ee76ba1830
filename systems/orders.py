"""Orders: checks the command and carries it out. For `run` and `tick` it only tells the later systems what to do."""

from collections.abc import Iterator

import esper

from components.commands import Act, Command, Lay, Lift, Run, Slew, Step, Tick, run_of, whole_steps
from components.level import Machine
from components.machine import Spring
from components.plate import Glass, Tray
from components.position import Verdict
from components.refusals import Refused, Rule
from components.tables import STEP_MS, TICK_MS
from components.update import Update
from systems import plate_orders, unit_orders
from systems.lookup import id_of, maybe_the, the
from systems.plate_countdowns import steps_until_verdict


class OrdersSystem(esper.Processor):
    def process(self, update: Update) -> None:
        command = update.command
        if the(Verdict).reason:
            raise Refused(Rule.GAME_OVER)
        match command:
            case Tick():
                if maybe_the(Machine) is None:
                    raise Refused(Rule.NO_TICKS)
                update.ends_tick = True
                update.ms = TICK_MS if maybe_the(Glass) else 0
            case Run():
                if maybe_the(Machine):
                    raise Refused(Rule.NO_RUNS)
                update.ms = steps_until_verdict(whole_steps(command.seconds)) * STEP_MS
            case Lay() | Lift() if maybe_the(Tray) is None:
                raise Refused(Rule.NO_PLATE)
            case Lay():
                plate_orders.lay(update, command)
            case Lift():
                plate_orders.lift(update, command)
            case Step():
                unit_orders.step(update, command)
            case Slew():
                unit_orders.slew(update, command)
            case Act():
                unit_orders.act(update, command)
            case _:
                raise TypeError(f"command must be one such as Tick(), not {command!r:.60}")


def legal_commands() -> Iterator[Command]:
    """Every command that `OrdersSystem` would accept. The shortest run stands for all runs."""
    if the(Verdict).reason:
        return
    for entity in sorted((entity for entity, _ in esper.get_component(Spring)), key=id_of):
        yield from unit_orders.legal_orders(entity)
    if maybe_the(Glass):
        yield from plate_orders.legal_plate_orders()
    yield Tick() if maybe_the(Machine) else run_of(1)
