"""The panels beside the plate: its tools and phases on the left, and its limits and results on the right."""

from functools import partial
from math import ceil, floor

from betafite.app.editor.brushes import BRUSHES
from betafite.app.editor.file_dialogs import fit_picture, take_picture
from betafite.app.editor.finishing import TIGHTEN_TIP, tighten
from betafite.app.editor.plate_page import SELECT, PlatePage
from betafite.app.editor.widgets import Stepper, Tool, icon_paragraph, stepper_grid, switch, tool_box
from betafite.app.hud.descriptions import cells_listed, sentences
from betafite.app.hud.measures import length_text, measure_label, measure_shown
from betafite.drafts.draft import Draft
from betafite.text import N_, _, label, ngettext, with_commas
from components.commands import LONGEST_RUN_S
from components.grid import can_turn, indices
from components.level import LARGEST_NUMBER
from components.tables import CELLS, SHAPES, STEP_MS, TICK_S, Mode, PieceKind
from plates.authoring import Simulation, tray_demand
from render.prints import print_picture
from render.ui import Column, theme
from render.ui.widgets import Button, button_grid

PRINT_HEIGHT = 124
PRESETS = {
    3: (N_("Dot"), N_("One crystal prints a dot in {length}")),
    12: (N_("Plus"), N_("One crystal prints a plus in {length}")),
    48: (N_("Block"), N_("One crystal prints a block in {length}")),
}
"""The usual lengths of a phase, in seconds."""
MINERAL_TIPS = {
    PieceKind.CRYSTAL: N_("A crystal darkens its own cell first, and then those round it"),
    PieceKind.PRISM: N_("A prism darkens its own cell first, then the diagonals, and then the sides"),
    PieceKind.NEEDLE: N_("A needle darkens its two cells first, and then the line that they point along."),
    PieceKind.SALT: N_("Salt bleaches its own cell first, and then those round it"),
}
LIMITS: dict[str, tuple[str, float, float, float, str]] = {
    **{kind: (kind, 0, CELLS, 1, N_("{piece}: how many may lie on the plate at once.")) for kind in PieceKind},
    "night": ("seconds", 0.1, LONGEST_RUN_S, 0.1, N_("How long the night is, in seconds.")),
    "dose": ("dose", 0.1, LARGEST_NUMBER, 0.1, N_("The crystal-seconds that the player may use.")),
    "lays": ("lays", 1, LARGEST_NUMBER, 1, N_("How many times the player may lay a piece.")),
}
"""For each limit: the word for `label`, the range, the grain and the tip."""
IN_TICKS = {
    "night": (ceil, N_("How long the night is, in ticks.")),
    "dose": (floor, N_("The dose that the player may use: 1 for each crystal in each tick.")),
}
"""The limits that Vigil counts in ticks: what a part of a tick counts as, and the tip."""


def plate_tools(column: Column, page: PlatePage) -> None:
    ui, editor = column.ui, page.editor
    column.caption(_("Lay out a solution"))
    tools = {kind: Tool(label(kind), _piece_tip(kind)) for kind in PieceKind}
    tool_box(column, tools, None if page.brush else page.input.kind, page.choose_tool)
    column.gap(8)
    _chosen_phase(column, page)
    column.gap(6)
    column.caption(_("Or paint the glass"))
    brushes = {key: Tool(_(brush.label), _(brush.tip), brush.icon) for key, brush in BRUSHES.items()}
    tool_box(column, brushes, page.brush, page.choose_tool)
    tip = _("Selects a part of the plate, to move its picture and its pieces in every phase")
    switch(column, _("Select and move"), tip, page.brush == SELECT, partial(page.choose_tool, SELECT), SELECT)
    follows_phases = editor.draft.painted is None

    def toggle() -> None:
        editor.set(painted=editor.draft.picture if follows_phases else None)
        page.brush = None

    tip = _("While this is on, the picture is whatever the phases print. Painting turns it off")
    switch(column, _("Read it off the glass"), tip, follows_phases, toggle, "follow phases")
    tip = _("Paints the picture from an image file")
    switch(column, _("From an image"), tip, False, partial(take_picture, editor), "image")
    if editor.document.fitted:
        tip = _("Changes the image’s crop and threshold")
        switch(
            column,
            _("Fit again"),
            tip,
            False,
            partial(fit_picture, editor, editor.document, *editor.document.fitted),
            "refit",
        )
    if level := editor.review.level:
        rect = column.row(ui.px(PRINT_HEIGHT + 10))
        ui.explain("print", rect, _("The print that a win will hang in the gallery"))
        ui.picture((editor.draft.picture, ui.scale), partial(print_picture, level, ui.px(PRINT_HEIGHT)), *rect.centre)


