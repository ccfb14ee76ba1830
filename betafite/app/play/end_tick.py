"""Ending one tick, or skipping ahead until something needs an order."""

from betafite.app.hud.descriptions import danger, sentences
from betafite.app.play.player import Player
from betafite.text import _
from components.commands import Act, Tick
from components.events import Arrived, Bit
from components.position import Position
from components.tables import Outcome
from ecs.world import World


def end_tick(player: Player) -> None:
    if _confirmed(player):
        player.give(Tick())


def skip_ahead(player: Player) -> None:
    """At least one tick, and as many more as are quiet, as one gesture."""
    if not _confirmed(player):
        return
    ticks, world, forecast = [Tick()], World(player.level), player.forecast()
    while not (forecast.after.ended or forecast.darkens or any(isinstance(e, Arrived) for e in forecast.events)):
        forecast = player.forecast(position=forecast.after)
        bites = any(isinstance(event, Bit) for event in forecast.events)
        no_crystal = player.level.plate and not forecast.before.crystals
        if bites or no_crystal or danger(forecast) or _rust_in_reach(world, forecast.before):
            break
        ticks.append(Tick())
    player.give(*ticks)


def _confirmed(player: Player) -> bool:
    forecast = player.forecast()
    warning, loses = danger(forecast), forecast.after.outcome is Outcome.LOST
    return warning is None or player.confirm(sentences(warning, _("End it again to play it anyway.")), loses)


def _rust_in_reach(world: World, position: Position) -> bool:
    world.restore(position)
    rust = {blight.id for blight in position.blight}
    orders = (order for automaton in position.automata for order in world.legal_orders(automaton.id))
    return any(isinstance(order, Act) and order.target in rust for order in orders)
