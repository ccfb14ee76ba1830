"""How to play: the rules, in pictures."""

from collections.abc import Callable, Sequence
from functools import partial

from betafite.app.app import App
from betafite.app.hud.tray import PRINTS
from betafite.app.input import keys
from betafite.app.pad.glyphs import buttons_of, chord_glyphs
from betafite.app.pad.layout import PAD_ACTIONS
from betafite.app.pad.wording import said
from betafite.app.screen import Screen
from betafite.app.screens import help_text
from betafite.app.screens.help_marks import hazards_page, marks_page
from betafite.app.screens.help_pictures import (
    EXPOSURE_EXAMPLES,
    FRISKET_EXAMPLES,
    MINERAL_EXAMPLES,
    VIGIL_EXAMPLES,
    machine_picture,
    open_glass_picture,
    plate_pictures,
    vigil_picture,
)
from betafite.text import N_, _, label
from betafite.text.abilities import about_act, about_fitting, about_traits
from components import tables
from render.ui import Button, Column, Ui, theme, widgets

MODE_PAGES = {tables.Mode.DARKROOM: "plate", tables.Mode.ESCAPEMENT: "machine", tables.Mode.VIGIL: "vigil"}
TWO_COLUMNS = 760
"""The least width that takes two columns of entries."""
Picture = Callable[[Ui, float, float, float], None]
"""Draws at a middle, to a size."""


class HelpScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._page = app, _page_for(app.screens)

    @property
    def pages(self) -> str:
        return _("Pages")

    def turn_page(self, by: int) -> None:
        names = list(self._contents())
        self._page = self.memory.focus = names[(names.index(self._page) + by) % len(names)]

    def _contents(self) -> dict[str, tuple[str, Callable[[Column], None]]]:
        return {
            "plate": (_("Plate"), _plate_page),
            "minerals": (_("Minerals"), _minerals_page),
            "friskets": (_("Friskets"), _frisket_page),
            "phases": (_("Phases"), partial(_text_page, self._app, help_text.PHASES)),
            "machine": (_("Machine"), _machine_page),
            "marks": (_("Marks"), partial(marks_page, self._app)),
            "automata": (_("Automata"), _automata_page),
            "fittings": (_("Fittings"), _fittings_page),
            "rust": (_("Rust"), _rust_page),
            "hazards": (_("Hazards"), hazards_page),
            "ticks": (_("Ticks"), partial(_text_page, self._app, help_text.TICKS)),
            "vigil": (label("vigil"), _vigil_page),
            "glass": (_("Glass"), _open_glass_page),
            "prints": (_("Prints"), partial(_text_page, self._app, help_text.PRINTS)),
            "night": (_("Long Night"), partial(_text_page, self._app, help_text.NIGHT)),
            "replays": (_("Replays"), partial(_text_page, self._app, help_text.REPLAYS)),
            "editor": (_("Editor"), partial(_text_page, self._app, help_text.EDITOR)),
            "controls": (_("Controls"), partial(_controls_page, self._app)),
        }

    def build(self, ui: Ui) -> None:
        pages = self._contents()
        with widgets.dialog(ui, ("help", self._page), 1100, least_height=688) as column:
            tabs = [Button(pages[key][0], partial(self._turn_to, key), on=key == self._page, key=key) for key in pages]
            widgets.button_grid(column, [*tabs, Button(_("Close"), self._app.pop, primary=True, key="close")])
            column.gap(8)
            pages[self._page][1](column)

    def on_action(self, action: str) -> bool:
        if action == "help":
            self._app.pop()
        return action == "help"

    def _turn_to(self, page: str) -> None:
        self._page = page


def _page_for(screens: Sequence[Screen]) -> str:
    """The page for the screen that fills the window, whatever dialogs are over it."""
    under = next((screen for screen in reversed(screens) if screen.covers), Screen())
    return under.help_page or MODE_PAGES[under.mode or tables.Mode.DARKROOM]


def _plate_page(column: Column) -> None:
    plate_pictures(column, EXPOSURE_EXAMPLES)
    text = _(
        "A crystal darkens its own cell quickly. Round it lies its skirt: the four sides, at a quarter of that rate,"
        " and the corners, at a sixteenth. So time makes shape. Exposure adds up, and only salt takes it away.\n"
        "You win when every hatched cell is dark and every other is still clear. A cell that takes about a third of"
        " the way to dark is fogged, and if it should be clear it is spoiled. The figure on a cell is the"
        " time that it has left; with a triangle, the time until it spoils.\n"
        "The night limits the time that you run, the dose limits shining pieces times time, and every piece laid or"
        " moved uses a lay. Lifting is free."
    )
    _paragraphs(column, text)
    text = said(
        column.ui.buttons,
        N_(
            "In Darkroom, Until done runs the clock until a mineral has done all that it can and gets a flag. Lift done"
            " lifts every piece with a flag.\n"
            "Each run is a phase in the strip on top, and + plans one without playing it. Click a phase to change it,"
            " drag it to reorder, or drag along the line under the strip to see the plate at any moment."
        ),
    )
    _paragraphs(column, text)


