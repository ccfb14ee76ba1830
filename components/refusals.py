"""The rules that a command can break, and the error that names one."""

from enum import Enum

from components.message import N_, Message, message


class Rule(Enum):
    """Each value is the id of the rule's message in the catalogue."""

    GAME_OVER = N_("The game has ended: only undo, redo and restart are left")
    NO_UNDO = N_("There is nothing to undo")
    NO_REDO = N_("There is nothing to redo")
    NO_TICKS = N_("Darkroom has no ticks: time moves by run")
    NO_RUNS = N_("Run is for Darkroom only: here time moves by tick")
    NO_PLATE = N_("Escapement has no plate")

    WRONG_SHAPE = N_("Those cells are not the shape of the {piece}")
    NOT_IN_TRAY = N_("This level's tray has no {piece}")
    TRAY_EMPTY = N_("The tray has no {piece} left")
    NO_LAYS = N_("No lays are left: the budget is {budget}")
    CELL_TAKEN = N_("{cell} already holds a piece")
    ON_A_FLAW = N_("No piece may lie on the flaw at {cell}")
    NOTHING_TO_LIFT = N_("There is no piece on {cell} to lift")
    PAYER_NOT_WANTED = N_("A Darkroom lay takes no unit, since there are no automata")
    PAYER_WANTED = N_("In Vigil a lay needs a unit: a running automaton on ring 1 pays for it")
    PAYER_OFF_RING = N_("Only an automaton on ring 1, or one with tongs, can pay for a lay")

    NO_AUTOMATON = N_("There is no automaton with id {id}")
    NO_UNIT = N_("There is no unit with id {id}")
    SEIZED = N_("The {unit} is seized, and takes no orders")
    TOO_DEAR = N_("Needs {cost} winding, has {winding}")
    STEPPED = N_("The {unit} has already stepped this tick")
    INTO_ESCAPEMENT = N_("No automaton enters the escapement, ring 0")
    OFF_MACHINE = N_("The place {place} is not on the machine")
    PLACE_TAKEN = N_("A step must end on an empty cell, and {place} is taken")
    NO_PATH = N_("A step needs a path of at most {stride} empty cells, by open bridges")
    ACTED = N_("The {unit} has already acted this tick")
    NOT_ITS_ACT = N_("Only the {owner} can {act}, not the {unit}")
    NO_RUST_BESIDE = N_("This act needs rust on a neighbouring cell")
    NO_RUST_IN_REACH = N_("This act needs rust within {reach} sectors on its ring, or straight in or out")
    NO_SEIZED_BESIDE = N_("This act needs a neighbouring seized automaton")
    NO_SLACK_BESIDE = N_("This act needs a neighbouring automaton below {full} winding")
    WRONG_SLEW = N_("A slew turns by {by} or -{by}")


class Refused(Exception):
    """A command breaks a rule. Nothing has changed."""

    def __init__(self, rule: Enum, /, **facts: object) -> None:
        super().__init__(rule)
        self.rule = rule
        self.facts = facts

    @property
    def message(self) -> Message:
        return message(self.rule.value, **self.facts)

    def __str__(self) -> str:
        return str(self.message)
