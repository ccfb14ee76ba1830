"""The machine in the editor: the tool in hand, and what a click or a drag with it does on the real stage."""

from betafite.app.editor.desk import Desk
from betafite.app.hud import descriptions
from betafite.app.hud.layout import ScreenLayout
from betafite.app.hud.stage_group import StageGroup
from betafite.app.hud.timeline import timeline
from betafite.app.input.control_router import ARROWS
from betafite.drafts import machine_edits as edits
from components.level import FORMAT, Level, Machine
from components.machine import Place
from components.tables import AutomatonKind, BlightKind
from ecs.forecast import Forecaster
from ecs.world import World
from render.rect import Rect
from render.stage.machine import MachineStage
from render.stage.marks import MachineMarks
from render.ui import theme
from render.ui.builder import Ui
from render.ui.controls import Control, Pointer
from render.ui.widgets import chip
from systems.geometry import shifted

AREA = "machine"
MOVE, BRIDGE, VENT = "move", "bridge", "vent"
KINDS: dict[str, AutomatonKind | BlightKind] = {kind: kind for kind in (*AutomatonKind, *BlightKind)}
TOOLS = (MOVE, BRIDGE, VENT, *KINDS)
PROMPTS = {
    MOVE: "Drag a piece to move it, or take a tool from the left. Drag the scene to orbit",
    BRIDGE: "Click a cell to add or take away the bridge on its inner edge. On ring 1 that is the gate",
    VENT: "Click a cell of the outer ring to add or take away a vent",
}


