"""A level's stages (its machine, its plate, or both), and the keys and drags that move their camera."""

from collections.abc import Callable, Sequence
from functools import partial
from math import copysign, dist

from betafite.app.hud.layout import ScreenLayout
from betafite.app.pad.wording import said
from betafite.saves.records import Settings
from betafite.text import N_, _
from components.events import Event
from components.level import Level
from components.position import Position
from render.gl.device import current_device
from render.rect import Rect
from render.stage.dial import SECTOR_DEGREES
from render.stage.machine import MachineStage
from render.stage.plate import PlateStage
from render.stage.scenery.rooms import Room
from render.stage.unit_layers import IDLE_STEP_S
from render.ui import Button, Pointer, Ui

TILT_STEP = 8
DEGREES_A_PIXEL = 0.3
DRAG_AFTER = 8
LEVEL_SLOPE = 1 / 3
"""A drag that climbs less steeply than this is a sweep round the stage, and keeps the camera at its height."""
CAMERA_KEYS = {
    "orbit_left": (-SECTOR_DEGREES, 0, 0),
    "orbit_right": (SECTOR_DEGREES, 0, 0),
    "orbit_up": (0, TILT_STEP, 0),
    "orbit_down": (0, -TILT_STEP, 0),
    "zoom_in": (0, 0, 1),
    "zoom_out": (0, 0, -1),
}


class StageGroup:
    def __init__(self, level: Level, position: Position, room: Room | None = None) -> None:
        self.machine = MachineStage(level, room) if level.machine else None
        self.plate = PlateStage(level, bool(level.machine), room) if level.plate else None
        self._stages = [stage for stage in (self.machine, self.plate) if stage]
        self.camera = self._stages[0].camera
        self.orbiting = False
        self.all_paths = False
        """Whether the button that shows every blight's path is on."""
        self._grabbed: Pointer | None = None
        self._vertical_drag = 0.0
        self._scale = 1.0
        self._idle_s = 0.0
        self.show(position)

    @property
    def moving(self) -> bool:
        return any(stage.moving for stage in self._stages)

    def show(self, position: Position, events: Sequence[Event] = ()) -> None:
        self.shown = position
        for stage in self._stages:
            stage.show(position, events)

    def frame(self, ui: Ui, layout: ScreenLayout, settings: Settings) -> None:
        """Fits each stage to its part of the window. For a screen's `update`."""
        self._scale = ui.scale
        self.camera.look_down(settings.plan_view)
        for stage, rect in zip(self._stages, (layout.stage, layout.flat_plate), strict=False):
            stage.reduced_motion, stage.coarse = settings.reduced_motion, current_device().slow
            stage.frame(rect.whole(), ui.size)

    def draw(self, ui: Ui) -> None:
        for stage in self._stages:
            ui.scene(stage.draw)

    def advance(self, dt: float, idle: bool, refresh: Callable[[], None] = lambda: None) -> bool:
        """Returns whether a frame is needed. Calls `refresh` when what is pinned to a stage must be placed again."""
        was_moving, pins_move = self.moving, self.camera.moving and (not self.machine or self.machine.has_pins)
        self._idle_s += dt
        # Only a machine has idle motion, and a frame between two of its steps would show nothing new.
        if not (was_moving or (idle and self.machine and self._idle_s >= IDLE_STEP_S)):
            return False
        for stage in self._stages:
            stage.advance(dt if was_moving else IDLE_STEP_S, idle)
        self._idle_s = 0 if was_moving else self._idle_s % IDLE_STEP_S
        if pins_move or was_moving != self.moving:
            refresh()
        return True

    def camera_buttons(self, ui: Ui, stage: Rect, key_for: Callable[[str], str], act: Callable[[str], None]) -> None:
        """In the stage's corners, which the round machine leaves free. Large ones need a corner each."""
        home = said(
            ui.buttons,
            N_("Brings the camera home ({key}). Drag the scene to orbit, and use the wheel to zoom"),
            key=key_for("home"),
        )
        plan = _("Plan view: looks straight down ({key})", key=key_for("plan_view"))
        paths = _("Shows the path of every rust, and its place in the order (hold {key})", key=key_for("show_all"))
        button = partial(Button, "", wordless=True)
        buttons = [
            button(self.camera.home, "home", home, key="home"),
            button(partial(act, "plan_view"), "plan", plan, on=self.camera.flat, key="plan_view"),
        ]
        if self.machine:
            toggle = partial(setattr, self, "all_paths", not self.all_paths)
            buttons.append(button(toggle, "path", paths, on=self.all_paths, key="show_all"))
        room, width, height = stage.inset(ui.px(8)), ui.em(30), ui.em(28)
        down, left = (room.height - height, room.width - width) if ui.cramped else (height + ui.px(4), width + ui.px(4))
        for each, (x, y) in zip(buttons, ((0, 0), (0, down), (left, down * ui.cramped)), strict=False):
            each.place(ui, Rect(room.right - width - x, room.y + y, width, height))

    def steer(self, action: str) -> bool:
        """Moves the camera, if the action is one of its own."""
        if action == "home":
            self.camera.home()
        elif action in CAMERA_KEYS:
            around, up, closer = CAMERA_KEYS[action]
            self.camera.orbit(around, up)
            self.camera.zoom(closer)
        return action == "home" or action in CAMERA_KEYS

    def grab(self, pointer: Pointer) -> None:
        """A press, which becomes an orbit if it is dragged, and otherwise a click."""
        self._grabbed, self.orbiting, self._vertical_drag = pointer, False, 0

    def drag(self, pointer: Pointer) -> bool:
        """Returns whether an orbit only went on, which `advance` will show."""
        last, was_orbiting = self._grabbed, self.orbiting
        if last and (self.orbiting or dist(last[:2], pointer[:2]) > DRAG_AFTER * self._scale):
            across, down = (pointer.x - last.x) / self._scale, (pointer.y - last.y) / self._scale
            if abs(self._vertical_drag) <= DRAG_AFTER:
                total = self._vertical_drag + down
                self._vertical_drag = copysign(max(0, abs(total) - abs(across) * LEVEL_SLOPE), total)
            tilts = abs(self._vertical_drag) > DRAG_AFTER
            self.camera.orbit(across * DEGREES_A_PIXEL, down * DEGREES_A_PIXEL * tilts)
            self._grabbed, self.orbiting = pointer, True
        return was_orbiting

    def let_go(self) -> Pointer | None:
        """Ends a grab, and returns where it was pressed if it was only a click."""
        if self.orbiting and self.machine:
            # Between two sectors, an automaton may be caught halfway through turning its tool towards the camera.
            self.camera.settle(SECTOR_DEGREES)
        clicked = None if self.orbiting else self._grabbed
        self._grabbed, self.orbiting = None, False
        return clicked

    def delete(self) -> None:
        for stage in self._stages:
            stage.delete()
