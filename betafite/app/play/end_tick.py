"""Ending one tick, or skipping ahead until something needs an order."""

from collections.abc import Sequence

from betafite.app.hud.descriptions import danger, sentences
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.pencil import Pencil
from betafite.app.play.pencil_text import of_due
from betafite.text import _
from components.commands import Act, Command, Tick
from components.events import Arrived, Bit, Burst, Ground, Shaded
from components.position import Position
from ecs.world import World


def end_tick(sender: CommandSender, pencil: Pencil | None) -> None:
    if _confirmed(sender, pencil):
        sender.give(Tick())


def skip_ahead(sender: CommandSender, pencil: Pencil | None) -> None:
    """At least one tick, and as many more as are quiet, as one gesture."""
    if not _confirmed(sender, pencil):
        return
    ticks, world, forecast = [Tick()], World(sender.level), sender.forecast()
    sketched = {each.tick for each in pencil.pending} if pencil else set()
    while not (forecast.after.ended or forecast.darkens or any(isinstance(e, Arrived) for e in forecast.events)):
        forecast = sender.forecast(position=forecast.after)
        eventful = any(isinstance(event, Bit | Ground | Burst | Shaded) for event in forecast.events)
        idle_plate = sender.level.plate and not forecast.before.minerals
        due = any(tick <= forecast.before.tick for tick in sketched)
        if eventful or idle_plate or due or danger(sender.level, forecast) or _rust_in_reach(world, forecast.before):
            break
        ticks.append(Tick())
    sender.give(*ticks)


def warning(sender: CommandSender, pencil: Pencil | None) -> str:
    """What to ask about before the tick ends: a loss, a cell put wrong, or a sketch that is due. It may be empty."""
    return sentences(
        danger(sender.level, sender.forecast()), of_due(pencil.plate, pencil.due) if pencil and pencil.due else None
    )


def may_pass_sketches(sender: CommandSender, pencil: Pencil | None, commands: Sequence[Command]) -> bool:
    """For ticks that redo or a hint ends: asks once if they would leave a sketch behind."""
    if not (pencil and (left := pencil.left_behind(commands))):
        return True
    return sender.confirm(sentences(of_due(pencil.plate, left), _("Press again to go on anyway.")))


def _confirmed(sender: CommandSender, pencil: Pencil | None) -> bool:
    asked = warning(sender, pencil)
    return not asked or sender.confirm(sentences(asked, _("End it again to play it anyway.")))


def _rust_in_reach(world: World, position: Position) -> bool:
    world.restore(position)
    rust = {blight.id for blight in position.blight}
    orders = (order for automaton in position.automata for order in world.legal_orders(automaton.id))
    return any(isinstance(order, Act) and order.target in rust for order in orders)
