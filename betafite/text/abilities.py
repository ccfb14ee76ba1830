"""What each act and each trait of a unit does, in a sentence."""

from collections.abc import Callable
from typing import Any

from betafite.text.messages import _, ngettext
from betafite.text.names import noun
from components.message import N_
from components.tables import ACTS, COMMON_ACTS, FITTINGS, FULL_WINDING, LANCE_REACH, ActKind, Fitting, act_cost
from components.traits import (
    ActCost,
    Acts,
    Armour,
    Barbs,
    Barges,
    Buds,
    Bursts,
    Components,
    Crust,
    Drain,
    Heft,
    KillGain,
    PaysFromAfar,
    RestGain,
    Seeps,
    Shell,
    SpareAct,
    StepCost,
    Stride,
)

ACT_SENTENCES: dict[str, str] = {
    ActKind.STRIKE: N_("Strike, for {cost} winding, takes {power} crust off neighbouring rust."),
    ActKind.WIND: N_("Wind, for {cost} winding, wakes a seized neighbour with {power} winding."),
    ActKind.SMASH: N_("Smash, for {cost} winding, takes {power} crust off neighbouring rust."),
    ActKind.THRUST: N_(
        "Thrust, for {cost} winding, takes {power} crust off rust within {reach} sectors on its ring,"
        " or straight in or out."
    ),
    ActKind.SHOVE: N_(
        "Shove, for {cost} winding, takes {power} crust off neighbouring rust and throws it one ring outward."
    ),
    ActKind.CRANK: N_("Crank, for {cost} winding, gives a neighbour {power} winding, up to {full}."),
    ActKind.SLEW: N_("Slew, for {cost} winding, turns its own ring by one sector, with every piece on it."),
}
TRAIT_SENTENCES: dict[type, Callable[[Any], str]] = {
    Crust: lambda crust: _("Crust {left}.", left=crust.left),
    Stride: lambda stride: (
        ngettext("Moves {count} cell.", "Moves up to {count} cells.", stride.cells)
        if stride.cells
        else _("It never climbs.")
    ),
    Drain: lambda drain: _("Its bite takes {winding} winding.", winding=drain.winding),
    Armour: lambda armour: _("It feels {points} less from each bite.", points=armour.points),
    Shell: lambda shell: _("Its shell takes {points} off each blow, but not off beams or bursts.", points=shell.points),
    Bursts: lambda bursts: _("When it is gone it bursts, and each neighbour loses {harm}.", harm=bursts.harm),
    Seeps: lambda seeps: _("It seeps inward with no bridge, but still needs the gate."),
    Barges: lambda barges: _("After a bite it takes its victim's place, if that is nearer the gate."),
    Buds: lambda buds: _("Whenever a wave is due it buds a {kind} beside itself.", kind=noun(buds.kind)),
    StepCost: lambda cost: _("Its step costs {winding} winding.", winding=cost.winding),
    ActCost: lambda cost: _("Each of its acts costs {winding} winding.", winding=cost.winding),
    KillGain: lambda gain: _("It gains {winding} winding when its blow destroys rust.", winding=gain.winding),
    Heft: lambda heft: _("Each of its blows takes off {points} more.", points=heft.points),
    RestGain: lambda gain: _("A rest gains it {winding} winding.", winding=gain.winding),
    Barbs: lambda barbs: _("Rust that bites it loses {harm} crust.", harm=barbs.harm),
    SpareAct: lambda spare: _("It may act twice in a tick."),
    PaysFromAfar: lambda pays: _("It may pay for a lay from any ring."),
}


def about_act(verb: str, components: Components = ()) -> str:
    """With an automaton's components, at the price that it pays."""
    cost = act_cost(components, verb)
    return _(ACT_SENTENCES[verb], cost=cost, power=ACTS[verb].power, reach=LANCE_REACH, full=FULL_WINDING)


def about_traits(components: Components) -> str:
    """A sentence for a unit's own act, and for each trait. Takes a kind's row, or a unit's components."""
    has: dict[type, Any] = {type(component): component for component in components}
    verbs = has[Acts].verbs if Acts in has else ()
    own_acts = [about_act(verb, components) for verb in verbs if verb not in COMMON_ACTS]
    traits = [sentence(has[kind]) for kind, sentence in TRAIT_SENTENCES.items() if kind in has]
    return " ".join(own_acts + traits)


def about_fitting(fitting: Fitting) -> str:
    return about_traits((FITTINGS[fitting],))
