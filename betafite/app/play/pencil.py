"""Vigil's pencil: it takes lays and lifts as sketches on a chosen tick, saves them, and gives those that are due."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import structs

from betafite.app.hud.tick_strip import last_tick
from betafite.app.play.command_sender import CommandSender, OrderTrial
from betafite.app.play.dead_end_watch import DeadEndWatch
from betafite.app.play.pencil_text import why_not
from betafite.app.play.sketches import PendingSketch, Projection, Sketch, piece_laid, project
from betafite.app.play.undo_stack import UndoStack
from betafite.text import _, words
from components.commands import Command, Lay, Lift, Restart, Tick
from components.grid import CELL_INDEX, indices
from components.position import Position
from components.refusals import Refused
from components.tables import LAY_COST
from ecs.forecast import Forecast
from ecs.history import HistoryNode
from ecs.plate_forecast import PlateForecaster

Sketches = tuple[Sketch, ...]


class Pencil(OrderTrial):
    """While it is in hand it is the plate's `CommandSink`, and undo and redo act on its sketches."""

    def __init__(self, sender: CommandSender) -> None:
        assert sender.level.plate
        self._sender, self.plate, self.dawn = sender, sender.level.plate, last_tick(sender.level)
        self.tick: int | None = None
        """The tick that is being sketched on, or None while the pencil is down."""
        self.previewed: int | None = None
        """The future tick that is pointed at in the strip."""
        self.history = UndoStack[Sketches]()
        self._taken_up_at = sender.game.node
        self._forecaster = lru_cache(maxsize=1)(lambda tick: lru_cache(256)(PlateForecaster(sender.level, tick)))
        self._projection = lru_cache(maxsize=4)(self._project)
        self.watch = DeadEndWatch(sender.level)

    @property
    def sketches(self) -> Sketches:
        return self._sender.session.plans.pencil

    @property
    def projection(self) -> Projection:
        return self._projection(self.sketches, self._sender.game.node)

    @property
    def pending(self) -> tuple[PendingSketch, ...]:
        return self.projection.pending if self.sketches and not self._sender.position.ended else ()

    @property
    def due(self) -> list[PendingSketch]:
        return [each for each in self.pending if each.tick == self._sender.position.tick]

    @property
    def in_hand(self) -> bool:
        return self.tick is not None

    @property
    def position(self) -> Position:
        assert self.tick is not None
        return self.projection.position_at(self.tick)

    @property
    def shown_tick(self) -> int | None:
        """The tick for which the plate is drawn as sketched, or None while it is drawn as it is."""
        return self.tick if self.previewed is None else self.previewed

    @property
    def shown(self) -> Position:
        return self._sender.position if self.shown_tick is None else self.projection.position_at(self.shown_tick)

    def watch_for_dead_end(self) -> None:
        """Asks whether sketches from the chosen tick on could finish the picture, unless a sketch spoils it."""
        loss = self.in_hand and self.projection.first_loss(self.plate)
        spoiled = loss and loss[0].after.tick <= self.position.tick
        self.watch.follow(self.position if self.in_hand and not spoiled else None)

    def left_behind(self, commands: Sequence[Command]) -> list[PendingSketch]:
        """The sketches whose tick these commands would end without giving them."""
        if not self.pending or Tick() not in commands or Restart() in commands:
            return []
        after = self._sender.forecast(*commands).before
        later = project(self.sketches, after, [*self._sender.game.commands, *commands], self._forecast)
        return [] if after.won else [each for each in later.pending if each.sketch[0] < after.tick]

    def update(self, previewed: int | None) -> None:
        """Any change to the game puts the pencil down."""
        if self._taken_up_at is not self._sender.game.node:
            self.put_down()
        self.previewed = None if self._sender.position.ended else previewed

    def take_up(self, tick: int) -> None:
        position = self._sender.position
        if not position.ended:
            self.tick, self._taken_up_at = min(max(position.tick, tick), self.dawn), self._sender.game.node

    def put_down(self) -> bool:
        """Returns whether it was in hand."""
        had, self.tick = self.in_hand, None
        return had

    def forecast(self, *orders: Command, position: Position | None = None) -> Forecast:
        """As the player's, for the plate alone. Raises `Refused`."""
        return self._forecast(position or self.position, tuple(map(_unpaid, orders)))

    def give(self, *commands: Command) -> bool:
        """Sketches one gesture. To lift what this tick lays, or to lay again what it lifts, erases that sketch."""
        assert self.tick is not None
        if refused := self.refusal(*commands):
            self._sender.complain(why_not(refused))
            return False
        sketches, here = self.sketches, self.projection.pending_at(self.tick)
        for command in map(_unpaid, commands):
            assert isinstance(command, Lay | Lift)
            opposite = next((each for each in here if not each.refused and self._reverses(command, each)), None)
            sketches = self._without(sketches, opposite) if opposite else (*sketches, (self.tick, command))
        self._change(sketches)
        return True

    def erase(self, pending: PendingSketch) -> None:
        self._change(self._without(self.sketches, pending))

    def shift(self, pending: PendingSketch, by: int) -> None:
        """Moves a sketch to a neighbouring tick, and the pencil with it."""
        tick, others = pending.tick + by, list(self.sketches)
        if self._sender.position.tick <= tick < self.dawn:
            others.remove(pending.sketch)
            self._change((*others, (tick, pending.command)))
            self.take_up(tick)

    def clear(self) -> None:
        if self.sketches and self._sender.confirm(_("This erases every sketch. Press it again to go on.")):
            self._change(())

    def undo(self) -> None:
        if self.history.undoable:
            self._save(self.history.undo(self.sketches))
        else:
            self._sender.complain(_("There is nothing of the pencil's to undo"))

    def redo(self) -> None:
        if self.history.redoable:
            self._save(self.history.redo(self.sketches))
        else:
            self._sender.complain(_("There is nothing of the pencil's to redo"))

    def due_orders(self, selected: int | None) -> tuple[tuple[Command, ...], Refused | None]:
        """Those of the due sketches that the game would take now, and why it would refuse the first of the others."""
        sender, orders, first_refused = self._sender, tuple[Command, ...](), None
        for each in self.due:
            order = each.command
            if isinstance(order, Lay):
                order = structs.replace(order, unit=_payer(sender.forecast(*orders).before, selected))
            refused = sender.refusal(*orders, order)
            orders, first_refused = orders if refused else (*orders, order), first_refused or refused
        return orders, first_refused

    def give_due(self, selected: int | None) -> None:
        orders, refused = self.due_orders(selected)
        if orders:
            self._sender.give(*orders)
        if refused:
            self._sender.complain(words(refused.message))
        elif not orders:
            self._sender.complain(_("No sketch is due in this tick"))

    def _forecast(self, position: Position, orders: tuple[Command, ...]) -> Forecast:
        """On closed glass one forecaster, and what it has cached, serves every tick."""
        return self._forecaster(self._sender.position.tick if self.plate.open else None)(position, orders)

    def _project(self, sketches: Sketches, node: HistoryNode) -> Projection:
        game = self._sender.game
        return project(sketches, game.position, game.commands, self._forecast)

    def _reverses(self, command: Lay | Lift, pending: PendingSketch) -> bool:
        if isinstance(command, Lay):
            return isinstance(pending.command, Lift) and pending.piece == piece_laid(command)
        return isinstance(pending.command, Lay) and CELL_INDEX[command.cell] in indices(pending.command.cells)

    def _without(self, sketches: Sketches, erased: PendingSketch) -> Sketches:
        """A lay takes with it the lift of its piece, which would find nothing."""
        kept, pending = list(sketches), self.projection.pending
        kept.remove(erased.sketch)
        if isinstance(erased.command, Lay) and not erased.refused:
            later = pending[pending.index(erased) + 1 :]
            if lift := next((each for each in later if each.piece == erased.piece and not each.refused), None):
                kept.remove(lift.sketch)
        return tuple(kept)

    def _change(self, sketches: Sketches) -> None:
        self.history.record(self.sketches)
        self._save(sketches)

    def _save(self, sketches: Sketches) -> None:
        session = self._sender.session
        session.save_plans(structs.replace(session.plans, pencil=sketches))
        self._sender.close_popup()
        self._sender.sounds.play("select")


def _payer(position: Position, selected: int | None) -> int:
    """The selected automaton pays unless that would seize it, and otherwise the one with most winding."""
    return max(
        position.automata,
        key=lambda unit: (unit.can_pay_for_lay, unit.id == selected and unit.winding > LAY_COST, unit.winding),
    ).id


def _unpaid(command: Command) -> Command:
    return structs.replace(command, unit=None) if isinstance(command, Lay) else command
