"""Keeps the planned phases of a Darkroom game, and plays them. Undo puts a phase that was played back in the plan."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from betafite.app.hud.descriptions import of_losses, sentences
from betafite.app.play.command_sender import CommandSender
from betafite.app.play.darkroom_plan import PhasePlan
from betafite.text import N_, _
from components.commands import run_of
from components.level import Phase, Plate
from components.position import Position
from ecs.history import HistoryNode
from ecs.world import World
from plates.authoring import phases_of
from systems.cells import reads_right


class _Played(NamedTuple):
    """A press that played phases: the game just after it, and how the plan began before it and after it."""

    node: HistoryNode
    before: tuple[Phase, ...]
    after: tuple[Phase, ...]


class PhasePlanner:
    def __init__(self, sender: CommandSender, plate: Plate) -> None:
        self._sender, self._plate, self._world = sender, plate, World(sender.level)
        self._played: list[_Played] = []
        self._undone: list[_Played] = []
        self._plan_at = lru_cache(maxsize=1)(lambda node, planned: self._after_history(planned))

    @property
    def plan(self) -> PhasePlan:
        """The phases that the game has had, and then those that are saved."""
        return self._plan_at(self._sender.game.node, self._saved)

    def draft(self, phases: Sequence[Phase], played: int) -> PhasePlan:
        return PhasePlan(self._sender, self._world, phases, played)

    def save(self, planned: tuple[Phase, ...]) -> None:
        session = self._sender.session
        if planned != self._saved:
            session.save_plans(structs.replace(session.plans, phases=planned))

    def drop_blank_end(self) -> None:
        """Forgets phases that were added and never given a piece."""
        planned = self._saved
        while planned and not planned[-1].pieces:
            planned = planned[:-1]
        self.save(planned)

    def play(self, plan: PhasePlan, count: int) -> bool:
        """Plays to the end of the first `count` phases, as one gesture. False if it must ask first, or cannot."""
        sender, reached = self._sender, min(count, plan.reached)
        commands, end = plan.route(count)
        if commands:
            if not self._agreed(plan, count):
                return False
            sender.give(*commands)
            self._keep(plan.phases[reached:])
        elif end.ended:
            sender.check(run_of(1))
        if reached < count and not end.ended:
            sender.complain(_("The lays ran out in phase {number}, so play stops there", number=reached + 1))
        return bool(commands)

    def follow_history(self) -> None:
        """Moves phases into the plan, or out of it, as the presses that played them are undone and redone."""
        while self._played and not self._has_happened(self._played[-1].node):
            self._undone.append(press := self._played.pop())
            self._swap_start(press.after, press.before)
        while self._undone and self._has_happened(self._undone[-1].node):
            self._played.append(press := self._undone.pop())
            self._swap_start(press.before, press.after)

    @property
    def _saved(self) -> tuple[Phase, ...]:
        return self._sender.session.plans.phases

    def _keep(self, after: tuple[Phase, ...]) -> None:
        """Saves the phases that a press has left unplayed, and notes how to take that back."""
        before = self._saved
        self.save(after)
        while before and after and before[-1] == after[-1]:
            before, after = before[:-1], after[:-1]
        self._played.append(_Played(self._sender.game.node, before, after))
        self._undone.clear()

    def _swap_start(self, old: tuple[Phase, ...], new: tuple[Phase, ...]) -> None:
        if self._saved[: len(old)] == old:
            self.save(new + self._saved[len(old) :])

    def _after_history(self, planned: tuple[Phase, ...]) -> PhasePlan:
        played = phases_of(self._sender.game.commands)
        return self.draft([*played, *planned], len(played))

    def _agreed(self, plan: PhasePlan, count: int) -> bool:
        sender, wanted, end = self._sender, self._plate.wanted, plan.route(count)[1]
        if end.ended and not end.won:
            return sender.confirm(_("These phases lose the game. Press again to play them anyway."))
        # What a later phase of the plan puts right again is no mistake.
        lost = _wrong(wanted, end) & (_wrong(wanted, plan.ending) - _wrong(wanted, sender.position))
        harm = of_losses(lost, sender.position, N_("These phases spoil {cells}."), N_("These phases fade {cells}."))
        return not lost or sender.confirm(sentences(harm, _("Press again to play them anyway.")))

    def _has_happened(self, node: HistoryNode) -> bool:
        at = self._sender.game.node
        while at.parent and at.depth > node.depth:
            at = at.parent
        return at is node


def _wrong(wanted: Sequence[bool], position: Position) -> set[int]:
    return {cell for cell, units in enumerate(position.exposure) if not reads_right(wanted[cell], units)}
