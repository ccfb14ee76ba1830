"""The machine's page of the editor: the chosen tool, and what a click or a drag with it does on the stage."""

from msgspec import structs

from betafite.app.editor.controller import EditorController
from betafite.app.hud.badges import later_tick, machine_badges
from betafite.app.hud.descriptions import sentences
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.place_tips import of_place
from betafite.app.hud.stages_and_camera import StageGroup
from betafite.app.hud.tick_strip import timeline
from betafite.app.input.control_router import ARROWS
from betafite.drafts import machine_edits as edits
from betafite.drafts.draft import Draft, plate_of
from betafite.text import N_, _
from components.grid import target_of
from components.level import Level, StartingAutomaton, StartingBlight, new_level
from components.machine import Place
from components.tables import CELLS, AutomatonKind, BlightKind, Goal
from ecs.forecast import Forecaster
from ecs.world import World
from plates.level_files import ROOMY
from render.rect import Rect
from render.stage.machine import MachineStage
from render.stage.marks import MachineMarks
from render.ui import Control, Pointer, Ui, theme
from render.ui.widgets import chip
from systems.geometry import shifted

BOARD = "machine"
MOVE, BRIDGE, VENT, GRINDER = "move", "bridge", "vent", "grinder"
PROMPTS = {
    MOVE: N_("Drag a piece to move it, or take a tool from the left. Drag the scene to orbit"),
    BRIDGE: N_("Click a cell to add or take away the bridge on its inner edge. On ring 1 that is the gate"),
    VENT: N_("Click a cell of the outer ring to add or take away a vent"),
    GRINDER: N_("Click a cell to add or take away a grinder. A piece may stand on it"),
}
SELECT = "select"
TOOLS = (*PROMPTS, *AutomatonKind, *BlightKind, SELECT)


def _shown_level(draft: Draft) -> Level:
    """A legal level with the draft's machine and glass, even while it has no picture or no rust to clear."""
    machine = structs.replace(draft.machine, goal=Goal.HOUR)
    if not draft.has_plate:
        return new_level(machine=machine)
    plate = plate_of(target_of(range(CELLS)), ROOMY, open=draft.is_open)
    return new_level(plate=plate, machine=structs.replace(machine, hour=None))


def _frame_of(level: Level) -> object:
    """What is built into a stage, so that a change to it needs a new one."""
    assert level.machine
    return level.machine.rings, level.machine.vents, level.machine.grinders, level.plate