class MachinePage:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.tool = MOVE
        self.selected: Place | None = None
        self.cursor = Place(*desk.draft.machine.automata[0].at)
        self.ring, self.wave = 1, 0
        """The ring and the wave whose settings the panels show."""
        self._dragged: Place | None = None
        self._stand(desk.draft.machine)
        self.stages = StageGroup(self._level, self._start)

    @property
    def stage(self) -> MachineStage:
        assert self.stages.machine
        return self.stages.machine

    @property
    def prompt(self) -> str:
        return PROMPTS.get(self.tool, f"Click a cell to stand a {self.tool} there, and again to take it away")

    def take(self, tool: str) -> None:
        self.tool, self.selected = tool, None

    def remove_selected(self) -> None:
        if self.selected:
            self.desk.rebuild(edits.without_piece, self.selected)

    def build_board(self, ui: Ui, layout: ScreenLayout, has_cursor: bool) -> None:
        self._follow_draft()
        machine, stage, stages, rect = self._machine, self.stage, self.stages, layout.stage
        stages.place(ui, layout, self.desk.app.settings.reduced_motion)
        ui.add(
            Control(AREA, rect, press=self._press, drag=stages.drag, release=self._release, wheel=stages.camera.zoom)
        )
        under_mouse = None if stages.orbiting else ui.picked(AREA, self._pick)
        place = self.cursor if has_cursor else under_mouse
        unit, marked = self._start.unit_at(self._dragged or self.selected), self._marked()
        stage.mark(MachineMarks(self._forecast, unit.id if unit else None, frozenset(marked), hover=place))
        with ui.clipped(rect):
            for spot, label in marked.items():
                chip(ui, label, *stage.locate(spot), theme.COOL)
        if place:
            ui.tip = f"{descriptions.of_place(machine, place, self._forecast)}. {self._promise(place)}".removesuffix(
                ". "
            )
        stages.home_button(ui, rect, self.desk.app.key_for("home"))

    def build_strip(self, ui: Ui, rect: Rect) -> None:
        if level := self.desk.work.review.level:
            timeline(ui, rect, level, self._start)

    def on_action(self, action: str) -> bool:
        self._follow_draft()
        if action in ARROWS:
            across, down = ARROWS[action]
            ring = min(max(1, self.cursor.ring - down), len(self._machine.rings))
            self.cursor = Place(ring, shifted(self.cursor.sector, across))
        elif action == "choose":
            self._click(self.cursor)
        elif action == "next_piece":
            self.take(TOOLS[(TOOLS.index(self.tool) + 1) % len(TOOLS)])
        elif action == "cancel" and (self.selected or self.tool != MOVE):
            self.take(MOVE)
        else:
            return self.stages.steer(action)
        return True

    def advance(self, dt: float, idle: bool) -> bool:
        if self.stages.moving:
            self.desk.app.refresh()  # The labels follow the camera.
        return self.stages.advance(dt, idle)

    def let_go(self) -> None:
        self._dragged = None
        self.stages.let_go()

    def delete(self) -> None:
        self.stages.delete()

    def _stand(self, machine: Machine) -> None:
        self._machine, self._level = machine, Level(format=FORMAT, title="", machine=machine)
        self._start = World(self._level).snapshot()
        self._forecast = Forecaster(self._level)(self._start)

    def _follow_draft(self) -> None:
        before, machine = self._machine, self.desk.draft.machine
        if machine != before:
            self._stand(machine)
            self.stages.show(self._start)
        if (machine.rings, machine.vents) != (before.rings, before.vents):
            old, self.stages = self.stages, StageGroup(self._level, self._start)
            if len(machine.rings) == len(before.rings):
                self.stage.camera = self.stages.camera = old.camera
            old.delete()
        rings = len(machine.rings)
        self.ring, self.wave = min(self.ring, rings), min(self.wave, len(machine.waves) - 1)
        self.cursor = Place(min(self.cursor.ring, rings), self.cursor.sector)
        self.selected = self.selected if edits.piece_at(machine, self.selected) else None

    def _marked(self) -> dict[Place, str]:
        """What the tool in hand has put down. A wheel that is shut at tick 0 would show nothing otherwise."""
        rings = self._machine.rings
        if self.tool == BRIDGE:
            spots = (Place(number, sector) for number, ring in enumerate(rings, 1) for sector in ring.bridges)
            return {spot: "bridge" if spot.ring > 1 else "gate" for spot in spots}
        vents = self._machine.vents if self.tool == VENT else ()
        return {Place(len(rings), sector): f"vent {number}" for number, sector in enumerate(vents, 1)}

    def _promise(self, place: Place) -> str:
        piece = edits.piece_at(self._machine, place)
        if self.tool == MOVE and piece:
            return "Click to select it, or drag it"
        if self.tool == MOVE:
            return "Click to move here" if self.selected else ""
        if self.tool in KINDS:
            return "Click to take it away" if piece and piece.kind == self.tool else f"Click for a {self.tool}"
        if self.tool == BRIDGE and place.ring == 1:
            return "Click to start the gate here"
        spot = Place(len(self._machine.rings), place.sector) if self.tool == VENT else place
        return f"Click to take the {self.tool} away" if spot in self._marked() else f"Click to add a {self.tool}"

    def _pick(self, x: float, y: float) -> Place | None:
        place = self.stage.pick(x, y)
        return place if place and place.ring else None

    def _click(self, place: Place) -> None:
        desk, piece = self.desk, edits.piece_at(self._machine, place)
        self.cursor, self.ring = place, place.ring
        desk.app.sounds.play("select")
        if self.tool == BRIDGE:
            desk.rebuild(edits.toggled_bridge, place)
        elif self.tool == VENT:
            desk.rebuild(edits.toggled_vent, place.sector)
        elif piece and piece.kind == self.tool:
            desk.rebuild(edits.without_piece, place)
        elif self.tool in KINDS:
            desk.rebuild(edits.with_piece, place, KINDS[self.tool])
            self.selected = place
        elif self.selected and not piece:
            desk.rebuild(edits.moved, self.selected, place)
            self.selected = None
        else:
            self.selected = None if place == self.selected else place

    def _press(self, pointer: Pointer) -> None:
        place = self._pick(pointer.x, pointer.y)
        if pointer.primary and edits.piece_at(self._machine, place):
            self._dragged = place
        else:
            self.stages.grab(pointer)

    def _release(self, pointer: Pointer) -> None:
        start, self._dragged = self._dragged, None
        clicked, place = self.stages.let_go(), self._pick(pointer.x, pointer.y)
        if start and place and place != start:
            self.desk.rebuild(edits.moved, start, place)
            self.selected = None
        elif place and (start or clicked) and pointer.primary:
            self._click(place)
        elif place and clicked:
            self.desk.rebuild(edits.without_piece, place)
        elif clicked:
            self.selected = None