def _minerals_page(column: Column) -> None:
    plate_pictures(column, MINERAL_EXAMPLES)
    _entries(column, [(_portrait(kind), label(kind), _(PRINTS[kind])) for kind in tables.MINERALS])
    text = _(
        "The crystal, the prism and the needle shine, and each adds to the dose. A needle may be turned. Salt takes"
        " exposure away, so it mends a spoiled cell and can fade a dark one. What a cell has beyond dark is a reserve."
        "\nNo piece may lie on a flaw, but it takes light as any cell does. An old picture is dark from the start."
    )
    _paragraphs(column, text)


def _frisket_page(column: Column) -> None:
    ui, line, count = column.ui, column.ui.line_height(theme.SMALL), len(tables.FRISKETS)
    plate_pictures(column, FRISKET_EXAMPLES)
    _paragraphs(
        column, _("The cells that a frisket covers are neither exposed nor bleached. It casts no shadow on any other.")
    )
    cells = column.grid(count, max(ui.em(70), column.width / count - 2), ui.px(72) + line, 1)
    for kind, rect in zip(tables.FRISKETS, cells, strict=True):
        caption, picture = rect.cut_bottom(line)
        widgets.model_picture(ui, kind, *picture.centre, picture.height)
        ui.text(label(kind), caption, theme.SMALL, theme.MUTED, "centre")
    column.gap(8)
    _paragraphs(column, _("It may be laid turned any way, on cells that hold no other piece."))


def _machine_page(column: Column) -> None:
    machine_picture(column)
    text = _(
        "Rust comes out of the vents, and climbs inward over open bridges. If any passes the gate, or every"
        " automaton is seized at the end of a tick, you lose. Hold out until the hour, and you win.\n"
        "Give your orders, then end the tick: the rust moves, rings turn and carry their pieces, bridges and the"
        " gate move on, and a wave may arrive. The marks always show exactly what will happen."
    )
    _paragraphs(column, text)


def _automata_page(column: Column) -> None:
    step = _("In each tick an automaton may step, for {cost} winding, and act once.", cost=tables.STEP_COST)
    gain, full = tables.REST_GAIN, tables.FULL_WINDING
    rest = _("One that pays nothing and is not bitten gains {gain}, up to {full}.", gain=gain, full=full)
    _paragraphs(column, " ".join([step, rest, about_act("strike")]))
    entries = [(_portrait(kind), label(kind), about_traits(row)) for kind, row in tables.AUTOMATA.items()]
    seized = _("At 0 it takes no orders and the rust ignores it, but it fills its cell.")
    waking = _("A neighbour can wind it for {cost}.", cost=tables.ACTS["wind"].cost)
    _entries(column, [*entries, (_portrait("hammer", seized=True), _("Seized"), " ".join([seized, waking]))])


def _fittings_page(column: Column) -> None:
    most = tables.MOST_FITTINGS
    _paragraphs(column, _("An automaton may carry up to {most} fittings. The roster shows their signs.", most=most))
    _entries(column, [(partial(_fitting_sign, each), label(each), about_fitting(each)) for each in tables.Fitting])


def _rust_page(column: Column) -> None:
    entries = [(_portrait(kind), label(kind), about_traits(row)) for kind, row in tables.BLIGHT.items()]
    _entries(column, entries)
    text = _(
        "The patches of rust act one by one, nearest the gate first. One that is beside a running automaton bites,"
        " and does not climb. It picks one that the bite would seize, or else the one with least winding. Beside means"
        " next on the same ring, or across an open bridge.\n"
        "Otherwise it climbs to the best cell in reach: inward first, then toward the sector where the gate is open,"
        " or next will be. It stops on coming beside a running automaton, and it never backs off.\n"
        "No more arrive while the machine holds its cap, or on a vent that something stands on."
    )
    _paragraphs(column, text)


def _vigil_page(column: Column) -> None:
    vigil_picture(column)
    text = _(
        "A Vigil has both boards, and the picture wins it, even on the tick that leaves every automaton seized. For"
        " each lay, an automaton on ring 1, or with tongs, gives {cost} winding and its rest: the selected one, if it"
        " can. Each tick exposes the plate for {seconds} s, and the figure on a cell is the ticks that it has left. The"
        " pencil plans lays ahead: see Ticks.",
        cost=tables.LAY_COST,
        seconds=tables.TICK_MS / 1000,
    )
    _paragraphs(column, text)
    plate_pictures(column, VIGIL_EXAMPLES)


