"""Orders: checks the command and carries it out. For `run` and `tick` it only tells the later systems what to do."""

from collections.abc import Callable
from typing import Any

import esper

from components.commands import ACT_COMMANDS, Lay, Lift, Run, Slew, Step, Tick, whole_steps
from components.level import Machine
from components.plate import Glass
from components.position import Verdict
from components.refusals import Refused, Rule
from components.tables import STEP_MS, TICK_MS
from components.update import Update
from systems import plate_orders, unit_orders
from systems.lookup import has_the, the
from systems.plate_countdowns import steps_until_verdict


def _tick(update: Update, order: Tick) -> None:
    if not has_the(Machine):
        raise Refused(Rule.NO_TICKS)
    update.ends_tick = True
    update.ms = TICK_MS if has_the(Glass) else 0


def _run(update: Update, order: Run) -> None:
    if has_the(Machine):
        raise Refused(Rule.NO_RUNS)
    update.ms = steps_until_verdict(whole_steps(order.seconds)) * STEP_MS


HANDLERS: dict[type, Callable[[Update, Any], None]] = {
    Tick: _tick,
    Run: _run,
    Lay: plate_orders.lay,
    Lift: plate_orders.lift,
    Step: unit_orders.step,
    Slew: unit_orders.slew,
    **dict.fromkeys(ACT_COMMANDS.values(), unit_orders.act),
}


class OrdersSystem(esper.Processor):
    def process(self, update: Update) -> None:
        if the(Verdict).reason:
            raise Refused(Rule.GAME_OVER)
        handle = HANDLERS.get(type(update.command))
        if handle is None:
            raise TypeError(f"command must be one such as Tick(), not {update.command!r:.60}")
        handle(update, update.command)
