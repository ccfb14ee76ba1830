"""The panels beside the machine: its tools, its rings and wheels, and its waves."""

from functools import partial

from msgspec import structs

from betafite.app.editor.fields import POINTER, Stepper, tool_box
from betafite.app.editor.machine_page import BRIDGE, MOVE, VENT, MachinePage
from betafite.drafts import machine_edits as edits
from betafite.text.abilities import about_traits
from components.level import LAST_TICK, StartingAutomaton
from components.tables import AUTOMATA, BLIGHT, FEWEST_RINGS, FULL_WINDING, MOST_RINGS, SECTORS, BlightKind
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.controls import Control
from render.ui.widgets import Button, button_grid, likeness, tile

TOOL_ICONS = {MOVE: POINTER, BRIDGE: "gate", VENT: "menu"}
TOOL_TIPS = {
    MOVE: "Selects and moves pieces. With any tool, the right button takes a piece away",
    BRIDGE: "Adds and takes away bridges, and moves the gate",
    VENT: "Adds and takes away the vents, where the waves come out",
    **{kind: about_traits(row) for kind, row in (AUTOMATA | BLIGHT).items()},
}
HALF_TURN = SECTORS // 2
RING_SETTINGS = {
    "bridge_step": ("{} steps by", -HALF_TURN, HALF_TURN, "How many sectors clockwise it moves on, each time it opens"),
    "bridge_every": ("Opens every", 1, LAST_TICK, "The ticks from one opening to the next. With 1 it is never shut"),
    "bridge_first": ("First opens at", 0, LAST_TICK, "The tick of its first opening"),
    "turn": ("Ring turns by", -HALF_TURN, HALF_TURN, "How many sectors clockwise the ring carries its pieces"),
    "turn_every": ("Turns every", 1, LAST_TICK, "The ticks from one turn of the ring to the next"),
}
WAVES_SHOWN = 5
MOST_RUST = MOST_RINGS * SECTORS


def machine_tools(column: Column, page: MachinePage) -> None:
    tool_box(column, TOOL_TIPS, page.tool, page.take, TOOL_ICONS)
    column.gap(8)
    _rings(column, page)


def machine_facts(column: Column, page: MachinePage) -> None:
    desk, machine = page.desk, page.desk.draft.machine
    _selected(column, page)

    def setting(label: str, key: str, low: int, high: int, tip: str) -> None:
        stepper = Stepper(
            label, getattr(machine, key), lambda n: desk.rebuild(structs.replace, **{key: n}), low, high, tip
        )
        stepper.place(desk.app, column)

    column.caption("The night")
    if not desk.draft.has_plate:
        setting("The hour", "hour", 1, LAST_TICK, "The player wins by holding the gate until this tick")
    setting("A wave every", "spawn_every", 1, LAST_TICK, "The ticks from one wave to the next")
    setting("Cap on rust", "cap", 0, MOST_RUST, "While this much rust is on the machine, no more comes out")
    column.gap(6)
    _waves(column, page)


def _selected(column: Column, page: MachinePage) -> None:
    """It takes the same room whatever is selected, so that the controls under it stay put."""
    ui, desk = column.ui, page.desk
    piece = edits.piece_at(desk.draft.machine, page.selected)
    column.caption(f"This {piece.kind}" if piece else "Nothing selected")
    winding = piece.winding if isinstance(piece, StartingAutomaton) else None
    wind = partial(desk.rebuild, edits.with_winding, piece)
    tip = "What the selected automaton starts with. At 0 it starts seized"
    Stepper("Winding", winding or 0, wind, 0, FULL_WINDING, tip, enabled=winding is not None).place(desk.app, column)
    remove = Button("Take it away", page.remove_selected, "cross", enabled=piece is not None)
    remove.place(ui, column.row(ui.em(28), ui.px(12)))


