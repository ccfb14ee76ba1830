"""The panels beside the machine: its tools and rings on the left, and its selected unit and waves on the right."""

from functools import partial

from msgspec import structs

from betafite.app.editor.fittings_dialog import choose_fittings
from betafite.app.editor.machine_page import BRIDGE, GRINDER, MOVE, SELECT, VENT, MachinePage
from betafite.app.editor.widgets import POINTER, Stepper, Tool, stepper_grid, switch, tool_box
from betafite.drafts import machine_edits as edits
from betafite.text import N_, _, label, with_commas
from betafite.text.abilities import about_traits
from components.level import LAST_TICK, StartingAutomaton
from components.tables import (
    AUTOMATA,
    BLIGHT,
    FEWEST_RINGS,
    FULL_WINDING,
    GRINDER_HARM,
    MOST_FITTINGS,
    MOST_RINGS,
    SECTORS,
    BlightKind,
    Goal,
)
from render.ui import Column, Control, theme
from render.ui.widgets import Button, button_grid, model_picture, tile

HALF_TURN = SECTORS // 2
MOST_RUST = MOST_RINGS * SECTORS
WAVES_SHOWN = 5
RING_FIELDS = {
    "bridge_step": (N_("Wheel steps by"), -HALF_TURN, HALF_TURN, N_("The sectors it moves clockwise at each opening")),
    "bridge_every": (N_("Opens every"), 1, LAST_TICK, N_("The ticks between openings. With 1 it is never shut")),
    "bridge_first": (N_("First opens at"), 0, LAST_TICK, N_("The tick of its first opening")),
    "turn": (N_("Ring turns by"), -HALF_TURN, HALF_TURN, N_("How many sectors clockwise the ring carries its pieces")),
    "turn_every": (N_("Turns every"), 1, LAST_TICK, N_("The ticks from one turn of the ring to the next")),
}
"""The label, the range and the tip of each number in a `Ring`."""
MACHINE_FIELDS = {
    "hour": (
        N_("The hour"),
        1,
        LAST_TICK,
        N_("The player must hold the gate until this tick, or clear the rust by then"),
    ),
    "spawn_every": (N_("A wave every"), 1, LAST_TICK, N_("The ticks from one wave to the next")),
    "cap": (N_("Cap on rust"), 0, MOST_RUST, N_("While this much rust is on the machine, no more comes out")),
}


def machine_tools(column: Column, page: MachinePage) -> None:
    move_tip = _("Selects and moves pieces. With any tool, the right button takes a piece away")
    tools = {
        MOVE: Tool(_("Move"), move_tip, POINTER),
        BRIDGE: Tool(_("Bridge"), _("Adds and takes away bridges, and moves the gate"), "gate"),
        VENT: Tool(_("Vent"), _("Adds and takes away the vents, where the waves come out"), "menu"),
        GRINDER: Tool(label(GRINDER), _("In each tick, a grinder takes {harm} off the piece on it", harm=GRINDER_HARM)),
        **{kind: Tool(label(kind), about_traits(row)) for kind, row in (AUTOMATA | BLIGHT).items()},
        SELECT: Tool(_("Select"), _("Selects several pieces, to move them together"), "grid"),
    }
    tool_box(column, tools, page.tool, page.choose_tool)
    column.gap(8)
    _rings(column, page)


def machine_settings(column: Column, page: MachinePage) -> None:
    editor, machine = page.editor, page.editor.draft.machine
    _selected_unit(column, page)
    column.caption(_("The fight"))

    def change(field: str, value: int) -> None:
        editor.edit_machine(structs.replace, **{field: value})

    for field, (name, low, high, tip) in MACHINE_FIELDS.items():
        if field != "hour" or not editor.draft.has_plate:
            stepper = Stepper(field, _(name), low, high, _(tip))
            stepper.place(editor.app, column, getattr(machine, field), partial(change, field))
    if not editor.draft.has_plate:
        _goal(column, page)
    column.gap(6)
    _chosen_wave(column, page)
    _wave_list(column, page)


def _selected_unit(column: Column, page: MachinePage) -> None:
    """It takes the same room whatever is selected, so that the controls under it stay put."""
    ui, unit = column.ui, page.units.get(page.selected)
    put = partial(page.editor.edit_machine, edits.with_unit, page.selected)
    column.caption(_("This {kind}", kind=unit.kind) if unit else _("Nothing selected"))
    tip = _("What the selected automaton starts with. At 0 it starts seized")
    winding = unit.winding if isinstance(unit, StartingAutomaton) else None
    stepper = Stepper("winding", _("Winding"), 0, FULL_WINDING, tip)
    stepper.place(page.editor.app, column, winding, lambda value: unit and put(structs.replace(unit, winding=value)))
    fittings = unit.fittings if isinstance(unit, StartingAutomaton) else None

    def fit() -> None:
        if page.selected and fittings is not None:
            choose_fittings(page.editor, page.selected)
        else:
            page.editor.complain(_("Select an automaton first"))

    name = _("Fittings: {count}", count=len(fittings)) if fittings else _("Fittings")
    tip = with_commas(map(label, fittings or ())) or _("An automaton may carry {most} fittings", most=MOST_FITTINGS)
    cross, rest = column.row(ui.em(28), ui.px(12)).cut_right(ui.em(36))
    Button(name, fit, "cog", tip, enabled=fittings is not None, key="fittings").place(ui, rest.cut_right(ui.px(4))[1])
    name = _("Take it away")
    Button(name, partial(put, None), "cross", name, enabled=bool(unit), wordless=True, key="remove").place(ui, cross)