class MachinePage:
    def __init__(self, editor: EditorController) -> None:
        self.editor = editor
        self.tool = MOVE
        self.selected: Place | None = None
        self.group: list[Place] = []
        """The pieces that the Select tool has, in the order of their choosing."""
        self.cursor = Place(*editor.draft.machine.automata[0].at)
        """Where the keyboard would click."""
        self.ring, self.wave = 1, 0
        """The ring and the wave whose settings the panels show."""
        self._dragged: Place | None = None
        self._hovered: Place | None = None
        self._marks, self._showing_all = MachineMarks(), False
        self._load_machine()
        self.stages = StageGroup(self._level, self._start)

    @property
    def stage(self) -> MachineStage:
        assert self.stages.machine
        return self.stages.machine

    @property
    def prompt(self) -> str:
        if self.tool == SELECT:
            return _("Click pieces to select them, and then drag one to move them all. Ctrl+A selects all")
        if self.tool in PROMPTS:
            return _(PROMPTS[self.tool])
        return _("Click a cell to stand the {kind} there, and again to take it away", kind=self.tool)

    def choose_tool(self, tool: str) -> None:
        self.tool, self.selected, self.group = tool, None, []

    def select_all(self) -> None:
        self.choose_tool(SELECT)
        self.group = list(filter(None, self.units))[::-1]

    def update(self, ui: Ui, layout: ScreenLayout, by_keys: bool) -> None:
        draft = self.editor.draft
        if self._source != (draft.machine, draft.has_plate, draft.is_open):
            self._follow_edit()
        if draft.has_plate:
            self.stage.aim_at(draft.picture)
        self.group = [place for place in self.group if place in self.units]
        self.ring, self.wave = min(self.ring, len(self._machine.rings)), min(self.wave, len(self._machine.waves) - 1)
        self.selected = self.selected if self.selected in self.units else None
        self.stages.frame(ui, layout, self.editor.app.settings)
        under_mouse = None if self.stages.orbiting else ui.picked(BOARD, self._pick)
        self._hovered = self.cursor if by_keys else under_mouse
        unit, labelled = self._start.unit_at(self._dragged or self.selected), frozenset(self._labels())
        self._marks = MachineMarks(
            self._forecast,
            unit.id if unit else None,
            labelled,
            hover=self._hovered,
            show_all=self._showing_all or self.stages.all_paths,
            previewed_tick=later_tick(ui, self._start),
        )
        self.stage.mark(self._marks)

    def build_board(self, ui: Ui, rect: Rect) -> None:
        stages, zoom = self.stages, self.stages.camera.zoom
        stages.draw(ui)
        ui.add(Control(BOARD, rect, press=self._press, drag=stages.drag, release=self._release, wheel=zoom))
        machine_badges(ui, self.stage, rect, self._start, self._marks)
        with ui.clipped(rect):
            for place, text in self._labels().items():
                chip(ui, text, *self.stage.locate(place), theme.COOL)
        if self._hovered:
            about = of_place(self._machine, self._hovered, self._forecast, self._level.plate)
            ui.tip = sentences(about, self._click_tip(self._hovered))
        stages.camera_buttons(ui, rect, self.editor.app.key_for, self.editor.app.default_action)

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        if level := self.editor.review.level:
            timeline(ui, rect, level, self._start)

    def on_action(self, action: str) -> bool:
        if action in ARROWS:
            across, down = ARROWS[action]
            ring = min(max(1, self.cursor.ring - down), len(self._machine.rings))
            self.cursor = Place(ring, shifted(self.cursor.sector, across))
        elif action == "choose":
            self._click(self.cursor)
        elif action == "next_piece":
            self.choose_tool(TOOLS[(TOOLS.index(self.tool) + 1) % len(TOOLS)])
        elif action == "show_all":
            self._showing_all = True
        elif action == "cancel" and (self.selected or self.tool != MOVE):
            self.choose_tool(MOVE)
        else:
            return self.stages.steer(action)
        return True

    def let_go(self) -> None:
        self._dragged, self._showing_all = None, False
        self.stages.let_go()

    def delete(self) -> None:
        self.stages.delete()

    def _load_machine(self) -> None:
        draft = self.editor.draft
        self._machine, self._source = draft.machine, (draft.machine, draft.has_plate, draft.is_open)
        self.units, self._level = edits.units_of(self._machine), _shown_level(draft)
        self._start = World(self._level).snapshot()
        self._forecast = Forecaster(self._level)(self._start)

    def _follow_edit(self) -> None:
        before, frame = self._machine, _frame_of(self._level)
        self._load_machine()
        rings = self._machine.rings
        if _frame_of(self._level) != frame:
            old, self.stages = self.stages, StageGroup(self._level, self._start)
            self.stages.all_paths = old.all_paths
            if len(rings) == len(before.rings):
                self.stage.camera = self.stages.camera = old.camera
            old.delete()
        self.stages.show(self._start)
        self.cursor = Place(min(self.cursor.ring, len(rings)), self.cursor.sector)

    def _labels(self) -> dict[Place, str]:
        """The bridges or the vents, while their tool is chosen. A bridge that starts shut can't be seen otherwise."""
        rings = self._machine.rings
        if self.tool == SELECT:
            return {place: _("selected") for place in self.group}
        if self.tool == BRIDGE:
            places = (Place(number, sector) for number, ring in enumerate(rings, 1) for sector in ring.bridges)
            return {place: _("bridge") if place.ring > 1 else _("gate") for place in places}
        vents = self._machine.vents if self.tool == VENT else ()
        return {Place(len(rings), sector): _("vent {number}", number=number) for number, sector in enumerate(vents, 1)}

    def _click_tip(self, place: Place) -> str:
        unit = self.units.get(place)
        if self.tool == MOVE:
            return _("Click to select it, or drag it.") if unit else _("Click to move here.") if self.selected else ""
        if self.tool == SELECT and unit:
            return _("Click to leave it out, or drag it.") if place in self.group else _("Click to select it.")
        if self.tool == SELECT:
            return _("Click to move the last one selected here, and the others with it.") if self.group else ""
        if self.tool == BRIDGE and place.ring == 1:
            return _("Click to start the gate here.")
        if self.tool == BRIDGE:
            return _("Click to take the bridge away.") if place in self._labels() else _("Click to add a bridge.")
        if self.tool == VENT:
            has_vent = place.sector in self._machine.vents
            return _("Click to take the vent away.") if has_vent else _("Click to add a vent.")
        if self.tool == GRINDER:
            has_grinder = place in self._machine.grinders
            return _("Click to take the grinder away.") if has_grinder else _("Click to add a grinder.")
        if unit and unit.kind == self.tool:
            return _("Click to take it away.")
        return _("Click to stand the {kind} here.", kind=self.tool)

    def _pick(self, x: float, y: float) -> Place | None:
        """The cell at a pixel, unless it is the escapement."""
        place = self.stage.pick(x, y)
        return place if place and place.ring else None

    def _click(self, place: Place) -> None:
        edit, tool, unit = self.editor.edit_machine, self.tool, self.units.get(place)
        self.cursor, self.ring = place, place.ring
        self.editor.app.sounds.play("select")
        if tool == SELECT and unit:
            self.group = list(edits.toggled(tuple(self.group), place))
        elif tool == SELECT and self.group:
            self._move_group(self.group[-1], place)
        elif tool == BRIDGE:
            edit(edits.toggled_bridge, place)
        elif tool == VENT:
            edit(edits.toggled_vent, place.sector)
        elif tool == GRINDER:
            edit(edits.toggled_grinder, place)
        elif unit and unit.kind == tool:
            edit(edits.with_unit, place, None)
        elif isinstance(tool, AutomatonKind | BlightKind):
            at = place.ring, place.sector
            new = StartingAutomaton(tool, at) if isinstance(tool, AutomatonKind) else StartingBlight(tool, at)
            edit(edits.with_unit, place, new)
            self.selected = place
        elif self.selected and not unit:
            edit(edits.moved, self.selected, place)
            self.selected = None
        else:
            self.selected = None if place == self.selected else place

    def _move_group(self, start: Place, goal: Place) -> None:
        ids = [list(self.units).index(place) for place in self.group]
        self.editor.edit_machine(edits.moved_together, self.group, start, goal)
        places = list(filter(None, edits.units_of(self.editor.draft.machine)))
        self.group = [places[index] for index in ids]

    def _press(self, pointer: Pointer) -> None:
        place = self._pick(pointer.x, pointer.y)
        if pointer.primary and place in self.units:
            self._dragged = place
        else:
            self.stages.grab(pointer)

    def _release(self, pointer: Pointer) -> None:
        start, self._dragged = self._dragged, None
        clicked, place = self.stages.let_go(), self._pick(pointer.x, pointer.y)
        if start and place and place != start and start in self.group:
            self._move_group(start, place)
        elif start and place and place != start:
            self.editor.edit_machine(edits.moved, start, place)
            self.selected = None
        elif place and (start or clicked) and pointer.primary:
            self._click(place)
        elif place and clicked:
            self.editor.edit_machine(edits.with_unit, place, None)
        elif clicked:
            self.selected = None