def _open_glass_page(column: Column) -> None:
    open_glass_picture(column)
    text = _(
        "On open glass each cell of the plate is in the wedge of one sector. Wedges never turn.\n"
        "Light burns rust. A piece that shines throws a beam down the sector of each wedge that it lies in. As a tick"
        " ends, before the rust moves, all rust in that sector loses {harm} crust for each beam. Automata feel none.\n"
        "Rust shades the plate. Any that is then left on ring 1 shields its whole wedge for that tick, as a frisket"
        " would. A piece may lie in shade: it still adds dose, throws its beam and lights cells beyond the wedge.",
        harm=tables.BEAM_HARM,
    )
    _paragraphs(column, text)


def _text_page(app: App, paragraphs: Sequence[str], column: Column) -> None:
    """The editor's page always names keys. On the others, `tick` is the key that plays a phase, or plays on."""
    key_for = app.keys_for if paragraphs is help_text.EDITOR else app.key_for
    named = {action: key_for(action) for action in keys.ACTIONS} | {"tick": key_for("play_phase")}
    for paragraph in paragraphs:
        _paragraphs(column, said(app.buttons, paragraph, **named))


def _controls_page(app: App, column: Column) -> None:
    """What was used last comes first."""
    for part in (_pad_controls, _key_controls) if app.pad.in_use else (_key_controls, _pad_controls):
        part(app, column)
        column.gap(12)


def _pad_controls(app: App, column: Column) -> None:
    layout, shapes = app.pad_layout, bool(app.pad.in_use and app.pad.in_use.has_shapes)
    text = _(
        "On the machine {stick} points at a sector, and the cursor takes the ring of a target, a step or a piece there."
        " Point again for the next of those, or change the ring with {up} and {down}. On the plate and in menus,"
        " {stick} and {dpad} move. {camera} orbits or scrolls. In the panels, whatever has the focus explains itself.",
        **buttons_of(layout, shapes),
    )
    column.caption(_("Controller"))
    _paragraphs(column, text)
    _table(column, [(chord_glyphs(layout[name], layout, shapes), _(each.label)) for name, each in PAD_ACTIONS.items()])


def _key_controls(app: App, column: Column) -> None:
    mouse = _(
        "Click an automaton, and then a lit cell or a target. Click the plate to lay or lift, drag a piece to move"
        " it, and use the right button to turn it. Drag the scene to orbit. Tab reaches every button."
    )
    column.caption(_("Mouse and keyboard"))
    _paragraphs(column, mouse)
    _table(column, [(app.keys_for(action), _(binding.label)) for action, binding in keys.ACTIONS.items()])


def _table(column: Column, rows: Sequence[tuple[str, str]]) -> None:
    """Keys or buttons, and what they do."""
    ui = column.ui
    keys_width = max(ui.width_of(names, theme.SMALL_BOLD) for names, _does in rows) + ui.px(12)
    labels_width = max(ui.width_of(does, theme.SMALL) for _names, does in rows)
    cells = column.grid(len(rows), keys_width + labels_width, ui.line_height(theme.SMALL), ui.px(5))
    for (names, does), rect in zip(rows, cells, strict=True):
        left, right = rect.cut_left(min(keys_width, rect.width / 2))
        ui.text(names, left, theme.SMALL_BOLD, theme.BRASS_LIGHT)
        ui.text(does, right, theme.SMALL)


def _paragraphs(column: Column, text: str) -> None:
    for paragraph in text.splitlines():
        column.text(paragraph)
        column.gap(7)


def _entries(column: Column, entries: Sequence[tuple[Picture, str, str]]) -> None:
    """Each has a picture, a title and a text. They stand in two columns where there is room."""
    ui, side, gap = column.ui, column.ui.px(58), column.ui.px(10)
    across = 2 if column.width >= ui.em(TWO_COLUMNS) else 1
    width = (column.width + gap) / across - gap
    for first in range(0, len(entries), across):
        top = column.y
        for index, (picture, title, text) in enumerate(entries[first : first + across]):
            left = column.x + index * (width + gap)
            picture(ui, left + side / 2, top + side / 2, side)
            words = Column(ui, left + side + gap, top + ui.px(3), max(1, width - side - gap))
            words.text(title, theme.STRONG, theme.BRASS_LIGHT)
            words.text(text, theme.SMALL)
            column.y = max(column.y, words.y, top + side)
        column.gap(3)
    column.gap(6)


def _portrait(kind: str, seized: bool = False) -> Picture:
    return lambda ui, x, y, side: widgets.model_picture(ui, kind, x, y, side, seized)


def _fitting_sign(fitting: tables.Fitting, ui: Ui, x: float, y: float, side: float) -> None:
    ui.icon(fitting, x, y, side * 0.6, theme.BRASS_LIGHT)