def _goal(column: Column, page: MachinePage) -> None:
    clear = page.editor.draft.goal is Goal.CLEAR
    toggle = partial(page.editor.edit_machine, structs.replace, goal=Goal.HOUR if clear else Goal.CLEAR)
    tip = _("While this is on, the player wins by destroying all the rust, and loses at the hour")
    switch(column, _("Goal: clear the rust"), tip, clear, toggle, "goal")


def _rings(column: Column, page: MachinePage) -> None:
    ui, editor, rings = column.ui, page.editor, page.editor.draft.machine.rings
    column.caption(_("Rings"))
    stepper = Stepper("rings", _("How many"), FEWEST_RINGS, MOST_RINGS, _("Rings are added and taken away at the rim"))
    stepper.place(editor.app, column, len(rings), partial(editor.edit_machine, edits.with_ring_count))
    for number, rect in enumerate(column.row(ui.em(28), ui.px(6)).columns(len(rings), ui.px(4)), 1):
        name = _("Ring {number}", number=number)
        name = name if ui.width_of(name) < rect.width - ui.px(8) else str(number)
        tip = _("Shows the settings of ring {number}. Ring 1 is innermost", number=number)
        choose = partial(setattr, page, "ring", number)
        Button(name, choose, tip=tip, on=number == page.ring, key=("ring", number)).place(ui, rect)

    def change(field: str, value: int) -> None:
        editor.edit_machine(edits.with_ring, page.ring, **{field: value})

    for field, (name, low, high, tip) in RING_FIELDS.items():
        name = _("Gate steps by") if field == "bridge_step" and page.ring == 1 else _(name)
        stepper = Stepper(field, name, low, high, _(tip))
        stepper.place(editor.app, column, getattr(rings[page.ring - 1], field), partial(change, field))


def _chosen_wave(column: Column, page: MachinePage) -> None:
    editor, chosen, waves = page.editor, page.wave, page.editor.draft.machine.waves
    column.caption(_("Wave {number} of {count}", number=chosen + 1, count=len(waves)))
    for kind, place in zip(BlightKind, stepper_grid(column, len(BlightKind)), strict=True):
        tip = _("{kind}: how many come in wave {number}", kind=label(kind), number=chosen + 1)
        change = partial(editor.edit_machine, edits.with_wave_count, chosen, kind)
        stepper = Stepper(f"{kind} count", label(kind), 0, SECTORS, tip, model=kind)
        stepper.place(editor.app, place, waves[chosen].count(kind), change)

    def add() -> None:
        editor.edit_machine(edits.with_wave_copies, chosen, 2)
        page.wave += 1

    drop = partial(editor.edit_machine, edits.with_wave_copies, chosen, 0)
    buttons = [
        Button(_("Add"), add, "plus", _("Adds a copy of this wave after it"), key="add wave"),
        Button(_("Drop"), drop, "cross", _("Takes this wave out"), key="drop wave"),
    ]
    button_grid(column, buttons, height=28)


def _wave_list(column: Column, page: MachinePage) -> None:
    """The five waves round the chosen one. The list grows, so it comes last in its panel."""
    ui, machine = column.ui, page.editor.draft.machine
    first, top, count = page.wave - page.wave % WAVES_SHOWN, column.y, len(machine.waves)
    for index, wave in enumerate(machine.waves[first : first + WAVES_SHOWN], first):
        rect, when = column.row(ui.em(28), ui.px(3)), {"number": index + 1, "tick": (index + 1) * machine.spawn_every}
        if index < count - 1:
            name, tip = _("Tick {tick}", **when), _("Wave {number} comes at tick {tick}", **when)
        else:
            name = _("Tick {tick} on", **when)
            tip = _("Wave {number} comes at tick {tick}, and as the last it comes again and again", **when)
        lit = ui.add(Control(("wave", index), rect, partial(setattr, page, "wave", index), tip))
        tile(ui, ("wave", index), rect, lit, on=index == page.wave)
        caption, rest = rect.inset(ui.px(8), 0).cut_left(ui.width_of(name, theme.SMALL) + ui.px(6))
        ui.text(name, caption, theme.SMALL)
        if not wave:
            ui.text(_("empty"), rest, theme.SMALL, theme.FAINT, "right")
        shown = wave[:SECTORS]
        for at, kind in enumerate(shown):
            x = rest.right - (len(shown) - at - 0.5) * min(rect.height, rest.width / len(shown))
            model_picture(ui, kind, x, rect.centre[1], rect.height * 1.1)
    if count > WAVES_SHOWN:
        column.y = top + WAVES_SHOWN * (ui.em(28) + ui.px(3))
        stepper = Stepper("go to wave", _("Go to wave"), 1, count, _("Chooses any wave, and shows those round it"))
        stepper.place(page.editor.app, column, page.wave + 1, lambda number: setattr(page, "wave", number - 1))
