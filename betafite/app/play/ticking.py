"""Ending the tick, and ticking on until something needs an order."""

from betafite.app.hud import descriptions
from betafite.app.play.player import Player
from components.commands import Act, Command, Tick
from components.events import Arrived, Bit
from components.position import Position
from components.tables import Outcome
from ecs.world import World


def end_tick(play: Player) -> None:
    if _willing(play):
        play.give(Tick())


def tick_on(play: Player) -> None:
    """At least one tick, and as many more as are quiet, as one gesture."""
    if not _willing(play):
        return
    ticks: list[Command] = [Tick()]
    world, forecast = World(play.level), play.forecast()
    while not (forecast.after.ended or forecast.darkens or any(isinstance(e, Arrived) for e in forecast.events)):
        forecast = play.forecast(position=forecast.after)
        bites = any(isinstance(event, Bit) for event in forecast.events)
        if bites or descriptions.danger(forecast) or _wants_orders(play, world, forecast.before):
            break
        ticks.append(Tick())
    play.give(*ticks)


def _willing(play: Player) -> bool:
    danger = descriptions.danger(play.forecast())
    question = f"{danger} End it again to play it anyway."
    loses = play.forecast().after.outcome is Outcome.LOST
    return danger is None or play.confirmed(play.with_stakes(question) if loses else question)


def _wants_orders(play: Player, world: World, position: Position) -> bool:
    """Whether rust is within reach of an act, or the plate stands with no crystal on it."""
    if play.level.plate and not position.crystals:
        return True
    world.restore(position)
    rust = {blight.id for blight in position.blight}
    orders = (order for automaton in position.automata for order in world.legal_orders(automaton.id))
    return any(isinstance(order, Act) and order.target in rust for order in orders)
