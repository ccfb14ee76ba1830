"""What a controller's buttons do just now in a level. Those that have a control on the screen are marked there."""

from betafite.app.play.controller import PlayController
from betafite.app.screen import Prompt
from betafite.text import _, label, pgettext
from components.commands import Act, Lay, Lift, Step
from components.grid import can_turn
from components.position import Automaton


def play_prompts(play: PlayController) -> list[Prompt]:
    prompts = _on_machine(play) if play.cursor.board is play.machine else _on_plate(play)
    if play.machine and play.plate:
        prompts.insert(0, Prompt(("other_board",), _("Plate") if play.cursor.board is play.machine else _("Machine")))
    return [
        *prompts,
        Prompt(("panels" if play.machine and play.plate else "other_board",), _("Panels")),
        Prompt(("earlier", "later"), _("Ticks") if play.machine else _("Phases")),
        Prompt(("camera",), _("Camera")),
    ]


def _on_machine(play: PlayController) -> list[Prompt]:
    assert play.machine
    orders, prompts = play.machine.input, [Prompt(("stick",), _("Sector")), Prompt(("up", "down"), _("Ring"))]
    if isinstance(order := orders.sole_order(orders.cursor), Step | Act):
        prompts.append(Prompt(("choose",), label(order.verb)))
    elif orders.cursor in orders.legal() or isinstance(play.sender.position.unit_at(orders.cursor), Automaton):
        prompts.append(Prompt(("choose",), pgettext("controller", "Choose")))
    prompts.append(Prompt(("previous_unit", "next_unit"), _("Automata")))
    if orders.automaton:
        prompts += [Prompt(("next_act",), _("Next act")), Prompt(("cancel",), _("Cancel"))]
    return prompts


def _on_plate(play: PlayController) -> list[Prompt]:
    assert play.plate and play.level.plate
    held, prompts = play.plate.input, [Prompt(("dpad",), _("Cursor"))]
    if isinstance(order := (None, *held.orders_at(play.plate.position, held.cursor))[-1], Lay | Lift):
        prompts.append(Prompt(("choose",), label(order.verb)))
    if len(play.level.plate.tray) > 1:
        prompts.append(Prompt(("previous_piece", "next_piece"), _("Tray")))
    if can_turn(held.kind):
        prompts.append(Prompt(("turn",), _("Turn")))
    if play.editing_phase or play.pencil_in_hand:
        prompts.append(Prompt(("cancel",), _("Back")))
    return prompts
