"""The night's rules that a call can break."""

from enum import Enum

from components.message import N_


class NightRule(Enum):
    """Each value is the id of the rule's message in the catalogue. `Refused` carries one."""

    OVER = N_("This night is over.")
    NO_FIGHT = N_("No fight is under way. Make a choice first.")
    FIGHT_OVER = N_("That fight is over.")
    IN_A_FIGHT = N_("Win this fight or concede it first.")
    NO_DRAFT = N_("No reward is on offer.")
    NO_REWINDS = N_("No rewind is left.")
    NO_SEEKING = N_("A fight of the night goes back only by undo and restart.")
    NOT_BETWEEN_HOURS = N_("Fittings are moved while commissions are on offer.")
    NOT_CARRIED = N_("That automaton does not carry this fitting.")
    NO_ROOM = N_("An automaton carries at most {most} fittings, and no two alike.")
