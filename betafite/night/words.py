"""What the player reads of the night's crews, ranks, cards and rewards."""

from betafite.generator.terms import FightKind
from betafite.night.ranks import THICKER_PERCENT, Hardship
from betafite.night.records import Reward
from betafite.text import N_, _, label, ngettext
from betafite.text.abilities import about_fitting, about_traits
from components.tables import AUTOMATA, SHINING, PieceKind

KINDS = {
    FightKind.HOLD: (N_("Hold the gate"), N_("Keep the rust from the gate until the hour.")),
    FightKind.CLEAR: (N_("Clear the nest"), N_("Leave no rust on the machine before the hour.")),
    FightKind.OPEN_VIGIL: (N_("Open Vigil"), N_("Print the picture on open glass, where light burns rust.")),
    FightKind.LAST_HOUR: (N_("The last hour"), N_("Print the picture on open glass, beside a nest. It must be won.")),
}
GRADES = (N_("Fair"), N_("Hard"), N_("Fierce"))
CREWS = {
    "watch": (
        N_("The Watch"),
        N_("Three fighters. The Pawl holds the gate, and its weighted shove throws the rust back."),
    ),
    "forge": (N_("The Forge"), N_("The Hammer smashes cheaply, the Winder keeps it swinging, and the Pawl has barbs.")),
    "orrery": (N_("The Orrery"), N_("Turn the rings, and thrust at whatever they bring within reach.")),
    "duellists": (N_("The Duellists"), N_("Only two, but one steps for nothing and each kill winds the other.")),
}
HARDSHIPS = {
    Hardship.GALLS: N_("Galls join the waves from the first hour."),
    Hardship.FEWER_REWINDS: N_("The night starts with one rewind fewer."),
    Hardship.THICKER_RUST: N_("The rust comes {thicker}% thicker."),
    Hardship.CRACKED: N_("The clock starts with a crack."),
    Hardship.CRACKED_TWICE: N_("The clock starts with a second crack, so one more ends the night."),
}


def kind_name(kind: FightKind) -> str:
    return _(KINDS[kind][0])


def about_kind(kind: FightKind) -> str:
    return _(KINDS[kind][1])


def grade_name(grade: int) -> str:
    return _(GRADES[grade - 1])


def crew_name(crew: str) -> str:
    return _(CREWS[crew][0])


def about_crew(crew: str) -> str:
    return _(CREWS[crew][1])


def hardships(rank: int) -> list[str]:
    """All that a rank has, its own last."""
    return [_(text, thicker=THICKER_PERCENT) for at, text in HARDSHIPS.items() if at <= rank]


def reward_name(reward: Reward) -> str:
    if thing := reward.fitting or reward.piece or (reward.recruit and reward.recruit.kind):
        return label(thing)
    return _("Mend a crack") if reward.mends else ngettext("{count} rewind", "{count} rewinds", reward.rewinds)


def about_reward(reward: Reward) -> list[str]:
    sentences = []
    if reward.fitting:
        sentences.append(about_fitting(reward.fitting))
    if recruit := reward.recruit:
        sentences += [_("It joins the crew."), about_traits(AUTOMATA[recruit.kind])]
        sentences += [_("It comes with a fitting: {fitting}.", fitting=each) for each in recruit.fittings]
    if reward.piece:
        sentences += [_("It joins every later tray."), _about_piece(reward.piece)]
    if reward.mends:
        sentences.append(_("The clock has one crack fewer."))
    if reward.rewinds:
        sentences.append(ngettext("You gain {count} rewind.", "You gain {count} rewinds.", reward.rewinds))
    return sentences


def _about_piece(piece: PieceKind) -> str:
    if piece in SHINING:
        return _("One more light prints sooner, and throws one more beam.")
    if piece is PieceKind.SALT:
        return _("It bleaches a cell that has taken too much light.")
    return _("It shields cells, so that a light can lie longer.")
