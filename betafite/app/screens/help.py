"""How to play: the rules, in pictures."""

from collections.abc import Callable, Sequence
from functools import partial

from betafite.app.app import App
from betafite.app.hud.descriptions import ticks_in
from betafite.app.input import keys
from betafite.app.screen import Screen
from betafite.app.screens.help_scenes import PLATE_SCENES, machine_scene, plate_scene
from betafite.text.abilities import about_act, about_traits
from components.tables import (
    ACTS,
    AUTOMATA,
    BLIGHT,
    FRISKETS,
    FULL_WINDING,
    LAY_COST,
    REST_GAIN,
    STEP_COST,
    TICK_MS,
)
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import Button, button_grid, dialog, likeness
from systems.exposure import kernel
from systems.timing import steps_to_change

Page = Callable[[Column], None]


def _paragraphs(column: Column, *texts: str) -> None:
    for text in texts:
        column.text(text)
        column.gap(7)


def _plate_pictures(column: Column, names: Sequence[str]) -> None:
    ui = column.ui
    side, line = max(8, min(ui.px(230), int(column.width))), ui.line_height(theme.SMALL)
    least = min(column.width / len(names) - ui.px(9), column.width) if not ui.cramped else ui.em(190)
    for name, rect in zip(names, column.grid(len(names), least, side + line + ui.px(8), ui.px(8)), strict=True):
        caption, picture = rect.cut_bottom(line)
        ui.picture((name, side), partial(plate_scene, name, side), *picture.centre)
        ui.text(name, caption, theme.SMALL, theme.MUTED, "centre")


def _portrait_row(column: Column, kind: str, text: str, title: str = "", seized: bool = False) -> None:
    ui, top = column.ui, column.y
    side = ui.px(64)
    likeness(ui, kind, column.x + side / 2, top + side / 2, side, seized)
    words = Column(ui, column.x + side + ui.px(12), top + ui.px(3), max(1, column.width - side - ui.px(12)))
    words.text(title or kind.capitalize(), theme.STRONG, theme.BRASS_LIGHT)
    words.text(text, theme.SMALL)
    column.y = max(words.y, top + side) + ui.px(3)


def plate_page(column: Column) -> None:
    _plate_pictures(column, list(PLATE_SCENES)[:3])
    _paragraphs(
        column,
        "A crystal darkens its own cell quickly. Round it lies its skirt: the four sides, at a quarter of that rate,"
        " and the corners, at a sixteenth. So time makes shape. Exposure adds up, and never fades.",
        "You win when every hatched cell is dark and every other is still clear. A cell that takes about a third of"
        " the way to dark is fogged, and if it should be clear it is spoiled for good. The figure on a cell is the"
        " time that it has left; with a triangle, the time until it spoils.",
        "The night limits your seconds, the dose limits crystals times seconds, and every piece laid or moved uses a"
        " lay. Lifting is free.",
    )


def frisket_page(column: Column) -> None:
    ui = column.ui
    _plate_pictures(column, list(PLATE_SCENES)[3:])
    _paragraphs(
        column, "A frisket is a mask. The cells under it take no exposure, and it casts no shadow on any other."
    )
    line = ui.line_height(theme.SMALL)
    cells = column.grid(len(FRISKETS), max(ui.em(70), column.width / len(FRISKETS) - 2), ui.px(72) + line, 1)
    for kind, rect in zip(FRISKETS, cells, strict=True):
        caption, picture = rect.cut_bottom(line)
        likeness(ui, kind, *picture.centre, picture.height)
        ui.text(kind.capitalize(), caption, theme.SMALL, theme.MUTED, "centre")
    column.gap(8)
    _paragraphs(column, "It may be laid turned any way, on cells that hold no other piece.")


def machine_page(column: Column) -> None:
    ui = column.ui
    size = max(8, min(ui.px(900), int(column.width))), ui.px(328)
    ui.picture(("machine", size), partial(machine_scene, *size), *column.row(size[1], ui.px(10)).centre)
    _paragraphs(
        column,
        "Rust comes out of the vents, and climbs inward over open bridges. If any passes the gate, or every automaton"
        " is seized at the end of a tick, you lose. Hold out until the hour, and you win.",
        "Give your orders, then end the tick: the rust moves, rings turn and carry their pieces, bridges and the gate"
        " move on, and a wave may arrive. The arrows always show exactly what will happen.",
        "The strip on top shows the ticks ahead. An arch with a number is the gate's sector, and the small pictures are"
        " the wave. Hover over a tick to see its bridges.",
    )


