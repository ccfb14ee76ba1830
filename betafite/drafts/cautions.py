"""Legal machines that trials have shown to win themselves, or to be next to hopeless."""

from collections.abc import Iterator

from betafite.drafts.draft import Draft
from components.message import Message, message
from components.tables import SECTORS, AutomatonKind, BlightKind, Fitting, Goal


def cautions(draft: Draft) -> Iterator[Message]:
    if not draft.has_machine:
        return
    machine = draft.machine

    def built(kind: AutomatonKind, *fittings: Fitting) -> bool:
        return any(each.kind is kind and set(fittings) <= set(each.fittings) for each in machine.automata)

    if any((len(machine.rings), sector) in machine.grinders for sector in machine.vents):
        yield message("Too easy: a grinder on a vent grinds the rust as it comes out.")
    if any(each.kind is BlightKind.NEST and each.at in machine.grinders for each in machine.blight):
        yield message("Too easy: a nest on a grinder destroys itself.")
    if built(AutomatonKind.PAWL, Fitting.PLATING) and not machine.rings[0].bridge_step % SECTORS:
        yield message("Too easy: a plated Pawl can sit on a gate that stands still.")
    if built(AutomatonKind.WINDER, Fitting.FLYWHEEL, Fitting.PENDULUM):
        yield message("Take care: a Winder with a flywheel and a pendulum makes winding out of nothing.")
    if draft.goal is Goal.CLEAR and machine.spawn_every == 1 and machine.cap and all(machine.waves):
        yield message("Too hard: with a wave in every tick, the rust can hardly be cleared.")
