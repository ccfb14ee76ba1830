"""Ending one tick, or skipping ahead until something needs an order."""

from betafite.app.hud.descriptions import danger, sentences
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.pencil import Pencil
from betafite.app.play.pencil_text import of_due
from betafite.text import _
from components.commands import Act, Tick
from components.events import Arrived, Bit
from components.position import Position
from components.tables import Outcome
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
        bites = any(isinstance(event, Bit) for event in forecast.events)
        no_crystal = sender.level.plate and not forecast.before.crystals
        due = any(tick <= forecast.before.tick for tick in sketched)
        if bites or no_crystal or due or danger(forecast) or _rust_in_reach(world, forecast.before):
            break
        ticks.append(Tick())
    sender.give(*ticks)


def warning(sender: CommandSender, pencil: Pencil | None) -> str:
    """What to ask about before the tick ends: a loss, a spoiled cell, or a sketch that is due. It may be empty."""
    return sentences(danger(sender.forecast()), of_due(pencil.due) if pencil and pencil.due else None)


def _confirmed(sender: CommandSender, pencil: Pencil | None) -> bool:
    asked, loses = warning(sender, pencil), sender.forecast().after.outcome is Outcome.LOST
    return not asked or sender.confirm(sentences(asked, _("End it again to play it anyway.")), loses)


def _rust_in_reach(world: World, position: Position) -> bool:
    world.restore(position)
    rust = {blight.id for blight in position.blight}
    orders = (order for automaton in position.automata for order in world.legal_orders(automaton.id))
    return any(isinstance(order, Act) and order.target in rust for order in orders)