def automata_page(column: Column) -> None:
    _paragraphs(
        column,
        f"In each tick an automaton may step, for {STEP_COST} winding, and act once. One that pays"
        f" nothing and is not bitten gains {REST_GAIN}, up to {FULL_WINDING}. {about_act('strike')}",
    )
    for kind, row in AUTOMATA.items():
        _portrait_row(column, kind, about_traits(row))
    waking = "At 0 it takes no orders and the rust ignores it, but it fills its cell."
    waking += f" A neighbour can wind it for {ACTS['wind'].cost}."
    _portrait_row(column, next(iter(AUTOMATA)), waking, "Seized", seized=True)


def rust_page(column: Column) -> None:
    for kind, row in BLIGHT.items():
        _portrait_row(column, kind, about_traits(row))
    column.gap(6)
    _paragraphs(
        column,
        "Each patch of rust is a blight. They act one by one, nearest the gate first. One that is beside a running"
        " automaton bites, and stays. It picks one that the bite would seize, or else the one with least winding.",
        "Otherwise it climbs to the best cell in reach: inward first, then toward the sector where the gate is open,"
        " or next will be. It stops on coming beside a running automaton, and it never backs off.",
        "No more arrive while the machine holds its cap, or on a vent that something stands on.",
    )


def vigil_page(column: Column) -> None:
    dot, plus, block, _ = sorted({ticks_in(steps_to_change(True, 0, rate) or 0) for rate in kernel(0).values()})
    _portrait_row(
        column,
        "crystal",
        f"Each tick exposes the plate for {TICK_MS / 1000:g} s:"
        f" a dot takes {dot} tick, a plus {plus} and a block {block}.",
        "Exposure",
    )
    _portrait_row(
        column,
        "winder",
        f"For each lay, an automaton on ring 1 gives {LAY_COST} winding and its rest. The selected one pays.",
        "Lays",
    )
    column.gap(6)
    _paragraphs(
        column,
        "A Vigil has both the plate and the machine, and it is the picture that wins it, even on the tick"
        " that leaves every automaton seized. The figure on a cell is the"
        " ticks that it has left.",
        "In every mode, undo has no limit, and your game is saved as you play. A win earns a medal for each measure in"
        " which it matches the par, and medals add up over your wins.",
    )


class HelpScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self._pages: dict[str, Page] = {
            "Plate": plate_page,
            "Friskets": frisket_page,
            "Machine": machine_page,
            "Automata": automata_page,
            "Rust": rust_page,
            "Vigil": vigil_page,
            "Controls": self._controls_page,
        }
        self.page = "Plate"

    def build(self, ui: Ui) -> None:
        with dialog(ui, ("help", self.page), 960, least_height=600) as column:
            tabs = [Button(name, partial(self._turn_to, name), on=name == self.page) for name in self._pages]
            button_grid(column, [*tabs, Button("Close", self._app.pop, primary=True)])
            column.gap(8)
            self._pages[self.page](column)

    def on_action(self, action: str) -> bool:
        if action == "help":
            self._app.pop()
        return action == "help"

    def _turn_to(self, page: str) -> None:
        self.page = page

    def _controls_page(self, column: Column) -> None:
        ui = column.ui
        _paragraphs(
            column,
            "Click an automaton, and then a lit cell or a target. Click the plate to lay or lift, drag a piece to move"
            " it, and use the right button to turn it. Drag the scene to orbit. Tab reaches every button.",
        )
        cells = column.grid(len(keys.ACTIONS), ui.em(430), ui.line_height(theme.SMALL), ui.px(5))
        for (action, binding), rect in zip(keys.ACTIONS.items(), cells, strict=True):
            bound, label = rect.cut_left(ui.em(204))
            ui.text(self._app.key_for(action), bound, theme.SMALL_BOLD, theme.BRASS_LIGHT)
            ui.text(binding.label, label, theme.SMALL)