def _rings(column: Column, page: MachinePage) -> None:
    ui, desk = column.ui, page.desk
    rings = desk.draft.machine.rings
    column.caption("Rings")
    count, tip = partial(desk.rebuild, edits.with_ring_count), "Rings are added and taken away at the rim"
    Stepper("How many", len(rings), count, FEWEST_RINGS, MOST_RINGS, tip).place(desk.app, column)
    for number, rect in enumerate(column.row(ui.em(28), ui.px(6)).columns(len(rings), ui.px(4)), 1):
        label = f"Ring {number}" if ui.width_of("Ring 4") < rect.width - ui.px(8) else str(number)
        tip = f"Shows the settings of ring {number}. Ring 1 is innermost"
        choose = partial(setattr, page, "ring", number)
        Button(label, choose, tip=tip, on=number == page.ring, key=("ring", number)).place(ui, rect)

    def change(key: str, value: int) -> None:
        desk.rebuild(edits.with_ring, page.ring, **{key: value})

    for key, (label, low, high, tip) in RING_SETTINGS.items():
        label = label.format("Gate" if page.ring == 1 else "Wheel")
        Stepper(label, getattr(rings[page.ring - 1], key), partial(change, key), low, high, tip).place(desk.app, column)


def _waves(column: Column, page: MachinePage) -> None:
    """What the chosen wave holds, and then its page of the list, which comes last since it grows."""
    ui, desk, chosen = column.ui, page.desk, page.wave
    machine = desk.draft.machine
    column.caption(f"Wave {chosen + 1} of {len(machine.waves)}")
    for kind in BlightKind:
        count, tip = partial(desk.rebuild, edits.with_wave_count, chosen, kind), f"How many come in wave {chosen + 1}"
        stepper = Stepper(f"{kind.capitalize()}s", machine.waves[chosen].count(kind), count, 0, SECTORS, tip)
        stepper.place(desk.app, column)

    def go_to(number: int) -> None:
        page.wave = number - 1

    def add() -> None:
        desk.rebuild(edits.with_wave_copies, chosen, 2)
        page.wave += 1

    drop = partial(desk.rebuild, edits.with_wave_copies, chosen, 0)
    buttons = [
        Button("Add", add, "plus", "Adds a copy of this wave after it", key="add wave"),
        Button("Drop", drop, "cross", "Takes this wave out", key="drop wave"),
    ]
    button_grid(column, buttons, height=28)
    first, top = chosen - chosen % WAVES_SHOWN, column.y
    for index, wave in enumerate(machine.waves[first : first + WAVES_SHOWN], first):
        rect = column.row(ui.em(28), ui.px(3))
        tick = (index + 1) * machine.spawn_every
        label, tip = f"Tick {tick}", f"Wave {index + 1} comes at tick {tick}"
        if index == len(machine.waves) - 1:
            label, tip = f"{label} on", f"{tip}, and as the last it comes again and again"
        lit = ui.add(Control(("wave", index), rect, partial(setattr, page, "wave", index), tip))
        tile(ui, ("wave", index), rect, lit, on=index == chosen)
        _wave(ui, rect.inset(ui.px(8), 0), label, wave)
    if len(machine.waves) > WAVES_SHOWN:
        column.y = top + WAVES_SHOWN * (ui.em(28) + ui.px(3))
        tip = "Chooses any wave, and shows those round it"
        Stepper("Go to wave", chosen + 1, go_to, 1, len(machine.waves), tip).place(desk.app, column)


def _wave(ui: Ui, rect: Rect, label: str, wave: tuple[BlightKind, ...]) -> None:
    words, rest = rect.cut_left(ui.width_of(label, theme.SMALL) + ui.px(6))
    ui.text(label, words, theme.SMALL)
    if not wave:
        ui.text("empty", rest, theme.SMALL, theme.FAINT, "right")
    shown = wave[:SECTORS]
    pitch = min(rect.height, rest.width / max(1, len(shown)))
    for at, kind in enumerate(shown):
        likeness(ui, kind, rest.right - (len(shown) - at - 0.5) * pitch, rect.centre[1], rect.height * 1.1)
