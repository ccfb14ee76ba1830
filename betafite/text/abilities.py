"""What each act and each trait of a unit does, in a sentence."""

from collections.abc import Callable
from typing import Any

from betafite.text.messages import _, ngettext
from components.message import N_
from components.tables import ACTS, COMMON_ACTS, FULL_WINDING, LANCE_REACH, ActKind
from components.traits import Acts, Armour, Components, Crust, Drain, Stride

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
    Stride: lambda stride: ngettext("Moves {count} cell.", "Moves up to {count} cells.", stride.cells),
    Drain: lambda drain: _("Its bite takes {winding} winding.", winding=drain.winding),
    Armour: lambda armour: _("It feels {points} less from each bite.", points=armour.points),
}


def about_act(verb: str) -> str:
    return _(ACT_SENTENCES[verb], cost=ACTS[verb].cost, power=ACTS[verb].power, reach=LANCE_REACH, full=FULL_WINDING)


def about_traits(components: Components) -> str:
    """A sentence for a unit's own act, and for each trait. Takes a kind's row, or a unit's components."""
    has: dict[type, Any] = {type(component): component for component in components}
    own_acts = [about_act(verb) for verb in has[Acts].verbs if verb not in COMMON_ACTS] if Acts in has else []
    traits = [sentence(has[kind]) for kind, sentence in TRAIT_SENTENCES.items() if kind in has]
    return " ".join(own_acts + traits)
