"""What a fitting changes, figure by figure, worked out from the automaton's components."""

from betafite.generator.machines import Member
from betafite.text import _, label
from components.tables import ACTS, REST_GAIN, act_cost, step_cost
from components.traits import Acts, Armour, Barbs, Heft, KillGain, PaysFromAfar, RestGain, SpareAct, among, maybe_among
from plates.deeds import BLOWS
from systems.units import fitted


def changes(before: Member, after: Member) -> list[tuple[str, str]]:
    """The name of each figure that differs, and the figure as it was and would be."""
    old = _figures(before)
    return [(name, f"{old.get(name, '–')} → {new}") for name, new in _figures(after).items() if old.get(name) != new]


def _figures(member: Member) -> dict[str, object]:
    row, figures = fitted(member.kind, member.fittings), dict[str, object]()
    heft, rest, kill = maybe_among(row, Heft), maybe_among(row, RestGain), maybe_among(row, KillGain)
    armour, barbs = maybe_among(row, Armour), maybe_among(row, Barbs)
    for verb in among(row, Acts).verbs:
        if verb in BLOWS:
            figures[_("{act}: crust taken", act=label(verb))] = ACTS[verb].power + (heft.points if heft else 0)
        figures[_("{act}: winding paid", act=label(verb))] = act_cost(row, verb)
    return figures | {
        _("{act}: winding paid", act=label("step")): step_cost(row),
        _("Winding from a rest"): rest.winding if rest else REST_GAIN,
        _("Winding from a kill"): kill.winding if kill else 0,
        _("Armour against a bite"): armour.points if armour else 0,
        _("Crust lost by a biter"): barbs.harm if barbs else 0,
        _("Acts in a tick"): 2 if maybe_among(row, SpareAct) else 1,
        _("Pays for lays on ring"): _("any") if maybe_among(row, PaysFromAfar) else 1,
    }