def plate_settings(column: Column, page: PlatePage) -> None:
    """The results grow and shrink, so they come after every control."""
    editor, limits, fixed = page.editor, page.editor.draft.limits, page.editor.draft.fixed
    if editor.draft.has_machine:
        tip = _("On open glass, each shining piece burns the rust in its sector, and rust on ring 1 shades the plate")
        is_open = editor.draft.open
        switch(column, _("Open glass"), tip, is_open, partial(editor.set, open=not is_open), "open glass")
    column.caption(_("Tray and budgets"))

    def lock(key: str, unit: float, value: float) -> None:
        editor.set(fixed=fixed | {key: value * unit})

    places = dict[str, Column](zip(PieceKind, stepper_grid(column, len(PieceKind)), strict=True))
    for key, (word, low, high, grain, tip) in LIMITS.items():
        value, unit = limits[key], 1
        if editor.draft.has_machine and key in IN_TICKS:
            (rounded, tip), unit = IN_TICKS[key], TICK_S
            value, low, high, grain = rounded(value / unit), 1, high // unit, 1
        state = _("You have locked this.") if key in fixed else _("It follows the solution until you change it.")
        name = measure_label(editor.draft.mode, word)
        tip, model = sentences(_(tip, piece=name), state), key if key in places else ""
        stepper = Stepper(f"{key} limit", name, low, high, tip, grain=grain, locked=key in fixed, model=model)
        stepper.place(editor.app, places.get(key, column), value, partial(lock, key, unit))
    tip = _("Lets the tray follow the solution again, and each budget be what it uses plus a quarter")
    unlock = Button(_("Unlock all"), partial(editor.set, fixed={}), tip=tip, enabled=bool(fixed), key="unlock")
    proven = bool(editor.review.pars)
    lock_all = Button(_("Tighten"), partial(tighten, editor), tip=_(TIGHTEN_TIP), enabled=proven, key="tighten")
    button_grid(column, [lock_all, unlock], height=28)
    if editor.review.printed:
        column.gap(4)
        column.caption(_("On the glass"))
        _results(column, editor.draft, editor.review.printed, editor.review.unmasked)


def _piece_tip(kind: PieceKind) -> str:
    if kind in MINERAL_TIPS:
        covers = _(MINERAL_TIPS[kind])
    else:
        covers = ngettext(
            "A frisket that covers {count} cell.", "A frisket that covers {count} cells.", len(SHAPES[kind])
        )
    return sentences(covers, _("Click again to turn it.")) if can_turn(kind) else covers


def _chosen_phase(column: Column, page: PlatePage) -> None:
    ui, mode = column.ui, page.editor.draft.mode
    column.caption(_("Phase {number} of {count}", number=page.index + 1, count=len(page.phases)))
    tip = _("How long this board is held. Click the number to type one")
    name, unit, step = (_("Ticks"), TICK_S, 1.0) if mode is Mode.VIGIL else (_("Seconds"), 1, STEP_MS / 1000)
    stepper = Stepper("seconds", name, step, LONGEST_RUN_S // unit, tip, step, step)
    stepper.place(page.editor.app, column, page.phase.seconds / unit, lambda length: page.set_seconds(length * unit))
    column.gap(2)
    for seconds, rect in zip(PRESETS, column.grid(len(PRESETS), ui.em(52), ui.em(28), ui.px(4)), strict=True):
        name, tip = (_(text, length=length_text(mode, seconds)) for text in PRESETS[seconds])
        hold = partial(page.set_seconds, seconds)
        Button(name, hold, tip=tip, on=seconds == page.phase.seconds, key=("preset", seconds)).place(ui, rect)
    column.gap(4)
    tip = _("Adds a phase after this one, with the same board")
    add = Button(_("Add"), page.add_phase, "plus", tip, key="add phase")
    button_grid(
        column, [add, Button(_("Drop"), page.replace_phase, "cross", _("Takes this phase out"), key="drop phase")]
    )


def _results(column: Column, draft: Draft, printed: Simulation, unmasked: Simulation | None) -> None:
    show, audit, dark = partial(icon_paragraph, column), printed.audit, len(draft.picture)
    covered = {cell for phase in draft.phases for piece in phase.pieces for cell in piece.cells}
    if flawed := covered.intersection(indices(draft.flaws)):
        show("warning", theme.DANGER, _("No piece may lie on a flaw: {cells}", cells=cells_listed(sorted(flawed))))
    if not printed.match and draft.prints_under_shade:
        shaded = indices((*audit.missed, *audit.spoiled))
        show("check", theme.GLOW, _("The rust’s shade saves {cells}", cells=cells_listed(shaded)))
    else:
        if audit.missed:
            show("warning", theme.DANGER, _("Missed: {cells}", cells=cells_listed(indices(audit.missed))))
        if audit.spoiled:
            show("warning", theme.DANGER, _("Spoiled: {cells}", cells=cells_listed(indices(audit.spoiled))))
    if printed.match and dark:
        show("check", theme.GLOW, ngettext("{count} cell dark, and no fog", "{count} cells dark, and no fog", dark))
    length, dose = length_text(draft.mode, printed.seconds), measure_shown(draft.mode, "dose", printed.crystal_seconds)
    show("clock", theme.BRASS, _("{length}, and a dose of {dose}", length=length, dose=dose))
    demand = tray_demand(draft.phases)
    pieces = with_commas(_("{piece} ×{count}", piece=kind, count=demand[kind]) for kind in PieceKind if kind in demand)
    show("lay", theme.BRASS, _("Needs: {pieces}", pieces=pieces) if pieces else _("Needs no pieces"))
    if unmasked and (saved := {*unmasked.audit.spoiled, *unmasked.audit.missed} - {*audit.spoiled, *audit.missed}):
        show("check", theme.GLOW, _("The friskets save {cells}", cells=cells_listed(indices(saved))))
    elif unmasked:
        show("warning", theme.RUST, _("The friskets save no cell"))
